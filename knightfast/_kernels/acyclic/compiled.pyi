"""Count the walks of a piece whose every move gains ground, by visiting each square once."""

from collections.abc import Callable, Sequence

def tally_walks(
    cells: bytes | bytearray,
    columns: int,
    levels: range,
    across: tuple[int, int],
    along: tuple[int, int],
    terms: Sequence[tuple[int, int, int, int, int]],
    grading: tuple[int, int],
    base: int,
    width: int,
    tallied: range,
    mod: int,
    avx2: bool,
    tick: Callable[[int], None],
) -> list[int]:
    """Return, for each value in `tallied`, the number of walks whose end's grade less their excess is that value.

    The counts are residues if `mod` is from 2 to 2**64 - 1, and exact if it is 0. Neither range may be empty.

    `cells` holds a byte for each square of a rectangle with `columns` columns, in reading order: 0 for a hole, and
    otherwise 1, plus 2 on a start and 4 on an end. Every square is `level * across + place * along` for one level and
    one place. The `levels`, each of which must lie between the levels of two corners, are visited in order.

    A square's grade is its inner product with `grading`. A walk sets out with an excess of its start's grade less
    `base`, and is dropped unless its excess stays from 0 to `width` - 1. Each square keeps a count for each excess in
    each of several planes, of which plane 0 holds the walks that stand there.

    A term (target, source, gain, shift, excess) adds the source plane to the target plane, `gain` levels and `shift`
    places further on, and raises the excess. There are under 2**14 terms. They are added in order, so one of gain 0
    must follow those that fill its source.
    """

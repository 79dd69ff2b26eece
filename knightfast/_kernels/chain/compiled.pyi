"""Powers of a Markov chain's matrix: by steps and by squaring.

A precise vector is a buffer of triples (high, low, exponent), each worth (high + low) * 2**exponent, which gives about
31 digits. The exponent is a multiple of 256, and 1 <= high < 2**256. Zero is (0, 0, -inf).

A scaled matrix or vector is a pair of buffers, row by row: mantissas in [1, 2), and binary exponents. Its zero is
(0, -inf). Exponents are doubles. Past 2**53 they are rounded, which moves a logarithm by one part in 2**53.

A `step` has these attributes:

    indptr, indices  The graph, in compressed sparse rows.
    weights          A double for each edge, from 2**-902 to 2**53, or None if all are 1.
    totals           For each node, the high and the low part of its divisor, which is at least 1.
    gains            A double for each node, or None if all are 0.

It replaces each node's value by (gain + the weighted sum of its neighbours' values) / total.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

_Scaled: TypeAlias = tuple[Any, Any]
_Tick: TypeAlias = Callable[[int], None]

def row_totals(indptr: Sequence[int], weights: Any, exits: Any) -> Any:
    """Return, for each node, the high and the low part of the sum of its edges' weights and its exit."""

def widen(values: Any) -> Any:
    """Return the precise vector of some doubles that are not negative."""

def advance(step: Any, values: Any, steps: int, active: Sequence[int] | None, readings: Any, tick: _Tick) -> None:
    """Make so many steps on a precise vector, in place.

    If `active` is given, step i works only on the first active[i] nodes, and the others' values become meaningless,
    unless they were zero all along. If `readings` is given, item i receives the first node's value after step i.
    """

def advance_in_pairs(
    step: Any,
    values: Any,
    steps: int,
    active: Sequence[int] | None,
    lowest: int,
    readings: Any,
    avx2: bool,
    tick: _Tick,
) -> None:
    """Do what `advance` does, several times as fast, for values that are at most 1.

    A value below 2**lowest becomes zero, where `lowest` is at least -1536.
    """

def advance_in_doubles(
    step: Any, values: Any, steps: int, active: Sequence[int] | None, readings: Any, tick: _Tick
) -> None:
    """Do what `advance` does, but round each operation to a double. Values are at most 1; below 2**-1536, they are 0.

    A row of more than 8 edges is summed in four interleaved parts.
    """

def spread(new: Any, old: Any) -> tuple[float, int]:
    """Return how far, relatively, any ratio new / old is from that of the first nonzero entry; and that entry's index.

    Both are precise vectors. The spread is infinite if their zeros differ, and the index is -1 if all are zero.
    """

def to_scaled(values: Any) -> _Scaled:
    """Return the scaled form of some doubles that are not negative."""

def to_matrix(step: Any) -> _Scaled:
    """Return the scaled matrix of a step, without its gains."""

def add(a: _Scaled, b: _Scaled) -> _Scaled:
    """Return the sum of two scaled vectors."""

def multiply(a: _Scaled, b: _Scaled, inner: int, avx2: bool, tick: _Tick) -> _Scaled:
    """Return the product of two scaled matrices, of which `b` has `inner` rows."""

def square(matrix: _Scaled, size: int, lowest: float, avx2: bool, tick: _Tick) -> _Scaled:
    """Return the square of a scaled matrix, with zero for each entry whose exponent is below `lowest`.

    It is taken in plain doubles, after the rows and columns are brought to one scale.
    A row with an entry that is too small to trust at that scale is taken again, as `multiply` would.
    """

def conserve(matrix: _Scaled, exits: _Scaled) -> None:
    """Divide each row of a square matrix by its sum plus its exit, which is 1 but for rounding.

    A row whose exit is 1/2 or more is left alone.
    """

def ratio_range(new: _Scaled, old: _Scaled) -> tuple[float, float, float]:
    """Return the least and the greatest new / old, both over 2**shift, and that shift.

    Entries that are zero in both are passed over. If the zeros differ, the range is from 0 to infinity.
    If all are zero, it is from 1 to 1. Plain doubles may be given too, with None for the exponents of both.
    """

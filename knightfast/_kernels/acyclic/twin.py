"""The twin of compiled.pyx, in Python's integers. It takes a modulus of any size."""

from collections.abc import Callable, Sequence

START, END = 2, 4  # the flags of a cell


def _places(origins: Sequence[int], steps: Sequence[int], sizes: Sequence[int]) -> range:
    """Return the places at which origin + place * step is from 0 to size - 1, on both axes."""
    firsts, lasts = [], []
    for origin, step, size in zip(origins, steps, sizes, strict=True):
        if step < 0:
            origin, step = size - 1 - origin, -step
        if step:
            firsts.append(-(origin // step))
            lasts.append((size - 1 - origin) // step)
    return range(max(firsts), min(lasts) + 1)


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
    shape = len(cells) // columns, columns
    planes = 1 + max((target for target, *_ in terms), default=0)
    depth = 1 + max((gain for _, _, gain, _, _ in terms), default=0)
    recent: list[dict[int, list[dict[int, int]]]] = [{} for _ in range(depth)]  # by level, place, plane and excess
    tallies = dict.fromkeys(tallied, 0)
    for level in levels:
        here = recent[level % depth] = {}
        origin = level * across[0], level * across[1]
        for place in _places(origin, along, shape):
            row, column = origin[0] + place * along[0], origin[1] + place * along[1]
            cell = cells[row * columns + column]
            if not cell:
                continue
            counts = here[place] = [{} for _ in range(planes)]
            grade = row * grading[0] + column * grading[1]
            if cell & START and 0 <= grade - base < width:
                counts[0][grade - base] = 1
            for target, source, gain, shift, added in terms:
                if (before := recent[(level - gain) % depth].get(place - shift)) is not None:
                    for excess, count in before[source].items():
                        if excess + added < width:
                            total = counts[target].get(excess + added, 0) + count
                            counts[target][excess + added] = total % mod if mod else total
            if cell & END:
                for excess, count in counts[0].items():
                    if grade - excess in tallies:
                        tallies[grade - excess] += count
        tick(len(terms) * width * (len(here) // 4 + 4))
    return [tally % mod if mod else tally for tally in tallies.values()]

"""The twin of compiled.pyx. It also serves the boards whose keys pass 64 bits."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, islice, pairwise

Ints = Sequence[int]


def explore(
    rows: int,
    columns: int,
    mask: bytes | None,
    holes: Ints,
    jumps: Ints,
    overlapping: bool,
    idle: bool,
    symmetries: bytes,
    marks: Ints,
    cap: int,
    starts: Ints | None,
    ends: Ints | None,
    depth: int,
    limit: int,
    tick: Callable[[int], None],
) -> tuple[Ints, Ints, Ints, Ints, Ints, Ints, bytes, bytes, int] | None:
    area, blocked, marked = rows * columns, set(holes), set(marks)
    moves = list(zip(jumps[::3], jumps[1::3], jumps[2::3], strict=True))
    states: list[int] = []
    numbers: dict[int, int] = {}
    known: dict[int, int] = {}  # every state met, where `numbers` has only the least of each orbit

    def is_open(square: int) -> bool:
        return square not in blocked if mask is None else mask[square] != 0

    def orbit(square: int) -> set[int]:
        row, column = divmod(square, columns)
        images = ((rows - 1 - row if s & 1 else row, columns - 1 - column if s & 2 else column, s) for s in symmetries)
        return {c * columns + r if s & 4 else r * columns + c for r, c, s in images}

    def node_of(state: int) -> int:
        if state not in known:
            least = state - state % area + min(orbit(state % area))
            known[state] = numbers.setdefault(least, len(states))
            if len(numbers) > len(states):
                states.append(least)
        return known[state]

    def reach(square: int) -> Iterator[int]:
        origin = divmod(square, columns)
        for down, right, rides in moves:
            row, column = origin[0] + down, origin[1] + right
            while 0 <= row < rows and 0 <= column < columns and is_open(row * columns + column):
                yield row * columns + column
                if not rides:
                    break
                row, column = row + down, column + right

    everywhere = ((key in marked) * area + key for key in range(area) if (key in marked) <= cap and is_open(key))
    weights: Counter[int] = Counter()
    for state in everywhere if starts is None else starts:
        weights[node_of(state)] += 1
        tick(16)
        if len(states) > limit:
            return None

    indptr, indices, levels, degrees = array("i", [0]), array("i"), array("i", [len(states)]), array("i")
    for node, state in enumerate(states):
        if node == levels[-1]:
            levels.append(len(states))
        before, square = divmod(state, area)
        reached = []
        if len(levels) <= depth:
            reached = list(islice(reach(square), limit + 1)) or [square] * idle
        if overlapping and len(reached) <= limit:
            reached = sorted(set(reached))
        if len(states) + len(indices) + len(reached) > limit:
            return None
        for target in reached:
            visits = before + (target in marked)
            if visits <= cap:
                indices.append(node_of(visits * area + target))
        degrees.append(len(reached))
        indptr.append(len(indices))
        tick(16 * (len(reached) + 2))

    sizes = bytes(len(orbit(state % area)) for state in states)
    chosen = set(ends or ())
    is_end = bytes(ends is None or state % area in chosen for state in states)
    most_edges = max((high - low for low, high in pairwise(indptr)), default=0)
    return indptr, indices, levels, array("Q", weights.values()), states, degrees, sizes, is_end, most_edges


def transpose(indptr: Ints, indices: Ints) -> tuple[Ints, Ints]:
    sources: list[list[int]] = [[] for _ in indptr[1:]]
    for node, (low, high) in enumerate(pairwise(indptr)):
        for target in indices[low:high]:
            sources[target].append(node)
    return array("i", accumulate(map(len, sources), initial=0)), array("i", chain.from_iterable(sources))


def precede(indptr: Ints, indices: Ints, chosen: bytes, count: int) -> bytes:
    return bytes(any(map(chosen.__getitem__, indices[low:high])) for low, high in pairwise(indptr[: count + 1]))

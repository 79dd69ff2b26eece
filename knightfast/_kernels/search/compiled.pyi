"""Building the graph of a piece's moves, and Boolean work on it.

Square (r, c) has the key r * columns + c. A state is a square together with the visits paid to marked squares, and
has the key visits * rows * columns + square. Keys are int64 and below 2**62; the twin takes any size.
"""

from collections.abc import Callable, Sequence

def explore(
    rows: int,
    columns: int,
    mask: bytes | None,
    holes: Sequence[int],
    jumps: Sequence[int],
    overlapping: bool,
    idle: bool,
    symmetries: bytes,
    marks: Sequence[int],
    cap: int,
    starts: Sequence[int] | None,
    ends: Sequence[int] | None,
    depth: int,
    limit: int,
    tick: Callable[[int], None],
) -> (
    tuple[Sequence[int], Sequence[int], Sequence[int], Sequence[int], Sequence[int], Sequence[int], bytes, bytes, int]
    | None
):
    """Search breadth first from the states `starts` (None: every open square), up to `depth` moves, in O(edges).

    A square is open unless `mask` has 0 there or it is in `holes`. `jumps` holds triples (rows, columns, rides), and
    `overlapping` says that two of them may reach one square. With `idle`, a square without moves gets a loop. A move
    that would make more than `cap` visits to `marks` gets no edge. `holes`, `marks` and `ends` are sorted.

    Each node is an orbit of `symmetries`, in which 1 flips the rows, 2 flips the columns and 4 then transposes.

    Returns `indptr`, `indices`, `levels` and `weights`, as `count_walks` takes them, then for each node its least
    state, its number of legal moves, its orbit's size and whether it is in `ends` (None: all are); and last the most
    edges at one node. Nodes at the full depth have no edges. Returns None once nodes and edges pass `limit`.
    """

def transpose(indptr: Sequence[int], indices: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
    """The graph with every edge turned round."""

def precede(indptr: Sequence[int], indices: Sequence[int], chosen: bytes, count: int) -> bytes:
    """For each of the first `count` nodes, whether it has an edge to a chosen one."""

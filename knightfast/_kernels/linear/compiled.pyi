"""Linear algebra in doubles, with every sum in a fixed order. Vectors are buffers of doubles.

`sizes` gives each entry's weight in an inner product, and None stands for all ones.
"""

from array import array
from collections.abc import Callable, Sequence
from typing import Any, final

def dot(x: Any, y: Any, sizes: bytes | None) -> float:
    """Return the sum of sizes * x * y."""

def combine(a: float, x: Any, b: float, y: Any) -> None:
    """Set y to a x + b y. If b is 0, then y is not read."""

def multiply(x: Any, y: Any, out: Any) -> None:
    """Set `out` to x * y, entry by entry."""

def as_doubles(numbers: Any) -> array[float]:
    """Return a copy, in doubles, of bytes or of a buffer of int32 or of doubles."""

def ratio_range(new: Any, old: Any) -> tuple[float, float]:
    """Return the least and the greatest new / old, or (0, inf) if an old value is not positive or a ratio is NaN."""

def prolong(groups: Sequence[int], coarse: Any, x: Any) -> None:
    """Add to each entry of x the entry of `coarse` for its group, unless that group is -1."""

def take(places: Sequence[int], x: Any, out: Any) -> None:
    """Set each entry of `out` to the entry of x at its place, or to 0 if that place is -1."""

@final
class Laplacian:
    """The matrix M = D - A, where A is a graph's matrix and the diagonal D holds its row sums plus `exits`.

    The graph has at least one node. `weights` and `exits` are doubles, and `weights` is None if all are 1.
    M is self-adjoint in the inner product that `sizes` gives.
    """

    def __init__(
        self, indptr: Sequence[int], indices: Sequence[int], weights: Any, exits: Any, sizes: bytes | None
    ) -> None: ...
    @property
    def totals(self) -> array[float]:
        """The diagonal of D."""

    def apply(self, x: Any, out: Any, shift: float) -> float:
        """Set `out` to (M - shift D) x, and return its inner product with x."""

    def gather(self, x: Any, factor: float, y: Any) -> float:
        """Set y to A x + factor y, and return its inner product with x."""

    def subtract(self, x: Any, residual: Any) -> None:
        """Subtract M x from `residual`, as if in twice the precision, and round the result once."""

    def descend(self, sources: Any, x: Any, groups: Sequence[int], coarse: Any) -> None:
        """Set x to a forward Gauss-Seidel sweep from 0, and `coarse` to each group's sum of sizes * residual."""

    def relax_backward(self, sources: Any, x: Any) -> None:
        """Improve x, as a solution of M x = sources, by a Gauss-Seidel sweep from the last node to the first."""

    def aggregate(self, size: int, strong: float, dominant: float) -> tuple[array[int], int]:
        """Return a group for each node, and the number of groups, each of which has at least two nodes.

        A group grows to `size` nodes by taking the free node that it is most heavily joined to. It uses only edges that
        weigh at least `strong` times the heaviest at either end. A node left alone joins its strongest neighbour.
        A node whose exit weighs at least `dominant` times its edges is left out, and has the group -1.
        """

    def coarsen(self, groups: Sequence[int], count: int) -> tuple[array[int], array[int], array[float], array[float]]:
        """Return `indptr`, `indices`, `weights` and `exits` of the symmetric matrix that sums sizes * M over groups."""

def power_bounds(
    matrix: Laplacian,
    order: Sequence[int],
    bounds: Sequence[int],
    passes: int,
    tolerance: float,
    tick: Callable[[int], None],
) -> tuple[float, array[float]]:
    """Return a lower bound on a graph's spectral radius, and an upper bound on that of each strong component.

    They are the least and the greatest (A x) / x, for positive vectors x from up to so many passes of power iteration.
    A component is left once its upper bound is within a relative `tolerance` of the lower bound.
    `order` and `bounds` are those of `Components`. Any weights are from 2**-400 to 2**400.
    """

def subtract_on_board(columns: int, mask: bytes | None, jumps: Sequence[int], x: Any, residual: Any) -> None:
    """Do as `Laplacian.subtract` does, for a leaper that may fall off a board with walls.

    The vectors are boards, row by row, with 0 on the holes of `mask`. `jumps` holds a row and a column for each jump.
    """

"""Sweeps over boards of doubles: a step makes each square the mean of the squares that its jumps reach."""

from collections.abc import Callable, Sequence
from typing import Any, final

def has_avx2() -> bool:
    """Whether this machine can run the AVX2 code."""

@final
class Stencil:
    """A piece on a board of `full` shape, of which the top left part of shape `stored` is kept.

    Along each axis that is all of the board or, where the rest is its mirror image, the larger half. `jumps` holds the
    sorted pairs that are short enough to land, out of `total`. `mask` is the full board's. With `direct`, there is no
    fold, a call takes one step, and no tile is copied.
    """

    def __new__(
        cls,
        full: tuple[int, int],
        stored: tuple[int, int],
        mask: bytes | None,
        jumps: Sequence[int],
        total: int,
        direct: bool,
        avx2: bool,
    ) -> Stencil: ...
    def fill(self, values: Any, on_squares: float, on_holes: float, tick: Callable[[int], None]) -> None:
        """Set a stored board."""

    def advance(
        self, source: Any, target: Any, box: tuple[int, int, int, int], steps: int, fill: float, factor: float
    ) -> int:
        """Write to `target` what `box` (top, bottom, left, right) holds after some steps, times `factor`.

        Holes and the outside hold `fill`. Results below 2**-600 become zero. The bits do not depend on how the board
        is cut into boxes. Returns 1023 plus the binary exponent of the largest result, or 0 if all are zero.
        """

    def chebyshev(self, source: Any, target: Any, weights: Any, leak: float, tick: Callable[[int], None]) -> None:
        """target = sum(weights[j] * T_j(step / (1 - leak))) applied to source, on a board without holes."""

    def leak(self, values: Any) -> float:
        """One minus the Rayleigh quotient of a step, from squared differences; for a two-way piece and no holes."""

"""A piece that moves at random."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

from ._planning import exact_survival, mean, survival
from ._planning.distribution import distribution
from ._planning.setting import Setting
from ._planning.space import Walker
from ._planning.survival_map import survival_map
from ._support.budget import Budget
from ._support.checks import Progress, flag, integer
from ._values.naming import Square, Squares
from .board import Board
from .errors import InputError, Use
from .piece import KNIGHT, Piece

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class RandomWalk(Setting):
    """A piece that picks each move at random. Floats have a relative error of at most 1e-11.

    By default it picks from all its jumps, and landing outside the board or on a hole ends the walk. With `legal_only`
    it picks from its legal moves, and stays put where it has none. `threads=None` uses every processor that pays.

    >>> from knightfast import Board
    >>> RandomWalk(Board(4, 6)).survival(5, (0, 0), exact=True)
    Fraction(141, 8192)
    """

    __slots__ = ("_legal_only", "_threads")

    def __init__(
        self,
        board: Board,
        piece: Piece = KNIGHT,
        *,
        legal_only: bool = False,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        super().__init__(board, piece, progress)
        self._legal_only = flag("legal_only", legal_only)
        self._threads = None if threads is None else integer("threads", threads, 1)
        if self._space.jumps.rides and not legal_only:
            raise InputError(
                f"{piece!r} rides, so it has no fixed set of jumps to pick from", advice=Use("legal_only=True")
            )

    @property
    def legal_only(self) -> bool:
        return self._legal_only

    @property
    def threads(self) -> int | None:
        return self._threads

    def _walker(self, budget: Budget) -> Walker:
        return Walker(self._space, not self._legal_only and self._space.can_fall, self._threads, budget)

    @overload
    def survival(self, moves: int, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def survival(self, moves: int, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def survival(self, moves: int, start: Square, *, exact: bool) -> float | Fraction: ...
    def survival(self, moves: int, start: Square, *, exact: bool = False) -> float | Fraction:
        """The chance of still being on the board after so many moves; a Fraction if `exact`."""
        steps, origin = integer("moves", moves, 0), self._names.locate("start", start)
        route = exact_survival.survival if flag("exact", exact) else survival.survival
        with Budget(self._progress) as budget:
            return route(self._walker(budget), origin, steps)

    def log_survival(self, moves: int, start: Square) -> float:
        """The natural logarithm of `survival`, which is right where that underflows, and near 1.

        >>> from knightfast import Board
        >>> f"{RandomWalk(Board(8)).log_survival(10**18, 'a1'):.9e}"
        '-2.859068852e+17'
        """
        steps, origin = integer("moves", moves, 0), self._names.locate("start", start)
        with Budget(self._progress) as budget:
            return survival.log_survival(self._walker(budget), origin, steps)

    def survival_map(self, moves: int) -> NDArray[np.float64]:
        """`survival` from every square, as an array of the board's shape with 0 on holes."""
        steps = integer("moves", moves, 0)
        with Budget(self._progress) as budget:
            return survival_map(self._walker(budget), steps)

    def distribution(self, moves: int, start: Square) -> NDArray[np.float64]:
        """The chance of standing on each square after so many moves. It sums to `survival`."""
        steps, origin = integer("moves", moves, 0), self._names.locate("start", start)
        with Budget(self._progress) as budget:
            return distribution(self._walker(budget), origin, steps)

    @overload
    def expected_exit(self, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def expected_exit(self, start: Square, *, exact: bool) -> float | Fraction: ...
    def expected_exit(self, start: Square, *, exact: bool = False) -> float | Fraction:
        """The mean number of moves until the piece is off, the last included; `math.inf` if it never is."""
        origin, exact = self._names.locate("start", start), flag("exact", exact)
        with Budget(self._progress) as budget:
            return mean.exit_time(self._walker(budget), origin, exact)

    @overload
    def expected_hit(self, start: Square, target: Squares | None, *, exact: Literal[False] = False) -> float: ...
    @overload
    def expected_hit(self, start: Square, target: Squares | None, *, exact: bool) -> float | Fraction: ...
    def expected_hit(self, start: Square, target: Squares | None, *, exact: bool = False) -> float | Fraction:
        """The mean number of moves, at least one, until the piece is on a target; `math.inf` unless that is certain.

        >>> from knightfast import Board
        >>> RandomWalk(Board(8), legal_only=True).expected_hit("a1", "a1")
        168.0
        """
        if not self._legal_only:
            raise InputError("a walk that can fall off may never arrive", advice=Use("legal_only=True"))
        origin, targets = self._names.locate("start", start), self._locate_all("target", target)
        with Budget(self._progress) as budget:
            return mean.hitting_time(self._walker(budget), origin, targets, flag("exact", exact))

    def __reduce__(self) -> tuple[object, ...]:
        options: dict[str, Any] = {"legal_only": self._legal_only, "threads": self._threads, "progress": self._progress}
        return partial(type(self), **options), (self._board, self._piece)

    def __repr__(self) -> str:
        return f"RandomWalk({self._board!r}, {self._piece!r}{', legal_only=True' * self._legal_only})"

"""A piece that moves at random."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

from ._chance import exact as fractions
from ._chance import maps, means, routes
from ._chance.model import Model
from ._mover import Mover
from ._support.budget import Budget
from ._support.checks import Progress, flag, integer
from ._values.naming import Square, Squares
from .board import Board
from .errors import InputError
from .piece import KNIGHT, STAY, Piece

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class RandomWalk(Mover):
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
        if piece._rides and not legal_only:
            raise InputError(f"{piece!r} rides, so it has no fixed set of jumps to pick from; pass legal_only=True")

    @property
    def legal_only(self) -> bool:
        return self._legal_only

    @property
    def threads(self) -> int | None:
        return self._threads

    def _model(self, budget: Budget) -> Model:
        return Model(self._board, self._piece, self._threads, budget)

    @overload
    def survival(self, moves: int, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def survival(self, moves: int, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def survival(self, moves: int, start: Square, *, exact: bool) -> float | Fraction: ...
    def survival(self, moves: int, start: Square, *, exact: bool = False) -> float | Fraction:
        """The chance of still being on the board after so many moves; a Fraction if `exact`."""
        steps, origin = integer("moves", moves, 0), self._board._locate("start", start)
        route = fractions.survival if flag("exact", exact) else routes.survival
        with Budget(self._progress) as budget:
            if self._legal_only:
                return Fraction(1) if exact else 1.0
            return route(self._model(budget), origin, steps)

    def log_survival(self, moves: int, start: Square) -> float:
        """The natural logarithm of `survival`, which is right where that underflows, and near 1.

        >>> from knightfast import Board
        >>> f"{RandomWalk(Board(8)).log_survival(10**18, 'a1'):.9e}"
        '-2.859068852e+17'
        """
        steps, origin = integer("moves", moves, 0), self._board._locate("start", start)
        with Budget(self._progress) as budget:
            return 0.0 if self._legal_only else routes.log_survival(self._model(budget), origin, steps)

    def survival_map(self, moves: int) -> NDArray[np.float64]:
        """`survival` from every square, as an array of the board's shape with 0 on holes."""
        steps = integer("moves", moves, 0)
        with Budget(self._progress) as budget:
            model = self._model(budget)
            return maps.survival_map(model._replace(piece=STAY) if self._legal_only else model, steps)

    def distribution(self, moves: int, start: Square) -> NDArray[np.float64]:
        """The chance of standing on each square after so many moves. It sums to `survival`."""
        steps, origin = integer("moves", moves, 0), self._board._locate("start", start)
        with Budget(self._progress) as budget:
            return (maps.legal_distribution if self._legal_only else maps.distribution)(
                self._model(budget), origin, steps
            )

    @overload
    def expected_exit(self, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def expected_exit(self, start: Square, *, exact: bool) -> float | Fraction: ...
    def expected_exit(self, start: Square, *, exact: bool = False) -> float | Fraction:
        """The mean number of moves until the piece is off, the last included; `math.inf` if it never is."""
        origin, exact = self._board._locate("start", start), flag("exact", exact)
        with Budget(self._progress) as budget:
            return math.inf if self._legal_only else means.exit_time(self._model(budget), origin, exact)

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
            raise InputError("expected_hit needs legal_only=True, since a walk that can fall off may never arrive")
        origin, targets = self._board._locate("start", start), self._board._locate_all("target", target)
        with Budget(self._progress) as budget:
            return means.hitting_time(self._model(budget), origin, targets, flag("exact", exact))

    def __reduce__(self) -> tuple[object, ...]:
        options: dict[str, Any] = {"legal_only": self._legal_only, "threads": self._threads, "progress": self._progress}
        return partial(type(self), **options), (self._board, self._piece)

    def __repr__(self) -> str:
        return f"RandomWalk({self._board!r}, {self._piece!r}{', legal_only=True' * self._legal_only})"

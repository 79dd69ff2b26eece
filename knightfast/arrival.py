"""The arrival of a random walk at its targets."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, overload

from . import _planning as planning
from ._planning.space import Walker
from ._support.checks import flag, integer, show
from ._values.naming import Names, Square
from .errors import InputError

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Arrival:
    """Whether and when a walk first stands on a target. `RandomWalk.until` makes one.

    A walk that starts on a target has arrived, after 0 moves.
    One that falls off, or stands on a square to avoid, ends without arriving.

    Each method answers for one `start` or, if that is None, for every start at once, as an array of the board's shape
    with 0 on holes. With `exact`, the answers are Fractions, apart from any that are `math.inf`.

    >>> from knightfast import Board, Piece, RandomWalk
    >>> gambler = RandomWalk(Board(1, 5), Piece([(0, 1), (0, -1)]))
    >>> gambler.until((0, 4), avoid=(0, 0)).chance((0, 1), exact=True)
    Fraction(1, 4)
    """

    __slots__ = ("_avoid", "_names", "_targets", "_walk", "_walking")

    def __init__(
        self,
        walk: object,
        walking: Callable[[], AbstractContextManager[Walker]],
        names: Names,
        targets: frozenset[Any],
        avoid: frozenset[Any],
    ) -> None:
        if both := targets & avoid:
            raise InputError(f"{show(names.name(min(both)))} is both a target and a square to avoid")
        self._walk, self._walking, self._names, self._targets, self._avoid = walk, walking, names, targets, avoid

    def _answer(self, question: Callable[..., Any], start: Square | None, exact: bool, *moves: int) -> Any:
        origin, exact = None if start is None else self._names.locate("start", start), flag("exact", exact)
        with self._walking() as walker:
            return question(walker, self._targets, self._avoid, origin, *moves, exact)

    @overload
    def chance(self, start: None = None, *, exact: bool = False) -> NDArray[Any]: ...  # type: ignore[overload-overlap]
    @overload
    def chance(self, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def chance(self, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def chance(self, start: Square, *, exact: bool) -> float | Fraction: ...
    def chance(self, start: Square | None = None, *, exact: bool = False) -> Any:
        """Return the chance of ever standing on a target."""
        return self._answer(planning.arrival.chance, start, exact)

    @overload
    def within(self, moves: SupportsIndex, start: None = None, *, exact: bool = False) -> NDArray[Any]: ...  # type: ignore[overload-overlap]
    @overload
    def within(self, moves: SupportsIndex, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def within(self, moves: SupportsIndex, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def within(self, moves: SupportsIndex, start: Square, *, exact: bool) -> float | Fraction: ...
    def within(self, moves: SupportsIndex, start: Square | None = None, *, exact: bool = False) -> Any:
        """Return the chance of having stood on a target within so many moves."""
        return self._answer(planning.arrival.within, start, exact, integer("moves", moves, 0))

    @overload
    def mean(self, start: None = None, *, exact: bool = False) -> NDArray[Any]: ...  # type: ignore[overload-overlap]
    @overload
    def mean(self, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def mean(self, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def mean(self, start: Square, *, exact: bool) -> float | Fraction: ...
    def mean(self, start: Square | None = None, *, exact: bool = False) -> Any:
        """Return the mean number of moves until a target, which is `math.inf` unless arrival is certain."""
        return self._answer(planning.arrival.mean, start, exact)

    @overload
    def variance(self, start: None = None, *, exact: bool = False) -> NDArray[Any]: ...  # type: ignore[overload-overlap]
    @overload
    def variance(self, start: Square, *, exact: Literal[False] = False) -> float: ...
    @overload
    def variance(self, start: Square, *, exact: Literal[True]) -> Fraction: ...
    @overload
    def variance(self, start: Square, *, exact: bool) -> float | Fraction: ...
    def variance(self, start: Square | None = None, *, exact: bool = False) -> Any:
        """Return the variance of the moves until a target, which is `math.inf` unless arrival is certain."""
        return self._answer(planning.arrival.variance, start, exact)

    def _named(self, squares: frozenset[Any]) -> list[Any]:
        return list(map(self._names.name, sorted(squares)))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (2, self._walk, self._named(self._targets), self._named(self._avoid))

    def __repr__(self) -> str:
        avoid = f", avoid={show(self._named(self._avoid))}" if self._avoid else ""
        return f"{self._walk!r}.until({show(self._named(self._targets))}{avoid})"


def _restore(version: int, walk: Any, targets: list[Any], avoid: list[Any]) -> Any:
    """Return a stored arrival. Pickles name this function, so its name and its arguments are fixed."""
    if version != 2:
        raise InputError(f"this arrival was stored in format {version}", advice="upgrade knightfast to read it")
    return walk.until(targets, avoid=avoid)

"""Counting the walks of a piece on a board, or the walks on a graph."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, SupportsIndex

from . import _planning as planning
from ._counting.generating import GeneratingFunction
from ._planning.questions.walk_set import WalkSet
from ._planning.setting import Setting, Where
from ._support import checks
from ._support.budget import Budget
from ._support.checks import Progress, show
from ._values.naming import Square, Squares
from ._values.weights import is_number
from .errors import InputError, InputTypeError, Use
from .piece import Piece

AtMost = tuple[Squares | None, SupportsIndex]


class Walks(Setting[Where]):
    """The walks of a piece on a board, or the walks on a graph. The piece is the knight unless given.

    Every count is exact, and counts a walk as the product of the weights of its moves.

    Give `moves` or `length` (the squares visited, which is moves + 1), never both. `start` and `end` are a square, a
    collection, or None for every square. `at_most=(squares, cap)` keeps the walks that stand on those squares at most
    `cap` times, the start included.

    >>> from knightfast import Board
    >>> Walks(Board(8)).count(moves=6, start="a1", end="h8")
    108
    """

    __slots__ = ()

    def __init__(self, board: Where, piece: Piece | None = None, *, progress: Progress | None = None) -> None:
        super().__init__(board, piece, progress)
        if not self._has_whole_weights:
            problem = "weights that are not whole numbers are chances, so walks cannot be counted with them"
            raise InputError(problem, advice=("use whole weights", Use("RandomWalk", "ask {} for chances")))

    def count(
        self,
        *,
        moves: SupportsIndex | None = None,
        length: SupportsIndex | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        mod: SupportsIndex | None = None,
        cumulative: bool = False,
    ) -> int:
        """Return the number of walks, modulo `mod` if given; with `cumulative`, of all up to that many moves.

        Short walks cost O(moves * edges) within reach; far ones O(nodes**2 * log(moves)) products.

        >>> from knightfast import PHONE
        >>> Walks(PHONE).count(length=10**18, mod=10**9 + 7)
        805313014
        """
        steps, walks = _moves(moves, length), self._walks(start, end, at_most)
        modulus, cumulative = checks.modulus(mod), checks.flag("cumulative", cumulative)
        with Budget(self._progress) as budget:
            return planning.count.count(walks, steps, modulus, cumulative, budget)

    def series(
        self,
        *,
        moves: SupportsIndex | None = None,
        length: SupportsIndex | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        mod: SupportsIndex | None = None,
    ) -> list[int]:
        """Return the counts for 0, 1, ... moves, in O(moves * edges).

        >>> from knightfast import PHONE
        >>> Walks(PHONE).series(length=5)
        [10, 20, 46, 104, 240]
        """
        steps, walks = _moves(moves, length), self._walks(start, end, at_most)
        with Budget(self._progress) as budget:
            return planning.series.series(walks, steps, checks.modulus(mod), budget)

    def paths(
        self,
        *,
        moves: SupportsIndex | None = None,
        length: SupportsIndex | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        repeats: bool = True,
    ) -> Iterator[tuple[Any, ...]]:
        """Return the walks, lazily and in reading order, with each sequence of squares once.

        With `repeats=False`, none visits a square twice.

        >>> from knightfast import PHONE
        >>> list(Walks(PHONE).paths(moves=1, start=1))
        [('1', '6'), ('1', '8')]
        """
        steps, walks = _moves(moves, length), self._walks(start, end, at_most)
        repeats = checks.flag("repeats", repeats)
        return planning.paths.paths(walks, steps, repeats, self._names.name, Budget(self._progress))

    def allows(self, path: Iterable[Square]) -> bool:
        """Return whether the piece can visit these squares in this order.

        >>> from knightfast import PHONE
        >>> Walks(PHONE).allows("1604"), Walks(PHONE).allows([1, 2])
        (True, False)
        """
        board = self._board
        if not isinstance(path, Iterable):
            raise InputTypeError(f"path must be squares in order, or a string of labels, not {show(path)}")
        squares = list(self._names.spell(path) if isinstance(path, str) else path)
        if not squares or not all(square in board for square in squares):
            return False
        positions: Iterator[Any] = (self._names.locate("path", square) for square in squares)
        return all(self._space.joins(here, there) for here, there in pairwise(positions))

    def generating_function(
        self, *, start: Squares | None = None, end: Squares | None = None, at_most: AtMost | None = None
    ) -> GeneratingFunction:
        """Return the rational function whose coefficient of x^k is the count for k moves. Needs python-flint."""
        walks = self._walks(start, end, at_most)
        with Budget(self._progress) as budget:
            return planning.generating_function.generating_function(walks, budget)

    def growth_rate(self, *, start: Squares | None = None) -> float:
        """Return the limit of the k-th root of the count for k moves; 0.0 if the walks die out.

        >>> from knightfast import Board, ROOK
        >>> Walks(Board(8), ROOK).growth_rate()
        14.0
        """
        walks = self._walks(start, None, None)
        with Budget(self._progress) as budget:
            return planning.growth.growth_rate(walks, budget)

    def matrix(self) -> Any:
        """Return the weights of the moves as a `scipy.sparse.csr_array` of int64, in the order of `list(board)`."""
        with Budget(self._progress) as budget:
            return planning.matrix.of_counts(self._space, budget)

    def _walks(self, start: object, end: object, at_most: Any) -> WalkSet:
        _refuse_weights("start", start)
        _refuse_weights("end", end)
        walks = WalkSet(self._space, self._locate_all("start", start), self._locate_all("end", end))
        if at_most is None:
            return walks
        if not isinstance(at_most, tuple | list) or len(at_most) != 2:
            raise InputTypeError(f"at_most must be a pair (squares, cap), not {show(at_most)}")
        marks, cap = self._locate_all("at_most", at_most[0]), checks.integer("at_most's cap", at_most[1], 0)
        return walks._replace(marks=marks, cap=cap)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), progress=self._progress), (self._board, self._piece)

    def __repr__(self) -> str:
        return f"Walks({self._arguments()})"


def _refuse_weights(argument: str, squares: object) -> None:
    """Refuse a mapping whose values would be dropped although they look like weights. Any other means its keys."""
    if isinstance(squares, Mapping) and any(is_number(value) and value != 1 for value in squares.values()):
        problem = f"{argument} takes squares without weights, not {show(squares)}"
        raise InputTypeError(problem, advice=("count for each square in turn", "pass a list of them"))


def _moves(moves: object, length: object) -> int:
    if (moves is None) == (length is None):
        raise InputTypeError(
            "give exactly one of moves and length, which counts the squares visited and so is moves + 1"
        )
    return checks.integer("moves", moves, 0) if length is None else checks.integer("length", length, 1) - 1

"""Counting the walks of a piece on a board."""

import math
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from ._counting import generating, growth, paths, routes
from ._counting.generating import GeneratingFunction
from ._counting.question import Question
from ._mover import Mover
from ._support import checks
from ._support.budget import Budget
from ._support.checks import Progress, show
from ._values.naming import Square, Squares
from .board import Board
from .errors import InputTypeError
from .piece import KNIGHT, Piece

AtMost = tuple[Squares | None, int]


class Walks(Mover):
    """The walks of a piece on a board. Every count is exact.

    Give `moves` or `length` (the squares visited, which is moves + 1), never both. `start` and `end` are a square, a
    collection, or None for every square. `at_most=(squares, cap)` keeps the walks that stand on those squares at most
    `cap` times, the start included.

    >>> from knightfast import Board
    >>> Walks(Board(8)).count(moves=6, start="a1", end="h8")
    108
    """

    __slots__ = ()

    def __init__(self, board: Board, piece: Piece = KNIGHT, *, progress: Progress | None = None) -> None:
        super().__init__(board, piece, progress)

    def count(
        self,
        *,
        moves: int | None = None,
        length: int | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        mod: int | None = None,
        cumulative: bool = False,
    ) -> int:
        """The number of walks, modulo `mod` if given; with `cumulative`, of all up to that many moves.

        Short walks cost O(moves * edges) within reach; far ones O(nodes**2 * log(moves)) products.

        >>> from knightfast import PHONE
        >>> Walks(PHONE).count(length=10**18, mod=10**9 + 7)
        805313014
        """
        steps, question = _moves(moves, length), self._question(start, end, at_most)
        with Budget(self._progress) as budget:
            return routes.count(question, steps, checks.modulus(mod), checks.flag("cumulative", cumulative), budget)

    def series(
        self,
        *,
        moves: int | None = None,
        length: int | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        mod: int | None = None,
    ) -> list[int]:
        """The counts for 0, 1, ... moves, in O(moves * edges).

        >>> from knightfast import PHONE
        >>> Walks(PHONE).series(length=5)
        [10, 20, 46, 104, 240]
        """
        steps, question = _moves(moves, length), self._question(start, end, at_most)
        with Budget(self._progress) as budget:
            return routes.series(question, steps, checks.modulus(mod), budget)

    def paths(
        self,
        *,
        moves: int | None = None,
        length: int | None = None,
        start: Squares | None = None,
        end: Squares | None = None,
        at_most: AtMost | None = None,
        repeats: bool = True,
    ) -> Iterator[tuple[Any, ...]]:
        """The walks, lazily and in reading order. With `repeats=False`, none visits a square twice.

        >>> from knightfast import PHONE
        >>> list(Walks(PHONE).paths(moves=1, start=1))
        [('1', '6'), ('1', '8')]
        """
        steps, question = _moves(moves, length), self._question(start, end, at_most)
        return paths.paths(question, steps, checks.flag("repeats", repeats), Budget(self._progress))

    def allows(self, path: Iterable[Square]) -> bool:
        """Whether the piece can visit these squares in this order.

        >>> from knightfast import PHONE
        >>> Walks(PHONE).allows("1604"), Walks(PHONE).allows([1, 2])
        (True, False)
        """
        board = self._board
        if not isinstance(path, Iterable):
            raise InputTypeError(f"path must be squares in order, or a string of labels, not {show(path)}")
        squares = list(board._names.spell(path) if isinstance(path, str) else path)
        if not squares or not all(square in board for square in squares):
            return False
        positions = (board._locate("path", square) for square in squares)
        return all(self._piece._joins(here, there, board._is_clear) for here, there in pairwise(positions))

    def generating_function(
        self, *, start: Squares | None = None, end: Squares | None = None, at_most: AtMost | None = None
    ) -> GeneratingFunction:
        """The rational function whose coefficient of x^k is the count for k moves. Needs python-flint."""
        question = self._question(start, end, at_most)
        with Budget(self._progress) as budget:
            return generating.generating_function(question, budget)

    def growth_rate(self, *, start: Squares | None = None) -> float:
        """The limit of the k-th root of the count for k moves; 0.0 if the walks die out.

        >>> from knightfast import Board, ROOK
        >>> Walks(Board(8), ROOK).growth_rate()
        14.0
        """
        question = self._question(start, None, None)
        with Budget(self._progress) as budget:
            if question.longest < math.inf:
                return 0.0
            survey = question.survey(None)
            return growth.radius(survey.build(budget, 10 * math.isqrt(survey.nodes)), budget)

    def _question(self, start: object, end: object, at_most: Any) -> Question:
        board = self._board
        question = Question(board, self._piece, board._locate_all("start", start), board._locate_all("end", end))
        if at_most is None:
            return question
        if not isinstance(at_most, tuple | list) or len(at_most) != 2:
            raise InputTypeError(f"at_most must be a pair (squares, cap), not {show(at_most)}")
        marks, cap = board._locate_all("at_most", at_most[0]), checks.integer("at_most's cap", at_most[1], 0)
        return question._replace(marks=marks, cap=cap)

    def __reduce__(self) -> tuple[object, ...]:
        return partial(type(self), progress=self._progress), (self._board, self._piece)

    def __repr__(self) -> str:
        return f"Walks({self._board!r}, {self._piece!r})"


def _moves(moves: object, length: object) -> int:
    if (moves is None) == (length is None):
        raise InputTypeError(
            "give exactly one of moves and length, which counts the squares visited and so is moves + 1"
        )
    return checks.integer("moves", moves, 0) if length is None else checks.integer("length", length, 1) - 1

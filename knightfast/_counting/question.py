"""Which walks are to be counted."""

from collections.abc import Collection
from typing import NamedTuple

from .._graph import FOREVER, Graph, Survey
from .._support.budget import Budget
from .._values.naming import Position
from ..board import Board
from ..piece import Piece


class Question(NamedTuple):
    """Walks from `starts` to `ends` (None is every square) that stand on `marks` at most `cap` times."""

    board: Board
    piece: Piece
    starts: Collection[Position] | None = None
    ends: Collection[Position] | None = None
    marks: Collection[Position] | None = ()
    cap: int = 0

    @property
    def longest(self) -> float:
        """A bound on the moves of any such walk, perhaps infinite; -1 if there is plainly no walk."""
        if not self.board or any(squares is not None and not squares for squares in (self.starts, self.ends)):
            return -1
        longest = self.piece._longest_walk(*self.board.shape)
        return min(longest, self.cap - 1) if self.marks is None else longest

    def reversed(self) -> "Question":
        return self._replace(piece=self.piece._reversed(), starts=self.ends, ends=self.starts)

    def survey(self, moves: int | None, *, fold: bool = True) -> Survey:
        """For walks of up to so many moves, which must not pass `longest`; None is no limit."""
        marks = self.marks if self.marks and (moves is None or self.cap <= moves) else ()
        depth = FOREVER if moves is None else moves
        return Survey(self.board, self.piece, self.starts, depth, ends=self.ends, marks=marks, cap=self.cap, fold=fold)

    def smallest_survey(self, moves: int | None) -> Survey:
        """Walks can be counted from either end, and the graph is often much smaller from one of them."""
        if self.ends is None:
            return self.survey(moves)
        if self.starts is None:
            return self.reversed().survey(moves)
        return min(self.survey(moves), self.reversed().survey(moves), key=lambda survey: survey.nodes)

    def graph(self, moves: int, mod: int | None, budget: Budget, *, every_move: bool) -> Graph:
        """A graph for counting: either through `every_move`, or through enough of them to find a recurrence."""
        survey = self.smallest_survey(moves)
        steps = moves if every_move else min(moves, 6 * survey.nodes)
        bits = steps * max(survey.degree.bit_length() - 1, 0)
        words = min(bits, bits if mod is None else mod.bit_length() - 1) // 64 + 1
        return survey.build(budget, steps * words // 3)  # on average, a move needs a third of the nodes within reach

"""Which walks a question is about."""

from collections.abc import Collection
from typing import NamedTuple

from ..._sparse.survey import FOREVER, Scope, Square, Survey
from ..space import Space


class WalkSet(NamedTuple):
    """The walks from `starts` to `ends` that stand on `marks` at most `cap` times. None is every square."""

    space: Space
    starts: Collection[Square] | None = None
    ends: Collection[Square] | None = None
    marks: Collection[Square] | None = ()
    cap: int = 0

    @property
    def longest(self) -> float:
        """A bound on the moves of any such walk, which may be infinite; -1 if there is plainly no walk."""
        if not self.space.size or any(squares is not None and not squares for squares in (self.starts, self.ends)):
            return -1
        return min(self.space.longest_walk, self.cap - 1) if self.marks is None else self.space.longest_walk

    def reversed(self) -> "WalkSet":
        """Return the same walks, each taken from its end to its start."""
        return self._replace(space=self.space.reversed(), starts=self.ends, ends=self.starts)

    def survey(self, moves: int | None, *, fold: bool = True) -> Survey:
        """Return the survey for walks of up to so many moves, which must not pass `longest`. None is no limit."""
        marks = self.marks if self.marks and (moves is None or self.cap <= moves) else ()
        # After as many moves as there are states, a walk can reach nothing new.
        depth = FOREVER if moves is None or moves >= self.space.size * (self.cap + 1) else moves
        return self.space.survey(Scope(self.starts, depth, self.ends, marks, self.cap, fold=fold))

    def smallest_survey(self, moves: int | None) -> Survey:
        """Return the survey from the starts or the one from the ends, whichever has fewer nodes."""
        if self.ends is None:
            return self.survey(moves)
        if self.starts is None:
            return self.reversed().survey(moves)
        return min(self.survey(moves), self.reversed().survey(moves), key=lambda survey: survey.nodes)

"""The routes for the chance of survival from every square at once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._grid import maps, modes
from .._grid.modes import Modes
from .._grid.region import Region
from .._grid.space import BoardWalk
from .._grid.sweep import Sweep
from .._support.arrays import limit_shape, zeros
from .._support.lazy import lazy
from ..errors import Use
from .questions.survival import is_extinct
from .route import Route, answer, free
from .space import Walker

if TYPE_CHECKING:
    from .._support.arrays import Chances

ONE_SQUARE = Use("survival()", "ask for {} from one square"), "use a smaller board"


@dataclass
class MapQuestion:
    walker: Walker
    moves: int

    @lazy
    def walk(self) -> BoardWalk:
        """The walk as the sweeps take it. The board must be plain."""
        walk = self.walker.on_plain_board
        assert walk is not None
        return walk

    @lazy
    def region(self) -> Region:
        """The first region that a sweep tries."""
        return maps.first_region(self.walk, self.moves)


def survival_map(walker: Walker, moves: int) -> "Chances":
    """Return an array of the chance of lasting so many moves from each square, with 0 on holes."""
    limit_shape(walker.space.shape, ONE_SQUARE)
    return answer(MAP_ROUTES, MapQuestion(walker, moves))


def _on_plain_board(question: MapQuestion) -> bool:
    return question.walker.falls and question.walker.space.plain_board is not None


MAP_ROUTES: tuple[Route[MapQuestion, "Chances"], ...] = (
    Route(
        "certain",
        applies=lambda q: not q.walker.falls or not q.moves,
        cost=free,
        run=lambda q: q.walker.space.mask().astype(float),
    ),
    Route(
        "impossible",
        applies=lambda q: is_extinct(q.walker, q.moves),
        cost=free,
        run=lambda q: zeros(q.walker.space.shape),
    ),
    Route(
        "modes",
        applies=lambda q: _on_plain_board(q) and modes.suits(q.walk, q.region, q.moves),
        cost=lambda q: Modes(q.walk, q.region).work(q.moves),
        run=lambda q: maps.survival_map(Modes, q.walk, q.moves),
    ),
    Route(
        "sweep",
        applies=_on_plain_board,
        cost=lambda q: Sweep(q.walk, q.region).work(q.moves),
        run=lambda q: maps.survival_map(Sweep, q.walk, q.moves),
    ),
)

"""The routes for the chance of survival from one square, and for its logarithm."""

import math
from fractions import Fraction

from .. import _backend as kernels
from .._grid import modes, quarter, windows
from .._grid.modes import Modes
from .._grid.sweep import Sweep
from .._markov import power_iteration, squaring
from .._markov.scaled import LOG_OF_NOTHING, Scaled
from .._sparse.survey import Square
from .._support.checks import show
from ..errors import ResultOverflowError
from . import by_iteration
from .questions.survival import SurvivalQuestion, is_extinct
from .route import Route, always, answer, free
from .space import Walker

NEAR_ONE = math.log(0.95)  # above this, the logarithm needs the chance of exit
LINEAR_FROM = 2**128  # moves; by then the logarithm is proportional to them, to every digit
SURVEY_STEPS = 20_000  # the measured cost of a survey, which estimates a graph without building it
PRECISE_STEP = 100  # the measured cost of one node's precise step, where one square of a sweep costs 1


def survival(walker: Walker, start: Square, moves: int) -> float:
    """Return the chance that the walk lasts so many moves."""
    return answer(SURVIVAL_ROUTES, SurvivalQuestion(walker, start, moves, LOG_OF_NOTHING)).chance()


def log_survival(walker: Walker, start: Square, moves: int) -> float:
    """Return the natural logarithm of the chance that the walk lasts so many moves."""
    steps = min(moves, LINEAR_FROM) if moves <= walker.space.longest_walk == math.inf else moves
    log = answer(SURVIVAL_ROUTES, SurvivalQuestion(walker, start, steps, -math.inf)).log
    if log > NEAR_ONE:
        exit_chance = answer(EXIT_CHANCE_ROUTES, SurvivalQuestion(walker, start, moves, LOG_OF_NOTHING)).chance()
        return math.log1p(-exit_chance) + 0.0  # never -0.0
    if steps == moves or log == -math.inf:
        return log
    try:
        return float(Fraction(log) * moves / steps)
    except OverflowError:
        raise ResultOverflowError(f"the log of survival after {show(moves)} moves is too large for a double") from None


def _is_certain(question: SurvivalQuestion) -> bool:
    return not question.walker.falls or not question.moves


def _is_impossible(question: SurvivalQuestion) -> bool:
    if question.floor == -math.inf:
        return question.walker.falls and question.moves > question.walker.space.longest_walk
    return is_extinct(question.walker, question.moves)


def _on_plain_board(question: SurvivalQuestion) -> bool:
    return question.walker.falls and question.walker.space.plain_board is not None


def _by_quarter_board(question: SurvivalQuestion) -> Scaled:
    side, (row, column) = question.walk.grid.shape[0], question.start
    return Scaled(kernels.quarter.knight_square(side, question.moves, row, column, kernels.avx2))


def _iteration_cost(question: SurvivalQuestion) -> float:
    """Return the cost of power iteration. For a logarithm it ends once the walk has spread over the window."""
    moves = question.moves
    if question.floor == -math.inf and _on_plain_board(question):
        moves = min(moves, max(question.window.region.shape) ** 2 + 10)
    return PRECISE_STEP * question.survey.nodes * moves


def _by_power_iteration(question: SurvivalQuestion) -> Scaled:
    explored, chain = question.explored
    return power_iteration.survival(chain, len(explored.levels), question.moves, question.walker.budget)


def _survey_setup(question: SurvivalQuestion) -> float:
    return SURVEY_STEPS


SURVIVAL_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = (
    Route("certain", applies=_is_certain, cost=free, run=lambda q: Scaled(1.0)),
    Route("impossible", applies=_is_impossible, cost=free, run=lambda q: Scaled(0.0)),
    Route(
        "quarter board",
        applies=lambda q: _on_plain_board(q) and quarter.applies(q.walk, q.moves),
        cost=free,
        run=_by_quarter_board,
    ),
    Route("out of reach", applies=lambda q: _on_plain_board(q) and q.window.safe, cost=free, run=lambda q: Scaled(1.0)),
    Route(
        "modes",
        applies=lambda q: _on_plain_board(q) and modes.suits(q.walk, q.window.region, q.moves),
        cost=lambda q: windows.cost(Modes(q.walk, q.window.region), q.moves),
        run=lambda q: windows.survival(Modes, q.walk, q.start, q.moves, q.floor),
    ),
    Route(
        "sweep",
        applies=_on_plain_board,
        cost=lambda q: windows.cost(Sweep(q.walk, q.window.region), q.moves),
        run=lambda q: windows.survival(Sweep, q.walk, q.start, q.moves, q.floor),
    ),
    *by_iteration.SURVIVAL_ROUTES,
    Route("power iteration", applies=always, cost=_iteration_cost, run=_by_power_iteration, setup=_survey_setup),
    Route(
        "squaring",
        applies=always,
        cost=lambda q: _iteration_cost(q) + squaring.work(q.survey.nodes, q.moves),
        run=lambda q: squaring.survival(q.explored[1], q.moves, q.walker.budget),
        setup=_survey_setup,
    ),
)

# The chance of having left is summed directly, so that a small one keeps its digits.
EXIT_CHANCE_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = (
    Route("certain", applies=_is_certain, cost=free, run=lambda q: Scaled(0.0)),
    Route(
        "sweep",
        applies=_on_plain_board,
        cost=lambda q: 0 if q.window.safe else windows.cost(Sweep(q.walk, q.window.region), q.moves),
        run=lambda q: windows.exit_chance(q.walk, q.start, q.moves),
    ),
    Route(
        "precise steps",
        applies=always,
        cost=_iteration_cost,
        run=lambda q: power_iteration.exit_chance(q.explored[1], q.moves, q.walker.budget),
        setup=_survey_setup,
    ),
)

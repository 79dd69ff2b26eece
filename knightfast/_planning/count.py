"""The routes for the number of walks: move by move, or by finding a recurrence and jumping along it."""

from dataclasses import replace

from .._counting import jump, recurrence
from .._counting.recurrence import Recurrence
from .._grid import open_board
from .._support.budget import Budget
from .._support.limits import Declined
from . import by_lines, by_stencil, by_stepping, phone
from .by_stepping import graph_setup, summed
from .questions.count import CountQuestion, WalkSet
from .route import Route, answer, free


def count(walks: WalkSet, moves: int, mod: int | None, cumulative: bool, budget: Budget) -> int:
    """Return the number of walks of so many moves, or of up to so many, modulo `mod` unless that is None."""
    longest = walks.longest
    if mod == 1 or longest < (0 if cumulative else moves):
        return 0
    moves = int(min(moves, longest))
    total = answer(COUNT_ROUTES, CountQuestion(walks, 0 if cumulative else moves, moves, mod, budget))
    return total if mod is None else total % mod


def smaller_questions(question: CountQuestion) -> list[tuple[int, CountQuestion]]:
    """Return multiples of questions on smaller open boards whose counts add up to this one's, if there are any."""
    walks, board = question.walks, question.walks.space.plain_board
    if walks.starts is not None or walks.ends is not None or walks.marks or board is None:
        return []
    parts = open_board.smaller_boards(board, question.moves)
    return [(times, replace(question, walks=walks._replace(space=part))) for times, part in parts]


def _by_smaller_boards(question: CountQuestion) -> int:
    return sum(times * answer(COUNT_ROUTES, part) for times, part in smaller_questions(question))


def _is_far(question: CountQuestion) -> bool:
    """Return whether the term lies beyond those that are needed to find a recurrence. The graph is then complete."""
    return question.moves > 2 * question.problem.graph.nodes


def _jump_cost(question: CountQuestion) -> int:
    order = question.problem.graph.nodes
    if question.mod is None:
        return jump.exact_price(order, question.moves, question.bits)
    return jump.modular_price(order, question.moves, question.mod)


def _jump(found: Recurrence, question: CountQuestion) -> int:
    if question.first < question.moves:
        found = found.summed()
    if question.mod is None:
        return jump.exact(found, question.moves, question.bits, question.budget)
    return jump.modular(found, question.moves, question.mod, question.budget)


def _by_modular_recurrence(question: CountQuestion) -> int:
    assert question.mod is not None
    found = recurrence.modular(question.problem, question.mod, question.budget)
    if found is None:
        raise Declined("Berlekamp-Massey met a factor of the modulus")
    return _jump(found, question)


# A route may answer with any number that is congruent to the count.
COUNT_ROUTES: tuple[Route[CountQuestion, int], ...] = (
    Route("phone", applies=phone.applies, cost=free, run=phone.count),
    Route("open board", applies=lambda q: bool(smaller_questions(q)), cost=free, run=_by_smaller_boards),
    *by_lines.COUNT_ROUTES,
    *by_stencil.COUNT_ROUTES,
    summed(by_stepping.NO_END_IN_REACH),
    summed(by_stepping.IN_WORDS),
    summed(by_stepping.IN_BIG_INTEGERS),
    summed(by_stepping.BY_PRIMES),
    Route(
        "modular recurrence",
        applies=lambda q: q.has_word_modulus and _is_far(q),
        cost=lambda q: recurrence.modular_price(q.problem) + _jump_cost(q),
        run=_by_modular_recurrence,
        setup=graph_setup,
    ),
    Route(
        "integer recurrence",
        applies=_is_far,
        cost=lambda q: recurrence.integer_price(q.problem) + _jump_cost(q),
        run=lambda q: _jump(recurrence.integer(q.problem, q.budget), q),
        setup=graph_setup,
    ),
)

"""The routes that count move by move on the sparse graph. Each answers with the list of terms."""

from collections.abc import Sequence

from .._counting import stepping
from .._support.limits import limit_items
from .questions.count import CountQuestion
from .route import Route, free


def graph_setup(question: CountQuestion) -> float:
    return question.survey.cost


def _in_words(question: CountQuestion) -> bool:
    return question.has_word_modulus or stepping.bits_bound(question.problem, question.moves) < 64


NO_END_IN_REACH: Route[CountQuestion, Sequence[int]] = Route(
    "no end in reach", applies=lambda q: 1 not in q.problem.ends, cost=free, run=lambda q: [], setup=graph_setup
)
IN_WORDS: Route[CountQuestion, Sequence[int]] = Route(
    "steps in words",
    applies=_in_words,
    cost=lambda q: stepping.work(q.problem, q.moves),
    run=lambda q: stepping.in_words(q.problem, q.moves, q.first, q.mod, q.budget),
    setup=graph_setup,
)
BY_PRIMES: Route[CountQuestion, Sequence[int]] = Route(
    "steps by primes",
    applies=lambda q: not q.has_word_modulus,
    cost=lambda q: stepping.cost_by_primes(q.problem, q.moves, q.first),
    run=lambda q: stepping.by_primes(q.problem, q.moves, q.first, q.mod, q.budget),
    setup=graph_setup,
)
IN_BIG_INTEGERS: Route[CountQuestion, Sequence[int]] = Route(
    "steps in big integers",
    applies=lambda q: not q.has_word_modulus,
    cost=lambda q: stepping.cost_in_big_integers(q.problem, q.moves, q.bits),
    run=lambda q: stepping.in_big_integers(q.problem, q.moves, q.first, q.mod, q.bits, q.budget),
    setup=graph_setup,
)


def summed(route: Route[CountQuestion, Sequence[int]]) -> Route[CountQuestion, int]:
    """Return the route that answers a count by adding up the terms that another route gives."""

    def run(question: CountQuestion) -> int:
        limit_items(question.moves - question.first, "the running total")
        return sum(route.run(question))

    return Route(route.name, route.applies, route.cost, run, route.setup)

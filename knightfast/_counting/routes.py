"""Choose how to count: move by move, or by finding a recurrence and jumping along it."""

import math

from .._graph import Graph
from .._support.budget import Budget
from .._support.limits import MAX_BITS, WORD, limit_bits, limit_items
from . import growth, jump, open_board, recurrence, stepping
from .question import Question

_USE_MOD = "pass mod= for the count's remainder, or use fewer moves"


def count(question: Question, moves: int, mod: int | None, cumulative: bool, budget: Budget) -> int:
    longest = question.longest
    if mod == 1 or longest < (0 if cumulative else moves):
        return 0
    moves = int(min(moves, longest))
    if parts := open_board.smaller_questions(question, moves):
        total = sum(times * count(part, moves, mod, cumulative, budget) for times, part in parts)
    else:
        graph = question.graph(moves, mod, budget, every_move=False)
        total = count_on(graph, moves, mod, cumulative, budget) if any(graph.ends) else 0
    return total if mod is None else total % mod


def series(question: Question, moves: int, mod: int | None, budget: Budget) -> list[int]:
    limit_items(moves + 1, "the series", "use count() for a far term")
    last = int(min(moves, question.longest))
    terms: list[int] = []
    if last >= 0 and (parts := open_board.smaller_questions(question, last)):
        multiples = [[times * term for term in series(part, last, mod, budget)] for times, part in parts]
        terms = [sum(column) if mod is None else sum(column) % mod for column in zip(*multiples, strict=True)]
    elif last >= 0 and any((graph := question.graph(last, mod, budget, every_move=True)).ends):
        bits = _likely_bits(graph, last, mod, last // 2 + 1, budget)
        terms = list(stepping.counts(graph, last, 0, mod, bits, budget))
    terms += [0] * (moves + 1 - len(terms))
    return terms


def count_on(graph: Graph, moves: int, mod: int | None, cumulative: bool, budget: Budget) -> int:
    """The count, or a number congruent to it."""
    bits, first = _likely_bits(graph, moves, mod, 1, budget), 0 if cumulative else moves
    found = None
    if moves > 2 * graph.nodes:  # so the graph is complete
        by_steps = stepping.price(graph, moves, first, mod, bits)
        by_jump = (
            jump.exact_price(graph.nodes, moves, bits) if mod is None else jump.modular_price(graph.nodes, moves, mod)
        )
        if mod is not None and mod < WORD and _prefers_jump(by_steps, by_jump + recurrence.modular_price(graph)):
            found = recurrence.modular(graph, mod, budget)
        if found is None and _prefers_jump(by_steps, by_jump + recurrence.integer_price(graph)):
            found = recurrence.integer(graph, budget)
    if found is None:
        limit_items(moves - first, "the running total")
        return sum(stepping.counts(graph, moves, first, mod, bits, budget))
    if cumulative:
        found = found.summed()
    return jump.exact(found, moves, bits, budget) if mod is None else jump.modular(found, moves, mod, budget)


def _prefers_jump(by_steps: float, by_jump: float) -> bool:
    return by_jump < by_steps


def _likely_bits(graph: Graph, moves: int, mod: int | None, copies: int, budget: Budget) -> int:
    """About how many bits the last count has. Refuses exact results, `copies` times that, past the limit."""
    if mod is not None:
        if mod >= WORD:
            limit_bits(copies * min(mod.bit_length(), stepping.bits_bound(graph, moves)), "use fewer moves")
        return mod.bit_length()
    bits = stepping.bits_bound(graph, moves)
    if bits * copies > MAX_BITS:
        if graph.two_way:  # going to and fro from the busiest square is enough to show it
            limit_bits(copies * (moves // 2) * (max(graph.most_edges, 1).bit_length() - 1), _USE_MOD)
        rate = growth.radius(graph, budget)
        bits = moves * int(2**20 * math.log2(max(rate, 1))) >> 20
        limit_bits(bits * copies, _USE_MOD)
        bits += moves.bit_length()
    return bits

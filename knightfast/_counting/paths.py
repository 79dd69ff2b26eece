"""List the walks themselves, depth first, entering only the nodes from which a walk can still be finished."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from .. import _backend as kernels
from .._graph import Graph
from .._support.budget import Budget
from .._support.limits import limit_items
from .question import Question

_STARTS_AT_ONCE = 4096


def paths(question: Question, moves: int, repeats: bool, budget: Budget) -> Iterator[tuple[Any, ...]]:
    if moves > question.longest or (not repeats and moves >= question.board.size):
        return iter(())
    limit_items(moves + 1, "a path", "use fewer moves")
    searches = (_Search(part, moves, budget).run(repeats) for part in _by_starts(question, moves, budget))
    # The first table is built now, so that a question past the limits is refused by the call itself.
    return chain(next(searches, ()), chain.from_iterable(searches))


def _by_starts(question: Question, moves: int, budget: Budget) -> Iterator[Question]:
    """Split "every square" into runs of squares, in reading order, that have graphs of modest size."""
    if question.starts is not None or question.board.size <= _STARTS_AT_ONCE:
        yield question
    elif question.ends is not None:
        graph = question.reversed()._replace(marks=()).survey(moves, fold=False).build(budget)
        yield question._replace(starts=[graph.region.position(state) for state in graph.states])
    else:
        positions = question.board._positions()
        while starts := list(islice(positions, max(1, _STARTS_AT_ONCE // (moves + 1)))):
            yield question._replace(starts=starts)


class _Search:
    def __init__(self, question: Question, moves: int, budget: Budget) -> None:
        self._names, self._moves = question.board._names, moves
        self._graph = question.survey(moves, fold=False).build(budget, ordered=True)
        self._table, self._period = _pruning_table(self._graph, moves, budget)

    def _can_finish(self, left: int) -> bytes:
        """For each node, whether a walk of exactly `left` more moves ends well."""
        beyond = left - len(self._table)
        return self._table[left if beyond < 0 else beyond % self._period - self._period]

    def run(self, repeats: bool) -> Iterator[tuple[Any, ...]]:
        graph, name = self._graph, self._names.name
        path: list[Any] = []
        taken = set[Any]()
        choices = [filter(self._can_finish(self._moves).__getitem__, range(len(graph.weights)))]
        while choices:
            for node in choices[-1]:
                square = name(graph.region.position(graph.states[node]))
                if square in taken:
                    continue
                if len(path) == self._moves:
                    yield (*path, square)
                    continue
                path.append(square)
                if not repeats:
                    taken.add(square)
                choices.append(filter(self._can_finish(self._moves - len(path)).__getitem__, graph.neighbours(node)))
                break
            else:
                choices.pop()
                if path:
                    taken.discard(path.pop())


def _pruning_table(graph: Graph, moves: int, budget: Budget) -> tuple[list[bytes], int]:
    """Rows for 0, 1, ... moves left, until they repeat; and the period with which the last ones then go on."""
    table, checkpoint, held = [graph.ends], 0, 0
    for left in range(1, moves + 1):
        count = graph.levels[min(moves - left, len(graph.levels) - 1)]
        held += count
        limit_items(held, "the pruning table")
        row = kernels.search.precede(graph.offsets, graph.targets, table[-1], count)
        budget.tick(graph.offsets[count])
        for earlier in (left - 1, max(0, left - 2), checkpoint):
            if table[earlier].startswith(row):
                return table, left - earlier
        table.append(row)
        if left & (left - 1) == 0:
            checkpoint = left
    return table, 1

"""The twin of compiled.pyx."""

import math
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from .twin_factors import factors_of, solution_from
from .twin_krylov import iterate, sweep
from .twin_numbers import Pair, Wide, pair_product, pair_sum, scaled
from .twin_ordering import HUB_FACTOR, SMALL_COMPONENT, MinimumDegree, Queue

_Ints = Sequence[int]
_Tick = Callable[[int], None]

_LEAST_SIZE = 2.0**-960
_SHARE_LEVELS = 64


def _row(indptr: _Ints, indices: _Ints, weights: Any, node: int) -> Iterator[tuple[int, float]]:
    """Yield the target and the weight of each edge out of a node."""
    for edge in range(indptr[node], indptr[node + 1]):
        yield indices[edge], 1.0 if weights is None else weights[edge]


def minimum_degree(
    indptr: _Ints, indices: _Ints, components: Any, most_items: float, tick: _Tick
) -> tuple[_Ints, _Ints] | None:
    edges_in = Counter(indices)
    fronts: list[list[int]] = []
    items = 0
    for first, stop in pairwise(components.bounds):
        members, size = components.order[first:stop], stop - first
        degrees = {node: edges_in[node] + indptr[node + 1] - indptr[node] for node in members}
        neighbours: dict[int, list[int]] = {
            node: [] for node in members if size > SMALL_COMPONENT and degrees[node] ** 2 <= HUB_FACTOR**2 * size
        }
        for node in neighbours:
            for other in indices[indptr[node] : indptr[node + 1]]:
                if other != node and other in neighbours:
                    neighbours[node].append(other)
                    neighbours[other].append(node)
        for front, boundary in MinimumDegree(neighbours).fronts():
            fronts.append(front)
            items += len(front) * (len(front) + 2 * boundary)
            tick(boundary)
            if items > most_items:
                return None
        if late := [node for node in members if node not in neighbours]:
            fronts.append(late)
            items += len(late) ** 2
    order = array("i", [node for front in fronts for node in front])
    return (order, array("i", accumulate(map(len, fronts), initial=0))) if items <= most_items else None


def _front_of_each(firsts: _Ints) -> list[int]:
    """Return the front of each position."""
    return [front for front, (first, stop) in enumerate(pairwise(firsts)) for _ in range(first, stop)]


def group_edges(
    indptr: _Ints, indices: _Ints, labels: _Ints, order: _Ints, firsts: _Ints, tick: _Tick
) -> tuple[_Ints, _Ints]:
    positions = {node: position for position, node in enumerate(order)}
    front_of = _front_of_each(firsts)
    groups: list[list[int]] = [[] for _ in range(2 * len(firsts) - 2)]
    for node, (first, stop) in enumerate(pairwise(indptr)):
        for edge in range(first, stop):
            row, column = positions[node], positions[indices[edge]]
            crosses = labels[node] != labels[indices[edge]]
            groups[2 * front_of[row] + 1 if crosses else 2 * front_of[min(row, column)]] += row, column, edge
        tick(stop - first)
    starts = accumulate((len(group) // 3 for group in groups), initial=0)
    return array("i", starts), array("i", [item for group in groups for item in group])


def find_boundaries(
    firsts: _Ints, groups: _Ints, entries: _Ints, most_items: int, tick: _Tick
) -> tuple[_Ints, _Ints, _Ints, _Ints, int, int] | None:
    front_of = _front_of_each(firsts)
    parents, starts, boundaries, offsets = array("i"), array("i", [0]), array("i"), array("i", [0])
    waiting: defaultdict[int, list[list[int]]] = defaultdict(list)  # the boundaries of each front's children
    cells = products = 0
    for front, (first, stop) in enumerate(pairwise(firsts)):
        met = [max(entries[3 * i], entries[3 * i + 1]) for i in range(groups[2 * front], groups[2 * front + 1])]
        met += [position for child in reversed(waiting.pop(front, [])) for position in child]
        boundary = [position for position in dict.fromkeys(met) if position >= stop]
        boundaries.extend(boundary)
        starts.append(len(boundaries))
        parents.append(front_of[min(boundary)] if boundary else -1)
        waiting[parents[-1]].append(boundary)

        pivots = stop - first
        width = pivots + len(boundary)
        items = offsets[-1] + pivots * (2 * width - pivots)
        if max(items, width**2) > most_items:
            return None
        offsets.append(items)
        cells += width**2
        products += pivots * width * len(boundary) + pivots**3 // 3
        tick(len(met))
    return parents, starts, boundaries, offsets, cells, products


def _weights_in(number: type, plan: Any, weights: Any) -> Sequence[Any]:
    """Return the weight of each edge as the given type of number."""
    if weights is None:
        return [number(1)] * plan.groups[-1]
    return list(map(Wide, weights)) if number is Wide else weights


def _flattened(numbers: Sequence[Wide]) -> Any:
    return array("d", [part for number in numbers for part in (*number.digits, number.exponent)])


def factorize(plan: Any, weights: Any, exits: Any, wide: bool, avx2: bool, tick: _Tick) -> Any:
    exits = list(map(Wide, exits)) if wide else exits
    factors = factors_of(plan, _weights_in(type(exits[0]), plan, weights), exits, tick)
    return _flattened(factors) if wide else factors


def substitute(plan: Any, factors: Any, weights: Any, sources: Any, transposed: bool, wide: bool, tick: _Tick) -> Any:
    if wide:
        factors, sources = list(map(Wide, factors[0::3], factors[1::3], factors[2::3])), list(map(Wide, sources))
    number = type(factors[0])
    solution = solution_from(plan, factors, _weights_in(number, plan, weights), sources, transposed, tick)
    if wide:
        return _flattened(solution)
    return array("d", solution) if number is float else solution


def band_starts(indptr: _Ints, indices: _Ints, most_couples: int) -> tuple[_Ints, float] | None:
    firsts = list(range(len(indptr) - 1))
    for node, (first, stop) in enumerate(pairwise(indptr)):
        for other in indices[first:stop]:
            firsts[node], firsts[other] = min(firsts[node], other), min(firsts[other], node)
    widths = [node - first for node, first in enumerate(reversed(list(accumulate(reversed(firsts), min))))]
    if sum(widths) > most_couples:
        return None
    return array("i", accumulate(widths, initial=0)), float(sum(width * width for width in widths))


def factorize_band(indptr: _Ints, indices: _Ints, weights: Any, exits: Any, starts: _Ints, tick: _Tick) -> Any:
    leaks, outward, inward = array("d", exits), [0.0] * starts[-1], [0.0] * starts[-1]
    for node in range(len(leaks)):
        for other, weight in _row(indptr, indices, weights, node):
            if other != node:
                (outward if other < node else inward)[starts[max(node, other) + 1] - abs(node - other)] += weight
    for node in reversed(range(len(leaks))):
        band, pivot = range(starts[node], starts[node + 1]), leaks[node]
        for place in band:
            pivot += outward[place]
        reciprocal = 1 / max(pivot, sys.float_info.min)
        for other, place in zip(range(node - 1, -1, -1), reversed(band), strict=False):
            if outward[place] or inward[place]:
                outward[place] *= reciprocal
                inward[place] *= reciprocal
                for source in range(band.start, place):
                    outward[starts[other + 1] - place + source] += inward[place] * outward[source]
                    inward[starts[other + 1] - place + source] += outward[place] * inward[source]
                leaks[other] += inward[place] * leaks[node]
        leaks[node] = reciprocal
        tick(len(band) ** 2)
    return leaks + array("d", [number for couple in zip(outward, inward, strict=True) for number in couple])


def substitute_band(starts: _Ints, factors: Any, sources: Any, transposed: bool, tick: _Tick) -> Any:
    x = array("d", sources)
    gathering, scattering = factors[len(x) + transposed :: 2], factors[len(x) + (not transposed) :: 2]
    for node in reversed(range(len(x))):
        if not abs(x[node]) < sys.float_info.min:
            for place in range(starts[node], starts[node + 1]):
                x[node - starts[node + 1] + place] += scattering[place] * x[node]
    for node in range(len(x)):
        value = x[node] * factors[node]
        for place in range(starts[node], starts[node + 1]):
            value += gathering[place] * x[node - starts[node + 1] + place]
        x[node] = 0 if abs(value) < sys.float_info.min else value
        tick(starts[node + 1] - starts[node])
    return x


def _ldexp(value: float, exponent: float) -> float:
    try:
        return math.ldexp(value, int(exponent))
    except OverflowError:
        return value * math.inf


def ldexp(values: Any, exponents: Any) -> Any:
    return array("d", map(_ldexp, values, exponents))


class _Tally:
    """A sum in doubled precision, and the size with which its rounding error grows."""

    __slots__ = ("size", "total")

    def __init__(self, first: float = 0.0) -> None:
        self.total, self.size = (first, 0.0), 0.0

    def add(self, term: Pair) -> None:
        self.size += abs(self.total[0]) + abs(term[0]) + _LEAST_SIZE
        self.total = pair_sum(self.total, term)


def residual(
    indptr: _Ints,
    indices: _Ints,
    weights: Any,
    exits: Any,
    sources: Any,
    high: Any,
    low: Any,
    transposed: bool,
    floor: float,
    tick: _Tick,
) -> tuple[Any, Any]:
    x = list(zip(high, low, strict=True))
    tallies = [_Tally() for _ in x]
    for node, tally in enumerate(tallies):
        diagonal = _Tally(exits[node])
        edges = [(other, weight) for other, weight in _row(indptr, indices, weights, node) if other != node]
        for other, weight in edges:
            equation, term = (other, x[node]) if transposed else (node, x[other])
            if weights is not None:
                diagonal.add((weight, 0.0))
                term = pair_product((weight, 0.0), term)
            tallies[equation].add(term)
        if weights is None:
            diagonal.total = pair_sum((exits[node], 0.0), (len(edges), 0.0))
        term = pair_product(diagonal.total, x[node])
        tally.add(pair_sum((sources[node], 0.0), scaled(term, -1)))
        tally.size += abs(sources[node]) + abs(term[0]) + diagonal.size * abs(high[node]) + diagonal.total[0] * floor
        tick(indptr[node + 1] - indptr[node])
    return array("d", [tally.total[0] for tally in tallies]), array("d", [tally.size for tally in tallies])


def add_correction(high: Any, low: Any, correction: Any) -> None:
    for i, change in enumerate(correction):
        high[i], low[i] = pair_sum((high[i], low[i]), (change, 0.0))


def largest_ratio(values: Any, sizes: Any, noise: float, bases: Any, floor: float) -> float:
    largest = 0.0
    for value, size, base in zip(values, sizes, bases, strict=True):
        top = abs(value) + noise * size
        if not (top < math.inf and 0 < base + floor < math.inf):
            return math.inf
        largest = max(largest, top / (base + floor))
    return largest


def squared_deviations(
    indptr: _Ints, indices: _Ints, weights: Any, exits: Any, high: Any, low: Any, tick: _Tick
) -> Any:
    sums = array("d")
    for node, end in enumerate(exits):
        rest = pair_sum((-high[node], -low[node]), (1.0, 0.0))
        total = end * rest[0] * rest[0], 0.0
        for other, weight in _row(indptr, indices, weights, node):
            deviation = pair_sum(rest, (high[other], low[other]))[0]
            total = pair_sum(total, (weight * deviation * deviation, 0.0))
        sums.append(total[0])
        tick(1)
    return sums


def search_depth(indptr: _Ints, indices: _Ints, root: int, tick: _Tick) -> int:
    seen, level, depth = {root}, {root}, 0
    while level := {other for node in level for other in indices[indptr[node] : indptr[node + 1]]} - seen:
        seen |= level
        depth += 1
        tick(len(level))
    return depth


def renumber(indptr: _Ints, indices: _Ints, tick: _Tick) -> tuple[_Ints, _Ints, _Ints, _Ints]:
    row_starts, targets, origins, order = array("i", [0]), array("i"), array("i"), array("i")
    numbers: dict[int, int] = {}

    def number_of(node: int) -> int:
        if node not in numbers:
            numbers[node] = len(order)
            order.append(node)
        return numbers[node]

    for root in range(len(indptr) - 1):
        number_of(root)
        while len(row_starts) <= len(order):
            node = order[len(row_starts) - 1]
            edges = range(indptr[node], indptr[node + 1])
            targets.extend(number_of(indices[edge]) for edge in edges)
            origins.extend(edges)
            row_starts.append(len(targets))
            tick(len(edges))
    return row_starts, targets, origins, order


def _level_of(share: float) -> int:
    return int(max(share, 0.0) * _SHARE_LEVELS + 0.5)


def sweep_order(indptr: _Ints, indices: _Ints, weights: Any, exits: Any, tick: _Tick) -> tuple[_Ints, Any]:
    pending = [0.0] * len(exits)
    for node in range(len(exits)):
        for source, weight in _row(indptr, indices, weights, node):
            if source != node:
                pending[source] += weight
    diagonal = array("d", map(float.__add__, pending, exits))
    queue, order = Queue(), array("i")
    for node, total in enumerate(diagonal):
        queue.add(node, _level_of(pending[node] / total))
    while queue.keys:
        order.append(queue.pop_least())
        for source, weight in _row(indptr, indices, weights, order[-1]):
            if source in queue.keys:
                pending[source] -= weight
                queue.remove(source)
                queue.add(source, _level_of(pending[source] / diagonal[source]))
        tick(1)
    return order, diagonal


def sweep_matrix(
    indptr: _Ints, indices: _Ints, weights: Any, order: _Ints, diagonal: Any, transposed: bool, tick: _Tick
) -> tuple[_Ints, _Ints, Any]:
    positions = {node: position for position, node in enumerate(order)}
    row_starts, columns, chances = array("i", [0]), array("i"), array("d")
    for node in order:
        for other, weight in _row(indptr, indices, weights, node):
            if other != node:
                columns.append(positions[other])
                chances.append(weight / diagonal[other if transposed else node])
        row_starts.append(len(columns))
        tick(1)
    return row_starts, columns, chances


def bicgstab(sweeps: Any, sources: Any, reduction: float, most: int, tick: _Tick) -> tuple[Any, int]:
    given = [sources[node] / (1 if sweeps.transposed else sweeps.diagonal[node]) for node in sweeps.order]
    scale = max(sys.float_info.min, *map(abs, given))
    first = sweep(sweeps, [value / scale for value in given], [0.0] * len(given), tick)
    x, done = iterate(sweeps, first, reduction, most, tick)
    solution = array("d", x)
    for node, value in zip(sweeps.order, x, strict=True):
        solution[node] = value * scale / (sweeps.diagonal[node] if sweeps.transposed else 1)
    return solution, done

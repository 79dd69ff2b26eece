"""The twin of compiled.pyx."""

import math
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, Self

_Ints = Sequence[int]
_Tick = Callable[[int], None]

_LEAST_SIZE = 2.0**-960
_SHARE_LEVELS = 64


def _row(indptr: _Ints, indices: _Ints, weights: Any, node: int) -> Iterator[tuple[int, float]]:
    """Yield the target and the weight of each edge out of a node."""
    for edge in range(indptr[node], indptr[node + 1]):
        yield indices[edge], 1.0 if weights is None else weights[edge]


# The twins of ordering.pxi and fronts.pxi.

SMALL_COMPONENT = 4
HUB_FACTOR = 10


class _Queue:
    """Nodes with small whole keys."""

    def __init__(self) -> None:
        self.keys: dict[int, int] = {}
        self._lists: defaultdict[int, dict[int, None]] = defaultdict(dict)
        self._least = 0

    def add(self, node: int, key: int) -> None:
        self.keys[node], self._lists[key][node] = key, None
        self._least = min(self._least, key)

    def remove(self, node: int) -> int:
        """Remove a node, and return its key."""
        key = self.keys.pop(node)
        del self._lists[key][node]
        return key

    def pop_least(self) -> int:
        while not self._lists[self._least]:
            self._least += 1
        node = self._lists[self._least].popitem()[0]
        del self.keys[node]
        return node


class _MinimumDegree:
    """The search within one component, given the neighbours of each of its variables."""

    def __init__(self, neighbours: dict[int, list[int]]) -> None:
        self._variables = {node: list(dict.fromkeys(others)) for node, others in neighbours.items()}
        self._elements: dict[int, list[int]] = {node: [] for node in neighbours}
        self._nodes = {node: [node] for node in neighbours}  # for each variable, the nodes that it stands for
        self._members: dict[int, list[int]] = {}  # of each element that is not absorbed
        self._sizes: dict[int, int] = {}  # the nodes in each element
        self._remaining = len(neighbours)
        self._queue = _Queue()
        for node, others in self._variables.items():
            self._queue.add(node, len(others))

    def fronts(self) -> Iterator[tuple[list[int], int]]:
        """Yield the nodes of each front, and the number of variables in its boundary."""
        while self._remaining:
            yield self._eliminate(self._queue.pop_least())

    def _eliminate(self, pivot: int) -> tuple[list[int], int]:
        front = self._nodes.pop(pivot)
        reached = self._variables[pivot] + [node for e in self._elements[pivot] for node in self._members.pop(e, ())]
        degrees = {node: self._queue.remove(node) for node in dict.fromkeys(reached) if node in self._nodes}
        outside = self._measure_elements(list(degrees))

        for node in degrees:
            variables = [other for other in self._variables[node] if other in self._nodes and other not in degrees]
            elements = [element for element in self._elements[node] if element in self._members]
            beyond = sum(len(self._nodes[other]) for other in variables) + sum(map(outside.__getitem__, elements))
            self._variables[node], self._elements[node] = variables, [*elements, pivot]
            degrees[node] = min(degrees[node], beyond)
            if not beyond:
                front += self._nodes.pop(node)
        self._remaining -= len(front)

        members = self._merge_alike([node for node in degrees if node in self._nodes])
        size = sum(len(self._nodes[node]) for node in members)
        self._members[pivot], self._sizes[pivot] = members, size
        for node in members:
            self._queue.add(node, min(degrees[node] + size, self._remaining) - len(self._nodes[node]))
        return front, size

    def _measure_elements(self, clique: list[int]) -> dict[int, int]:
        outside: dict[int, int] = {}
        for node in clique:
            for element in self._elements[node]:
                if element in self._members:
                    outside[element] = outside.get(element, self._sizes[element]) - len(self._nodes[node])
                    if not outside[element]:
                        del self._members[element]
        return outside

    def _merge_alike(self, clique: list[int]) -> list[int]:
        """Return the variables of the clique that remain after merging."""
        firsts: dict[frozenset[int], int] = {}
        for node in clique:
            first = firsts.setdefault(frozenset(self._variables[node] + self._elements[node]), node)
            if first != node:
                merged = self._nodes.pop(node)
                self._nodes[first][1:1] = [*merged[1:], node]  # as the compiled code joins two rings
        return list(firsts.values())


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
        for front, boundary in _MinimumDegree(neighbours).fronts():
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


# The twins of numbers.pxi, dense.pxi, factors.pxi and substitution.pxi. They work in any type of number.

_Pair = tuple[float, float]

WIDE_BITS = 256
WIDE_RADIX = 2.0**WIDE_BITS
WIDE_LIMIT = 2.0 ** (WIDE_BITS // 2)


def _fast_two_sum(larger: float, smaller: float) -> _Pair:
    rounded = larger + smaller
    return rounded, smaller - (rounded - larger)


def _halves(a: float) -> _Pair:
    spread = (2.0**27 + 1) * a
    top = spread - (spread - a)
    return top, a - top


def _pair_sum(a: _Pair, b: _Pair) -> _Pair:
    rounded = a[0] + b[0]
    moved = rounded - a[0]
    error = (a[0] - (rounded - moved)) + (b[0] - moved)
    return _fast_two_sum(rounded, error + (a[1] + b[1]))


def _pair_product(a: _Pair, b: _Pair) -> _Pair:
    (a_top, a_rest), (b_top, b_rest) = _halves(a[0]), _halves(b[0])
    rounded = a[0] * b[0]
    error = ((a_top * b_top - rounded) + a_top * b_rest + a_rest * b_top) + a_rest * b_rest
    return _fast_two_sum(rounded, error + (a[0] * b[1] + a[1] * b[0]))


def _scaled(a: _Pair, power_of_two: float) -> _Pair:
    return a[0] * power_of_two, a[1] * power_of_two


class _Wide:
    """The number (high + low) * 2**exponent, which is not negative."""

    __slots__ = ("digits", "exponent")

    def __init__(self, high: float, low: float = 0.0, exponent: float = 0.0) -> None:
        digits = float(high), low
        while WIDE_LIMIT < digits[0] < math.inf:
            digits, exponent = _scaled(digits, 1 / WIDE_RADIX), exponent + WIDE_BITS
        while 0 < digits[0] < 1 / WIDE_LIMIT:
            digits, exponent = _scaled(digits, WIDE_RADIX), exponent - WIDE_BITS
        self.digits: _Pair = digits
        self.exponent = exponent

    def __bool__(self) -> bool:
        return self.digits[0] != 0

    def __add__(self, other: Self) -> "_Wide":
        if not (self and other):
            return other if other else self
        larger, smaller = (other, self) if self.exponent < other.exponent else (self, other)
        gap = larger.exponent - smaller.exponent
        if gap > WIDE_BITS:
            return larger
        return _Wide(*_pair_sum(larger.digits, _scaled(smaller.digits, 2.0**-gap)), larger.exponent)

    def __mul__(self, other: Self) -> "_Wide":
        return _Wide(*_pair_product(self.digits, other.digits), self.exponent + other.exponent)

    def __truediv__(self, other: Self) -> "_Wide":
        first = self.digits[0] / other.digits[0]
        rest = _pair_sum(self.digits, _pair_product(other.digits, (-first, 0.0)))
        return _Wide(*_fast_two_sum(first, rest[0] / other.digits[0]), self.exponent - other.exponent)


def _positions_of(plan: Any, front: int) -> tuple[int, list[int]]:
    """Return the number of a front's pivots, and the positions of its rows."""
    pivots = range(plan.firsts[front], plan.firsts[front + 1])
    return len(pivots), [*pivots, *plan.boundaries[plan.boundary_starts[front] : plan.boundary_starts[front + 1]]]


def _edges(plan: Any, group: int, weights: Sequence[Any]) -> Iterator[tuple[int, int, Any]]:
    """Yield the positions of the ends of each edge in a group, and its weight."""
    for index in range(plan.groups[group], plan.groups[group + 1]):
        row, column, edge = plan.entries[3 * index : 3 * index + 3]
        yield row, column, weights[edge]


def _add_multiple(target: list[Any], start: int, factor: Any, source: Sequence[Any]) -> None:
    if factor:
        target[start:] = [old + factor * entry for old, entry in zip(target[start:], source, strict=True)]


def _eliminate(cells: list[list[Any]], pivots: int, tick: _Tick) -> None:
    for k, row in enumerate(cells[:pivots]):
        total = row[-1]
        for entry in row[k + 1 : -1]:
            total = total + entry
        row[k] = total or sys.float_info.min
        row[k + 1 :] = chances = [entry / row[k] for entry in row[k + 1 :]]
        for other in cells[k + 1 :]:
            _add_multiple(other, k + 1, other[k], chances)
            tick(len(chances))


def _factors_of(plan: Any, weights: Sequence[Any], exits: Sequence[Any], tick: _Tick) -> list[Any]:
    zero = type(exits[0])(0)
    factors: list[Any] = []
    waiting: defaultdict[int, list[tuple[list[int], list[list[Any]]]]] = defaultdict(list)
    for front, parent in enumerate(plan.parents):
        pivots, positions = _positions_of(plan, front)
        width = len(positions)
        local = {position: row for row, position in enumerate(positions)}
        cells = [[zero] * (width + 1) for _ in positions]
        for row in range(pivots):
            cells[row][width] = exits[plan.order[positions[row]]]
        for source, target, weight in _edges(plan, 2 * front, weights):
            cells[local[source]][local[target]] += weight
        for source, _, weight in _edges(plan, 2 * front + 1, weights):
            cells[local[source]][width] += weight
        for boundary, remains in reversed(waiting.pop(front, [])):
            columns = [*map(local.__getitem__, boundary), width]
            for row, entries in zip(columns, remains, strict=False):
                for column, entry in zip(columns, entries, strict=True):
                    cells[row][column] += entry

        _eliminate(cells, pivots, tick)
        for k in range(pivots):
            factors += cells[k][k:width]
            factors += [other[k] for other in cells[k + 1 :]]
        if parent >= 0:
            waiting[parent].append((positions[pivots:], [other[pivots:] for other in cells[pivots:]]))
        tick(width)
    return factors


def _lines(plan: Any, factors: Sequence[Any], front: int, pivots: int, width: int) -> Iterator[tuple[Any, Any, Any]]:
    """Yield each pivot of a front, with the rest of its row and the rest of its column."""
    start = plan.offsets[front]
    for later in range(width - 1, width - 1 - pivots, -1):
        middle = start + 1 + later
        yield factors[start], factors[start + 1 : middle], factors[middle : middle + later]
        start = middle + later


def _pass_forward(plan: Any, factors: Sequence[Any], front: int, transposed: bool, x: list[Any]) -> None:
    pivots, positions = _positions_of(plan, front)
    part = [x[position] for position in positions]
    for k, (pivot, row, column) in enumerate(_lines(plan, factors, front, pivots, len(part))):
        if not transposed:
            part[k] = part[k] / pivot
        _add_multiple(part, k + 1, part[k], row if transposed else column)
    for position, value in zip(positions, part, strict=True):
        x[position] = value


def _pass_back(plan: Any, factors: Sequence[Any], front: int, transposed: bool, x: list[Any]) -> None:
    pivots, positions = _positions_of(plan, front)
    for k, (pivot, row, column) in reversed(list(enumerate(_lines(plan, factors, front, pivots, len(positions))))):
        total = x[positions[k]]
        for entry, position in zip(column if transposed else row, positions[k + 1 :], strict=True):
            total = total + entry * x[position]
        x[positions[k]] = total / pivot if transposed else total


def _solution_from(
    plan: Any, factors: Sequence[Any], weights: Sequence[Any], sources: Sequence[Any], transposed: bool, tick: _Tick
) -> list[Any]:
    x = [sources[node] for node in plan.order]
    stops = [front + 1 for front, parent in enumerate(plan.parents) if parent < 0]
    components = list(map(range, [0, *stops], stops))
    for fronts in reversed(components) if transposed else components:
        for front in fronts:
            if not transposed:
                for source, target, weight in _edges(plan, 2 * front + 1, weights):
                    x[source] += weight * x[target]
            _pass_forward(plan, factors, front, transposed, x)
            tick(1)
        for front in reversed(fronts):
            _pass_back(plan, factors, front, transposed, x)
            if transposed:
                for source, target, weight in _edges(plan, 2 * front + 1, weights):
                    x[target] += weight * x[source]
            tick(plan.offsets[front + 1] - plan.offsets[front])
    solution = x[:]
    for node, value in zip(plan.order, x, strict=True):
        solution[node] = value
    return solution


def _weights_in(number: type, plan: Any, weights: Any) -> Sequence[Any]:
    """Return the weight of each edge as the given type of number."""
    if weights is None:
        return [number(1)] * plan.groups[-1]
    return list(map(_Wide, weights)) if number is _Wide else weights


def _flattened(numbers: Sequence[_Wide]) -> Any:
    return array("d", [part for number in numbers for part in (*number.digits, number.exponent)])


def factorize(plan: Any, weights: Any, exits: Any, wide: bool, avx2: bool, tick: _Tick) -> Any:
    exits = list(map(_Wide, exits)) if wide else exits
    factors = _factors_of(plan, _weights_in(type(exits[0]), plan, weights), exits, tick)
    return _flattened(factors) if wide else factors


def substitute(plan: Any, factors: Any, weights: Any, sources: Any, transposed: bool, wide: bool, tick: _Tick) -> Any:
    if wide:
        factors, sources = list(map(_Wide, factors[0::3], factors[1::3], factors[2::3])), list(map(_Wide, sources))
    number = type(factors[0])
    solution = _solution_from(plan, factors, _weights_in(number, plan, weights), sources, transposed, tick)
    if wide:
        return _flattened(solution)
    return array("d", solution) if number is float else solution


def _ldexp(value: float, exponent: float) -> float:
    try:
        return math.ldexp(value, int(exponent))
    except OverflowError:
        return value * math.inf


def ldexp(values: Any, exponents: Any) -> Any:
    return array("d", map(_ldexp, values, exponents))


# The twin of residual.pxi.


class _Tally:
    """A sum in doubled precision, and the size with which its rounding error grows."""

    __slots__ = ("size", "total")

    def __init__(self, first: float = 0.0) -> None:
        self.total, self.size = (first, 0.0), 0.0

    def add(self, term: _Pair) -> None:
        self.size += abs(self.total[0]) + abs(term[0]) + _LEAST_SIZE
        self.total = _pair_sum(self.total, term)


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
        for other, weight in _row(indptr, indices, weights, node):
            if other != node:
                diagonal.add((weight, 0.0))
                equation, unknown = (other, node) if transposed else (node, other)
                tallies[equation].add(_pair_product((weight, 0.0), x[unknown]))
        tally.add((sources[node], 0.0))
        tally.add(_scaled(_pair_product(diagonal.total, x[node]), -1))
        tally.size += diagonal.size * abs(high[node]) + diagonal.total[0] * floor
        tick(indptr[node + 1] - indptr[node])
    return array("d", [tally.total[0] for tally in tallies]), array("d", [tally.size for tally in tallies])


def add_correction(high: Any, low: Any, correction: Any) -> None:
    for i, change in enumerate(correction):
        high[i], low[i] = _pair_sum((high[i], low[i]), (change, 0.0))


def largest_ratio(values: Any, sizes: Any, noise: float, bases: Any, floor: float) -> float:
    largest = 0.0
    for value, size, base in zip(values, sizes, bases, strict=True):
        top = abs(value) + noise * size
        if not (top < math.inf and 0 < base + floor < math.inf):
            return math.inf
        largest = max(largest, top / (base + floor))
    return largest


def squared_deviations(indptr: _Ints, indices: _Ints, weights: Any, exits: Any, high: Any, low: Any) -> Any:
    sums = array("d")
    for node, end in enumerate(exits):
        rest = _pair_sum((-high[node], -low[node]), (1.0, 0.0))
        total = end * rest[0] * rest[0], 0.0
        for other, weight in _row(indptr, indices, weights, node):
            deviation = _pair_sum(rest, (high[other], low[other]))[0]
            total = _pair_sum(total, (weight * deviation * deviation, 0.0))
        sums.append(total[0])
    return sums


# The twins of searches.pxi and krylov.pxi.


def search_depth(indptr: _Ints, indices: _Ints, root: int) -> int:
    seen, level, depth = {root}, {root}, 0
    while level := {other for node in level for other in indices[indptr[node] : indptr[node + 1]]} - seen:
        seen |= level
        depth += 1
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
    queue, order = _Queue(), array("i")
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


def _sweep(matrix: Any, sources: Sequence[float] | None, x: list[float], tick: _Tick) -> list[float]:
    """Return x, after a sweep that changes it in place."""
    indices, chances = matrix.indices, matrix.chances
    for row, (first, stop) in enumerate(pairwise(matrix.indptr)):
        total = 0.0 if sources is None else sources[row]
        for edge in range(first, stop):
            total += chances[edge] * x[indices[edge]]
        x[row] = total
    tick(len(indices) + len(x))
    return x


def _dot(a: Sequence[float], b: Sequence[float]) -> float:
    total = 0.0
    for left, right in zip(a, b, strict=True):
        total += left * right
    return total


def _plus(a: Sequence[float], factor: float, b: Sequence[float]) -> list[float]:
    return [left + factor * right for left, right in zip(a, b, strict=True)]


def _iterate(matrix: Any, r: list[float], reduction: float, most: int, tick: _Tick) -> tuple[list[float], int]:
    """Return the solution for the right-hand side r, and the iterations made."""
    shadow = [(i + 1) * 2654435769 % 2**32 / 2**32 for i in range(len(r))]
    x, p, done = [0.0] * len(r), r, 0
    rho, norm = _dot(shadow, r), _dot(r, r)
    goal = norm * reduction * reduction
    while done < most and norm > goal:
        done += 1
        v = _plus(p, -1, _sweep(matrix, None, p[:], tick))
        divisor = _dot(shadow, v)
        if rho == 0 or divisor == 0:
            break
        alpha = rho / divisor
        x, r = _plus(x, alpha, p), _plus(r, -alpha, v)
        t = _plus(r, -1, _sweep(matrix, None, r[:], tick))
        divisor = _dot(t, t)
        omega = _dot(t, r) / divisor if divisor != 0 else 0
        if omega == 0:
            break
        x, r = _plus(x, omega, r), _plus(r, -omega, t)
        divisor, rho, norm = rho, _dot(shadow, r), _dot(r, r)
        p = _plus(r, (rho / divisor) * (alpha / omega), _plus(p, -omega, v))
    return x, done


def bicgstab(sweeps: Any, sources: Any, reduction: float, most: int, tick: _Tick) -> tuple[Any, int]:
    given = [sources[node] / (1 if sweeps.transposed else sweeps.diagonal[node]) for node in sweeps.order]
    scale = max(sys.float_info.min, *map(abs, given))
    first = _sweep(sweeps, [value / scale for value in given], [0.0] * len(given), tick)
    x, done = _iterate(sweeps, first, reduction, most, tick)
    solution = array("d", x)
    for node, value in zip(sweeps.order, x, strict=True):
        solution[node] = value * scale / (sweeps.diagonal[node] if sweeps.transposed else 1)
    return solution, done

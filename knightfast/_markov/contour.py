"""Powers of a reversible chain by Cauchy's integral, at a cost that does not grow with the moves.

P**k v is the integral of z**k (z - P)**-1 v round the eigenvalues, which are real. With c just above the greatest, it
is taken along the parabola z = c (1 + (a + iu)**2 / k), where z**k falls like exp(-u**2). So a few tens of points of
the midpoint rule suffice (J. Weideman and L. Trefethen, "Parabolic and hyperbolic contours for computing the Bromwich
integral", Mathematics of Computation 76, 2007).

An entry that is about exp(-b**2), far out in a tail, has its saddle point at a = b, and on other parabolas its terms
cancel by exp((a - b)**2). With 31 digits, four parabolas serve every entry down to the least double.

Accuracy. Each entry is checked against estimates of three errors: the rounding of its terms, the terms that are left
out, and the error of the rule. That last is the size of the integrand on the parabolas to either side, times a factor
that falls exponentially with their distance (L. Trefethen and J. Weideman, "The exponentially convergent trapezoidal
rule", SIAM Review 56, 2014). The size is read at each one's vertex, and the terms are taken to go on falling beyond
the last, so this is not a proof. An entry is taken for zero only if a bound shows it to be negligible.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from .._sparse.components import strong_components
from .._support.limits import Declined
from . import resolvent as resolvents
from .power import Kind, Power, Size
from .resolvent import LANES, Complex, Resolvent
from .reversible import double_cover
from .scaled import LOG_2, LOG_OF_NOTHING, ROUNDING, STEPPING_ERROR, ScaledVector

# With fewer moves z**k is too unlike an exponential, and with more the shifts leave the range of a double's exponent.
FEWEST_MOVES, MOST_MOVES = 10_000, 2**900

# The values of a whose vertices are probed, and those whose parabolas are summed. Each of the latter serves b within 4.
PROBES = (Fraction(1, 4), *map(Fraction, range(3, 44, 4)))
PARABOLAS = PROBES[1:8:2]
STEP, POINTS = (
    Fraction(1, 5),
    40,
)  # so the rule errs by exp(-45) where b is 7, and the last term is exp(-62) of the first

# Sizes and errors are held as binary logarithms.
SAFETY_BITS = 6  # an estimate is the size of one term, times this for the others and for the constants left out
PRECISION_BITS = 100  # of one operation in the kernel
NEGLIGIBLE_BITS = -1062  # an error of 2**-40 of the least normal double
FIXED_POINT_BITS = 256  # in which z**k is worked out, besides those that k itself uses up

E_FOLDS_OF_NOTHING = 1500  # a mode that falls so far behind is out of sight of any double
MOST_BISECTIONS = 42  # which leave the leak with 26 digits
TOLERANCE = STEPPING_ERROR / 2  # the other half is left for the rounding of the masses and of the decay

FIXED_COST = 15_000_000  # measured, in nanoseconds: the interpreter's share
ORDERING_COST, PAIR_COST = 150, 50  # measured likewise: for each node and edge, and each pair of nodes at one depth


def applies(size: Size) -> bool:
    """Return whether the chain is reversible, and the moves are within the range that the parabolas suit."""
    return size.is_reversible and size.edges > 0 and FEWEST_MOVES <= size.moves < MOST_MOVES


def setup_cost(size: Size) -> float:
    """Return the estimated cost of `Power.resolvent`."""
    return FIXED_COST / 10 + ORDERING_COST * (size.nodes + size.edges) + PAIR_COST * (size.nodes / size.depth) ** 2


def cost(size: Size, solve_cost: float | None = None) -> float:
    """Return the estimated cost. Unless that of one solve is given, the graph is taken for a band."""
    if solve_cost is None:
        width = size.nodes / size.depth
        solve_cost = resolvents.solve_cost(size.nodes, size.nodes * width, size.nodes * width**2)
    farthest = size.depth / math.sqrt(2 * size.moves)  # about the greatest b
    parabolas = sum(a - 4 < farthest for a in PARABOLAS) if size.kind is Kind.FORWARD else 1
    bisections = math.log(size.moves, LANES + 1) / 2 if size.can_end and size.kind is not Kind.SUMMED else 0
    solves = (len(PROBES) + parabolas * POINTS) / LANES + bisections
    return FIXED_COST + 2 * setup_cost(size) + solves * solve_cost


def _product(a: Complex, b: Complex) -> Complex:
    return a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]


def _raised(base: Complex, exponent: int) -> Complex:
    """Return a power of a number near 1, by squaring in fixed point."""
    bits = FIXED_POINT_BITS + exponent.bit_length()
    across, up = (round(part * 2**bits) for part in base)
    real, imaginary = 1 << bits, 0
    for digit in f"{exponent:b}":
        real, imaginary = (real - imaginary) * (real + imaginary) >> bits, 2 * real * imaginary >> bits
        if digit == "1":
            real, imaginary = real * across - imaginary * up >> bits, real * up + imaginary * across >> bits
    return Fraction(real, 2**bits), Fraction(imaginary, 2**bits)


@dataclass
class _Integral:
    """Cauchy's integral round the eigenvalues near `centre`, over centre**moves.

    With a `stride` of 2 the graph is bipartite, so those near -centre add as much again on the side where walks end.
    If `is_summed`, the integrand is divided by z**stride - 1, which gives the sum of every stride-th earlier power.
    """

    resolvent: Resolvent
    sources: Any
    centre: Fraction
    moves: int
    stride: int
    is_summed: bool

    def _terms(self, roots: list[Complex]) -> tuple[Any, Any]:
        """Return the midpoint rule's sum over some values of a + iu and their conjugates, and its terms' sizes."""
        points, factors = [], []
        scale = 2 * self.stride * STEP * self.centre / (self.moves * Fraction(math.pi))
        for root in roots:
            real, imaginary = _product(root, root)
            ratio = 1 + real / self.moves, imaginary / self.moves
            point = self.centre * ratio[0], self.centre * ratio[1]
            factor = _product(_raised(ratio, self.moves), (scale * root[0], scale * root[1]))
            if self.is_summed:
                real, imaginary = point if self.stride == 1 else _product(point, point)
                norm = (real - 1) ** 2 + imaginary**2
                factor = _product(factor, ((real - 1) / norm, -imaginary / norm))
            points.append(point)
            factors.append(factor)
        return self.resolvent.weighted_sum(self.sources, points, factors)

    def entries(self, wanted: Any, floors: Any) -> tuple[Any, Any, Any]:
        """Return the mantissas, exponents and errors of some entries. Those below their floors need no digits."""
        import numpy as np

        probes = self._terms([(a, Fraction(0)) for a in PROBES])[1][:, wanted] + SAFETY_BITS
        # No power has a negative entry, so z**(k + 1) (z - P)**-1 v bounds the k-th, for any real z above the centre.
        errors = probes.min(axis=0) + self.moves.bit_length() + SAFETY_BITS
        is_visible, values = errors > floors, np.zeros((len(wanted), 3))
        nearest = probes[[PROBES.index(a) for a in PARABOLAS]].argmin(axis=0)
        for choice in np.unique(nearest[is_visible]):
            a, chosen = PARABOLAS[choice], np.flatnonzero(is_visible & (nearest == choice))
            total, sizes = self._terms([(a, STEP * (2 * j + 1) / 2) for j in range(POINTS)])
            values[chosen] = total[wanted[chosen]]
            distances = np.array([float(probe - a) for probe in PROBES])[:, None]
            aliases = probes[:, chosen] - 2 * math.pi / STEP / LOG_2 * abs(distances)
            here = PROBES.index(a)
            of_rule = np.maximum(aliases[:here].min(axis=0), aliases[here + 1 :].min(axis=0))
            of_terms = np.maximum(sizes.max(axis=0) + self._rounding_bits, sizes[-2:].max(axis=0)) + SAFETY_BITS
            errors[chosen] = np.maximum(of_rule, of_terms[wanted[chosen]])
        return values[:, 0], values[:, 2], errors

    @property
    def _rounding_bits(self) -> float:
        """The relative error of a term. Each row's roundings add up, and a centre below 1 cancels the exits."""
        cancelled = self.moves * (1 - self.centre) / self.centre
        return math.log2(len(self.resolvent.matrix.rows) + len(self.sources) + cancelled) - PRECISION_BITS


def _centre(power: Power, resolvent: Resolvent) -> Fraction:
    """Return a number that is at least the greatest eigenvalue, and whose power is at most e times that one's."""
    if power.kind is Kind.SUMMED or not power.size.can_end:
        return Fraction(1)
    for low, high in islice(resolvent.leaks(Fraction(1, 2 * power.moves)), MOST_BISECTIONS):
        if power.moves * (high - low) <= 1 - high or power.moves * low > -2 * power.floor:
            return 1 - low
    raise Declined("the greatest eigenvalue would need more than 31 digits")


class _Entries:
    """The wanted entries of a power, over exp(decay). Forward, chance over mass obeys the backward step."""

    def __init__(self, power: Power, resolvent: Resolvent) -> None:
        import numpy as np

        self._power, self._resolvent, self._centre = power, resolvent, _centre(power, resolvent)
        self.decay = power.moves * math.log1p(self._centre - 1)
        ones = np.ones(power.chain.nodes)
        divisors = {Kind.BACKWARD: ones, Kind.FORWARD: power.masses, Kind.SUMMED: power.chain.totals()}[power.kind]
        mantissas, exponents = np.frexp(np.asarray(power.vector, float))
        self._sources = np.column_stack([mantissas / np.asarray(divisors), 0 * ones, exponents])
        self._scales = (power.masses if power.kind is Kind.FORWARD else ones)[: power.wanted]
        floor = NEGLIGIBLE_BITS - self.decay / LOG_2 if power.floor > -math.inf else -math.inf
        self._floors = floor - np.log2(self._scales)

    def alternates(self) -> bool:
        """Return whether a mode that changes sign at each move may last, as one does on a bipartite graph."""
        bound = self._centre * (1 - Fraction(E_FOLDS_OF_NOTHING, self._power.moves))
        return self._resolvent.signs([-bound]) != [-1]

    def on_graph(self) -> ScaledVector:
        """Return the power of a chain that does not alternate."""
        import numpy as np

        wanted, moves = np.arange(self._power.wanted), self._power.moves
        mantissas, exponents, errors = self._integrate(self._resolvent, self._sources, wanted, self._floors, moves, 1)
        # The modes below zero add at most their factor times the length of the vector, as the masses weigh it.
        masses, largest = self._power.masses, math.log2(self._sources[:, 0].max() or 1) + self._sources[:, 2].max()
        spread = (math.log2(masses.sum()) - math.log2(masses.min())) / 2
        return self._checked(mantissas, exponents, np.maximum(errors, largest + spread - E_FOLDS_OF_NOTHING / LOG_2))

    def on_cover(self, moves: int) -> ScaledVector:
        """Return a power, or the sum of the earlier ones of its parity, from the bipartite double cover of the chain.

        The even and the odd walks are apart there, so neither has to be cancelled from the other.
        """
        import numpy as np

        power, nodes = self._power, self._power.chain.nodes
        graph, exits = power.symmetric
        cover = double_cover(graph)
        labels = np.asarray(strong_components(cover, power.budget).labels)
        ends = np.arange(power.wanted) + nodes * (moves % 2)
        kept = np.isin(labels, np.intersect1d(labels[:nodes][self._sources[:, 0] > 0], labels[ends]))
        mantissas, exponents, errors = np.zeros((3, power.wanted)) - [[0], [0], [math.inf]]
        if kept.any():
            copied = np.flatnonzero(kept) % nodes
            resolvent = Resolvent.of(cover.subgraph(kept.tobytes()), exits[copied], power.masses[copied], power.budget)
            sources = np.concatenate([self._sources, np.zeros_like(self._sources)])[kept]
            reached = kept[ends]
            found = self._integrate(
                resolvent, sources, kept.cumsum()[ends[reached]] - 1, self._floors[reached], moves, 2
            )
            mantissas[reached], exponents[reached], errors[reached] = found
        return self._checked(mantissas, exponents, errors)

    def _integrate(
        self, resolvent: Resolvent | None, sources: Any, wanted: Any, floors: Any, moves: int, stride: int
    ) -> tuple[Any, Any, Any]:
        if resolvent is None:
            raise Declined("the factors would be past the limit on memory")
        self._power.budget.plan(cost(self._power.size, resolvent.cost))
        is_summed, turns = self._power.kind is Kind.SUMMED, resolvent.order.argsort()
        integral = _Integral(resolvent, sources[resolvent.order], self._centre, moves, stride, is_summed)
        return integral.entries(turns[wanted], floors)

    def _checked(self, mantissas: Any, exponents: Any, errors: Any) -> ScaledVector:
        """Return the entries, or decline unless the error of each is within the tolerance or below its floor."""
        import numpy as np

        is_known = (mantissas > 0) & (exponents > errors)
        if np.any(~is_known & (errors > self._floors)):
            raise Declined("the terms of the integral cancel")
        worst = 0.0
        if (matters := errors > self._floors).any():
            worst = 2.0 ** (errors[matters] - exponents[matters]).max()
        result = ScaledVector(
            np.where(is_known, mantissas * self._scales, 0),
            np.where(is_known, exponents, 0),
            self.decay,
            worst + 8 * ROUNDING * (1 - self.decay),
        )
        # Of a chance that is too small for a double, only the logarithm counts.
        log = result[0].log if self._power.only_first else 0
        if worst > (min(-log * TOLERANCE, 1 / 4) if log < LOG_OF_NOTHING else TOLERANCE):
            raise Declined("the terms of the integral cancel")
        return result


def solve(power: Power) -> ScaledVector:
    """Return a power, or decline if the check of some entry fails."""
    import numpy as np

    assert power.resolvent is not None
    entries = _Entries(power, power.resolvent)
    if not entries.alternates():
        return entries.on_graph()
    if power.kind is not Kind.SUMMED:
        return entries.on_cover(power.moves)
    first, second = entries.on_cover(power.moves), entries.on_cover(power.moves + 1)
    return ScaledVector(first.chances() + second.chances(), np.zeros(power.wanted), 0, max(first.error, second.error))

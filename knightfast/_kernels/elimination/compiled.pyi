"""Solving the linear equations of a Markov chain.

The equations are (D - W) x = sources, or x (D - W) = sources if `transposed`. W is the matrix of a graph, whose
`weights` are None if each is 1. D is diagonal, and holds the weight of each node's edges and its exit together.
Some walk leads from every node to an exit. Weights, exits and sources are buffers of doubles.

Elimination takes the nodes in an order, and a node's position is its place in that order. A front is a run of positions
that are eliminated together. Its boundary is the later positions that they are joined to by then.
A `plan` has these attributes, which are buffers of int32:

    order            For each position, its node.
    firsts           For each front, its first position; and last the number of nodes.
    entries          A triple for each edge: the positions that it leaves and enters, and its place in `indices`.
    groups           Where each group of entries begins. Group 2f has the edges within a strong component whose earlier
                     end is in front f. Group 2f + 1 has the edges from front f to other components.
    parents          For each front, the first front that its boundary meets, or -1 if it has no boundary.
    boundaries       The boundaries, one after another.
    boundary_starts  Where each front's boundary begins.
    offsets          Where each front's factors begin.

A wide number is three doubles, (high + low) * 2**exponent. It has about 31 digits, and never overflows or underflows.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

_Ints: TypeAlias = Sequence[int]
_Doubles: TypeAlias = Any
_Tick: TypeAlias = Callable[[int], None]

def minimum_degree(
    indptr: _Ints, indices: _Ints, components: Any, most_items: float, tick: _Tick
) -> tuple[_Ints, _Ints] | None:
    """Return `order` and `firsts`, or None once the factors are known to hold more than `most_items` numbers.

    The strong components keep their order. Within each, the order is by approximate minimum degree, with the direction
    of the edges ignored (P. Amestoy, T. Davis and I. Duff, SIAM J. Matrix Anal. Appl. 17, 1996).
    """

def group_edges(
    indptr: _Ints, indices: _Ints, labels: _Ints, order: _Ints, firsts: _Ints, tick: _Tick
) -> tuple[_Ints, _Ints]:
    """Return `groups` and `entries`, given the strong component of each node in `labels`."""

def find_boundaries(
    firsts: _Ints, groups: _Ints, entries: _Ints, most_items: int, tick: _Tick
) -> tuple[_Ints, _Ints, _Ints, _Ints, int, int] | None:
    """Return `parents`, `boundary_starts`, `boundaries`, `offsets`, the cells of all the fronts, and the products due.

    The result is None if the factors, or one front, would hold more than `most_items` numbers.
    """

def factorize(plan: Any, weights: _Doubles, exits: _Doubles, wide: bool, avx2: bool, tick: _Tick) -> _Doubles:
    """Return the triangular factors of each strong component, in doubles or in wide numbers.

    The method is multifrontal (I. Duff and J. Reid, ACM Trans. Math. Software 9, 1983). Each pivot is the sum of its
    row, so that nothing is subtracted (W. Grassmann, M. Taksar and D. Heyman, Operations Research 33, 1985).
    Unless `wide`, the twin works in whatever type of number `exits` holds.
    """

def substitute(
    plan: Any, factors: _Doubles, weights: _Doubles, sources: _Doubles, transposed: bool, wide: bool, tick: _Tick
) -> _Doubles:
    """Return the solution, in the type of number of the factors. If those are wide, no source may be negative."""

def band_starts(indptr: _Ints, indices: _Ints, most_couples: int) -> tuple[_Ints, float] | None:
    """Return where each node's band begins among the couples, and the sum of the squares of the bands' widths.

    A node's band is the run of nodes before it, back to the first that an edge joins to it or to any later node.
    It has a couple of numbers for each. The result is None if there are more than `most_couples`, which is below 2**30.
    """

def factorize_band(
    indptr: _Ints, indices: _Ints, weights: _Doubles, exits: _Doubles, starts: _Ints, tick: _Tick
) -> _Doubles:
    """Return the reciprocal of each pivot and then the couples, after eliminating the nodes from last to first.

    A couple is the weight from a node to an earlier one, and the weight back, both over the node's pivot.
    """

def substitute_band(starts: _Ints, factors: _Doubles, sources: _Doubles, transposed: bool, tick: _Tick) -> _Doubles:
    """Return the solution from the factors of a band."""

def ldexp(values: _Doubles, exponents: _Doubles) -> _Doubles:
    """Return each value times 2 to the power of its exponent. What overflows is infinite."""

def residual(
    indptr: _Ints,
    indices: _Ints,
    weights: _Doubles,
    exits: _Doubles,
    sources: _Doubles,
    high: _Doubles,
    low: _Doubles,
    transposed: bool,
    floor: float,
    tick: _Tick,
) -> tuple[_Doubles, _Doubles]:
    """Return the residual of the solution high + low, and the size of each equation's terms.

    Before it is rounded to a double, a residual's error is below 2**-101 of its size.
    A size is positive, and is at least what it would be if the node's value were `floor`.
    """

def add_correction(high: _Doubles, low: _Doubles, correction: _Doubles) -> None:
    """Add a correction to the vector high + low, in place and in doubled precision."""

def largest_ratio(values: _Doubles, sizes: _Doubles, noise: float, bases: _Doubles, floor: float) -> float:
    """Return the largest (|value| + noise * size) / (base + floor).

    It is infinite unless every number is finite and every divisor is positive.
    """

def squared_deviations(
    indptr: _Ints, indices: _Ints, weights: _Doubles, exits: _Doubles, high: _Doubles, low: _Doubles, tick: _Tick
) -> _Doubles:
    """Return, for each node i, the sum of weight * (1 + m[j] - m[i])**2 over its edges to j and its exit.

    m is high + low, and 0 beyond an exit.
    """

def search_depth(indptr: _Ints, indices: _Ints, root: int, tick: _Tick) -> int:
    """Return the moves that it takes to get from `root` to the farthest node within its reach."""

def renumber(indptr: _Ints, indices: _Ints, tick: _Tick) -> tuple[_Ints, _Ints, _Ints, _Ints]:
    """Return `indptr` and `indices` in breadth-first order, each edge's old place, and each node's old number.

    Whenever the search runs out, it begins again at the first node that it has not met.
    """

def sweep_order(
    indptr: _Ints, indices: _Ints, weights: _Doubles, exits: _Doubles, tick: _Tick
) -> tuple[_Ints, _Doubles]:
    """Return an order in which most of the weight leads to earlier nodes, and the diagonal of D - W.

    The graph is given with its edges turned round. The next node is always one that has the least share of its weight
    on edges to the nodes that are not yet placed.
    """

def sweep_matrix(
    indptr: _Ints, indices: _Ints, weights: _Doubles, order: _Ints, diagonal: _Doubles, transposed: bool, tick: _Tick
) -> tuple[_Ints, _Ints, _Doubles]:
    """Return `indptr`, `indices` and `chances` of the graph without its loops, with positions in place of nodes.

    A chance is a weight over the diagonal of its row, or of its column if the graph is given `transposed`.
    """

def bicgstab(sweeps: Any, sources: _Doubles, reduction: float, most: int, tick: _Tick) -> tuple[_Doubles, int]:
    """Return an approximate solution, and the number of iterations made, which is at most `most`.

    `sweeps` has the arguments and the results of `sweep_matrix` as attributes. The iteration ends when the norm of its
    residual has fallen by the factor `reduction`, or if it breaks down
    (H. van der Vorst, SIAM J. Sci. Stat. Comput. 13, 1992).
    """

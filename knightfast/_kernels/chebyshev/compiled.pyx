"""Sums of Chebyshev polynomials of a chain's matrix. The stub beside this file describes the function."""

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t

from ..shared.pace cimport Pace, spend

from array import array

include "../shared/arena.pxi"


cdef extern from "chebyshev/recurrence.h" nogil:
    enum:
        KF_GROUP

    ctypedef struct kf_pair:
        double high
        double low

    ctypedef struct kf_side:
        Py_ssize_t nodes
        int32_t* owners
        int32_t* targets
        double* weights
        double* totals
        double* inverses
        kf_pair* values
        kf_pair* sums

    double kf_nearest_whole(double x)
    kf_pair kf_pair_sum(kf_pair a, kf_pair b)
    void kf_term(const kf_side* sides, Py_ssize_t j, kf_pair coefficient, int avx2)


cdef Py_ssize_t lay_out(
    kf_side* side, step, const int32_t[::1] members, const int32_t[::1] others, Arena arena
) except -1:
    """Copy the rows of a side's nodes, padded and renumbered. Return the number of their edges."""
    cdef const int32_t[::1] indptr = step.indptr, indices = step.indices
    cdef const double[::1] weights = step.weights, totals = step.totals
    cdef Py_ssize_t i, edge, slot = 0, slots = 0
    cdef bint is_weighted = step.weights is not None
    with nogil:
        places = <int32_t*>arena.take(indptr.shape[0], sizeof(int32_t))
        for i in range(others.shape[0]):
            places[others[i]] = <int32_t>i
        side.nodes = members.shape[0]
        side.totals = <double*>arena.take(side.nodes, sizeof(double))
        side.inverses = <double*>arena.take(side.nodes, sizeof(double))
        for i in range(side.nodes):
            side.totals[i] = totals[2 * members[i]]
            side.inverses[i] = 1 / side.totals[i]
            slots += (indptr[members[i] + 1] - indptr[members[i]] + KF_GROUP - 1) // KF_GROUP * KF_GROUP
        side.owners = <int32_t*>arena.take(slots // KF_GROUP + 1, sizeof(int32_t))
        side.targets = <int32_t*>arena.take(slots, sizeof(int32_t))
        side.weights = <double*>arena.take(slots, sizeof(double)) if is_weighted else NULL
        for i in range(side.nodes):
            for edge in range(indptr[members[i]], indptr[members[i] + 1]):
                side.owners[slot // KF_GROUP] = <int32_t>i
                side.targets[slot] = 2 * places[indices[edge]]
                if is_weighted:
                    side.weights[slot] = weights[edge]
                slot += 1
            while slot % KF_GROUP:
                side.targets[slot] = <int32_t>(2 * others.shape[0])
                slot += 1
        side.owners[slots // KF_GROUP] = <int32_t>side.nodes
    return slots


def series(
    step, const int32_t[::1] evens, const int32_t[::1] odds, const double[::1] values,
    const double[::1] coefficients, bint avx2, tick,
):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef kf_side sides[2]
    cdef Py_ssize_t i, j, edges = lay_out(sides, step, evens, odds, arena)
    if evens.shape[0] == odds.shape[0] == values.shape[0]:  # one copy of the rows takes half the cache
        sides[1] = sides[0]
    else:
        lay_out(sides + 1, step, odds, evens, arena)
    for j in range(2):
        sides[j].values = <kf_pair*>arena.take(sides[j].nodes + 1, sizeof(kf_pair))
        sides[j].sums = <kf_pair*>arena.take(sides[j].nodes, sizeof(kf_pair))
    result = array("d", [0]) * values.shape[0]
    cdef double[::1] out = result
    cdef double whole
    with nogil:
        for i in range(evens.shape[0]):
            whole = kf_nearest_whole(values[evens[i]])
            sides[0].values[i] = kf_pair(whole, values[evens[i]] - whole)
        for j in range(coefficients.shape[0] // 2):
            kf_term(sides, j, kf_pair(coefficients[2 * j], coefficients[2 * j + 1]), avx2)
            spend(&pace, edges // 2 + sides[j % 2].nodes + 1)
        even_sums = <kf_pair*>arena.take(values.shape[0], sizeof(kf_pair))
        for i in range(evens.shape[0]):
            even_sums[evens[i]] = sides[0].sums[i]
            out[evens[i]] = sides[0].sums[i].high
        for i in range(odds.shape[0]):
            out[odds[i]] = kf_pair_sum(even_sums[odds[i]], sides[1].sums[i]).high
    return result

"""The vector work of Lanczos and conjugate gradients, and banded elimination."""

from cpython.ref cimport PyObject
from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport free

from .support cimport Pace, spend, zeroed


cdef enum:
    RUN = 256  # long sums are taken in runs of this many terms, which keeps their rounding small


def apply(
    const int32_t[::1] offsets,
    const int32_t[::1] targets,
    const int32_t[::1] diagonal,
    const uint8_t[::1] sizes,
    const double[::1] x,
    double[::1] out,
):
    cdef Py_ssize_t block, node, edge
    cdef double value, run, total = 0
    with nogil:
        for block in range((x.shape[0] + RUN - 1) // RUN):
            run = 0
            for node in range(block * RUN, min((block + 1) * RUN, x.shape[0])):
                value = diagonal[node] * x[node]
                for edge in range(offsets[node], offsets[node + 1]):
                    value -= x[targets[edge]]
                out[node] = value
                run += sizes[node] * x[node] * value
            total += run
    return total


def combine(double a, const double[::1] x, double b, double[::1] y, const uint8_t[::1] sizes):
    cdef Py_ssize_t block, first, i, stop
    cdef bint measured = sizes is not None
    cdef double run, total = 0
    with nogil:
        for block in range((x.shape[0] + RUN - 1) // RUN):
            first, stop = block * RUN, min((block + 1) * RUN, x.shape[0])
            for i in range(first, stop):
                y[i] = a * x[i] + b * y[i]
            if measured:
                run = 0
                for i in range(first, stop):
                    run += sizes[i] * y[i] * y[i]
                total += run
    return total


cdef inline void add_exactly(double* total, double* error, double term) noexcept nogil:
    cdef double rounded = total[0] + term, moved = rounded - total[0]
    error[0] += (total[0] - (rounded - moved)) + (term - moved)
    total[0] = rounded


def subtract(
    const int32_t[::1] offsets,
    const int32_t[::1] targets,
    const int32_t[::1] diagonal,
    const double[::1] x,
    double[::1] residual,
):
    cdef Py_ssize_t node, edge
    cdef double total, error, spread, top, largest = 0
    with nogil:
        for node in range(x.shape[0]):
            # Each half of x has 26 bits, so its product with the diagonal is exact.
            spread = 134217729.0 * x[node]
            top = spread - (spread - x[node])
            total, error = residual[node], 0
            add_exactly(&total, &error, -diagonal[node] * top)
            add_exactly(&total, &error, -diagonal[node] * (x[node] - top))
            for edge in range(offsets[node], offsets[node + 1]):
                add_exactly(&total, &error, x[targets[edge]])
            residual[node] = total + error
            largest = max(largest, fabs(residual[node]) / diagonal[node])
    return largest


def ratio_range(const double[::1] new, const double[::1] old):
    cdef Py_ssize_t i
    cdef double least = INFINITY, greatest = -INFINITY
    with nogil:
        for i in range(new.shape[0]):
            if not old[i] > 0:
                least, greatest = 0, INFINITY
                break
            least, greatest = min(least, new[i] / old[i]), max(greatest, new[i] / old[i])
    return least, greatest


def bandwidths(const int32_t[::1] offsets, const int32_t[::1] targets):
    cdef Py_ssize_t node, edge, back = 0, forward = 0
    with nogil:
        for node in range(offsets.shape[0] - 1):
            for edge in range(offsets[node], offsets[node + 1]):
                back, forward = max(back, node - targets[edge]), max(forward, targets[edge] - node)
    return back, forward


def eliminate(
    const int32_t[::1] offsets, const int32_t[::1] targets, const double[::1] diagonal, bint conserving, tick
):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t back, forward, node, edge, i, j, low, nodes = diagonal.shape[0]
    back, forward = bandwidths(offsets, targets)
    cdef Py_ssize_t stride = back + forward
    cdef double* slack = <double*>zeroed(nodes * (stride + 3), sizeof(double))
    cdef double* x = slack + nodes
    cdef double* band = x + nodes + back  # entry (i, j) is band[i * stride + j]
    cdef double* row
    cdef double* other
    cdef double pivot = 1, weight, share, largest = 0
    try:
        with nogil:
            for node in range(nodes):
                x[node], slack[node] = diagonal[node], diagonal[node] - (offsets[node + 1] - offsets[node])
                for edge in range(offsets[node], offsets[node + 1]):
                    band[node * stride + targets[edge]] += 1
                spend(&pace, stride)
            for node in range(nodes - 1, -1, -1):
                row, low = band + node * stride, max(0, node - back)
                if conserving:
                    pivot = slack[node]
                    for j in range(low, node):
                        pivot += row[j]
                else:
                    pivot = diagonal[node] - row[node]
                if not pivot > 0:
                    break
                x[node] /= pivot
                largest = max(largest, x[node])
                for i in range(max(0, node - forward), node):
                    other = band + i * stride
                    weight = other[node]
                    if weight != 0:
                        share = weight / pivot
                        for j in range(low, node):
                            other[j] += share * row[j]
                        slack[i] += share * slack[node]
                        x[i] += weight * x[node]
                spend(&pace, back * forward + 1)
        return (x[0], largest) if pivot > 0 else None
    finally:
        free(slack)

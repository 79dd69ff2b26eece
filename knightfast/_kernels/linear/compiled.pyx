"""The vector work of Lanczos and conjugate gradients."""

from libc.math cimport INFINITY, fabs
from libc.stdint cimport int32_t, uint8_t


cdef enum:
    RUN = 256  # long sums are taken in runs of this many terms, which keeps their rounding small


def apply(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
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
                for edge in range(indptr[node], indptr[node + 1]):
                    value -= x[indices[edge]]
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
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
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
            for edge in range(indptr[node], indptr[node + 1]):
                add_exactly(&total, &error, x[indices[edge]])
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

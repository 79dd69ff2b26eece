"""Stepping in double-double arithmetic, and matrix products, both with unbounded exponents."""

from cpython.ref cimport PyObject
from libc.math cimport INFINITY, fabs, frexp, ldexp
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..shared.pace cimport Pace, spend, zeroed

from array import array


cdef extern from "chain/exponents.h" nogil:
    double kf_power_of_two(double power)
    void kf_row_product(
        const double* am,
        const double* ae,
        const double* bm,
        const double* be,
        double* cm,
        double* ce,
        Py_ssize_t inner,
        Py_ssize_t n,
        bint avx2,
    )


cdef extern from *:
    """
    #define KF_BLOCK 1.157920892373162e77 /* 2**256 */
    """
    const double KF_BLOCK


cdef struct Precise:
    double high
    double low
    double block


cdef inline void add(Precise* total, Precise term) noexcept nogil:
    """Add without normalising. A term two blocks below the other is under 2**-256 of it, and is dropped."""
    cdef double scale, high, moved
    if term.block != total.block:
        if term.block > total.block:
            total[0], term = term, total[0]
        scale = 1 / KF_BLOCK if term.block == total.block - 1 else 0
        term.high *= scale
        term.low *= scale
    high = total.high + term.high
    moved = high - total.high
    total.low += ((total.high - (high - moved)) + (term.high - moved)) + term.low
    total.high = high


cdef inline double top_half(double x) noexcept nogil:
    """Dekker's split: the leading 26 bits."""
    cdef double spread = 134217729.0 * x
    return spread - (spread - x)


cdef inline Precise divide(Precise x, double divisor, double divisor_low) noexcept nogil:
    """x / (divisor + divisor_low), in x's block."""
    cdef double first = x.high / divisor, product = first * divisor
    cdef double a = top_half(first), b = top_half(divisor)
    cdef double error = ((a * b - product) + a * (divisor - b) + (first - a) * b) + (first - a) * (divisor - b)
    cdef double second = ((((x.high - product) - error) + x.low) - first * divisor_low) / divisor
    return Precise(first + second, second - ((first + second) - first), x.block)


cdef inline Precise normalise(Precise x) noexcept nogil:
    if x.high >= KF_BLOCK:
        return Precise(x.high / KF_BLOCK, x.low / KF_BLOCK, x.block + 1)
    if x.high < 1:
        return Precise(x.high * KF_BLOCK, x.low * KF_BLOCK, x.block - 1)
    return x


def advance(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const int32_t[::1] divisors,
    double[::1] values,
    int64_t steps,
    bint leaking,
    tick,
):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t node, edge, edges, nodes = divisors.shape[0]
    cdef Precise* spare = <Precise*>zeroed(nodes, sizeof(Precise))
    cdef Precise* old = <Precise*>&values[0]
    cdef Precise* new = spare
    cdef Precise total
    try:
        with nogil:
            while steps:
                for node in range(nodes):
                    edges = indptr[node + 1] - indptr[node]
                    total = Precise(0, 0, -INFINITY)
                    if leaking and divisors[node] > edges:
                        total = Precise(divisors[node] - edges, 0, 0)
                    for edge in range(indptr[node], indptr[node + 1]):
                        add(&total, old[indices[edge]])
                    new[node] = normalise(divide(total, divisors[node], 0))
                    spend(&pace, 4 * (edges + 4))
                old, new = new, old
                steps -= 1
            if old == spare:
                memcpy(new, old, nodes * sizeof(Precise))
    finally:
        free(spare)


def spread(const double[::1] new, const double[::1] old):
    cdef Py_ssize_t i, first = -1
    cdef Precise ratio, reference = Precise(0, 0, 0)
    cdef double scale, widest = 0
    with nogil:
        for i in range(0, new.shape[0], 3):
            if new[i] == 0 or old[i] == 0:
                if new[i] != old[i]:
                    widest = INFINITY
                continue
            ratio = divide(Precise(new[i], new[i + 1], new[i + 2] - old[i + 2]), old[i], old[i + 1])
            if first < 0:
                first, reference = i // 3, ratio
            if fabs(ratio.block - reference.block) > 2:
                widest = INFINITY
                continue
            scale = ldexp(1, 256 * <int>(ratio.block - reference.block))
            widest = max(
                widest,
                fabs((ratio.high * scale - reference.high) + (ratio.low * scale - reference.low)) / reference.high,
            )
    return widest, first


def multiply(a, b, Py_ssize_t inner, bint avx2, tick):
    cdef const double[::1] am = a[0], ae = a[1], bm = b[0], be = b[1]
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t i, rows = am.shape[0] // inner, n = bm.shape[0] // inner
    product = array("d", [0]) * (rows * n), array("d", [0]) * (rows * n)
    cdef double[::1] cm = product[0], ce = product[1]
    with nogil:
        for i in range(rows):
            kf_row_product(&am[i * inner], &ae[i * inner], &bm[0], &be[0], &cm[i * n], &ce[i * n], inner, n, avx2)
            spend(&pace, inner * n)
    return product


def conserve(matrix, Py_ssize_t size):
    cdef double[::1] mantissas = matrix[0], exponents = matrix[1]
    cdef Py_ssize_t row, i
    cdef double total
    cdef int shift
    with nogil:
        for row in range(size):
            total = 0
            for i in range(row * size, (row + 1) * size):
                total += mantissas[i] * kf_power_of_two(exponents[i])
            for i in range(row * size, (row + 1) * size):
                mantissas[i] = 2 * frexp(mantissas[i] / total, &shift)
                exponents[i] += shift - 1

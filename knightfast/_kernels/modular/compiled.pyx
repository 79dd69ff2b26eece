"""Stepping, finding a recurrence and jumping along it, modulo a 64-bit number."""

from cpython.ref cimport PyObject
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..shared.residues cimport (
    kf_add,
    kf_dot,
    kf_dot_wide,
    kf_full_modulus,
    kf_invert,
    kf_modulus,
    kf_multiply,
    kf_reduce,
    kf_reduce_wide,
    kf_subtract,
)
from ..shared.pace cimport Pace, spend, zeroed

from array import array


cdef enum:
    BLOCK = 4096  # nodes between looks at the pace


cdef inline void gather(
    const int32_t* indptr, const int32_t* indices, const uint64_t* old, uint64_t* new, Py_ssize_t count
) noexcept nogil:
    """Plain sums over the neighbours; the caller knows that they fit."""
    cdef Py_ssize_t node, edge
    cdef const int32_t* t
    cdef uint64_t total
    for node in range(count):
        edge = indptr[node]
        total = 0
        while edge + 4 <= indptr[node + 1]:
            t = indices + edge
            total += old[t[0]] + old[t[1]] + old[t[2]] + old[t[3]]
            edge += 4
        while edge < indptr[node + 1]:
            total += old[indices[edge]]
            edge += 1
        new[node] = total


cdef inline void gather_wide(
    const int32_t* indptr,
    const int32_t* indices,
    const uint64_t* old,
    uint64_t* new,
    Py_ssize_t count,
    const kf_modulus* mod,
) noexcept nogil:
    """Sums of residues in two words. Fewer than 2**64 of them sum to less than m * 2**64, so carries < m."""
    cdef Py_ssize_t node, edge
    cdef uint64_t total, carries, term
    for node in range(count):
        total = carries = 0
        for edge in range(indptr[node], indptr[node + 1]):
            term = old[indices[edge]]
            total += term
            carries += total < term
        new[node] = kf_reduce_wide(carries, total, mod)


def count_walks(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const int32_t[::1] levels,
    const uint64_t[::1] weights,
    const uint8_t[::1] ends,
    int64_t moves,
    int64_t first,
    uint64_t mod,
    tick,
):
    counts = array("Q", [0]) * (moves - first + 1)
    cdef uint64_t[::1] out = counts
    cdef kf_modulus modulus = kf_full_modulus(mod)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t node, stop, nodes = ends.shape[0], needed = nodes
    cdef const int32_t* edges = &indices[0] if indices.shape[0] else NULL
    cdef uint64_t degree = 1, bound = 1, room
    cdef int64_t move
    cdef uint64_t* memory = <uint64_t*>zeroed(2 * nodes, sizeof(uint64_t))
    cdef uint64_t* old = memory
    cdef uint64_t* new = memory + nodes
    try:
        with nogil:
            for node in range(nodes):
                old[node] = ends[node]
                degree = max(degree, <uint64_t>(indptr[node + 1] - indptr[node]))
            room = UINT64_MAX // degree
            for move in range(moves + 1):
                if move >= first and weights.shape[0]:
                    out[move - first] = kf_dot_wide(&weights[0], old, weights.shape[0], &modulus)
                if move == moves:
                    break
                # No value is above `bound`. Reduce only when the next sums could overflow.
                if bound > room and bound >= mod:
                    for node in range(needed):
                        old[node] = kf_reduce(old[node], &modulus)
                    bound = mod - 1
                needed = levels[min(moves - move - 1, levels.shape[0] - 1)]
                node = 0
                while node < needed:
                    stop = min(node + BLOCK, needed)
                    if bound <= room:
                        gather(&indptr[node], edges, old, new + node, stop - node)
                    else:
                        gather_wide(&indptr[node], edges, old, new + node, stop - node, &modulus)
                    spend(&pace, indptr[stop] - indptr[node] + stop - node)
                    node = stop
                bound = bound * degree if bound <= room else mod - 1
                old, new = new, old
    finally:
        free(memory)
    return counts


def find_recurrence(const uint64_t[::1] terms, uint64_t mod, bint avx2, tick):
    cdef kf_modulus modulus = kf_full_modulus(mod)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t i, n, size = terms.shape[0] + 1, order = 0, last_order = 0, gap = 0
    cdef uint64_t miss, factor, inverse = kf_reduce(1, &modulus)
    cdef uint64_t* memory = <uint64_t*>zeroed(4 * size, sizeof(uint64_t))
    cdef uint64_t* current = memory
    cdef uint64_t* last = memory + size  # the recurrence before the order last grew
    cdef uint64_t* spare = memory + 2 * size
    cdef uint64_t* backwards = memory + 3 * size
    try:
        with nogil:
            current[0] = last[0] = inverse
            for n in range(size - 1):
                backwards[size - 1 - n] = terms[n]
                gap += 1
                spend(&pace, 2 * order + 1)
                miss = kf_dot(current, backwards + size - 1 - n, order + 1, &modulus, avx2)
                if not miss:
                    continue
                if 2 * order <= n:
                    memcpy(spare, current, (order + 1) * sizeof(uint64_t))
                factor = kf_multiply(miss, inverse, &modulus)
                for i in range(last_order + 1):
                    current[gap + i] = kf_subtract(current[gap + i], kf_multiply(factor, last[i], &modulus), &modulus)
                if 2 * order <= n:
                    inverse = kf_invert(miss, mod)
                    if not inverse:
                        order = -1
                        break
                    last, spare = spare, last
                    last_order, order, gap = order, n + 1 - order, 0
        return array("Q", (<char*>current)[:(order + 1) * sizeof(uint64_t)]) if order >= 0 else None
    finally:
        free(memory)


cdef struct Halves:  # the even and odd coefficients of a polynomial, each also in reverse order
    uint64_t* forwards[2]
    uint64_t* backwards[2]
    Py_ssize_t size


cdef inline void halve(const uint64_t* polynomial, Halves* halves) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(2 * halves.size):
        halves.forwards[i & 1][i >> 1] = halves.backwards[i & 1][halves.size - 1 - (i >> 1)] = polynomial[i]


cdef inline uint64_t coefficient(
    const uint64_t* forwards, const uint64_t* backwards, Py_ssize_t size, Py_ssize_t n, const kf_modulus* mod, bint avx2
) noexcept nogil:
    """Coefficient n, from -1 up, of the product of two polynomials with `size` coefficients."""
    cdef Py_ssize_t low = max(0, n - size + 1), high = min(n + 1, size)
    return kf_dot(forwards + low, backwards + (size - 1 - n + low), high - low, mod, avx2)


cdef inline uint64_t of_square(
    const Halves* q, int half, Py_ssize_t n, const kf_modulus* mod, bint avx2
) noexcept nogil:
    """Coefficient n, from -1 up, of the square of a half, taking each product once."""
    cdef Py_ssize_t low = max(0, n - q.size + 1), middle = (n + 1) // 2
    cdef const uint64_t* forwards = q.forwards[half]
    cdef uint64_t total = kf_dot(forwards + low, q.backwards[half] + (q.size - 1 - n + low), middle - low, mod, avx2)
    total = kf_add(total, total, mod)
    return total if n & 1 else kf_add(total, kf_multiply(forwards[middle], forwards[middle], mod), mod)


def far_term(
    const uint64_t[::1] terms, const uint64_t[::1] recurrence, const uint8_t[::1] bits, uint64_t mod, bint avx2, tick
):
    cdef kf_modulus modulus = kf_full_modulus(mod)
    cdef const kf_modulus* m = &modulus
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t i, n, left, order = recurrence.shape[0] - 1, size = order // 2 + 1
    cdef int odd
    cdef uint64_t* memory = <uint64_t*>zeroed(12 * size, sizeof(uint64_t))
    cdef uint64_t* top = memory
    cdef uint64_t* bottom = memory + 2 * size
    cdef Halves p, q
    for i in range(2):
        p.forwards[i], p.backwards[i] = memory + (4 + i) * size, memory + (6 + i) * size
        q.forwards[i], q.backwards[i] = memory + (8 + i) * size, memory + (10 + i) * size
    try:
        with nogil:
            # The series is top / bottom. Until it is filled, `bottom` holds the terms in reverse.
            for n in range(order):
                bottom[order - 1 - n] = terms[n]
                top[n] = kf_dot(&recurrence[0], bottom + order - 1 - n, n + 1, m, avx2)
                spend(&pace, n)
            memcpy(bottom, &recurrence[0], (order + 1) * sizeof(uint64_t))
            for i in range(bits.shape[0]):
                p.size = q.size = size = order // 2 + 1
                halve(top, &p)
                halve(bottom, &q)
                odd = bits[i] & 1
                left = bits.shape[0] - 1 - i
                if left < 30:  # the index that remains is below 2**left, and later coefficients cannot matter
                    order = min(order, (1 << left) - 1)
                # Multiply both by bottom(-x), and keep the half that holds the wanted term.
                for n in range(order + 1):
                    top[n] = kf_subtract(
                        coefficient(p.forwards[odd], q.backwards[0], size, n, m, avx2),
                        coefficient(p.forwards[1 - odd], q.backwards[1], size, n - 1 + odd, m, avx2),
                        m,
                    )
                    bottom[n] = kf_subtract(of_square(&q, 0, n, m, avx2), of_square(&q, 1, n - 1, m, avx2), m)
                    spend(&pace, order)
        return top[0]
    finally:
        free(memory)

# A far coefficient of a fraction top(x) / bottom(x), by halving its index again and again.
#
# Write top(x) = A(x**2) + x B(x**2) and bottom(x) = C(x**2) + x D(x**2), and multiply both by bottom(-x).
# The even coefficients are then those of (A C - x B D) / (C C - x D D), and the odd ones those of (B C - A D) over the
# same denominator. Both polynomials are kept to order + 1 coefficients.

cdef enum:
    # From this order on, for each prime that they need, transforms are quicker than plain products, as measured.
    TRANSFORMS_FROM = 32
    LONGEST_SHIFT = 30  # no order reaches 2**30


cdef struct Parts:  # the even and the odd coefficients of a polynomial, each also in reverse order
    uint64_t* forwards[2]
    uint64_t* backwards[2]
    Py_ssize_t size


cdef inline void split(const uint64_t* polynomial, Py_ssize_t order, Parts* parts) noexcept nogil:
    cdef Py_ssize_t i
    cdef uint64_t coefficient
    parts.size = order // 2 + 1
    for i in range(2 * parts.size):
        coefficient = polynomial[i] if i <= order else 0
        parts.forwards[i & 1][i >> 1] = coefficient
        parts.backwards[i & 1][parts.size - 1 - (i >> 1)] = coefficient


cdef inline uint64_t of_product(
    const uint64_t* forwards, const uint64_t* backwards, Py_ssize_t size, Py_ssize_t n, const kf_ring* ring
) noexcept nogil:
    """Return coefficient n, from -1 up, of the product of two polynomials with `size` coefficients."""
    cdef Py_ssize_t low = max(0, n - size + 1), high = min(n + 1, size)
    return kf_ring_dot(forwards + low, backwards + (size - 1 - n + low), high - low, ring)


cdef inline uint64_t of_square(const Parts* parts, int odd, Py_ssize_t n, const kf_ring* ring) noexcept nogil:
    """Return coefficient n, from -1 up, of the square of the even or the odd part, taking each product once."""
    cdef Py_ssize_t low = max(0, n - parts.size + 1), middle = (n + 1) // 2
    cdef const uint64_t* forwards = parts.forwards[odd]
    cdef const uint64_t* backwards = parts.backwards[odd] + (parts.size - 1 - n + low)
    cdef uint64_t total = kf_ring_dot(forwards + low, backwards, middle - low, ring)
    total = kf_ring_add(total, total, ring)
    if n & 1:
        return total
    return kf_ring_add(total, kf_ring_multiply(forwards[middle], forwards[middle], ring), ring)


cdef void halve_by_products(
    Parts* above, Parts* below, uint64_t* top, uint64_t* bottom, Py_ssize_t order, int odd, const kf_ring* ring
) noexcept nogil:
    cdef Py_ssize_t n
    split(top, order, above)
    split(bottom, order, below)
    for n in range(order + 1):
        top[n] = kf_ring_subtract(
            of_product(above.forwards[odd], below.backwards[0], below.size, n, ring),
            of_product(above.forwards[1 - odd], below.backwards[1], below.size, n - 1 + odd, ring),
            ring,
        )
        bottom[n] = kf_ring_subtract(of_square(below, 0, n, ring), of_square(below, 1, n - 1, ring), ring)


def far_term(
    const uint64_t[::1] terms, const uint64_t[::1] recurrence, const uint8_t[::1] bits, mod, bint avx2, tick
):
    cdef kf_ring ring = kf_make_ring(mod - 1, avx2)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Py_ssize_t i, n, bits_left, order = recurrence.shape[0] - 1, size = order // 2 + 1
    cdef Py_ssize_t long_order = TRANSFORMS_FROM * primes_needed(order, &ring) * (1 if avx2 else 2)
    cdef uint64_t* memory = <uint64_t*>arena.take(12 * size, sizeof(uint64_t))
    cdef uint64_t* top = memory
    cdef uint64_t* bottom = memory + 2 * size
    cdef Parts above, below
    cdef Transforms transforms
    with nogil:
        for i in range(2):
            above.forwards[i], above.backwards[i] = memory + (4 + i) * size, memory + (6 + i) * size
            below.forwards[i], below.backwards[i] = memory + (8 + i) * size, memory + (10 + i) * size
        if order >= KF_LARGEST_TRANSFORM:
            long_order = order + 1
        if order >= long_order:
            prepare(&transforms, order, &ring, avx2, arena)

        # The numerator is the series times the recurrence. Until it is filled, `bottom` holds the terms in reverse.
        for n in range(order):
            bottom[order - 1 - n] = terms[n]
            top[n] = kf_ring_dot(&recurrence[0], bottom + order - 1 - n, n + 1, &ring)
            spend(&pace, n)
        memcpy(bottom, &recurrence[0], (order + 1) * sizeof(uint64_t))

        for i in range(bits.shape[0]):
            if order >= long_order:
                halve_by_transforms(&transforms, top, bottom, order, bits[i] & 1, &ring, &pace)
            else:
                halve_by_products(&above, &below, top, bottom, order, bits[i] & 1, &ring)
                spend(&pace, order * order)
            # The index that remains is below 2**bits_left, and later coefficients cannot matter.
            bits_left = bits.shape[0] - 1 - i
            if bits_left < LONGEST_SHIFT:
                order = min(order, (<Py_ssize_t>1 << bits_left) - 1)
    return top[0]

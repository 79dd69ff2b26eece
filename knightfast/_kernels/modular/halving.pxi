# A far coefficient of a fraction top(x) / bottom(x), by halving its index again and again.
#
# Write top(x) = A(x**2) + x B(x**2) and bottom(x) = C(x**2) + x D(x**2), and multiply both by bottom(-x).
# The even coefficients are then those of (A C - x B D) / (C C - x D D), and the odd ones those of (B C - A D) over the
# same denominator. Both polynomials are kept to order + 1 coefficients.

cdef enum:
    # From these orders on, transforms are quicker than plain products, as measured.
    TRANSFORMS_FROM_EARLY = 112  # if only the transforms run in vectors
    TRANSFORMS_FROM_LATE = 400  # if both do, or neither
    LONGEST_SHIFT = 30  # no order reaches 2**30


cdef void halve_by_products(
    uint64_t* top, uint64_t* bottom, uint64_t* spare, Py_ssize_t order, int odd, const kf_ring* ring
) noexcept nogil:
    """Halve in O(order**2), with room for three polynomials in `spare`."""
    cdef uint64_t* old_top = spare
    cdef uint64_t* old_bottom = spare + order + 1
    cdef uint64_t* mirrored = spare + 2 * (order + 1)  # bottom(-x), highest coefficient first
    cdef Py_ssize_t n
    for n in range(order + 1):
        old_top[n], old_bottom[n] = top[n], bottom[n]
        mirrored[order - n] = kf_ring_subtract(0, bottom[n], ring) if n & 1 else bottom[n]
    for n in range(order + 1):
        top[n] = coefficient(old_top, mirrored, order, 2 * n + odd, ring)
        bottom[n] = coefficient(old_bottom, mirrored, order, 2 * n, ring)


cdef inline uint64_t coefficient(
    const uint64_t* forwards, const uint64_t* backwards, Py_ssize_t degree, Py_ssize_t n, const kf_ring* ring
) noexcept nogil:
    """Return coefficient n of the product of two polynomials, of which the second is stored in reverse."""
    cdef Py_ssize_t low = max(0, n - degree), high = min(n, degree) + 1
    return kf_ring_dot(forwards + low, backwards + (degree - n + low), high - low, ring)


def far_term(
    const uint64_t[::1] terms, const uint64_t[::1] recurrence, const uint8_t[::1] bits, mod, bint avx2, tick
):
    cdef kf_ring ring = kf_make_ring(mod - 1, avx2)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Py_ssize_t i, n, bits_left, order = recurrence.shape[0] - 1
    cdef Py_ssize_t long_order = TRANSFORMS_FROM_LATE if ring.in_vectors or not avx2 else TRANSFORMS_FROM_EARLY
    cdef uint64_t* memory = <uint64_t*>arena.take(5 * (order + 1), sizeof(uint64_t))
    cdef uint64_t* top = memory
    cdef uint64_t* bottom = memory + order + 1
    cdef uint64_t* spare = memory + 2 * (order + 1)
    cdef Transforms transforms
    with nogil:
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
                halve_by_products(top, bottom, spare, order, bits[i] & 1, &ring)
                spend(&pace, order * order)
            # The index that remains is below 2**bits_left, and later coefficients cannot matter.
            bits_left = bits.shape[0] - 1 - i
            if bits_left < LONGEST_SHIFT:
                order = min(order, (<Py_ssize_t>1 << bits_left) - 1)
    return top[0]

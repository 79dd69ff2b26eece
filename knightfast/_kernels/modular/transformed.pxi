# One halving of a long fraction, by transforms modulo several primes and the Chinese remainder theorem.
# halving.pxi gives the formulas.

cdef extern from "modular/transform.h" nogil:
    enum:
        KF_MOST_PRIMES
        KF_PRIME_BITS
        KF_SMALLEST_TRANSFORM
        KF_LARGEST_TRANSFORM

    ctypedef struct kf_field:
        uint32_t prime
        uint32_t one
        uint32_t* roots

    kf_field kf_make_field(int which, Py_ssize_t size, uint32_t* tables, bint avx2)
    uint32_t kf_montgomery(uint64_t x, const kf_field* field)
    uint32_t kf_field_power(uint64_t base, uint32_t exponent, uint32_t prime)
    void kf_transform(uint32_t* data, uint32_t* spare, Py_ssize_t size, bint undo, const kf_field* field)


cdef enum:
    FRACTION_BITS = 58  # of a sum of up to six fractions in fixed point


cdef struct Transforms:
    int primes
    kf_field fields[KF_MOST_PRIMES]
    uint32_t* tops[KF_MOST_PRIMES]  # for each prime, the new numerator
    uint32_t* bottoms[KF_MOST_PRIMES]
    uint32_t* odd_top
    uint32_t* odd_bottom
    uint32_t* spare
    # With M the product of the primes:
    uint32_t inverses[KF_MOST_PRIMES]  # the inverse of M / prime, modulo the prime
    uint64_t cofactors[KF_MOST_PRIMES]  # M / prime, in the ring
    uint64_t negated_product  # -M, in the ring


cdef inline int bit_length(uint64_t number) noexcept nogil:
    cdef int bits = 0
    while number:
        number >>= 1
        bits += 1
    return bits


cdef inline Py_ssize_t transform_size(Py_ssize_t order) noexcept nogil:
    """Return the points that fix a polynomial of this degree."""
    return max(<Py_ssize_t>1 << bit_length(order), <Py_ssize_t>KF_SMALLEST_TRANSFORM)


cdef inline int primes_needed(Py_ssize_t order, const kf_ring* ring) noexcept nogil:
    """Return enough primes for their product to be four times any sum of order + 1 products of residues."""
    return (2 * bit_length(ring.largest) + bit_length(order + 1) + 2 + KF_PRIME_BITS - 1) // KF_PRIME_BITS


cdef int prepare(Transforms* work, Py_ssize_t order, const kf_ring* ring, bint avx2, Arena arena) except -1 nogil:
    cdef Py_ssize_t size = transform_size(order)
    cdef int i, j, primes = primes_needed(order, ring)
    cdef uint32_t* memory = <uint32_t*>arena.take(3 * (primes + 1) * size, sizeof(uint32_t))
    cdef uint64_t others, prime
    work.primes = primes
    work.odd_top, work.odd_bottom, work.spare = memory, memory + size, memory + 2 * size
    for i in range(primes):
        memory += 3 * size
        work.tops[i], work.bottoms[i] = memory, memory + size
        work.fields[i] = kf_make_field(i, size, memory + 2 * size, avx2)
    work.negated_product = ring.largest
    for i in range(primes):
        prime = work.fields[i].prime
        work.negated_product = kf_ring_multiply(work.negated_product, kf_ring_reduce(prime, ring), ring)
        others = 1
        work.cofactors[i] = kf_ring_reduce(1, ring)
        for j in range(primes):
            if j != i:
                others = others * work.fields[j].prime % prime
                work.cofactors[i] = kf_ring_multiply(
                    work.cofactors[i], kf_ring_reduce(work.fields[j].prime, ring), ring
                )
        work.inverses[i] = kf_field_power(others, <uint32_t>prime - 2, <uint32_t>prime)
    return 0


cdef void evaluate(
    const uint64_t* every_second, Py_ssize_t count, uint32_t* values, uint32_t* spare, Py_ssize_t size, kf_field field
) noexcept nogil:
    """Write the values, divided by 2**32, of the polynomial that has `count` coefficients at every second place."""
    cdef Py_ssize_t i
    cdef uint64_t word
    for i in range(count):
        word = every_second[2 * i]
        values[i] = kf_montgomery((word >> 32) * field.one + <uint32_t>word, &field)
    memset(values + count, 0, (size - count) * sizeof(uint32_t))
    kf_transform(values, spare, size, False, &field)


cdef void combine_values(Transforms* work, int which, Py_ssize_t size, bint odd) noexcept nogil:
    """Replace the values of the even parts with those of the new numerator and denominator, divided by 2**32."""
    cdef kf_field field = work.fields[which]
    cdef uint32_t* top = work.tops[which]
    cdef uint32_t* bottom = work.bottoms[which]
    cdef uint64_t even_top, odd_top, even_bottom, odd_bottom, negated_point, shifted
    cdef Py_ssize_t i
    for i in range(size):
        even_top, odd_top, even_bottom, odd_bottom = top[i], work.odd_top[i], bottom[i], work.odd_bottom[i]
        negated_point = field.roots[i >> 1] if i & 1 else field.prime - field.roots[i >> 1]
        shifted = kf_montgomery(negated_point * odd_bottom, &field)  # -x times the odd part of the denominator
        bottom[i] = kf_montgomery(even_bottom * even_bottom + odd_bottom * shifted, &field)
        if odd:
            top[i] = kf_montgomery(odd_top * even_bottom + even_top * (field.prime - odd_bottom), &field)
        else:
            top[i] = kf_montgomery(even_top * even_bottom + odd_top * shifted, &field)


cdef void recover(
    const Transforms* work, uint32_t** remainders, Py_ssize_t size, uint64_t* out, Py_ssize_t count, const kf_ring* ring
) noexcept nogil:
    """Write the residues of `count` signed integers, given what the inverse transforms left of them for each prime.

    An integer is the sum of digit * M / prime, less a multiple of M. Since it is below M / 4, that multiple is the
    nearest whole number to the sum of digit / prime. See D. Bernstein and J. Sorenson, "Modular exponentiation via the
    explicit Chinese remainder theorem", Mathematics of Computation 76, 2007.
    """
    cdef uint64_t[KF_MOST_PRIMES] scales
    cdef uint64_t[KF_MOST_PRIMES] reciprocals
    cdef uint64_t prime, digit, multiple
    cdef kf_sum total
    cdef Py_ssize_t n
    cdef int i
    for i in range(work.primes):
        # The transforms multiplied by `size`. Two factors, their product and the digit each bring a division by 2**32.
        prime = work.fields[i].prime
        scales[i] = (prime - (prime - 1) // <uint64_t>size) * work.inverses[i] % prime
        scales[i] = scales[i] * kf_field_power(work.fields[i].one, 4, <uint32_t>prime) % prime
        reciprocals[i] = (<uint64_t>1 << FRACTION_BITS) // prime
    for n in range(count):
        total = kf_sum(0, 0, 0)
        multiple = <uint64_t>1 << (FRACTION_BITS - 1)
        for i in range(work.primes):
            digit = kf_montgomery(remainders[i][n] * scales[i], &work.fields[i])
            multiple += digit * reciprocals[i]
            kf_add_product(&total, digit, work.cofactors[i])
        kf_add_product(&total, multiple >> FRACTION_BITS, work.negated_product)
        out[n] = kf_reduce_sum(total, ring)


cdef int halve_by_transforms(
    Transforms* work, uint64_t* top, uint64_t* bottom, Py_ssize_t order, bint odd, const kf_ring* ring, Pace* pace
) except -1 nogil:
    cdef Py_ssize_t size = transform_size(order), evens = order // 2 + 1, odds = (order + 1) // 2
    cdef int i
    for i in range(work.primes):
        evaluate(top, evens, work.tops[i], work.spare, size, work.fields[i])
        evaluate(top + 1, odds, work.odd_top, work.spare, size, work.fields[i])
        evaluate(bottom, evens, work.bottoms[i], work.spare, size, work.fields[i])
        evaluate(bottom + 1, odds, work.odd_bottom, work.spare, size, work.fields[i])
        combine_values(work, i, size, odd)
        kf_transform(work.tops[i], work.spare, size, True, &work.fields[i])
        kf_transform(work.bottoms[i], work.spare, size, True, &work.fields[i])
        spend(pace, 2 * size * bit_length(size))
    recover(work, work.tops, size, top, order + 1, ring)
    recover(work, work.bottoms, size, bottom, order + 1, ring)
    return 0

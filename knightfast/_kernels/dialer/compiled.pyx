"""Far terms of the phone's recurrence, as powers of its root 3 + sqrt(5) = 2 + 2 phi, phi being the golden ratio."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from ..shared.residues cimport kf_add, kf_full_modulus, kf_modulus, kf_multiply, kf_reduce, kf_shrink, kf_word_modulus
from ..shared.pace cimport Pace, spend, zeroed


cdef enum:
    NARROW = 1 << 30  # up to this modulus a product is reduced in one word
    JUDGE = 1_000_000_007
    BLOCK = 128  # items whose products are independent, and so overlap


cdef struct Golden:  # a + b phi, where phi**2 = phi + 1
    uint64_t a
    uint64_t b


cdef inline kf_modulus prepare(uint64_t m) noexcept nogil:
    return kf_word_modulus(m) if m <= NARROW else kf_full_modulus(m)


cdef inline Golden golden(uint64_t a, uint64_t b, const kf_modulus* mod) noexcept nogil:
    return Golden(kf_reduce(a, mod), kf_reduce(b, mod))


cdef inline Golden times(Golden x, Golden y, const kf_modulus* mod, bint narrow) noexcept nogil:
    cdef uint64_t both
    if narrow:
        # Parts stay below 2m <= 2**31, so three products sum to less than 3 * 2**62.
        both = x.b * y.b
        return Golden(kf_shrink(x.a * y.a + both, mod), kf_shrink(x.a * y.b + x.b * y.a + both, mod))
    both = kf_multiply(x.b, y.b, mod)
    return Golden(
        kf_add(kf_multiply(x.a, y.a, mod), both, mod),
        kf_add(kf_add(kf_multiply(x.a, y.b, mod), both, mod), kf_multiply(x.b, y.a, mod), mod),
    )


cdef inline Golden raise_root(Golden x, uint64_t exponent, const kf_modulus* mod, bint narrow) noexcept nogil:
    """x * root**exponent. From the low bit up, so that the products overlap the chain of squarings."""
    cdef Golden power = golden(2, 2, mod)
    cdef uint64_t chosen
    while True:
        if narrow:  # multiplying by one costs less than a branch that cannot be predicted
            chosen = 0 - (exponent & 1)
            x = times(x, Golden(1 + ((power.a - 1) & chosen), power.b & chosen), mod, True)
        elif exponent & 1:
            x = times(x, power, mod, False)
        exponent >>= 1
        if not exponent:
            return x
        power = times(power, power, mod, narrow)


cdef inline Golden seed(uint64_t first, uint64_t second, const kf_modulus* mod) noexcept nogil:
    """The x for which x * root**j has the part a = a(n + 2j), given a(n) and the even a(n + 2)."""
    return golden(first, second // 2 - first, mod)


cdef inline uint64_t judge_term(Golden x, uint64_t exponent, const kf_modulus* mod) noexcept nogil:
    """Five is no square modulo the prime p = JUDGE, so root**p is the other root, and root**(p + 1) is 4.

    That turns one chain of 60 squarings into two of 30, which the processor runs side by side.
    """
    cdef uint64_t scale = 1, fours = exponent // <uint64_t>(JUDGE + 1) % <uint64_t>(JUDGE // 2)
    cdef int bit
    if not fours:
        return kf_reduce(raise_root(x, exponent % <uint64_t>(JUDGE + 1), mod, True).a, mod)
    for bit in range(28, -1, -1):
        scale = kf_shrink(scale * scale << (2 * (fours >> bit & 1)), mod)  # below 4 * (2p)**2 < 2**64
    return kf_reduce(scale * raise_root(x, exponent % <uint64_t>(JUDGE + 1), mod, True).a, mod)


def dial(uint64_t n, tuple seeds, uint64_t mod, /):
    cdef kf_modulus modulus = prepare(JUDGE) if mod == JUDGE else prepare(mod)  # a constant needs no division
    cdef Py_ssize_t index = n - 1 if n < 4 else 3 + (n & 1)
    cdef uint64_t first = seeds[index]
    if n < 4:
        return kf_reduce(first, &modulus)
    cdef Golden x = seed(first, seeds[index + 2], &modulus)
    if mod == JUDGE:
        return judge_term(x, n // 2 - 2, &modulus)
    if mod <= NARROW:
        return kf_reduce(raise_root(x, n // 2 - 2, &modulus, True).a, &modulus)
    return raise_root(x, n // 2 - 2, &modulus, False).a


@cython.final
@cython.internal
cdef class Windows:
    """Powers of the root for every value of each window of exponent bits."""

    cdef Golden* powers
    cdef int width, count

    def __dealloc__(self):
        free(self.powers)

    cdef int fill(self, uint64_t largest, Py_ssize_t uses, const kf_modulus* mod) except -1 nogil:
        cdef Golden base = golden(2, 2, mod)
        cdef Golden* row
        cdef int window, digit
        self.width = self.count = 1
        while self.width < 10 and 8 << self.width < uses:
            self.width += 1
        while self.count * self.width < 64 and largest >> (self.count * self.width):
            self.count += 1
        self.powers = <Golden*>zeroed(self.count << self.width, sizeof(Golden))
        for window in range(self.count):
            row = self.powers + (window << self.width)
            row[0] = golden(1, 0, mod)
            for digit in range(1, 1 << self.width):
                row[digit] = times(row[digit - 1], base, mod, mod.m <= NARROW)
            base = times(row[(1 << self.width) - 1], base, mod, mod.m <= NARROW)
        return 0

    cdef inline void raise_all(
        self, Golden* x, const uint64_t* exponents, Py_ssize_t count, kf_modulus mod, bint narrow
    ) noexcept nogil:
        cdef uint64_t digits = (1 << self.width) - 1
        cdef const Golden* row
        cdef int window, shift
        cdef Py_ssize_t i
        for window in range(self.count):
            row, shift = self.powers + (window << self.width), window * self.width
            for i in range(count):
                x[i] = times(x[i], row[exponents[i] >> shift & digits], &mod, narrow)


def dial_many(const uint64_t[::1] lengths, tuple seeds, uint64_t mod, uint64_t[::1] out, tick):
    cdef kf_modulus modulus = prepare(mod)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Windows windows = Windows()
    cdef Golden[6] starts  # by length, for 1 to 5
    cdef Golden[BLOCK] x
    cdef uint64_t[BLOCK] exponents
    cdef uint64_t n, bits = 0
    cdef Py_ssize_t i, count, done = 0
    for i in range(1, 6):
        starts[i] = golden(seeds[i - 1], 0, &modulus) if i < 4 else seed(seeds[i - 1], seeds[i + 1], &modulus)
    with nogil:
        for i in range(lengths.shape[0]):
            bits |= lengths[i]
        windows.fill(bits // 2, lengths.shape[0], &modulus)
        while done < lengths.shape[0]:
            count = min(BLOCK, lengths.shape[0] - done)
            for i in range(count):
                n = lengths[done + i]
                x[i] = starts[n if n < 4 else 4 + (n & 1)]
                exponents[i] = 0 if n < 4 else n // 2 - 2
            if mod <= NARROW:
                windows.raise_all(x, exponents, count, modulus, True)
            else:
                windows.raise_all(x, exponents, count, modulus, False)
            for i in range(count):
                out[done + i] = kf_reduce(x[i].a, &modulus)
            done += count
            spend(&pace, 32 * count)

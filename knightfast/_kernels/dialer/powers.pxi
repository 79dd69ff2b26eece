# Powers of the root 2 + 2 phi, modulo a word.

cdef enum:
    NARROW = 1 << 30  # up to this modulus, a product is reduced in one word
    WIDEST = 10  # bits in a window; the 16 KiB of such a window's powers still fit the first cache
    SCALAR_WIDTH = 8  # bits in a window of a table that serves single calls; all eight windows take 32 KiB
    USES_PER_POWER = 8  # a wider window repays itself once each of its powers is used so often, as measured


cdef struct Golden:  # the number a + b phi, where phi**2 = phi + 1
    uint64_t a
    uint64_t b


cdef inline kf_modulus prepare(uint64_t m) noexcept nogil:
    return kf_word_modulus(m) if m <= NARROW else kf_full_modulus(m)


cdef inline Golden reduced(Golden x, const kf_modulus* mod) noexcept nogil:
    return Golden(kf_reduce(x.a, mod), kf_reduce(x.b, mod))


cdef inline Golden times(Golden x, Golden y, const kf_modulus* mod, bint narrow) noexcept nogil:
    """Return x * y. For a narrow modulus m, the parts of the factors and the product are only below 2m."""
    cdef uint64_t both
    if narrow:
        # The parts are below 2**31, so three products sum to less than 3 * 2**62.
        both = x.b * y.b
        return Golden(kf_shrink(x.a * y.a + both, mod), kf_shrink(x.a * y.b + x.b * y.a + both, mod))
    both = kf_multiply(x.b, y.b, mod)
    return Golden(
        kf_add(kf_multiply(x.a, y.a, mod), both, mod),
        kf_add(kf_add(kf_multiply(x.a, y.b, mod), both, mod), kf_multiply(x.b, y.a, mod), mod),
    )


cdef inline Golden times_power(Golden x, uint64_t exponent, const kf_modulus* mod, bint narrow) noexcept nogil:
    """Return x * root**exponent. The bits are taken from the lowest up, so the products overlap the squarings."""
    cdef Golden power = reduced(Golden(2, 2), mod)
    cdef uint64_t all_ones_if_set
    while True:
        if narrow:  # multiplying by one costs less than a branch that cannot be predicted
            all_ones_if_set = 0 - (exponent & 1)
            x = times(x, Golden(1 + ((power.a - 1) & all_ones_if_set), power.b & all_ones_if_set), mod, True)
        elif exponent & 1:
            x = times(x, power, mod, False)
        exponent >>= 1
        if not exponent:
            return x
        power = times(power, power, mod, narrow)


cdef inline int window_width(Py_ssize_t uses) noexcept nogil:
    """Return the best number of bits in a window, for a table that serves so many exponents."""
    cdef int width = 1
    while width < WIDEST and USES_PER_POWER << width < uses:
        width += 1
    return width


@cython.final
@cython.internal
cdef class PowerTable:
    """The root's power for every value of each window of an exponent's bits, so that a power needs no squaring.

    This is fixed-base windowing: Brickell, Gordon, McCurley and Wilson, "Fast exponentiation with precomputation",
    Eurocrypt 1992.
    """

    cdef Golden* powers
    cdef int width, windows

    def __dealloc__(self):
        free(self.powers)

    cdef int fill(self, uint64_t largest, int width, const kf_modulus* mod) except -1 nogil:
        """Compute the powers for exponents up to `largest`, in windows of `width` bits."""
        cdef Golden base = reduced(Golden(2, 2), mod)
        cdef Golden* row
        cdef int window, digit
        self.width = width
        self.windows = 1
        while self.windows * width < 64 and largest >> (self.windows * width):
            self.windows += 1
        self.powers = <Golden*>zeroed(self.windows << width, sizeof(Golden))
        for window in range(self.windows):
            row = self.powers + (window << width)
            row[0] = reduced(Golden(1, 0), mod)
            for digit in range(1, 1 << width):
                row[digit] = times(row[digit - 1], base, mod, mod.m <= NARROW)
            base = times(row[(1 << width) - 1], base, mod, mod.m <= NARROW)
        return 0

    cdef inline Golden times_narrow_power(self, Golden x, uint64_t exponent, const kf_modulus* mod) noexcept nogil:
        """Return x * root**exponent, from windows of `SCALAR_WIDTH` bits. Taking them in pairs halves the wait."""
        cdef const Golden* row = self.powers
        cdef uint64_t digits = 1 << SCALAR_WIDTH
        cdef Golden pair
        while exponent:
            pair = times(row[exponent % digits], row[digits + exponent // digits % digits], mod, True)
            x = times(x, pair, mod, True)
            exponent >>= 2 * SCALAR_WIDTH
            row += 2 * digits
        return x

    cdef inline void multiply_all(
        self, Golden* x, const uint64_t* exponents, Py_ssize_t count, kf_modulus mod, bint narrow
    ) noexcept nogil:
        """Multiply each x by the root's power for its exponent."""
        cdef uint64_t last_digit = (1 << self.width) - 1
        cdef const Golden* row
        cdef int window, shift
        cdef Py_ssize_t i
        for window in range(self.windows):
            row = self.powers + (window << self.width)
            shift = window * self.width
            for i in range(count):
                x[i] = times(x[i], row[exponents[i] >> shift & last_digit], &mod, narrow)

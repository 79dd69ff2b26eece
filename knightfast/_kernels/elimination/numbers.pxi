# Sums and products without rounding error, and the wide numbers that are built on them.
#
# Reference: T. Dekker, "A floating-point technique for extending the available precision", Numer. Math. 18, 1971.

cdef struct Pair:  # the number high + low, where low is within the rounding error of high
    double high
    double low


cdef inline Pair two_sum(double a, double b) noexcept nogil:
    cdef double rounded = a + b, moved = rounded - a
    return Pair(rounded, (a - (rounded - moved)) + (b - moved))


cdef inline Pair fast_two_sum(double larger, double smaller) noexcept nogil:
    cdef double rounded = larger + smaller
    return Pair(rounded, smaller - (rounded - larger))


cdef inline Pair halves(double a) noexcept nogil:
    """Return two numbers of 26 bits whose sum is `a`."""
    cdef double spread = 134217729.0 * a  # 2**27 + 1
    cdef double top = spread - (spread - a)
    return Pair(top, a - top)


cdef inline Pair two_product(double a, double b) noexcept nogil:
    cdef Pair x = halves(a), y = halves(b)
    cdef double rounded = a * b
    return Pair(rounded, ((x.high * y.high - rounded) + x.high * y.low + x.low * y.high) + x.low * y.low)


cdef inline Pair pair_sum(Pair a, Pair b) noexcept nogil:
    """Return a + b with an error below 2**-104 of |a| + |b|."""
    cdef Pair top = two_sum(a.high, b.high)
    return fast_two_sum(top.high, top.low + (a.low + b.low))


cdef inline Pair pair_product(Pair a, Pair b) noexcept nogil:
    """Return a * b with a relative error below 2**-103."""
    cdef Pair top = two_product(a.high, b.high)
    return fast_two_sum(top.high, top.low + (a.high * b.low + a.low * b.high))


cdef extern from "elimination/wide.h" nogil:
    Py_ssize_t kf_add_wide_multiple(double* target, const double* factor, const double* source, Py_ssize_t count)
    const double WIDE_LIMIT "KF_TWO_TO_128"
    const double WIDE_RADIX "KF_TWO_TO_256"


cdef enum:
    WIDE_BITS = 256  # the exponent of WIDE_RADIX
    SCALAR_RUN = 16  # numbers added one by one before vectors are tried again, since neighbours tend to be alike


cdef struct Wide:  # the number digits * 2**exponent, where the digits are 0 or within a factor WIDE_LIMIT of 1
    Pair digits
    double exponent  # a multiple of WIDE_BITS


cdef inline Pair scaled(Pair a, double power_of_two) noexcept nogil:
    return Pair(a.high * power_of_two, a.low * power_of_two)


cdef inline Wide normalized(Pair digits, double exponent) noexcept nogil:
    while WIDE_LIMIT < digits.high < math.INFINITY:
        digits = scaled(digits, 1 / WIDE_RADIX)
        exponent += WIDE_BITS
    while 0 < digits.high < 1 / WIDE_LIMIT:
        digits = scaled(digits, WIDE_RADIX)
        exponent -= WIDE_BITS
    cdef Wide result
    result.digits = digits
    result.exponent = exponent
    return result


# Elimination is written once for both types of number. No wide number is negative.
ctypedef fused number:
    double
    Wide


cdef inline void assign(number* target, double value) noexcept nogil:
    if number is double:
        target[0] = value
    else:
        target[0] = normalized(Pair(value, 0), 0)


cdef inline bint is_zero(number a) noexcept nogil:
    if number is double:
        return a == 0
    else:
        return a.digits.high == 0


cdef inline number plus(number a, number b) noexcept nogil:
    if number is double:
        return a + b
    else:
        if is_zero(b):
            return a
        if is_zero(a):
            return b
        if a.exponent != b.exponent:
            if a.exponent > b.exponent + WIDE_BITS:
                return a
            if b.exponent > a.exponent + WIDE_BITS:
                return b
            if a.exponent < b.exponent:
                a.digits = scaled(a.digits, 1 / WIDE_RADIX)
                a.exponent = b.exponent
            else:
                b.digits = scaled(b.digits, 1 / WIDE_RADIX)
        return normalized(pair_sum(a.digits, b.digits), a.exponent)


cdef inline number times(number a, number b) noexcept nogil:
    if number is double:
        return a * b
    else:
        return normalized(pair_product(a.digits, b.digits), a.exponent + b.exponent)


cdef inline number over(number a, number b) noexcept nogil:
    cdef double first
    cdef Pair rest
    if number is double:
        return a / b
    else:
        first = a.digits.high / b.digits.high
        rest = pair_sum(a.digits, pair_product(b.digits, Pair(-first, 0)))
        return normalized(fast_two_sum(first, rest.high / b.digits.high), a.exponent - b.exponent)


cdef inline void add_multiple(number* target, number factor, const number* source, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    if not is_zero(factor):
        for i in range(count):
            target[i] = plus(target[i], times(factor, <number>source[i]))


cdef inline void add_multiple_avx2(Wide* target, Wide* factor, Wide* source, Py_ssize_t count) noexcept nogil:
    """Do what `add_multiple` does, and leave to it only the numbers that the vector code stops at."""
    cdef Py_ssize_t done = 0
    while done < count and not is_zero(factor[0]):
        done += kf_add_wide_multiple(<double*>(target + done), <double*>factor, <double*>(source + done), count - done)
        add_multiple(target + done, factor[0], source + done, min(count - done, <Py_ssize_t>SCALAR_RUN))
        done += SCALAR_RUN


cdef enum:
    BEYOND_DOUBLES = 4096  # an exponent that takes any double out of range


def ldexp(const double[:] values, const double[:] exponents):
    result = new_array("d", values.shape[0])
    cdef double[::1] out = result
    cdef Py_ssize_t i
    cdef double exponent = 0, power = 1  # most vectors have one exponent, and a product is quicker than a call
    with nogil:
        for i in range(out.shape[0]):
            if exponents[i] != exponent and math.fabs(exponents[i]) < DBL_MAX_EXP - 1:
                exponent, power = exponents[i], math.ldexp(1, <int>exponents[i])
            if exponents[i] == exponent:
                out[i] = values[i] * power
            else:
                out[i] = math.ldexp(values[i], <int>max(-BEYOND_DOUBLES, min(exponents[i], BEYOND_DOUBLES)))
    return result

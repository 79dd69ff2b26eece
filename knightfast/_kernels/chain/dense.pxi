# Dense matrices and vectors in which each entry has an exponent of its own.

cdef extern from "chain/exponents.h" nogil:
    double kf_power_of_two(double power)
    void kf_row_product(
        const double* a_mantissas,
        const double* a_exponents,
        const double* b_mantissas,
        const double* b_exponents,
        double* mantissas,
        double* exponents,
        Py_ssize_t inner,
        Py_ssize_t columns,
        bint avx2,
    )


cdef extern from "chain/square.h" nogil:
    enum:
        KF_PANEL
        KF_BAND

    ctypedef struct kf_square:
        Py_ssize_t size
        const double* mantissas
        const double* exponents
        double* row_tops
        double* column_tops
        double* panels
        Py_ssize_t* panel_spans
        double* band
        double* products

    void kf_square_prepare(const kf_square* work, bint avx2)
    void kf_square_band(
        const kf_square* work, Py_ssize_t first, double* mantissas, double* exponents, double lowest, bint avx2
    )


cdef struct Scaled:
    double* mantissas
    double* exponents


cdef Scaled scaled_view(pair) except *:
    cdef Scaled view
    view.mantissas = address_of(pair[0])
    view.exponents = address_of(pair[1])
    return view


cdef inline void put(Scaled out, Py_ssize_t i, double value, double exponent) noexcept nogil:
    """Set an entry to value * 2**exponent."""
    cdef int shift
    out.mantissas[i] = 2 * frexp(value, &shift)
    out.exponents[i] = exponent + (shift - 1) if value != 0 else -INFINITY


def to_scaled(const double[::1] values):
    result = doubles(values.shape[0]), doubles(values.shape[0])
    cdef Scaled out = scaled_view(result)
    cdef Py_ssize_t i
    with nogil:
        for i in range(values.shape[0]):
            put(out, i, values[i], 0)
    return result


def to_matrix(step):
    cdef Step rows = unpacked(step)
    cdef Py_ssize_t node, edge, i, size = rows.nodes
    result = doubles(size * size), doubles(size * size)
    cdef Scaled out = scaled_view(result)
    with nogil:
        for node in range(size):
            for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                out.mantissas[node * size + rows.indices[edge]] += rows.weights[edge] if rows.weights else 1
            for i in range(node * size, (node + 1) * size):
                put(out, i, out.mantissas[i] / rows.totals[2 * node], 0)
    return result


def add(a, b):
    cdef Py_ssize_t i, count = len(a[0])
    result = doubles(count), doubles(count)
    cdef Scaled first = scaled_view(a), second = scaled_view(b), out = scaled_view(result)
    cdef double top, total
    with nogil:
        for i in range(count):
            top, total = max(first.exponents[i], second.exponents[i]), 0
            if top > -INFINITY:
                total = first.mantissas[i] * kf_power_of_two(first.exponents[i] - top)
                total += second.mantissas[i] * kf_power_of_two(second.exponents[i] - top)
            put(out, i, total, top)
    return result


def multiply(a, b, Py_ssize_t inner, bint avx2, tick):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t row, rows = len(a[0]) // inner, columns = len(b[0]) // inner
    result = doubles(rows * columns), doubles(rows * columns)
    cdef Scaled left = scaled_view(a), right = scaled_view(b), out = scaled_view(result)
    with nogil:
        for row in range(rows):
            kf_row_product(
                left.mantissas + row * inner,
                left.exponents + row * inner,
                right.mantissas,
                right.exponents,
                out.mantissas + row * columns,
                out.exponents + row * columns,
                inner,
                columns,
                avx2,
            )
            spend(&pace, inner * columns)
    return result


def square(matrix, Py_ssize_t size, double lowest, bint avx2, tick):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Py_ssize_t band, panels = (size + KF_PANEL - 1) // KF_PANEL
    result = doubles(size * size), doubles(size * size)
    cdef Scaled given = scaled_view(matrix), out = scaled_view(result)
    cdef kf_square work
    work.size, work.mantissas, work.exponents = size, given.mantissas, given.exponents
    work.row_tops = <double*>arena.take(size, sizeof(double))
    work.column_tops = <double*>arena.take(size, sizeof(double))
    work.panels = <double*>arena.take(panels * KF_PANEL * size, sizeof(double))
    work.panel_spans = <Py_ssize_t*>arena.take(2 * panels, sizeof(Py_ssize_t))
    work.band = <double*>arena.take(KF_BAND * size, sizeof(double))
    work.products = <double*>arena.take(KF_BAND * panels * KF_PANEL, sizeof(double))
    with nogil:
        kf_square_prepare(&work, avx2)
        for band in range((size + KF_BAND - 1) // KF_BAND):
            kf_square_band(&work, band * KF_BAND, out.mantissas, out.exponents, lowest, avx2)
            spend(&pace, size * size)
    return result


def conserve(matrix, exits):
    cdef Py_ssize_t row, i, size = len(exits[0])
    cdef Scaled entries = scaled_view(matrix), ends = scaled_view(exits)
    cdef double total, mantissa, shift
    with nogil:
        for row in range(size):
            if ends.exponents[row] >= -1:
                continue
            total = ends.mantissas[row] * kf_power_of_two(ends.exponents[row])
            for i in range(row * size, (row + 1) * size):
                total += entries.mantissas[i] * kf_power_of_two(entries.exponents[i])
            for i in range(row * size, (row + 1) * size):
                mantissa = entries.mantissas[i] / total
                shift = 1.0 if mantissa >= 2 else -1.0 if mantissa < 1 else 0.0
                entries.mantissas[i] = mantissa * (0.5 if mantissa >= 2 else 2.0 if mantissa < 1 else 1.0)
                entries.exponents[i] += shift


def ratio_range(new, old):
    cdef Py_ssize_t i, count = len(new[0])
    cdef Scaled top = scaled_view(new), bottom = scaled_view(old)
    cdef double ratio, gap = 0, shift = 0, least = INFINITY, greatest = 0
    cdef bint is_first = True
    with nogil:
        for i in range(count):
            if top.mantissas[i] == 0 and bottom.mantissas[i] == 0:
                continue
            if top.exponents:
                gap = top.exponents[i] - bottom.exponents[i]
            if is_first:
                shift, is_first = gap, False
            if top.mantissas[i] == 0 or bottom.mantissas[i] == 0 or not fabs(gap - shift) <= BLOCK_BITS:
                least, greatest, shift = 0, INFINITY, 0
                break
            ratio = top.mantissas[i] / bottom.mantissas[i]
            if gap != shift:
                ratio = ldexp(ratio, <int>(gap - shift))
            least, greatest = min(least, ratio), max(greatest, ratio)
    return (1.0, 1.0, 0.0) if is_first else (least, greatest, shift)

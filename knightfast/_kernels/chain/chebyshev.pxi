# Chebyshev's recurrence in fixed point. A value is a whole number plus a fraction, and sums of whole numbers are exact.
# So an edge costs what it does in plain doubles, while the absolute error is about 2**-100 of the largest value.

cdef extern from *:
    """
    #define KF_ROUNDER 6755399441055744.0 /* 1.5 * 2**52, beside which a double has no bits left for a fraction */
    """
    const double KF_ROUNDER


cdef struct Fixed:
    double whole
    double fraction


cdef inline double nearest_whole(double x) noexcept nogil:
    return (x + KF_ROUNDER) - KF_ROUNDER


cdef inline void gather(Step step, const Fixed* latest, Fixed* sums, bint weighted) noexcept nogil:
    """Set each node's item of `sums` to the weighted sum of its neighbours."""
    cdef Py_ssize_t node, edge = 0, stop
    cdef Fixed total, term
    for node in range(step.nodes):
        total, stop = Fixed(0, 0), step.indptr[node + 1]
        while edge < stop:
            term = latest[step.indices[edge]]
            total.whole += term.whole * step.weights[edge] if weighted else term.whole
            total.fraction += term.fraction * step.weights[edge] if weighted else term.fraction
            edge += 1
        sums[node] = total


cdef inline void recur(
    Step step, const Fixed* sums, const double* inverses, Fixed* older, double factor
) noexcept nogil:
    """Replace `older` by factor * sums / totals - older."""
    cdef Py_ssize_t node
    cdef double whole, quotient, remainder, fraction, carry
    for node in range(step.nodes):
        whole = factor * sums[node].whole
        quotient = nearest_whole(whole * inverses[node])
        remainder = whole - quotient * step.totals[2 * node]
        fraction = (remainder + factor * sums[node].fraction) * inverses[node] - older[node].fraction
        carry = nearest_whole(fraction)
        older[node] = Fixed((quotient - older[node].whole) + carry, fraction - carry)


cdef inline void accumulate(
    double* highs, double* lows, const Fixed* terms, Py_ssize_t nodes, double factor, double factor_low
) noexcept nogil:
    """Add (factor + factor_low) * terms to the sums whose parts are `highs` and `lows`."""
    cdef Py_ssize_t node
    cdef double whole, product, rest, total
    for node in range(nodes):
        whole = terms[node].whole
        product = factor * whole
        rest = product_error(factor, whole, product) + (factor * terms[node].fraction + factor_low * whole)
        total = highs[node] + product
        lows[node] += sum_error(highs[node], product, total) + rest
        highs[node] = total


def chebyshev_sum(step, const double[::1] values, const double[::1] coefficients, tick):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Step rows = unpacked(step)
    cdef Arena arena = Arena()
    cdef Py_ssize_t node, j, nodes = rows.nodes
    result = doubles(nodes)
    cdef double* highs = address_of(result)
    cdef double* lows = <double*>arena.take(nodes, sizeof(double))
    cdef double* inverses = <double*>arena.take(nodes, sizeof(double))
    cdef Fixed* latest = <Fixed*>arena.take(nodes, sizeof(Fixed))
    cdef Fixed* older = <Fixed*>arena.take(nodes, sizeof(Fixed))
    cdef Fixed* sums = <Fixed*>arena.take(nodes, sizeof(Fixed))
    with nogil:
        for node in range(nodes):
            inverses[node] = 1 / rows.totals[2 * node]
            latest[node] = Fixed(nearest_whole(values[node]), values[node] - nearest_whole(values[node]))
        for j in range(coefficients.shape[0] // 2):
            if j:  # T_1(x) = x, and after that T_j(x) = 2 x T_(j-1)(x) - T_(j-2)(x)
                if rows.weights:
                    gather(rows, latest, sums, True)
                else:
                    gather(rows, latest, sums, False)
                recur(rows, sums, inverses, older, 1.0 if j == 1 else 2.0)
                latest, older = older, latest
            if coefficients[2 * j] != 0:
                accumulate(highs, lows, latest, nodes, coefficients[2 * j], coefficients[2 * j + 1])
            spend(&pace, rows.indptr[nodes] + 3 * nodes)
        for node in range(nodes):
            highs[node] += lows[node]
    return result

# Power iteration on each strong component of a graph.

cdef double LEAST_ENTRY = 1e-150  # times a weight of at least 2**-400, this is still a normal double


def power_bounds(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const double[::1] weights,
    const int32_t[::1] labels,
    const int32_t[::1] order,
    const int32_t[::1] bounds,
    Py_ssize_t passes,
    double tolerance,
    tick,
):
    cdef Py_ssize_t nodes = labels.shape[0], number = bounds.shape[0] - 1
    uppers_array = array("d", [INFINITY]) * number
    cdef double[::1] uppers = uppers_array
    cdef double[::1] x = array("d", [1]) * nodes, product = array("d", [0]) * nodes
    cdef bint is_weighted = weights is not None
    cdef Py_ssize_t component, i, node, edge, _
    cdef double value, least, greatest, scale, lower = 0
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    with nogil:
        for component in range(number):
            for _ in range(passes):
                least, greatest, scale = INFINITY, 0, 0
                for i in range(bounds[component], bounds[component + 1]):
                    node, value = order[i], 0
                    for edge in range(indptr[node], indptr[node + 1]):
                        if number == 1 or labels[indices[edge]] == component:
                            value += weights[edge] * x[indices[edge]] if is_weighted else x[indices[edge]]
                    product[node] = value
                    least, greatest = min(least, value / x[node]), max(greatest, value / x[node])
                    scale = max(scale, value)
                    spend(&pace, 4 + indptr[node + 1] - indptr[node])
                lower, uppers[component] = max(lower, least), min(uppers[component], greatest)
                if uppers[component] <= lower * (1 + tolerance):
                    break
                # Keeping a share of the old vector damps the other eigenvalues of a periodic graph.
                scale = 0.75 / scale
                for i in range(bounds[component], bounds[component + 1]):
                    node = order[i]
                    x[node] = max(scale * product[node] + 0.25 * x[node], LEAST_ENTRY)
    return lower, uppers_array

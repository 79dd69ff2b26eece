# Power iteration on each strong component of a graph.

cdef double LEAST_ENTRY = 1e-150  # times a weight of at least 2**-400, this is still a normal double


def power_bounds(
    Laplacian matrix, const int32_t[::1] order, const int32_t[::1] bounds, Py_ssize_t passes, double tolerance, tick
):
    cdef Py_ssize_t nodes = order.shape[0], number = bounds.shape[0] - 1
    uppers_array = array("d", [INFINITY]) * number
    cdef double[::1] uppers = uppers_array
    cdef double[::1] x = array("d", [0]) * nodes, product = array("d", [0]) * nodes
    cdef Rows rows = matrix.rows
    cdef Py_ssize_t component, i, node, _
    cdef double value, least, greatest, scale, lower = 0
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    with nogil:
        for component in range(number):
            for i in range(bounds[component], bounds[component + 1]):
                x[order[i]] = 1
            for _ in range(passes):
                least, greatest, scale = INFINITY, 0, 0
                for i in range(bounds[component], bounds[component + 1]):
                    node = order[i]
                    value = row_sum(&rows, node, &x[0])
                    product[node] = value
                    least, greatest = min(least, value / x[node]), max(greatest, value / x[node])
                    scale = max(scale, value)
                    spend(&pace, 4 + rows.indptr[node + 1] - rows.indptr[node])
                lower, uppers[component] = max(lower, least), min(uppers[component], greatest)
                if uppers[component] <= lower * (1 + tolerance):
                    break
                # Keeping a share of the old vector damps the other eigenvalues of a periodic graph.
                scale = 0.75 / scale
                for i in range(bounds[component], bounds[component + 1]):
                    node = order[i]
                    x[node] = max(scale * product[node] + 0.25 * x[node], LEAST_ENTRY)
            # The vector is 0 outside the component in hand, so that edges which leave it count for nothing.
            for i in range(bounds[component], bounds[component + 1]):
                x[order[i]] = 0
    return lower, uppers_array

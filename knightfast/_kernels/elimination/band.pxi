# Elimination within a band, from the last node to the first, which needs no plan.

cdef struct Couple:  # what joins a node to an earlier one; side by side, the two are updated by one vector operation
    double outward
    double inward


def band_starts(indptr, indices, int64_t most_couples):
    cdef Rows graph = rows_of(indptr, indices, None)
    result = new_array("i", graph.nodes + 1)
    cdef int32_t[::1] starts = result
    cdef int32_t node, edge, other, first
    cdef int64_t width, couples = 0
    cdef double products = 0
    with nogil:
        # Until the last pass, item i + 1 holds the first node of node i's band.
        for node in range(<int32_t>graph.nodes):
            starts[node + 1] = node
        for node in range(<int32_t>graph.nodes):
            first = starts[node + 1]
            for edge in range(graph.indptr[node], graph.indptr[node + 1]):
                other = graph.indices[edge]
                first = min(first, other)
                starts[other + 1] = min(starts[other + 1], node)
            starts[node + 1] = first
        for node in range(<int32_t>graph.nodes - 1, 0, -1):
            starts[node] = min(starts[node], starts[node + 1])
        starts[0] = 0
        for node in range(<int32_t>graph.nodes):
            width = node - starts[node + 1]
            couples += width
            if couples > most_couples:
                break
            starts[node + 1] = <int32_t>couples
            products += width * width
    return (result, products) if couples <= most_couples else None


cdef inline void add_couples(Couple* target, Couple factor, const Couple* source, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    cdef Couple total
    for i in range(count):
        total.outward = target[i].outward + factor.outward * source[i].outward
        total.inward = target[i].inward + factor.inward * source[i].inward
        target[i] = total


def factorize_band(indptr, indices, weights, const double[::1] exits, const int32_t[::1] starts, tick):
    cdef Rows graph = rows_of(indptr, indices, weights)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef array result = clone(array("d"), graph.nodes + 2 * <Py_ssize_t>starts[graph.nodes], True)
    cdef double* leaks = result.data.as_doubles  # each node's exit, until its pivot's reciprocal takes that place
    cdef Couple* couples = <Couple*>(leaks + graph.nodes)
    cdef Couple* band
    cdef Couple factor
    cdef Py_ssize_t node, edge, other, i, width
    cdef double pivot, reciprocal
    with nogil:
        for node in range(graph.nodes):
            leaks[node] = exits[node]
            for edge in range(graph.indptr[node], graph.indptr[node + 1]):
                other = graph.indices[edge]
                if other < node:
                    couples[starts[node + 1] - (node - other)].outward += weight_of(graph.weights, edge)
                elif other > node:
                    couples[starts[other + 1] - (other - node)].inward += weight_of(graph.weights, edge)
        for node in range(graph.nodes - 1, -1, -1):
            band, width, pivot = couples + starts[node], starts[node + 1] - starts[node], leaks[node]
            for i in range(width):
                pivot += band[i].outward
            reciprocal = 1 / max(pivot, DBL_MIN)  # after an underflow, the caller's check rejects the solution
            for i in range(width - 1, -1, -1):
                if band[i].outward != 0 or band[i].inward != 0:
                    other = node - width + i
                    factor = Couple(band[i].inward * reciprocal, band[i].outward * reciprocal)
                    add_couples(couples + starts[other + 1] - i, factor, band, i)
                    leaks[other] += factor.outward * leaks[node]
                    band[i] = Couple(factor.inward, factor.outward)
            leaks[node] = reciprocal
            spend(&pace, width * width // 4 + 10)
    return result


def substitute_band(const int32_t[::1] starts, const double[::1] factors, sources, bint transposed, tick):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t node, i, width, nodes = starts.shape[0] - 1
    cdef array result = new_array("d", nodes)
    cdef double* x = result.data.as_doubles
    cdef const double* gathering = &factors[0] + nodes + transposed
    cdef const double* scattering = &factors[0] + nodes + (not transposed)
    cdef const double* line
    cdef double value
    memcpy(x, doubles(sources), nodes * sizeof(double))
    # Values below the normal doubles are dropped, since arithmetic on them crawls and they may never reach 0.
    with nogil:
        for node in range(nodes - 1, -1, -1):
            line, width, value = scattering + 2 * starts[node], starts[node + 1] - starts[node], x[node]
            if not math.fabs(value) < DBL_MIN:
                for i in range(width):
                    x[node - width + i] += line[2 * i] * value
            spend(&pace, width + 2)
        for node in range(nodes):
            line, width, value = gathering + 2 * starts[node], starts[node + 1] - starts[node], x[node] * factors[node]
            for i in range(width):
                value += line[2 * i] * x[node - width + i]
            x[node] = 0 if math.fabs(value) < DBL_MIN else value
            spend(&pace, width + 2)
    return result

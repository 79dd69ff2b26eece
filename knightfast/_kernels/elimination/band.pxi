def bandwidths(const int32_t[::1] indptr, const int32_t[::1] indices):
    cdef Py_ssize_t node, edge, back = 0, forward = 0
    with nogil:
        for node in range(indptr.shape[0] - 1):
            for edge in range(indptr[node], indptr[node + 1]):
                back, forward = max(back, node - indices[edge]), max(forward, indices[edge] - node)
    return back, forward


def eliminate(
    const int32_t[::1] indptr, const int32_t[::1] indices, const double[::1] diagonal, bint conserving, tick
):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t back, forward, node, edge, i, j, low, nodes = diagonal.shape[0]
    back, forward = bandwidths(indptr, indices)
    cdef Py_ssize_t stride = back + forward
    cdef double* slack = <double*>zeroed(nodes * (stride + 3), sizeof(double))
    cdef double* x = slack + nodes
    cdef double* band = x + nodes + back  # entry (i, j) is band[i * stride + j]
    cdef double* row
    cdef double* other
    cdef double pivot = 1, weight, share, largest = 0
    try:
        with nogil:
            for node in range(nodes):
                x[node], slack[node] = diagonal[node], diagonal[node] - (indptr[node + 1] - indptr[node])
                for edge in range(indptr[node], indptr[node + 1]):
                    band[node * stride + indices[edge]] += 1
                spend(&pace, stride)
            for node in range(nodes - 1, -1, -1):
                row, low = band + node * stride, max(0, node - back)
                if conserving:
                    pivot = slack[node]
                    for j in range(low, node):
                        pivot += row[j]
                else:
                    pivot = diagonal[node] - row[node]
                if not pivot > 0:
                    break
                x[node] /= pivot
                largest = max(largest, x[node])
                for i in range(max(0, node - forward), node):
                    other = band + i * stride
                    weight = other[node]
                    if weight != 0:
                        share = weight / pivot
                        for j in range(low, node):
                            other[j] += share * row[j]
                        slack[i] += share * slack[node]
                        x[i] += weight * x[node]
                spend(&pace, back * forward + 1)
        return (x[0], largest) if pivot > 0 else None
    finally:
        free(slack)

# BiCGSTAB on equations that are preconditioned by a Gauss-Seidel sweep.

cdef enum:
    SHARE_LEVELS = 64  # the order of a sweep tells apart shares of a row that differ by one part in this many
    STEPS_PER_EDGE = 2  # of a sweep, as measured
    STEPS_PER_NODE = 8


cdef inline int32_t level_of(double share) noexcept nogil:
    return <int32_t>(max(share, 0.0) * SHARE_LEVELS + 0.5)


def sweep_order(indptr, indices, weights, const double[::1] exits, tick):
    cdef Rows backward = rows_of(indptr, indices, weights)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Queue queue = new_queue(arena, backward.nodes, SHARE_LEVELS + 1)
    cdef double* pending = <double*>arena.take(backward.nodes, sizeof(double))  # the weight into nodes not yet placed
    cdef uint8_t* is_placed = <uint8_t*>arena.take(backward.nodes, 1)
    result = new_array("i", backward.nodes), new_array("d", backward.nodes)
    cdef int32_t[::1] order = result[0]
    cdef double[::1] diagonal = result[1]
    cdef int32_t node, source, edge, position
    with nogil:
        for node in range(<int32_t>backward.nodes):
            for edge in range(backward.indptr[node], backward.indptr[node + 1]):
                if backward.indices[edge] != node:
                    pending[backward.indices[edge]] += weight_of(backward.weights, edge)
                spend(&pace, 2)
        for node in range(<int32_t>backward.nodes):
            diagonal[node] = pending[node] + exits[node]
            enqueue(&queue, node, level_of(pending[node] / diagonal[node]))
        for position in range(<int32_t>backward.nodes):
            node = pop_least(&queue)
            order[position], is_placed[node] = node, True
            for edge in range(backward.indptr[node], backward.indptr[node + 1]):
                source = backward.indices[edge]
                if not is_placed[source]:
                    pending[source] -= weight_of(backward.weights, edge)
                    dequeue(&queue, source)
                    enqueue(&queue, source, level_of(pending[source] / diagonal[source]))
                spend(&pace, 20)
    return result


def sweep_matrix(indptr, indices, weights, const int32_t[::1] order, const double[::1] diagonal, bint transposed, tick):
    cdef Rows graph = rows_of(indptr, indices, weights)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef int32_t[::1] positions = new_array("i", graph.nodes)
    cdef array row_starts = new_array("i", graph.nodes + 1)
    cdef array columns = new_array("i", len(indices)), chances = new_array("d", len(indices))
    cdef int32_t position, node, other, edge, kept = 0
    cdef double total
    with nogil:
        for position in range(<int32_t>graph.nodes):
            positions[order[position]] = position
        for position in range(<int32_t>graph.nodes):
            node, row_starts.data.as_ints[position] = order[position], kept
            for edge in range(graph.indptr[node], graph.indptr[node + 1]):
                other = graph.indices[edge]
                if other != node:
                    columns.data.as_ints[kept] = positions[other]
                    total = diagonal[other if transposed else node]
                    chances.data.as_doubles[kept] = weight_of(graph.weights, edge) / total
                    kept += 1
                spend(&pace, 8)
        row_starts.data.as_ints[graph.nodes] = kept
    resize(columns, kept)
    resize(chances, kept)
    return row_starts, columns, chances


cdef int sweep(Rows matrix, const double* sources, double* x, Pace* pace) except -1 nogil:
    """Replace each entry of x in turn by its source, or by 0 without sources, plus its row times x."""
    cdef Py_ssize_t row, edge
    cdef double total
    for row in range(matrix.nodes):
        total = sources[row] if sources != NULL else 0
        for edge in range(matrix.indptr[row], matrix.indptr[row + 1]):
            total += matrix.weights[edge] * x[matrix.indices[edge]]
        x[row] = total
        spend(pace, STEPS_PER_NODE + STEPS_PER_EDGE * (matrix.indptr[row + 1] - matrix.indptr[row]))
    return 0


cdef int apply(Rows matrix, const double* x, double* out, Pace* pace) except -1 nogil:
    """Multiply by the preconditioned matrix, which is the identity less a sweep."""
    cdef Py_ssize_t i
    memcpy(out, x, matrix.nodes * sizeof(double))
    sweep(matrix, NULL, out, pace)
    for i in range(matrix.nodes):
        out[i] = x[i] - out[i]
    return 0


cdef inline double dot(const double* a, const double* b, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i
    cdef double total = 0
    for i in range(count):
        total += a[i] * b[i]
    return total


cdef inline double shadow_entry(Py_ssize_t i) noexcept nogil:
    """Return a number from 0 to 1 by Fibonacci hashing. A shadow without a pattern makes a breakdown unlikely."""
    return <double><uint32_t>(<uint32_t>(i + 1) * 2654435769U) / 4294967296.0


cdef Py_ssize_t iterate(
    Rows matrix, double* r, double* x, double* work, double reduction, Py_ssize_t most, Pace* pace
) except -1 nogil:
    """Improve x, whose residual is r, and return the iterations made. The letters are those of van der Vorst."""
    cdef Py_ssize_t i, done = 0, n = matrix.nodes
    cdef double* shadow = work
    cdef double* p = work + n
    cdef double* v = work + 2 * n
    cdef double* t = work + 3 * n
    cdef double rho, alpha, beta, omega, divisor, norm = dot(r, r, n), goal = norm * reduction * reduction
    for i in range(n):
        shadow[i], p[i] = shadow_entry(i), r[i]
    rho = dot(shadow, r, n)
    while done < most and norm > goal:
        done += 1
        apply(matrix, p, v, pace)
        divisor = dot(shadow, v, n)
        if rho == 0 or divisor == 0:
            break
        alpha = rho / divisor
        for i in range(n):
            x[i] += alpha * p[i]
            r[i] -= alpha * v[i]
        apply(matrix, r, t, pace)
        divisor = dot(t, t, n)
        omega = dot(t, r, n) / divisor if divisor != 0 else 0
        if omega == 0:
            break
        divisor, rho, norm = rho, 0, 0
        for i in range(n):
            x[i] += omega * r[i]
            r[i] -= omega * t[i]
            rho += shadow[i] * r[i]
            norm += r[i] * r[i]
        beta = (rho / divisor) * (alpha / omega)
        for i in range(n):
            p[i] = r[i] + beta * (p[i] - omega * v[i])
    return done


def bicgstab(sweeps, const double[::1] sources, double reduction, Py_ssize_t most, tick):
    cdef Rows matrix = rows_of(sweeps.indptr, sweeps.indices, sweeps.chances)
    cdef const int32_t[::1] order = sweeps.order
    cdef const double[::1] diagonal = sweeps.diagonal
    cdef bint transposed = sweeps.transposed
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Py_ssize_t i, done, n = matrix.nodes
    cdef double* r = <double*>arena.take(6 * n, sizeof(double))
    cdef double* x = r + n
    cdef double* work = r + 2 * n
    cdef double scale = DBL_MIN
    result = new_array("d", n)
    cdef double[::1] out = result
    with nogil:
        for i in range(n):
            work[i] = sources[order[i]] / (1 if transposed else diagonal[order[i]])
            scale = max(scale, math.fabs(work[i]))
        for i in range(n):
            work[i] /= scale  # so that no square overflows
        sweep(matrix, work, r, &pace)
        done = iterate(matrix, r, x, work, reduction, most, &pace)
        for i in range(n):
            out[order[i]] = x[i] * scale / (diagonal[order[i]] if transposed else 1)
    return result, done

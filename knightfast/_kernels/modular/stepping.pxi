# Counting walks move by move. A node's value is the number of walks from it to an end.

cdef enum:
    NODES_AT_ONCE = 256  # between looks at the pace
    # A product in a full row costs about a quarter of one that is looked up through an edge, as measured.
    DENSE_SHARE = 4
    # Short rows are summed twice as fast once all have one length. Padding them pays from this many moves, as measured.
    MOVES_TO_PAD = 16
    LONGEST_PADDED_ROW = 8


cdef struct Rows:
    const int32_t* indptr
    const int32_t* indices
    const uint64_t* weights  # NULL if every edge weighs 1
    const uint64_t* matrix  # the same graph with its zeros written out, or NULL
    const uint64_t* padded  # the same graph with `width` edges at each node and two in each word, or NULL
    Py_ssize_t width
    Py_ssize_t nodes


cdef inline uint64_t sum_of_four(const uint64_t* values, const int32_t* targets) noexcept nogil:
    return (values[targets[0]] + values[targets[1]]) + (values[targets[2]] + values[targets[3]])


cdef inline uint64_t sum_of_two_pairs(const uint64_t* values, const uint64_t* pairs) noexcept nogil:
    """Loads are what limits these sums, and one load brings two targets."""
    cdef uint64_t first = pairs[0], second = pairs[1]
    return (values[<uint32_t>first] + values[first >> 32]) + (values[<uint32_t>second] + values[second >> 32])


cdef inline void sum_in_words(
    const Rows* rows, const uint64_t* old, uint64_t* new, Py_ssize_t first, Py_ssize_t stop
) noexcept nogil:
    """Sum over each node's edges without reducing. The caller knows that the sums fit, or may wrap round."""
    cdef const int32_t* indptr = rows.indptr
    cdef const int32_t* indices = rows.indices
    cdef const uint64_t* weights = rows.weights
    cdef const uint64_t* padded = rows.padded
    cdef Py_ssize_t node, edge
    cdef uint64_t total
    if rows.width == 4:
        for node in range(first, stop):
            new[node] = sum_of_two_pairs(old, padded + 2 * node)
    elif rows.width == 8:
        for node in range(first, stop):
            new[node] = sum_of_two_pairs(old, padded + 4 * node) + sum_of_two_pairs(old, padded + 4 * node + 2)
    elif weights != NULL:
        for node in range(first, stop):
            total = 0
            for edge in range(indptr[node], indptr[node + 1]):
                total += weights[edge] * old[indices[edge]]
            new[node] = total
    else:
        for node in range(first, stop):
            edge = indptr[node]
            total = 0
            while edge + 4 <= indptr[node + 1]:
                total += sum_of_four(old, indices + edge)
                edge += 4
            while edge < indptr[node + 1]:
                total += old[indices[edge]]
                edge += 1
            new[node] = total


cdef inline uint64_t reduced_sum(
    const Rows* rows, const uint64_t* values, Py_ssize_t node, const kf_ring* ring
) noexcept nogil:
    """Return the residue of the sum over a node's edges, given residues."""
    cdef kf_sum total = kf_sum(0, 0, 0)
    cdef Py_ssize_t edge
    cdef uint64_t value
    if rows.matrix != NULL:
        return kf_ring_dot(rows.matrix + node * rows.nodes, values, rows.nodes, ring)
    if rows.weights != NULL:
        for edge in range(rows.indptr[node], rows.indptr[node + 1]):
            kf_add_product(&total, rows.weights[edge], values[rows.indices[edge]])
    else:
        for edge in range(rows.indptr[node], rows.indptr[node + 1]):
            value = values[rows.indices[edge]]
            total.low += value
            total.high += total.low < value
    return kf_reduce_sum(total, ring)


cdef Rows rows_of(const int32_t[::1] indptr, const int32_t[::1] indices, const uint64_t[::1] weights):
    cdef Rows rows
    rows.indptr = &indptr[0]
    rows.indices = &indices[0] if indices.shape[0] else NULL
    rows.weights = &weights[0] if weights.shape[0] else NULL
    rows.matrix = NULL
    rows.padded = NULL
    rows.width = 0
    rows.nodes = indptr.shape[0] - 1
    return rows


cdef uint64_t heaviest_row(const Rows* rows) noexcept nogil:
    """Return the greatest total weight of the edges out of one node, kept within 1 and the largest word."""
    cdef uint64_t total, heaviest = 1
    cdef Py_ssize_t node, edge
    for node in range(rows.nodes):
        if rows.weights == NULL:
            total = <uint64_t>(rows.indptr[node + 1] - rows.indptr[node])
        else:
            total = 0
            for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                total += min(rows.weights[edge], UINT64_MAX - total)
        heaviest = max(heaviest, total)
    return heaviest


cdef int write_out(Rows* rows, const kf_ring* ring, Arena arena) except -1 nogil:
    """Give the rows their matrix."""
    cdef uint64_t* matrix = <uint64_t*>arena.take(rows.nodes * rows.nodes, sizeof(uint64_t))
    cdef Py_ssize_t node, edge, entry
    for node in range(rows.nodes):
        for edge in range(rows.indptr[node], rows.indptr[node + 1]):
            entry = node * rows.nodes + rows.indices[edge]
            matrix[entry] = kf_ring_add(matrix[entry], rows.weights[edge], ring)
    rows.matrix = matrix
    return 0


cdef int pad(Rows* rows, Py_ssize_t width, Arena arena) except -1 nogil:
    """Give the rows their padded form. Spare edges lead to the place after the last node, whose value stays 0."""
    cdef uint64_t* padded = <uint64_t*>arena.take(rows.nodes * width // 2, sizeof(uint64_t))
    cdef Py_ssize_t node, place, edge
    cdef uint64_t target
    for node in range(rows.nodes):
        for place in range(width):
            edge = rows.indptr[node] + place
            target = <uint64_t>(rows.indices[edge] if edge < rows.indptr[node + 1] else rows.nodes)
            padded[(node * width + place) // 2] |= target << (32 * (place % 2))
    rows.padded = padded
    rows.width = width
    return 0


def count_walks(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const uint64_t[::1] weights,
    const int32_t[::1] levels,
    const uint64_t[::1] starts,
    const uint8_t[::1] ends,
    int64_t moves,
    int64_t first,
    mod,
    bint avx2,
    tick,
):
    counts = array("Q", [0]) * (moves - first + 1)
    cdef uint64_t[::1] out = counts
    cdef kf_ring ring = kf_make_ring(mod - 1, avx2)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Rows rows = rows_of(indptr, indices, weights)
    cdef Py_ssize_t node, block, stop, nodes = rows.nodes, needed = nodes
    cdef uint64_t* old = <uint64_t*>arena.take(nodes + 1, sizeof(uint64_t))
    cdef uint64_t* new = <uint64_t*>arena.take(nodes + 1, sizeof(uint64_t))
    cdef uint64_t growth, room, bound = 1  # no value is above `bound`, and a move keeps one up to `room` in a word
    cdef bint in_words
    cdef int64_t move
    with nogil:
        growth = heaviest_row(&rows)
        room = (UINT64_MAX - 1) // growth  # 0 if a row may weigh more than a word holds
        if rows.weights != NULL and ring.in_vectors and nodes <= DENSE_SHARE * (indices.shape[0] // nodes):
            write_out(&rows, &ring, arena)
        elif rows.weights == NULL and growth <= LONGEST_PADDED_ROW and moves >= MOVES_TO_PAD:
            pad(&rows, 4 if growth <= 4 else 8, arena)
        for node in range(nodes):
            old[node] = ends[node]
        for move in range(moves + 1):
            if move >= first and starts.shape[0]:
                out[move - first] = kf_dot_of_words(&starts[0], old, starts.shape[0], &ring)
            if move == moves:
                break
            if bound > room and bound > ring.largest and not ring.wraps:
                for node in range(needed):
                    old[node] = kf_ring_reduce(old[node], &ring)
                bound = ring.largest
            in_words = rows.matrix == NULL and (bound <= room or ring.wraps)
            needed = levels[min(moves - move - 1, levels.shape[0] - 1)]
            stop = 0
            while stop < needed:
                block, stop = stop, min(stop + NODES_AT_ONCE, needed)
                if in_words:
                    sum_in_words(&rows, old, new, block, stop)
                else:
                    for node in range(block, stop):
                        new[node] = reduced_sum(&rows, old, node, &ring)
                spend(&pace, indptr[stop] - indptr[block] + stop - block)
            bound = bound * growth if in_words else ring.largest
            old, new = new, old
    return counts


def count_all_walks(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const uint64_t[::1] weights,
    const int32_t[::1] order,
    const uint64_t[::1] starts,
    const uint8_t[::1] ends,
    mod,
    tick,
):
    cdef kf_ring ring = kf_make_ring(mod - 1, False)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef Rows rows = rows_of(indptr, indices, weights)
    cdef uint64_t* values = <uint64_t*>arena.take(rows.nodes, sizeof(uint64_t))
    cdef uint64_t stopping
    cdef Py_ssize_t i, node
    with nogil:
        for i in range(rows.nodes):
            node = order[i]
            stopping = kf_ring_reduce(ends[node], &ring)
            values[node] = kf_ring_add(stopping, reduced_sum(&rows, values, node, &ring), &ring)
            spend(&pace, indptr[node + 1] - indptr[node] + 1)
    return kf_dot_of_words(&starts[0], values, starts.shape[0], &ring) if starts.shape[0] else 0

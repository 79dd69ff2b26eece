# Work on a graph that is already built.

def transpose(const int32_t[::1] indptr, const int32_t[::1] indices, bint labelled):
    cdef Py_ssize_t node, edge, place, max_degree = 0, nodes = indptr.shape[0] - 1, edges = indices.shape[0]
    result = int_array(nodes + 1), int_array(edges), int_array(edges if labelled else 0)
    cdef int32_t[::1] row_ends = result[0], sources = result[1], origins = result[2]
    with nogil:
        # A counting sort. Each row is filled from its end, which leaves `row_ends` holding the rows' beginnings.
        for edge in range(edges):
            row_ends[indices[edge]] += 1
        for node in range(nodes):
            max_degree = max(max_degree, row_ends[node] - (row_ends[node - 1] if node else 0))
            row_ends[node + 1] += row_ends[node]
        for node in range(nodes - 1, -1, -1):
            for edge in range(indptr[node], indptr[node + 1]):
                row_ends[indices[edge]] -= 1
                place = row_ends[indices[edge]]
                sources[place] = <int32_t>node
                if labelled:
                    origins[place] = <int32_t>edge
    return (*result, max_degree)


def subgraph(
    const int32_t[::1] indptr,
    const int32_t[::1] indices,
    const uint8_t[::1] kept,
    const uint8_t[::1] enterable,
    bint labelled,
):
    cdef Py_ssize_t node, edge, nodes = 0, edges = 0
    cdef int32_t[::1] numbers = int_array(kept.shape[0])
    with nogil:
        for node in range(kept.shape[0]):
            numbers[node] = <int32_t>nodes
            if kept[node]:
                nodes += 1
                for edge in range(indptr[node], indptr[node + 1]):
                    edges += enterable[indices[edge]]
    result = int_array(nodes + 1), int_array(edges), int_array(edges if labelled else 0)
    cdef int32_t[::1] new_indptr = result[0], new_indices = result[1], origins = result[2]
    with nogil:
        edges = 0
        for node in range(kept.shape[0]):
            if not kept[node]:
                continue
            for edge in range(indptr[node], indptr[node + 1]):
                if enterable[indices[edge]]:
                    new_indices[edges] = numbers[indices[edge]]
                    if labelled:
                        origins[edges] = <int32_t>edge
                    edges += 1
            new_indptr[numbers[node] + 1] = <int32_t>edges
    return result


def count_into(const int32_t[::1] indptr, const int32_t[::1] indices, const uint8_t[::1] chosen):
    result = int_array(indptr.shape[0] - 1)
    cdef int32_t[::1] counts = result
    cdef Py_ssize_t node, edge
    with nogil:
        for node in range(counts.shape[0]):
            for edge in range(indptr[node], indptr[node + 1]):
                counts[node] += chosen[indices[edge]]
    return result


def add_degrees(const int32_t[::1] indptr, int sign, const int32_t[::1] addends):
    result = int_array(addends.shape[0])
    cdef int32_t[::1] sums = result
    cdef Py_ssize_t node
    with nogil:
        for node in range(sums.shape[0]):
            sums[node] = max(0, addends[node] + sign * (indptr[node + 1] - indptr[node]))
    return result


ctypedef fused Item:
    uint8_t
    int32_t
    double


cdef Py_ssize_t keep(const Item[::1] items, const uint8_t[::1] kept, Item[::1] out) noexcept:
    """Copy the kept items to the front of `out`, and return their number."""
    cdef Py_ssize_t node, count = 0
    with nogil:
        for node in range(items.shape[0]):
            out[count] = items[node]
            count += kept[node]
    return count


def select(items, kept):
    type_code = memoryview(items).format
    result = array(type_code, [0]) * len(items)
    if type_code == "B":
        return result[: keep[uint8_t](items, kept, result)]
    if type_code == "i":
        return result[: keep[int32_t](items, kept, result)]
    return result[: keep[double](items, kept, result)]


cdef void flag_nonzero(const Item[::1] items, uint8_t[::1] out) noexcept:
    cdef Py_ssize_t node
    with nogil:
        for node in range(items.shape[0]):
            out[node] = items[node] != 0


def nonzero(items):
    result = bytearray(len(items))
    if memoryview(items).format == "i":
        flag_nonzero[int32_t](items, result)
    else:
        flag_nonzero[double](items, result)
    return bytes(result)


def precede(const int32_t[::1] indptr, const int32_t[::1] indices, const uint8_t[::1] chosen, Py_ssize_t count):
    result = bytearray(count)
    cdef uint8_t[::1] out = result
    cdef Py_ssize_t node, edge
    with nogil:
        for node in range(count):
            for edge in range(indptr[node], indptr[node + 1]):
                if chosen[indices[edge]]:
                    out[node] = 1
                    break
    return bytes(result)


def reachable(const int32_t[::1] indptr, const int32_t[::1] indices, chosen):
    result = bytearray(chosen)
    cdef uint8_t[::1] seen = result
    cdef int32_t[::1] queue = int_array(seen.shape[0])
    cdef Py_ssize_t node, edge, head = 0, tail = 0
    with nogil:
        for node in range(seen.shape[0]):
            if seen[node]:
                queue[tail] = <int32_t>node
                tail += 1
        while head < tail:
            node = queue[head]
            head += 1
            for edge in range(indptr[node], indptr[node + 1]):
                if not seen[indices[edge]]:
                    seen[indices[edge]] = 1
                    queue[tail] = indices[edge]
                    tail += 1
    return bytes(result)


cdef struct Visit:  # one call of Tarjan's recursive search
    int32_t node
    int32_t next_edge
    int32_t height  # of the pending stack, with this node on top


def strong_components(const int32_t[::1] indptr, const int32_t[::1] indices, tick):
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Py_ssize_t root, node, target, depth = 0, components = 0, nodes = indptr.shape[0] - 1
    cdef int32_t height = 0, finished = <int32_t>nodes + 1
    labels = int_array(nodes)
    # `low` is 0 for a node not yet seen, and else the least height in `pending` that it is known to lead to.
    cdef int32_t[::1] label = labels, low = int_array(nodes), pending = int_array(nodes)
    cdef Visit* trail = <Visit*>zeroed(nodes, sizeof(Visit))
    cdef Visit* visit
    try:
        with nogil:
            for root in range(nodes):
                target = root
                while depth or not low[target]:
                    if not low[target]:
                        pending[height] = <int32_t>target
                        height += 1
                        low[target] = height
                        trail[depth] = Visit(<int32_t>target, indptr[target], height)
                        depth += 1
                    visit = trail + depth - 1
                    node = visit.node
                    low[node] = min(low[node], low[target])
                    spend(&pace, 4)
                    if visit.next_edge < indptr[node + 1]:
                        target = indices[visit.next_edge]
                        visit.next_edge += 1
                        continue
                    if low[node] == visit.height:  # the node is the root of a component
                        while height >= visit.height:
                            height -= 1
                            label[pending[height]], low[pending[height]] = <int32_t>components, finished
                        components += 1
                    depth -= 1
                    target = node
    finally:
        free(trail)
    return (labels, *sorted_by_label(label, components))


cdef tuple sorted_by_label(const int32_t[::1] labels, Py_ssize_t count):
    """Return the nodes in order of their labels, and where each label's nodes begin, by a counting sort."""
    result = int_array(labels.shape[0]), int_array(count + 1)
    cdef int32_t[::1] order = result[0], bounds = result[1]
    cdef Py_ssize_t i
    with nogil:
        for i in range(labels.shape[0]):
            bounds[labels[i]] += 1
        for i in range(count):
            bounds[i + 1] += bounds[i]
        for i in range(labels.shape[0] - 1, -1, -1):
            bounds[labels[i]] -= 1
            order[bounds[labels[i]]] = <int32_t>i
    return result

# Breadth-first searches that prepare for a solve.

def search_depth(indptr, indices, int32_t root, tick):
    cdef Rows graph = rows_of(indptr, indices, None)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef Arena arena = Arena()
    cdef int32_t* queue = <int32_t*>arena.take(graph.nodes, sizeof(int32_t))
    cdef int32_t* levels = <int32_t*>arena.take(graph.nodes, sizeof(int32_t))  # the root's is 1
    cdef Py_ssize_t edge, node = root, head = 0, tail = 1
    with nogil:
        queue[0], levels[root] = root, 1
        while head < tail < graph.nodes:
            node = queue[head]
            head += 1
            for edge in range(graph.indptr[node], graph.indptr[node + 1]):
                if not levels[graph.indices[edge]]:
                    levels[graph.indices[edge]] = levels[node] + 1
                    queue[tail] = graph.indices[edge]
                    tail += 1
                spend(&pace, 4)
    return levels[queue[tail - 1]] - 1


def renumber(indptr, indices, tick):
    cdef Rows graph = rows_of(indptr, indices, None)
    cdef Pace pace = Pace(<PyObject*>tick, 0)
    cdef int32_t[::1] numbers = array("i", [NONE]) * graph.nodes
    result = (
        new_array("i", graph.nodes + 1),
        new_array("i", len(indices)),
        new_array("i", len(indices)),
        new_array("i", graph.nodes),
    )
    cdef int32_t[::1] row_starts = result[0], targets = result[1], origins = result[2], order = result[3]
    cdef int32_t number, node, edge, root = 0, found = 0, edges = 0
    with nogil:
        for number in range(<int32_t>graph.nodes):
            if number == found:  # the search has run out, and begins again
                while numbers[root] != NONE:
                    root += 1
                numbers[root], order[found] = found, root
                found += 1
            row_starts[number] = edges
            for edge in range(graph.indptr[order[number]], graph.indptr[order[number] + 1]):
                node = graph.indices[edge]
                if numbers[node] == NONE:
                    numbers[node], order[found] = found, node
                    found += 1
                targets[edges], origins[edges] = numbers[node], edge
                edges += 1
                spend(&pace, 16)
        row_starts[graph.nodes] = edges
    return result

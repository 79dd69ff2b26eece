# The two steps that build one level of multigrid: choose the groups, and sum the matrix over them.

cdef enum:
    LEFT_OUT = -1
    FREE = -2


cdef object aggregate_rows(const Rows* rows, int size, double strong, double dominant):
    result = array("i", [FREE]) * rows.nodes
    cdef int32_t[::1] groups = result
    cdef int32_t[::1] candidates = array("i", [0]) * rows.nodes
    cdef double[::1] heaviest = array("d", [0]) * rows.nodes  # for each node, its heaviest edge that is not a loop
    cdef double[::1] pull = array("d", [0]) * rows.nodes  # for each candidate, the weight of the group's edges to it
    cdef Py_ssize_t root, node, edge, other, found, members, i
    cdef int32_t count = 0
    cdef double linked, weight
    with nogil:
        for node in range(rows.nodes):
            linked = 0
            for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                if rows.indices[edge] != node:
                    linked += weight_of(rows, edge)
                    heaviest[node] = max(heaviest[node], weight_of(rows, edge))
            if rows.exits[node] >= dominant * linked:
                groups[node] = LEFT_OUT

        for root in range(rows.nodes):
            if groups[root] != FREE:
                continue
            node, found, members = root, 0, 0
            while node >= 0:
                groups[node] = count
                members += 1
                if members == size:
                    break
                for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                    other, weight = rows.indices[edge], weight_of(rows, edge)
                    if groups[other] == FREE and weight >= strong * max(heaviest[node], heaviest[other]):
                        if pull[other] == 0:
                            candidates[found] = <int32_t>other
                            found += 1
                        pull[other] += weight
                node, weight = -1, 0
                for i in range(found):
                    if groups[candidates[i]] == FREE and pull[candidates[i]] > weight:
                        node, weight = candidates[i], pull[candidates[i]]
            for i in range(found):
                pull[candidates[i]] = 0
            if members > 1:
                count += 1
            else:
                groups[root] = FREE

        # A node that is still alone joins its strongest neighbour.
        for node in range(rows.nodes):
            if groups[node] != FREE:
                continue
            other, weight = node, 0
            for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                if rows.indices[edge] != node and weight_of(rows, edge) > weight:
                    other, weight = rows.indices[edge], weight_of(rows, edge)
            if groups[other] == FREE:
                groups[other] = count
                count += 1
            groups[node] = groups[other]
    return result, count


cdef object coarsen_rows(const Rows* rows, const int32_t[::1] groups, Py_ssize_t count):
    indptr_array, exits_array = array("i", [0]) * (count + 1), array("d", [0]) * count
    cdef int32_t[::1] indptr = indptr_array
    cdef double[::1] exits = exits_array
    cdef int32_t[::1] first_member = array("i", [-1]) * count
    cdef int32_t[::1] next_member = array("i", [-1]) * rows.nodes
    cdef int32_t[::1] seen_by = array("i", [-1]) * count
    cdef Py_ssize_t group, node, edge, other
    cdef int32_t used = 0
    with nogil:
        for node in range(rows.nodes - 1, -1, -1):
            if groups[node] >= 0:
                next_member[node] = first_member[groups[node]]
                first_member[groups[node]] = <int32_t>node
        # Count the edges first, so that they take no more memory than they need.
        for group in range(count):
            seen_by[group] = <int32_t>group
            node = first_member[group]
            while node >= 0:
                for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                    other = groups[rows.indices[edge]]
                    if other >= 0:
                        used += seen_by[other] != group
                        seen_by[other] = <int32_t>group
                node = next_member[node]
            indptr[group + 1] = used

    indices_array, weights_array = array("i", [0]) * used, array("d", [0]) * used
    cdef int32_t[::1] indices = indices_array
    cdef double[::1] weights = weights_array
    cdef int32_t[::1] place = array("i", [-1]) * count  # for each group, the latest coarse edge into it
    cdef double weight
    with nogil:
        used = 0
        for group in range(count):
            node = first_member[group]
            while node >= 0:
                exits[group] += size_of(rows, node) * rows.exits[node]
                for edge in range(rows.indptr[node], rows.indptr[node + 1]):
                    other, weight = groups[rows.indices[edge]], size_of(rows, node) * weight_of(rows, edge)
                    if other < 0:
                        exits[group] += weight
                    elif other != group:
                        if place[other] < indptr[group]:
                            place[other], indices[used] = used, <int32_t>other
                            used += 1
                        weights[place[other]] += weight
                node = next_member[node]
    return indptr_array, indices_array, weights_array, exits_array

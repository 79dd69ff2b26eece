# Which lengths the walks on a graph can have.


def longest_walk(const int32_t[::1] indptr, const int32_t[::1] indices, const int32_t[::1] order):
    cdef Arena arena = Arena()
    cdef Py_ssize_t i, node, edge
    # For each node, how many nodes the longest walk from it visits; 0 until that is known.
    cdef int32_t* visited = <int32_t*>arena.take(order.shape[0], sizeof(int32_t))
    cdef int32_t onward, most = 1
    with nogil:
        for i in range(order.shape[0]):
            node = order[i]
            onward = 0
            for edge in range(indptr[node], indptr[node + 1]):
                if not visited[indices[edge]]:
                    with gil:
                        return None
                onward = max(onward, visited[indices[edge]])
            visited[node] = onward + 1
            most = max(most, visited[node])
    return most - 1


def periods(const int32_t[::1] indptr, const int32_t[::1] indices, const int32_t[::1] labels, Py_ssize_t components):
    found_periods, found_depths = array("i", [0]) * components, array("i", [-1]) * labels.shape[0]
    cdef int32_t[::1] period = found_periods
    cdef int32_t[::1] depth = found_depths
    cdef Arena arena = Arena()
    cdef int32_t* queue = <int32_t*>arena.take(labels.shape[0], sizeof(int32_t))
    cdef Py_ssize_t root, node, edge, head = 0, tail = 0
    cdef int32_t target, component
    with nogil:
        for root in range(labels.shape[0]):
            if depth[root] >= 0:
                continue
            component = labels[root]
            depth[root] = 0
            queue[tail] = <int32_t>root
            tail += 1
            while head < tail:
                node = queue[head]
                head += 1
                for edge in range(indptr[node], indptr[node + 1]):
                    target = indices[edge]
                    if labels[target] != component:
                        continue
                    if depth[target] < 0:
                        depth[target] = depth[node] + 1
                        queue[tail] = target
                        tail += 1
                    elif period[component] != 1:
                        period[component] = <int32_t>gcd(period[component], depth[node] + 1 - depth[target])
    return found_periods, found_depths

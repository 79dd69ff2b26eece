"""Breadth-first search over the orbits of a board's squares."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, qsort, realloc

from ..shared.pace cimport Pace, out_of_memory, spend, zeroed

from array import array


cdef struct Square:
    int64_t row
    int64_t column


cdef struct Stack:  # a growing array of items of one size
    char* items
    Py_ssize_t used
    Py_ssize_t room


cdef inline void* push(Stack* stack, Py_ssize_t size) except NULL nogil:
    cdef void* moved
    if stack.used + size > stack.room:
        moved = realloc(stack.items, stack.room + stack.room // 2 + 1024)
        if moved == NULL:
            out_of_memory()
        stack.items = <char*>moved
        stack.room += stack.room // 2 + 1024
    stack.used += size
    return stack.items + stack.used - size


cdef inline int push_int(Stack* stack, Py_ssize_t value) except -1 nogil:
    (<int32_t*>push(stack, 4))[0] = <int32_t>value
    return 0


cdef object unload(Stack* stack, str code):
    """Move a stack's items to an array."""
    result = array(code)
    if stack.used:
        result.frombytes(<uint8_t[:stack.used]><uint8_t*>stack.items)
    free(stack.items)
    stack.items = NULL
    return result


cdef int reading_order(const void* first, const void* second) noexcept nogil:
    cdef const Square* a = <const Square*>first
    cdef const Square* b = <const Square*>second
    if a.row != b.row:
        return -1 if a.row < b.row else 1
    return (a.column > b.column) - (a.column < b.column)


cdef struct Keys:  # a sorted set
    const int64_t* items
    Py_ssize_t count


cdef Keys sorted_keys(const int64_t[::1] keys):
    cdef Keys result
    result.items, result.count = NULL, 0
    if keys is not None and keys.shape[0]:
        result.items, result.count = &keys[0], keys.shape[0]
    return result


cdef inline bint holds(Keys keys, int64_t key) noexcept nogil:
    cdef Py_ssize_t middle, low = 0, high = keys.count
    while low < high:
        middle = (low + high) >> 1
        if keys.items[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low < keys.count and keys.items[low] == key


@cython.final
@cython.internal
cdef class Search:
    cdef int64_t rows, columns, area, cap
    cdef const uint8_t* mask
    cdef const uint8_t[::1] symmetries
    cdef const int64_t[::1] jumps
    cdef Keys holes, marks
    cdef bint overlapping, idle
    cdef Stack states, indptr, indices, levels, weights, degrees, reached
    cdef Py_ssize_t nodes, limit, most_edges
    cdef Pace pace
    # The table maps a state to its node's number plus one: directly where that is small enough, else by hashing.
    cdef int32_t* table
    cdef int hash_bits

    def __dealloc__(self):
        free(self.table)
        free(self.states.items)
        free(self.indptr.items)
        free(self.indices.items)
        free(self.levels.items)
        free(self.weights.items)
        free(self.degrees.items)
        free(self.reached.items)

    cdef inline int64_t state(self, Py_ssize_t node) noexcept nogil:
        return (<int64_t*>self.states.items)[node]

    cdef inline bint too_large(self, Py_ssize_t more) noexcept nogil:
        return self.nodes + self.indices.used // 4 + more > self.limit

    cdef inline bint is_open(self, int64_t row, int64_t column) noexcept nogil:
        if not (0 <= row < self.rows and 0 <= column < self.columns):
            return False
        if self.mask != NULL:
            return self.mask[row * self.columns + column]
        return not holds(self.holes, row * self.columns + column)

    cdef inline int64_t image(self, Square square, int symmetry) noexcept nogil:
        cdef int64_t row = self.rows - 1 - square.row if symmetry & 1 else square.row
        cdef int64_t column = self.columns - 1 - square.column if symmetry & 2 else square.column
        return column * self.columns + row if symmetry & 4 else row * self.columns + column

    cdef inline int32_t* slot(self, int64_t state) noexcept nogil:
        if not self.hash_bits:
            return self.table + state
        cdef uint64_t place = (<uint64_t>state * 0x9E3779B97F4A7C15ULL) >> (64 - self.hash_bits)
        while self.table[place] and self.state(self.table[place] - 1) != state:
            place = (place + 1) & ((<uint64_t>1 << self.hash_bits) - 1)
        return self.table + place

    cdef int rehash(self) except -1 nogil:
        cdef Py_ssize_t node
        cdef int32_t* larger = <int32_t*>zeroed(<size_t>2 << self.hash_bits, 4)
        free(self.table)
        self.table = larger
        self.hash_bits += 1
        for node in range(self.nodes):
            self.slot(self.state(node))[0] = <int32_t>node + 1
            spend(&self.pace, 16)
        return 0

    cdef inline Py_ssize_t node_of(self, Square square, int64_t visits) except -1 nogil:
        """The number of the state's orbit, which is added if it is new."""
        cdef int64_t least = self.area
        cdef Py_ssize_t i
        for i in range(self.symmetries.shape[0]):
            least = min(least, self.image(square, self.symmetries[i]))
        cdef int32_t* slot = self.slot(visits * self.area + least)
        if slot[0]:
            return slot[0] - 1
        (<int64_t*>push(&self.states, 8))[0] = visits * self.area + least
        self.nodes += 1
        slot[0] = <int32_t>self.nodes
        if self.hash_bits and self.nodes >> (self.hash_bits - 1):
            self.rehash()
        return self.nodes - 1

    cdef inline Square square_of(self, int64_t state) noexcept nogil:
        return Square(state % self.area // self.columns, state % self.columns)

    cdef int begin(self, Square square, int64_t visits) except -1 nogil:
        cdef Py_ssize_t node = self.node_of(square, visits)
        if 8 * node == self.weights.used:
            (<uint64_t*>push(&self.weights, 8))[0] = 0
        (<uint64_t*>self.weights.items)[node] += 1
        return spend(&self.pace, 16)

    cdef int begin_everywhere(self) except -1 nogil:
        cdef int64_t row, column, visits
        for row in range(self.rows):
            for column in range(self.columns):
                visits = holds(self.marks, row * self.columns + column)
                if visits <= self.cap and self.is_open(row, column):
                    self.begin(Square(row, column), visits)
                if self.too_large(0):
                    return 0
        return 0

    cdef Py_ssize_t reach(self, Square origin) except -1 nogil:
        """List in `reached` the squares one move away, and return their number. Stops early past the limit."""
        cdef Py_ssize_t i, count = 0, kept = 1
        cdef Square square
        self.reached.used = 0
        for i in range(0, self.jumps.shape[0], 3):
            square = Square(origin.row + self.jumps[i], origin.column + self.jumps[i + 1])
            while self.is_open(square.row, square.column) and count <= self.limit:
                (<Square*>push(&self.reached, sizeof(Square)))[0] = square
                count += 1
                if not self.jumps[i + 2]:
                    break
                square = Square(square.row + self.jumps[i], square.column + self.jumps[i + 1])
        if count == 0 and self.idle:
            (<Square*>push(&self.reached, sizeof(Square)))[0] = origin
            return 1
        if count < 2 or count > self.limit or not self.overlapping:
            return count
        cdef Square* squares = <Square*>self.reached.items
        qsort(squares, count, sizeof(Square), reading_order)
        for i in range(1, count):
            if reading_order(squares + i, squares + kept - 1):
                squares[kept] = squares[i]
                kept += 1
        return kept

    cdef int run(self, int64_t depth) except -1 nogil:
        """Expand the nodes level by level. Returns whether the graph stayed within the limit."""
        cdef Py_ssize_t i, count, first, node = 0, level_end = self.nodes
        cdef int64_t visits, before, level = 0
        cdef Square square
        push_int(&self.indptr, 0)
        push_int(&self.levels, level_end)
        while node < self.nodes:
            if node == level_end:
                level += 1
                level_end = self.nodes
                push_int(&self.levels, level_end)
            count = self.reach(self.square_of(self.state(node))) if level < depth else 0
            if self.too_large(count):
                return False
            before, first = self.state(node) // self.area, self.indices.used // 4
            for i in range(count):
                square = (<Square*>self.reached.items)[i]
                visits = before + holds(self.marks, square.row * self.columns + square.column)
                if visits <= self.cap:
                    push_int(&self.indices, self.node_of(square, visits))
                spend(&self.pace, 16)
            self.most_edges = max(self.most_edges, self.indices.used // 4 - first)
            push_int(&self.degrees, count)
            push_int(&self.indptr, self.indices.used // 4)
            spend(&self.pace, 16 + self.jumps.shape[0])
            node += 1
        return True

    cdef tuple describe(self, const int64_t[::1] ends):
        """The size of each node's orbit, and whether it is an end."""
        sizes, chosen = bytearray(self.nodes), bytearray(self.nodes)
        cdef uint8_t[::1] size = sizes, is_end = chosen
        cdef bint anywhere = ends is None
        cdef Keys keys = sorted_keys(ends)
        cdef Py_ssize_t node, i, fixing
        cdef int64_t key
        cdef Square square
        with nogil:
            for node in range(self.nodes):
                square = self.square_of(self.state(node))
                key = self.image(square, 0)
                fixing = 0
                for i in range(self.symmetries.shape[0]):
                    fixing += self.image(square, self.symmetries[i]) == key
                size[node] = <uint8_t>(self.symmetries.shape[0] // fixing)
                is_end[node] = anywhere or holds(keys, key)
                spend(&self.pace, 16)
        return bytes(sizes), bytes(chosen)


def explore(
    int64_t rows,
    int64_t columns,
    const uint8_t[::1] mask,
    const int64_t[::1] holes,
    const int64_t[::1] jumps,
    bint overlapping,
    bint idle,
    const uint8_t[::1] symmetries,
    const int64_t[::1] marks,
    int64_t cap,
    const int64_t[::1] starts,
    const int64_t[::1] ends,
    int64_t depth,
    Py_ssize_t limit,
    tick,
):
    cdef Search search = Search()
    cdef int64_t states = rows * columns * (cap + 1)
    cdef bint fits, everywhere = starts is None
    cdef Py_ssize_t i
    search.rows, search.columns, search.area, search.cap = rows, columns, rows * columns, cap
    if mask is not None:
        search.mask = &mask[0]
    search.holes, search.marks = sorted_keys(holes), sorted_keys(marks)
    search.jumps, search.overlapping, search.idle, search.symmetries = jumps, overlapping, idle, symmetries
    search.limit, search.pace = limit, Pace(<PyObject*>tick, 0)
    search.hash_bits = 0 if states <= min(1 << 26, 16 * <int64_t>limit) else 4
    search.table = <int32_t*>zeroed(1 << search.hash_bits if search.hash_bits else states, 4)
    with nogil:
        if everywhere:
            search.begin_everywhere()
        else:
            for i in range(starts.shape[0]):
                search.begin(search.square_of(starts[i]), starts[i] // search.area)
        fits = search.run(depth)
    if not fits:
        return None
    sizes, is_end = search.describe(ends)
    return (
        unload(&search.indptr, "i"),
        unload(&search.indices, "i"),
        unload(&search.levels, "i"),
        unload(&search.weights, "Q"),
        unload(&search.states, "q"),
        unload(&search.degrees, "i"),
        sizes,
        is_end,
        search.most_edges,
    )


def transpose(const int32_t[::1] indptr, const int32_t[::1] indices):
    cdef Py_ssize_t node, edge, nodes = indptr.shape[0] - 1
    new_indptr, new_indices = array("i", [0]) * (nodes + 1), array("i", [0]) * indices.shape[0]
    cdef int32_t[::1] places = new_indptr, sources = new_indices
    with nogil:
        for edge in range(indices.shape[0]):
            places[indices[edge]] += 1
        for node in range(nodes):
            places[node + 1] += places[node]
        for node in range(nodes - 1, -1, -1):
            for edge in range(indptr[node], indptr[node + 1]):
                places[indices[edge]] -= 1
                sources[places[indices[edge]]] = <int32_t>node
    return new_indptr, new_indices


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

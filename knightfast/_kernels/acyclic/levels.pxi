# A board cut into parallel levels, which are visited in order.

cdef enum:
    # The flags of a cell.
    OPEN = 1
    START = 2
    END = 4
    # A slanted level touches a new cache line and often a new page with every square. So the cells of several levels
    # are gathered together, a tile of places at a time, which keeps the few lines that they share in the cache.
    BATCH = 64
    TILE = 64


cdef struct Pair:
    int64_t down, right


cdef struct Span:  # the places of one level that are on the board
    int64_t first, count


cdef inline int64_t floor_divide(int64_t top, int64_t bottom) noexcept nogil:
    """The bottom must be positive."""
    if bottom == 1:
        return top
    return top // bottom - (top % bottom < 0)


cdef inline void confine(int64_t* least, int64_t* most, int64_t origin, int64_t step, int64_t size) noexcept nogil:
    """Narrow a range of places to those at which origin + place * step is from 0 to size - 1."""
    if step < 0:
        origin = size - 1 - origin
        step = -step
    if step:
        least[0] = max(least[0], -floor_divide(origin, step))
        most[0] = min(most[0], floor_divide(size - 1 - origin, step))


@cython.internal
cdef class Levels(Arena):
    cdef const unsigned char* cells
    cdef int64_t rows, columns
    cdef Pair across, along, grading
    cdef Py_ssize_t longest  # the most squares on a level
    # The batch of levels that has been gathered.
    cdef Span[BATCH] batch_spans
    cdef Pair[BATCH] batch_squares  # the first square of each
    cdef unsigned char* batch_cells
    # The level that is being visited. Its squares are indexed from 0.
    cdef Span span
    cdef int64_t grade, grade_step  # of its first square, and from each square to the next
    cdef Py_ssize_t* holes
    cdef Py_ssize_t* starts
    cdef Py_ssize_t* ends
    cdef Py_ssize_t hole_count, start_count, end_count

    def __init__(self, const unsigned char[::1] cells, Py_ssize_t columns, across, along, grading):
        """The caller keeps `cells` alive."""
        self.cells = &cells[0]
        self.rows = cells.shape[0] // columns
        self.columns = columns
        self.across = Pair(across[0], across[1])
        self.along = Pair(along[0], along[1])
        self.grading = Pair(grading[0], grading[1])
        self.grade_step = self.along.down * self.grading.down + self.along.right * self.grading.right
        self.longest = cells.shape[0]
        for side, step in (self.rows, along[0]), (self.columns, along[1]):
            if step:
                self.longest = min(self.longest, (side - 1) // abs(step) + 1)
        self.batch_cells = <unsigned char*>self.take(BATCH * self.longest, sizeof(unsigned char))
        self.holes = <Py_ssize_t*>self.take(self.longest, sizeof(Py_ssize_t))
        self.starts = <Py_ssize_t*>self.take(self.longest, sizeof(Py_ssize_t))
        self.ends = <Py_ssize_t*>self.take(self.longest, sizeof(Py_ssize_t))

    @cython.final
    cdef void gather(self, int64_t first_level, int64_t count) noexcept nogil:
        """Find the squares of so many levels, and copy the cells of each level side by side."""
        cdef int64_t member, level, least, most, index, tile = 0, longest = 0
        cdef int64_t stride = self.along.down * self.columns + self.along.right
        cdef int64_t first_square
        cdef const unsigned char* cells = self.cells
        cdef unsigned char* copy
        for member in range(count):
            level = first_level + member
            least, most = INT64_MIN, INT64_MAX
            confine(&least, &most, level * self.across.down, self.along.down, self.rows)
            confine(&least, &most, level * self.across.right, self.along.right, self.columns)
            self.batch_spans[member] = Span(least, max(most - least + 1, 0))
            self.batch_squares[member].down = level * self.across.down + least * self.along.down
            self.batch_squares[member].right = level * self.across.right + least * self.along.right
            longest = max(longest, most - least + 1)
        while tile < longest:
            for member in range(count):
                first_square = self.batch_squares[member].down * self.columns + self.batch_squares[member].right
                copy = self.batch_cells + member * self.longest
                for index in range(tile, min(tile + TILE, self.batch_spans[member].count)):
                    copy[index] = cells[first_square + index * stride]
            tile += TILE

    @cython.final
    cdef void visit(self, int64_t member) noexcept nogil:
        """Move to one level of the batch, and list its holes, starts and ends."""
        cdef Pair first = self.batch_squares[member]
        cdef const unsigned char* cells = self.batch_cells + member * self.longest
        cdef Py_ssize_t index, count = self.batch_spans[member].count
        cdef unsigned char flags = 0
        for index in range(count):
            flags |= cells[index]
        self.span = self.batch_spans[member]
        self.grade = first.down * self.grading.down + first.right * self.grading.right
        self.hole_count = list_cells(cells, count, OPEN, 0, self.holes)
        self.start_count = list_cells(cells, count, START, START, self.starts) if flags & START else 0
        self.end_count = list_cells(cells, count, END, END, self.ends) if flags & END else 0


cdef inline Py_ssize_t list_cells(
    const unsigned char* cells, Py_ssize_t count, int flag, int wanted, Py_ssize_t* out
) noexcept nogil:
    """List the indices of the cells in which a flag has the wanted value, and return how many there are."""
    cdef Py_ssize_t index, found = 0
    for index in range(count):
        out[found] = index  # kept only if `found` moves on, which needs no branch
        found += cells[index] & flag == wanted
    return found

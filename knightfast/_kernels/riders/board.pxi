# A board with its holes listed by row, and the lines along which a piece rides on it.

cdef enum:
    # The flags of a cell.
    OPEN = 1
    START = 2
    END = 4


cdef struct Jump:
    Py_ssize_t down, right


cdef struct Lines:
    # The parallel lines of a ride that changes the row. They are numbered so that the squares of any one row lie on
    # consecutive lines, which lets a whole row meet its lines in one vector loop.
    Py_ssize_t down, right
    Py_ssize_t count  # some of them may miss the board
    Py_ssize_t* by_row  # the line through each row's first square
    void* sums  # a word or a double for each line
    double* errors  # what rounding has lost of each sum of doubles


cdef inline Py_ssize_t magnitude(Py_ssize_t number) noexcept nogil:
    return -number if number < 0 else number


@cython.internal
cdef class RiddenBoard(Arena):
    cdef const unsigned char* cells
    cdef Py_ssize_t rows, columns
    cdef int32_t* hole_columns  # those of a row are from first_hole[row] up to first_hole[row + 1]
    cdef Py_ssize_t* first_hole
    cdef Jump* leaps
    cdef Py_ssize_t* level_rides  # the step to the right of each ride that stays in its row
    cdef Lines* slanted_rides  # all other rides, the vertical ones included
    cdef Py_ssize_t leap_count, level_count, slanted_count
    cdef bint avx2
    cdef Pace pace

    def __init__(self, const unsigned char[::1] cells, Py_ssize_t columns, leaps, rides, bint avx2, tick):
        """The caller keeps `cells` and `tick` alive."""
        self.cells = &cells[0]
        self.rows = cells.shape[0] // columns
        self.columns = columns
        self.avx2 = avx2
        self.pace = Pace(<PyObject*>tick, 0)
        self.leaps = <Jump*>self.take(len(leaps), sizeof(Jump))
        self.level_rides = <Py_ssize_t*>self.take(len(rides), sizeof(Py_ssize_t))
        self.slanted_rides = <Lines*>self.take(len(rides), sizeof(Lines))
        for down, right in leaps:
            self.leaps[self.leap_count] = Jump(down, right)
            self.leap_count += 1
        for down, right in rides:
            if down:
                self.number_lines(self.slanted_rides + self.slanted_count, down, right)
                self.slanted_count += 1
            else:
                self.level_rides[self.level_count] = right
                self.level_count += 1
        with nogil:
            self.list_holes()

    cdef int number_lines(self, Lines* lines, Py_ssize_t down, Py_ssize_t right) except -1:
        """Rows that differ by a multiple of `down` share a block of lines, along which each row shifts the last."""
        cdef Py_ssize_t period = magnitude(down), drift = right if down > 0 else -right
        cdef Py_ssize_t whole_drift = (self.rows - 1) // period * drift
        cdef Py_ssize_t block = self.columns + magnitude(whole_drift)
        cdef Py_ssize_t row
        lines.down = down
        lines.right = right
        lines.count = period * block
        lines.by_row = <Py_ssize_t*>self.take(self.rows, sizeof(Py_ssize_t))
        lines.sums = self.take(lines.count, sizeof(uint64_t))
        lines.errors = <double*>self.take(lines.count, sizeof(double))
        for row in range(self.rows):
            lines.by_row[row] = row % period * block + max(whole_drift, 0) - row // period * drift
        return 0

    cdef int list_holes(self) except -1 nogil:
        cdef Py_ssize_t index, row, column, count = 0
        for index in range(self.rows * self.columns):
            count += self.cells[index] == 0
        self.hole_columns = <int32_t*>self.take(count + 1, sizeof(int32_t))
        self.first_hole = <Py_ssize_t*>self.take(self.rows + 1, sizeof(Py_ssize_t))
        if not count:
            return 0
        count = 0
        for row in range(self.rows):
            for column in range(self.columns):
                self.hole_columns[count] = <int32_t>column  # kept only if the count moves on, which needs no branch
                count += self.cells[row * self.columns + column] == 0
            self.first_hole[row + 1] = count
            spend(&self.pace, self.columns)
        return 0

    @cython.final
    cdef inline void clear_holes(self, Py_ssize_t row, void* items) noexcept nogil:
        """Put zero on a row's holes, in a row of words or of doubles."""
        cdef Py_ssize_t hole
        for hole in range(self.first_hole[row], self.first_hole[row + 1]):
            memset(<uint64_t*>items + self.hole_columns[hole], 0, sizeof(uint64_t))

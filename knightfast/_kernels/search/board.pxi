# The moves of a piece on a board, between the orbits of the board's symmetries.

cdef enum:  # the bits of a symmetry, as in _values/symmetry.py
    FLIP_ROWS = 1
    FLIP_COLUMNS = 2
    TRANSPOSE = 4


cdef int by_square_with_rides_first(const void* first, const void* second) noexcept nogil:
    cdef const Move* a = <const Move*>first
    cdef const Move* b = <const Move*>second
    if a.square != b.square:
        return -1 if a.square < b.square else 1
    return b.rides - a.rides if a.rides != b.rides else a.label - b.label


cdef inline int64_t wrapped(int64_t index, int64_t side) noexcept nogil:
    """Return an index from -side to 2 * side - 1, modulo the side."""
    return index + side if index < 0 else index - side if index >= side else index


@cython.final
@cython.internal
cdef class BoardSearch(Search):
    cdef int64_t rows, columns
    cdef bint wrap_rows, wrap_columns, overlapping
    cdef bint folds  # whether there is a symmetry besides the identity
    cdef const uint8_t* mask
    cdef Keys holes
    cdef const uint8_t[::1] symmetries
    cdef const int64_t[::1] jumps
    cdef object board  # owns the memory of `mask` and `holes`

    def __init__(self, board):
        self.board, self.rows, self.columns = board, board.rows, board.columns
        self.wrap_rows, self.wrap_columns = board.wrap
        self.squares = self.rows * self.columns
        if board.mask is not None:
            self.mask = <bytes?>board.mask
        self.holes = sorted_keys(board.holes)
        self.jumps, self.overlapping, self.symmetries = board.jumps, board.overlapping, board.symmetries
        self.folds = any(board.symmetries)

    cdef inline bint is_open(self, int64_t key) noexcept nogil:
        return self.mask[key] if self.mask != NULL else not holds(self.holes, key)

    cdef inline int64_t image(self, int64_t row, int64_t column, int symmetry) noexcept nogil:
        if symmetry & FLIP_ROWS:
            row = self.rows - 1 - row
        if symmetry & FLIP_COLUMNS:
            column = self.columns - 1 - column
        return column * self.columns + row if symmetry & TRANSPOSE else row * self.columns + column

    cdef inline int64_t least_image(self, int64_t row, int64_t column) noexcept nogil:
        cdef int64_t least = self.squares
        cdef Py_ssize_t i
        for i in range(self.symmetries.shape[0]):
            least = min(least, self.image(row, column, self.symmetries[i]))
        return least

    cdef bint is_square(self, int64_t key) noexcept nogil:
        return self.is_open(key)

    cdef int64_t orbit_of(self, int64_t square) noexcept nogil:
        return self.least_image(square // self.columns, square % self.columns) if self.folds else square

    cdef int orbit_size(self, int64_t square) noexcept nogil:
        """Return the number of symmetries over the number that fix the square (the orbit-stabiliser theorem)."""
        if not self.folds:
            return 1
        cdef int64_t row = square // self.columns, column = square % self.columns
        cdef Py_ssize_t i, fixing = 0
        for i in range(self.symmetries.shape[0]):
            fixing += self.image(row, column, self.symmetries[i]) == square
        return <int>(self.symmetries.shape[0] // fixing)

    cdef Py_ssize_t list_moves(self, int64_t square) except -1 nogil:
        cdef int64_t row, column, key, first_row = square // self.columns, first_column = square % self.columns
        cdef int64_t rows = self.rows, columns = self.columns
        cdef const int64_t* jump
        cdef Py_ssize_t label, count = 0
        cdef bint rides, wraps = self.wrap_rows or self.wrap_columns
        for label in range(self.jumps.shape[0] // 3):
            jump = &self.jumps[3 * label]
            row, column, rides = first_row, first_column, jump[2] != 0
            while True:
                row += jump[0]
                column += jump[1]
                if wraps:
                    row = wrapped(row, rows) if self.wrap_rows else row
                    column = wrapped(column, columns) if self.wrap_columns else column
                if <uint64_t>row >= <uint64_t>rows or <uint64_t>column >= <uint64_t>columns:  # or negative
                    break
                key = row * columns + column
                if not self.is_open(key) or (rides and (key == square or count > self.limit)):
                    break
                self.add_move(key, self.least_image(row, column) if self.folds else key, label, rides)
                count += 1
                if not rides:
                    break
        spend(&self.pace, self.jumps.shape[0])
        if 1 < count <= self.limit and (self.overlapping or self.distinct):
            return self.merge_moves(count)
        return count

    cdef Py_ssize_t merge_moves(self, Py_ssize_t count) noexcept nogil:
        """Sort the moves, keep one to each square that a ride reaches, and return how many are left.

        On a wrapped board two leaps may land on one square. They stay two moves, unless rows are to be distinct.
        """
        cdef Move* moves = <Move*>self.moves.items
        cdef Py_ssize_t i, kept = 1
        qsort(moves, count, sizeof(Move), by_square_with_rides_first)
        for i in range(1, count):
            if moves[i].square != moves[kept - 1].square or not (moves[kept - 1].rides or self.distinct):
                moves[kept] = moves[i]
                kept += 1
        return kept

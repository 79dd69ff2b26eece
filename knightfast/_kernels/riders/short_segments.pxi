# Segments where holes are many. Each open square lists its segments, so that holes cost nothing during a move.

cdef inline void cross_squares(
    const int32_t* segments, Py_ssize_t squares, Py_ssize_t lines, const uint64_t* totals, uint64_t* out, uint64_t mod
) noexcept nogil:
    """For each square, add up the totals of its segments, and add that to the sums of the same segments."""
    cdef Py_ssize_t line
    cdef uint64_t count
    for _ in range(squares):
        count = 0
        for line in range(lines):
            count = kf_plus(count, totals[segments[line]], mod)
        for line in range(lines):
            out[segments[line]] = kf_plus(out[segments[line]], count, mod)
        segments += lines


@cython.final
@cython.internal
cdef class ShortSegments(Segments):
    cdef int32_t* segments  # one for each line, for each open square in reading order
    cdef Py_ssize_t lines

    cdef int number_segments(self) except -1 nogil:
        """While the rows are read, each line's sum holds its latest segment plus one, or 0 if it is due a new one."""
        cdef Py_ssize_t row, column, ride
        cdef uint64_t in_row
        cdef uint64_t* latest
        self.lines = self.level_count + self.slanted_count
        cdef Py_ssize_t squares = self.rows * self.columns - self.first_hole[self.rows]
        cdef int32_t* listed = <int32_t*>self.take(squares * self.lines, sizeof(int32_t))
        self.segments = listed
        for row in range(self.rows):
            in_row = 0
            for column in range(self.columns):
                for ride in range(self.lines):
                    latest = &in_row
                    if ride < self.slanted_count:
                        latest = <uint64_t*>self.slanted_rides[ride].sums
                        latest += self.slanted_rides[ride].by_row[row] + column
                    if not self.cells[row * self.columns + column]:
                        latest[0] = 0
                        continue
                    if not latest[0]:
                        self.segment_count += 1
                        latest[0] = self.segment_count
                    listed[0] = <int32_t>(latest[0] - 1)
                    listed += 1
            spend(&self.pace, self.columns * self.lines)
        return 0

    cdef int sweep(self, int flag, const uint64_t* totals, uint64_t* out) except -1 nogil:
        cdef const int32_t* segments = self.segments
        cdef Py_ssize_t row, squares
        memset(out, 0, self.segment_count * sizeof(uint64_t))
        for row in range(self.rows):
            squares = self.columns - (self.first_hole[row + 1] - self.first_hole[row])
            if flag != TOTALS:
                self.count_flags(row, flag, segments, out)
            elif self.lines == 2 and not self.row_mod:  # constants unroll the loops for the rook and the bishop
                cross_squares(segments, squares, 2, totals, out, 0)
            elif self.lines == 4 and not self.row_mod:  # and for the queen and the nightrider
                cross_squares(segments, squares, 4, totals, out, 0)
            else:
                cross_squares(segments, squares, self.lines, totals, out, self.row_mod)
            segments += squares * self.lines
            spend(&self.pace, squares * self.lines + 1)
        return 0

    cdef void count_flags(self, Py_ssize_t row, int flag, const int32_t* segments, uint64_t* out) noexcept nogil:
        """Add 1 to the segments of each square of a row that has the flag."""
        cdef Py_ssize_t square, line
        for square in range(row * self.columns, (row + 1) * self.columns):
            if self.cells[square]:
                for line in range(self.lines):
                    out[segments[line]] += self.cells[square] & flag != 0
                segments += self.lines

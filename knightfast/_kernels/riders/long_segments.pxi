# Segments where holes are few. A row of squares meets its segments in vector loops, which stop only at holes.

cdef struct Crossing:
    # Where a sweep down the board stands on the lines of one slanted ride. A line's first segment has the line's
    # number, and the segment that follows a hole has the number of lines plus that of the hole.
    Py_ssize_t first_segment  # the number of segments of all earlier rides
    Py_ssize_t* segment  # the segment that each line has come to
    uint64_t* total  # that segment's total before the move


@cython.final
@cython.internal
cdef class LongSegments(Segments):
    cdef Crossing* crossings
    cdef kf_crossed_row crossed
    cdef uint64_t* row_flags

    cdef int number_segments(self) except -1 nogil:
        """The segments within rows come first, in reading order."""
        cdef Py_ssize_t index, lines, holes = self.first_hole[self.rows]
        self.segment_count = self.level_count * (self.rows + holes)
        self.row_flags = <uint64_t*>self.take(self.columns, sizeof(uint64_t))
        self.crossings = <Crossing*>self.take(self.slanted_count, sizeof(Crossing))
        for index in range(self.slanted_count):
            lines = self.slanted_rides[index].count
            self.crossings[index].first_segment = self.segment_count
            self.crossings[index].segment = <Py_ssize_t*>self.take(lines, sizeof(Py_ssize_t))
            self.crossings[index].total = <uint64_t*>self.take(lines, sizeof(uint64_t))
            self.segment_count += lines + holes
        return 0

    cdef void cross(self, Py_ssize_t row, int flag, const uint64_t* totals, uint64_t* out) noexcept nogil:
        """Add one row's squares to the sums of their segments. With a flag, they stand in for one ride's totals."""
        cdef kf_crossed_row* crossed = &self.crossed
        cdef Py_ssize_t ride, line, column, first_hole = self.first_hole[row]
        crossed.slanted = <int>self.slanted_count
        for ride in range(self.slanted_count):
            line = self.slanted_rides[ride].by_row[row]
            crossed.totals[ride] = self.crossings[ride].total + line
            crossed.sums[ride] = <uint64_t*>self.slanted_rides[ride].sums + line
        if flag != TOTALS:
            for column in range(self.columns):
                self.row_flags[column] = self.cells[row * self.columns + column] & flag != 0
            crossed.totals[0] = self.row_flags
        if self.level_count:
            crossed.level_totals = totals + row + first_hole
            crossed.level_sums = out + row + first_hole
        crossed.holes = self.hole_columns + first_hole
        crossed.hole_count = self.first_hole[row + 1] - first_hole
        crossed.columns = self.columns
        kf_cross_row(crossed, &self.modulus, self.row_mod, self.avx2)

    cdef void pass_holes(self, Py_ssize_t row, Py_ssize_t ride, const uint64_t* totals, uint64_t* out) noexcept nogil:
        """On each line of a slanted ride that has a hole in this row, finish one segment and begin the next."""
        cdef Crossing crossing = self.crossings[ride]
        cdef uint64_t* sums = <uint64_t*>self.slanted_rides[ride].sums
        cdef Py_ssize_t first_line = self.slanted_rides[ride].by_row[row]
        cdef Py_ssize_t after_holes = crossing.first_segment + self.slanted_rides[ride].count
        cdef Py_ssize_t hole, line
        for hole in range(self.first_hole[row], self.first_hole[row + 1]):
            line = first_line + self.hole_columns[hole]
            out[crossing.segment[line]] = sums[line]
            sums[line] = 0
            crossing.segment[line] = after_holes + hole
            crossing.total[line] = totals[after_holes + hole]

    cdef int sweep(self, int flag, const uint64_t* totals, uint64_t* out) except -1 nogil:
        cdef Py_ssize_t ride, line, row
        cdef const Lines* lines
        cdef const Crossing* crossing
        for ride in range(self.slanted_count):
            lines = self.slanted_rides + ride
            crossing = self.crossings + ride
            memset(lines.sums, 0, lines.count * sizeof(uint64_t))
            memcpy(crossing.total, totals + crossing.first_segment, lines.count * sizeof(uint64_t))
            for line in range(lines.count):
                crossing.segment[line] = crossing.first_segment + line
        for row in range(self.rows):
            self.cross(row, flag, totals, out)
            for ride in range(self.slanted_count):
                self.pass_holes(row, ride, totals, out)
            spend(&self.pace, self.columns * (self.level_count + self.slanted_count) // 4 + 1)
        for ride in range(self.slanted_count):
            lines = self.slanted_rides + ride
            for line in range(lines.count):
                out[self.crossings[ride].segment[line]] = (<uint64_t*>lines.sums)[line]
        return 0

# Counts for a piece that only rides, and rides each of its L directions both ways.
#
# Holes cut the lines into segments. Let B have a row for each square and a column for each segment, with a 1 where the
# square lies on the segment. A move is then the matrix B B' - L I, where B' is the transpose. So the counts x on the
# squares need not be kept, but only their totals y = B' x on the segments:
#
#     next y = B' B y - L y,    and the next count at the ends e is (B' e) . y - L (this count).

cdef enum:
    TOTALS = 0  # asks `sweep` for B' B y; a cell's flag asks for B' times the squares that have it


cdef struct Crossing:
    # Where a sweep down the board stands on the lines of one slanted ride. A line's first segment has the line's
    # number, and the segment that follows a hole has the number of lines plus that of the hole.
    Py_ssize_t first_segment  # the number of segments of all earlier rides
    Py_ssize_t* segment  # the segment that each line has come to
    uint64_t* total  # that segment's total before the move


@cython.final
@cython.internal
cdef class Segments(RiddenBoard):
    cdef Crossing* crossings
    cdef Py_ssize_t segment_count
    cdef uint64_t* row_counts
    cdef uint64_t row_mod  # 0 if a segment's new total fits a word without reduction

    cdef int number_segments(self) except -1 nogil:
        """The segments within rows come first, in reading order."""
        cdef Py_ssize_t index, lines, holes = self.first_hole[self.rows]
        self.segment_count = self.level_count * (self.rows + holes)
        self.row_counts = <uint64_t*>self.take(self.columns, sizeof(uint64_t))
        self.crossings = <Crossing*>self.take(self.slanted_count, sizeof(Crossing))
        for index in range(self.slanted_count):
            lines = self.slanted_rides[index].count
            self.crossings[index].first_segment = self.segment_count
            self.crossings[index].segment = <Py_ssize_t*>self.take(lines, sizeof(Py_ssize_t))
            self.crossings[index].total = <uint64_t*>self.take(lines, sizeof(uint64_t))
            self.segment_count += lines + holes
        return 0

    cdef void gather(self, Py_ssize_t row, int flag) noexcept nogil:
        """Start `row_counts` as the sum of the totals of each square's slanted segments, or as a flag of its cell."""
        cdef const uint64_t* totals
        cdef Py_ssize_t index, column
        if flag != TOTALS or not self.slanted_count:
            for column in range(self.columns):
                self.row_counts[column] = self.cells[row * self.columns + column] & flag != 0
            return
        for index in range(self.slanted_count):
            totals = self.crossings[index].total + self.slanted_rides[index].by_row[row]
            if index:
                kf_add_row(self.row_counts, totals, self.columns, self.row_mod, self.avx2)
            else:
                memcpy(self.row_counts, totals, self.columns * sizeof(uint64_t))

    cdef void cross_level_segments(self, Py_ssize_t row, const uint64_t* totals, uint64_t* out) noexcept nogil:
        """Complete `row_counts` with the totals of the segments within the row, and store their sums in `out`."""
        cdef Py_ssize_t hole, stop, start = 0, last = self.first_hole[row + 1]
        for hole in range(self.first_hole[row], last + 1):
            stop = self.hole_columns[hole] if hole < last else self.columns
            out[row + hole] = 0
            kf_raise_and_sum(
                self.row_counts + start, totals[row + hole], out + row + hole, stop - start, self.row_mod, self.avx2
            )
            start = stop + 1

    cdef void scatter(self, Py_ssize_t row, Py_ssize_t ride, const uint64_t* totals, uint64_t* out) noexcept nogil:
        """Add `row_counts` to the sums of one slanted ride, and at each hole move on to the line's next segment."""
        cdef const Lines* lines = self.slanted_rides + ride
        cdef const Crossing* crossing = self.crossings + ride
        cdef uint64_t* sums = <uint64_t*>lines.sums
        cdef Py_ssize_t hole, line
        kf_add_row(sums + lines.by_row[row], self.row_counts, self.columns, self.row_mod, self.avx2)
        for hole in range(self.first_hole[row], self.first_hole[row + 1]):
            line = lines.by_row[row] + self.hole_columns[hole]
            out[crossing.segment[line]] = sums[line]
            sums[line] = 0
            crossing.segment[line] = crossing.first_segment + lines.count + hole
            crossing.total[line] = totals[crossing.segment[line]]

    cdef int sweep(self, int flag, const uint64_t* totals, uint64_t* out) except -1 nogil:
        """Store B' B y in `out`, for the totals y. With a flag, the totals must be zero."""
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
            self.gather(row, flag)
            if self.level_count:
                self.cross_level_segments(row, totals, out)
            self.clear_holes(row, self.row_counts)
            for ride in range(self.slanted_count):
                self.scatter(row, ride, totals, out)
            spend(&self.pace, self.columns * (self.level_count + self.slanted_count) // 4 + 1)
        for ride in range(self.slanted_count):
            lines = self.slanted_rides + ride
            for line in range(lines.count):
                out[self.crossings[ride].segment[line]] = (<uint64_t*>lines.sums)[line]
        return 0

    cdef inline uint64_t less_own(self, uint64_t word, uint64_t own, const kf_modulus* mod) noexcept nogil:
        """Return the residue of `word` less L times `own`, since no ride leads from a square to itself."""
        word = kf_reduce(word, mod)
        for _ in range(self.level_count + self.slanted_count):
            word = kf_subtract(word, own, mod)
        return word

    cdef int count(self, Py_ssize_t first, uint64_t mod, uint64_t* out, Py_ssize_t terms) except -1 nogil:
        cdef kf_modulus modulus = kf_full_modulus(mod)
        cdef uint64_t most_addends = (self.level_count + self.slanted_count) * max(self.rows, self.columns)
        cdef uint64_t count = 0
        cdef Py_ssize_t index, moves
        self.number_segments()
        cdef uint64_t* totals = <uint64_t*>self.take(self.segment_count, sizeof(uint64_t))
        cdef uint64_t* ends = <uint64_t*>self.take(self.segment_count, sizeof(uint64_t))
        cdef uint64_t* sums = <uint64_t*>self.take(self.segment_count, sizeof(uint64_t))
        self.sweep(START, sums, totals)
        self.sweep(END, sums, ends)
        for index in range(self.segment_count):
            totals[index] = kf_reduce(totals[index], &modulus)
            ends[index] = kf_reduce(ends[index], &modulus)
        for index in range(self.rows * self.columns):
            count += self.cells[index] == OPEN | START | END
        count = kf_reduce(count, &modulus)
        self.row_mod = 0 if mod <= <uint64_t>-1 // most_addends else mod
        for moves in range(first + terms):
            if moves >= 2:
                self.sweep(TOTALS, totals, sums)
                for index in range(self.segment_count):
                    totals[index] = self.less_own(sums[index], totals[index], &modulus)
            if moves >= 1:
                count = self.less_own(kf_dot(ends, totals, self.segment_count, &modulus, self.avx2), count, &modulus)
            if moves >= first:
                out[moves - first] = count
        return 0

# Counts for a piece that only rides, and rides each of its L directions both ways.
#
# Holes cut the lines into segments. Let B have a row for each square and a column for each segment, with a 1 where the
# square lies on the segment. A move is then the matrix B B' - L I, where B' is the transpose. So the counts x on the
# squares need not be kept, but only their totals y = B' x on the segments:
#
#     next y = B' B y - L y,    and the next count at the ends e is (B' e) . y - L (this count).

cdef enum:
    TOTALS = 0  # asks `sweep` for B' B y; a cell's flag asks for B' times the squares that have it


@cython.internal
cdef class Segments(RiddenBoard):
    """A subclass numbers the segments, and multiplies by B' B."""

    cdef Py_ssize_t segment_count
    cdef kf_modulus modulus
    cdef uint64_t row_mod  # 0 if a segment's new total fits a word without reduction

    cdef int number_segments(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int sweep(self, int flag, const uint64_t* totals, uint64_t* out) except -1 nogil:
        """Store B' B y in `out`, for the totals y. With a flag, the totals must be zero."""
        with gil:
            raise NotImplementedError

    cdef void take_own(self, const uint64_t* sums, uint64_t* own, Py_ssize_t n) noexcept nogil:
        """Replace each of `own` by the residue of its sum less L times itself, as no ride ends where it began."""
        cdef kf_modulus modulus = self.modulus
        cdef uint64_t residue, lines = self.level_count + self.slanted_count
        cdef Py_ssize_t i
        if not self.row_mod:
            for i in range(n):
                own[i] = kf_reduce(sums[i] + lines * (modulus.m - own[i]), &modulus)
            return
        for i in range(n):
            residue = sums[i]
            for _ in range(lines):
                residue = kf_subtract(residue, own[i], &modulus)
            own[i] = residue

    cdef int count(self, Py_ssize_t first, uint64_t mod, uint64_t* out, Py_ssize_t terms) except -1 nogil:
        cdef kf_modulus modulus = kf_full_modulus(mod)
        cdef uint64_t most_addends = (self.level_count + self.slanted_count) * (max(self.rows, self.columns) + 1)
        cdef uint64_t arrivals, count = 0
        cdef Py_ssize_t index, moves
        self.modulus = modulus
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
                self.take_own(sums, totals, self.segment_count)
            if moves >= 1:
                arrivals = kf_dot(ends, totals, self.segment_count, &modulus, self.avx2)
                self.take_own(&arrivals, &count, 1)
            if moves >= first:
                out[moves - first] = count
        return 0

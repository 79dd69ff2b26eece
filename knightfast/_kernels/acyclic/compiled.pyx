"""One pass over a board, a level at a time. The terms used here are explained in compiled.pyi."""

from cpython.ref cimport PyObject
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint64_t
from libc.string cimport memcpy, memset

from ..shared.pace cimport Pace, spend

include "../shared/arena.pxi"


cdef extern from "acyclic/limbs.h" nogil:
    enum:
        KF_LIMB_BITS
    uint64_t kf_plus(uint64_t a, uint64_t b, uint64_t mod)
    void kf_add_row(uint64_t* out, const uint64_t* row, Py_ssize_t n, uint64_t mod, bint avx2)
    void kf_carry_row(uint64_t* row, uint64_t* carries, uint64_t* any_carry, Py_ssize_t n, bint avx2)


cdef enum:
    # The flags of a cell.
    OPEN = 1
    START = 2
    END = 4


cdef struct Pair:
    int64_t down, right


cdef struct Term:
    int64_t target, source, gain, shift, excess


cdef struct Span:  # the places of one level that are on the board
    int64_t first, count


cdef struct Overlap:  # what a term adds at one level
    Py_ssize_t target, source, count  # the first two index a limb's rows, for an excess of 0


cdef struct Mark:  # a start or an end on this level
    Py_ssize_t index
    int64_t grade


cdef struct Limb:
    # A residue is one limb. An exact count gains limbs as it grows.
    uint64_t* rows  # by recent level, then plane, then excess, then place
    uint64_t* tallies  # each as a low word and a high word
    Limb* higher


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


@cython.final
@cython.internal
cdef class Pass(Arena):
    cdef const unsigned char* cells
    cdef int64_t rows, columns
    cdef Pair across, along, grading
    cdef Term* terms
    cdef Overlap* overlaps
    cdef Py_ssize_t term_count, planes, width, depth, longest, tally_count
    cdef int64_t base, lowest
    cdef uint64_t mod
    cdef bint avx2
    cdef Pace pace
    cdef Limb* limbs
    cdef Py_ssize_t limb_count
    cdef Span* spans  # of the last `depth` levels, as a ring
    cdef Py_ssize_t slot  # this level's place in the ring
    cdef uint64_t* carries
    cdef Py_ssize_t* holes
    cdef Mark* starts
    cdef Mark* ends
    cdef Py_ssize_t hole_count, start_count, end_count

    cdef int allocate(self, terms) except -1:
        self.terms = <Term*>self.take(len(terms), sizeof(Term))
        self.overlaps = <Overlap*>self.take(len(terms), sizeof(Overlap))
        for target, source, gain, shift, excess in terms:
            self.terms[self.term_count] = Term(target, source, gain, shift, excess)
            self.term_count += 1
            self.planes = max(self.planes, target + 1)
            self.depth = max(self.depth, gain + 1)
        self.longest = max(self.rows, self.columns)
        if self.along.down:
            self.longest = min(self.longest, (self.rows - 1) // abs(self.along.down) + 1)
        if self.along.right:
            self.longest = min(self.longest, (self.columns - 1) // abs(self.along.right) + 1)
        self.spans = <Span*>self.take(self.depth, sizeof(Span))
        self.carries = <uint64_t*>self.take(self.planes * self.width * self.longest, sizeof(uint64_t))
        self.holes = <Py_ssize_t*>self.take(self.longest, sizeof(Py_ssize_t))
        self.starts = <Mark*>self.take(self.longest, sizeof(Mark))
        self.ends = <Mark*>self.take(self.longest, sizeof(Mark))
        self.limbs = self.new_limb()
        return 0

    cdef Limb* new_limb(self) except NULL nogil:
        cdef Limb* limb = <Limb*>self.take(1, sizeof(Limb))
        limb.rows = <uint64_t*>self.take(self.row_at(self.depth, 0), sizeof(uint64_t))
        limb.tallies = <uint64_t*>self.take(2 * self.tally_count, sizeof(uint64_t))
        self.limb_count += 1
        return limb

    cdef inline Py_ssize_t row_at(self, Py_ssize_t slot, Py_ssize_t plane) noexcept nogil:
        return (slot * self.planes + plane) * self.width * self.longest

    cdef void survey(self, int64_t level) noexcept nogil:
        """Find the level's squares, and list its holes, starts and ends."""
        cdef int64_t least = INT64_MIN, most = INT64_MAX
        confine(&least, &most, level * self.across.down, self.along.down, self.rows)
        confine(&least, &most, level * self.across.right, self.along.right, self.columns)
        cdef Py_ssize_t index, count = max(most - least + 1, 0)
        self.spans[self.slot] = Span(least, count)
        self.hole_count = self.start_count = self.end_count = 0
        if not count:
            return
        cdef int64_t row = level * self.across.down + least * self.along.down
        cdef int64_t column = level * self.across.right + least * self.along.right
        cdef int64_t grade = row * self.grading.down + column * self.grading.right
        cdef int64_t grade_step = self.along.down * self.grading.down + self.along.right * self.grading.right
        cdef int64_t stride = self.along.down * self.columns + self.along.right
        cdef const unsigned char* cells = self.cells + row * self.columns + column
        cdef Py_ssize_t* holes = self.holes
        cdef Py_ssize_t hole_count = 0
        cdef unsigned char cell
        for index in range(count):
            cell = cells[index * stride]
            holes[hole_count] = index  # kept only if the count moves on, which needs no branch
            hole_count += cell == 0
            if cell > OPEN:
                self.mark(cell, Mark(index, grade + index * grade_step))
        self.hole_count = hole_count

    cdef inline void mark(self, unsigned char cell, Mark mark) noexcept nogil:
        if cell & START and 0 <= mark.grade - self.base < self.width:
            self.starts[self.start_count] = mark
            self.start_count += 1
        if cell & END and 0 <= mark.grade - self.lowest < self.tally_count + self.width - 1:
            self.ends[self.end_count] = mark
            self.end_count += 1

    cdef void find_overlaps(self) noexcept nogil:
        cdef Span here = self.spans[self.slot], there
        cdef const Term* term
        cdef Py_ssize_t index, slot
        cdef int64_t first, stop
        for index in range(self.term_count):
            term = self.terms + index
            slot = self.slot - term.gain + (self.depth if term.gain > self.slot else 0)
            there = self.spans[slot]
            first = max(here.first, there.first + term.shift)
            stop = min(here.first + here.count, there.first + there.count + term.shift)
            self.overlaps[index] = Overlap(
                self.row_at(self.slot, term.target) + first - here.first,
                self.row_at(slot, term.source) + first - term.shift - there.first,
                stop - first,
            )

    cdef void add_terms(self, uint64_t* rows, Py_ssize_t excess) noexcept nogil:
        """Compute this level's row of each plane, for one limb and one excess."""
        cdef Py_ssize_t index, plane, hole, count = self.spans[self.slot].count
        cdef Overlap overlap
        cdef uint64_t* target
        cdef const uint64_t* source
        for plane in range(self.planes):
            memset(rows + self.row_at(self.slot, plane) + excess * self.longest, 0, count * sizeof(uint64_t))
        for index in range(self.term_count):
            overlap = self.overlaps[index]
            if overlap.count <= 0 or self.terms[index].excess > excess:
                continue
            target = rows + overlap.target + excess * self.longest
            source = rows + overlap.source + (excess - self.terms[index].excess) * self.longest
            if index == 0:
                memcpy(target, source, overlap.count * sizeof(uint64_t))
            else:
                kf_add_row(target, source, overlap.count, self.mod, self.avx2)
        for plane in range(self.planes):
            target = rows + self.row_at(self.slot, plane) + excess * self.longest
            for hole in range(self.hole_count):
                target[self.holes[hole]] = 0

    cdef void add_starts(self) noexcept nogil:
        cdef uint64_t* rows = self.limbs.rows + self.row_at(self.slot, 0)
        cdef Py_ssize_t start, at
        for start in range(self.start_count):
            at = (self.starts[start].grade - self.base) * self.longest + self.starts[start].index
            rows[at] = kf_plus(rows[at], 1, self.mod)

    cdef bint carry(self, uint64_t* rows) noexcept nogil:
        """Pass the carries through one limb of this level, and return whether any are left for the next limb."""
        cdef uint64_t any_carry, any_so_far = 0
        cdef Py_ssize_t row, count = self.spans[self.slot].count
        rows += self.row_at(self.slot, 0)
        for row in range(self.planes * self.width):
            kf_carry_row(rows + row * self.longest, self.carries + row * self.longest, &any_carry, count, self.avx2)
            any_so_far |= any_carry
        return any_so_far != 0

    cdef void tally_ends(self, const Limb* limb) noexcept nogil:
        cdef const uint64_t* rows = limb.rows + self.row_at(self.slot, 0)
        cdef uint64_t* tally
        cdef uint64_t count
        cdef Py_ssize_t end, excess
        cdef int64_t height
        for end in range(self.end_count):
            height = self.ends[end].grade - self.lowest
            for excess in range(max(height - self.tally_count + 1, 0), min(height + 1, self.width)):
                count = rows[excess * self.longest + self.ends[end].index]
                tally = limb.tallies + 2 * (height - excess)
                tally[0] += count
                tally[1] += tally[0] < count

    cdef int run(self, int64_t first_level, int64_t last_level) except -1 nogil:
        cdef Limb* limb
        cdef Py_ssize_t excess
        cdef int64_t level
        for level in range(first_level, last_level + 1):
            self.slot = self.slot + 1 if self.slot + 1 < self.depth else 0
            self.survey(level)
            self.find_overlaps()
            limb = self.limbs
            while limb != NULL:
                for excess in range(self.width):
                    self.add_terms(limb.rows, excess)
                    spend(&self.pace, self.term_count * (self.spans[self.slot].count // 4 + 4))
                if limb == self.limbs:
                    self.add_starts()
                # The highest limb leaves no carry, so the next level finds the carries cleared.
                if not self.mod and self.carry(limb.rows) and limb.higher == NULL:
                    limb.higher = self.new_limb()
                self.tally_ends(limb)
                limb = limb.higher
        return 0

    cdef tally(self, Py_ssize_t index, unsigned char* digits):
        """Return a tally as an integer. `digits` has room for the bytes of the limbs and for two words more."""
        cdef const Limb* limb = self.limbs
        cdef uint64_t low = 0, high = 0
        cdef Py_ssize_t size = 0
        while limb != NULL or low or high:
            if limb != NULL:
                low += limb.tallies[2 * index]
                high += limb.tallies[2 * index + 1] + (low < limb.tallies[2 * index])
                limb = limb.higher
            for _ in range(KF_LIMB_BITS // 8):
                digits[size] = <unsigned char>low
                size += 1
                low = low >> 8 | high << 56
                high >>= 8
        spend(&self.pace, 100 + size)
        return int.from_bytes(digits[:size], "little")


def tally_walks(
    const unsigned char[::1] cells, Py_ssize_t columns, levels, across, along, terms, grading, int64_t base,
    Py_ssize_t width, tallied, uint64_t mod, bint avx2, tick,
):
    cdef Pass sweep = Pass()
    cdef int64_t first_level = levels[0], last_level = levels[len(levels) - 1]
    sweep.cells = &cells[0]
    sweep.rows = cells.shape[0] // columns
    sweep.columns = columns
    sweep.across = Pair(across[0], across[1])
    sweep.along = Pair(along[0], along[1])
    sweep.grading = Pair(grading[0], grading[1])
    sweep.base = base
    sweep.width = width
    sweep.lowest = tallied.start
    sweep.tally_count = tallied.stop - tallied.start
    sweep.planes = sweep.depth = 1
    sweep.mod = mod
    sweep.avx2 = avx2
    sweep.pace = Pace(<PyObject*>tick, 0)
    sweep.allocate(terms)
    with nogil:
        sweep.run(first_level, last_level)
    cdef unsigned char* digits = <unsigned char*>sweep.take(sweep.limb_count + 3, sizeof(uint64_t))
    tallies = [sweep.tally(index, digits) for index in range(0, sweep.tally_count, tallied.step)]
    return [tally % mod for tally in tallies] if mod else tallies

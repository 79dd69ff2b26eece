"""One pass over a board, a level at a time. The terms used here are explained in compiled.pyi."""

from cpython.ref cimport PyObject
from libc.stdint cimport INT64_MAX, INT64_MIN, int64_t, uint64_t
from libc.string cimport memcpy, memset

from ..shared.pace cimport Pace, spend

include "../shared/arena.pxi"


cdef extern from "acyclic/limbs.h" nogil:
    enum:
        KF_LIMB_BITS
    ctypedef struct kf_wide:
        uint64_t high, low

    void kf_sum_row(const uint64_t* row, Py_ssize_t n, kf_wide* out, bint avx2)
    uint64_t kf_plus(uint64_t a, uint64_t b, uint64_t mod)
    void kf_add_row(uint64_t* out, const uint64_t* row, Py_ssize_t n, uint64_t mod, bint avx2)
    void kf_carry_row(uint64_t* row, uint64_t* carries, uint64_t* any_carry, Py_ssize_t n, bint avx2)


include "levels.pxi"


cdef struct Term:
    int64_t target, source, gain, shift, excess


cdef struct Overlap:  # what a term adds at one level
    Py_ssize_t target, source, count  # the first two index a limb's rows, for an excess of 0


cdef struct Limb:
    # A residue is one limb. An exact count gains limbs as it grows.
    uint64_t* rows  # by recent level, then plane, then excess, then place
    kf_wide* tallies
    Limb* higher


cdef inline void add_wide(kf_wide* total, kf_wide more) noexcept nogil:
    total.low += more.low
    total.high += more.high + (total.low < more.low)


@cython.final
@cython.internal
cdef class Pass(Levels):
    cdef Term* terms
    cdef Overlap* overlaps
    cdef Py_ssize_t term_count, planes, width, tally_count
    cdef int64_t base, lowest
    cdef uint64_t mod
    cdef bint avx2
    cdef Pace pace
    cdef Limb* limbs
    cdef Py_ssize_t limb_count
    cdef uint64_t* carries
    cdef Span* spans  # of the last `depth` levels, as a ring
    cdef Py_ssize_t depth, slot  # the slot is this level's place in the ring

    cdef int allocate(self, terms) except -1:
        self.terms = <Term*>self.take(len(terms), sizeof(Term))
        self.overlaps = <Overlap*>self.take(len(terms), sizeof(Overlap))
        self.planes = self.depth = 1
        for target, source, gain, shift, excess in terms:
            self.terms[self.term_count] = Term(target, source, gain, shift, excess)
            self.term_count += 1
            self.planes = max(self.planes, target + 1)
            self.depth = max(self.depth, gain + 1)
        self.spans = <Span*>self.take(self.depth, sizeof(Span))
        self.carries = <uint64_t*>self.take(self.row_at(1, 0), sizeof(uint64_t))
        self.limbs = self.new_limb()
        return 0

    cdef Limb* new_limb(self) except NULL nogil:
        cdef Limb* limb = <Limb*>self.take(1, sizeof(Limb))
        limb.rows = <uint64_t*>self.take(self.row_at(self.depth, 0), sizeof(uint64_t))
        limb.tallies = <kf_wide*>self.take(self.tally_count, sizeof(kf_wide))
        self.limb_count += 1
        return limb

    cdef inline Py_ssize_t row_at(self, Py_ssize_t slot, Py_ssize_t plane) noexcept nogil:
        return (slot * self.planes + plane) * self.width * self.longest

    cdef void find_overlaps(self) noexcept nogil:
        cdef Span here = self.span, there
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
        cdef Py_ssize_t index, plane, hole
        cdef Overlap overlap
        cdef uint64_t* target
        cdef const uint64_t* source
        rows += excess * self.longest
        for plane in range(self.planes):
            memset(rows + self.row_at(self.slot, plane), 0, self.span.count * sizeof(uint64_t))
        for index in range(self.term_count):
            overlap = self.overlaps[index]
            if overlap.count <= 0 or self.terms[index].excess > excess:
                continue
            target = rows + overlap.target
            source = rows + (overlap.source - self.terms[index].excess * self.longest)
            if index == 0:
                memcpy(target, source, overlap.count * sizeof(uint64_t))
            else:
                kf_add_row(target, source, overlap.count, self.mod, self.avx2)
        for plane in range(self.planes):
            target = rows + self.row_at(self.slot, plane)
            for hole in range(self.hole_count):
                target[self.holes[hole]] = 0

    cdef void add_starts(self) noexcept nogil:
        cdef uint64_t* rows = self.limbs.rows + self.row_at(self.slot, 0)
        cdef Py_ssize_t start, index
        cdef int64_t excess
        for start in range(self.start_count):
            index = self.starts[start]
            excess = self.grade + index * self.grade_step - self.base
            if 0 <= excess < self.width:
                rows[excess * self.longest + index] = kf_plus(rows[excess * self.longest + index], 1, self.mod)

    cdef bint carry(self, uint64_t* rows) noexcept nogil:
        """Pass the carries through one limb of this level, and return whether any are left for the next limb."""
        cdef uint64_t any_carry, any_so_far = 0
        cdef Py_ssize_t row, count = self.span.count
        rows += self.row_at(self.slot, 0)
        for row in range(self.planes * self.width):
            kf_carry_row(rows + row * self.longest, self.carries + row * self.longest, &any_carry, count, self.avx2)
            any_so_far |= any_carry
        return any_so_far != 0

    cdef void tally_ends(self, const Limb* limb) noexcept nogil:
        cdef const uint64_t* rows = limb.rows + self.row_at(self.slot, 0)
        cdef Py_ssize_t end
        if not self.grade_step and self.end_count + self.hole_count == self.span.count:
            self.tally_run(limb, rows, self.span.count, self.grade)
            return
        for end in range(self.end_count):
            self.tally_run(limb, rows + self.ends[end], 1, self.grade + self.ends[end] * self.grade_step)

    cdef inline void tally_run(self, const Limb* limb, const uint64_t* run, Py_ssize_t n, int64_t grade) noexcept nogil:
        """Add the counts of n squares in a row, which have one grade, to the tally for each excess that has one."""
        cdef int64_t excess, height = grade - self.lowest
        cdef kf_wide total
        for excess in range(max(height - self.tally_count + 1, 0), min(height + 1, self.width)):
            if n == 1:
                total.high = 0
                total.low = run[excess * self.longest]
            else:
                kf_sum_row(run + excess * self.longest, n, &total, self.avx2)
            add_wide(limb.tallies + (height - excess), total)

    cdef Py_ssize_t levels_without_carrying(self) noexcept nogil:
        """Return how many levels may pass, after all recent ones were carried, and leave the next room in its words."""
        cdef int growth_bits = 1  # a level multiplies the largest word by the number of terms at most
        while <Py_ssize_t>1 << growth_bits < self.term_count:
            growth_bits += 1
        return (63 - KF_LIMB_BITS) // growth_bits - 1

    cdef int run(self, int64_t first_level, int64_t last_level) except -1 nogil:
        cdef Limb* limb
        cdef Py_ssize_t excess, rest = self.levels_without_carrying()
        cdef int64_t done
        cdef bint carrying
        for done in range(last_level - first_level + 1):
            if done % BATCH == 0:
                self.gather(first_level + done, min(BATCH, last_level - first_level - done + 1))
            self.visit(done % BATCH)
            self.slot = self.slot + 1 if self.slot + 1 < self.depth else 0
            self.spans[self.slot] = self.span
            self.find_overlaps()
            carrying = not self.mod and done % (rest + max(self.depth - 1, 1)) >= rest
            limb = self.limbs
            while limb != NULL:
                for excess in range(self.width):
                    self.add_terms(limb.rows, excess)
                    spend(&self.pace, (self.term_count + 1) * (self.span.count // 4 + 4))
                if limb == self.limbs:
                    self.add_starts()
                # The highest limb leaves no carry, so the next level finds the carries cleared.
                if carrying and self.carry(limb.rows) and limb.higher == NULL:
                    limb.higher = self.new_limb()
                self.tally_ends(limb)
                limb = limb.higher
        return 0

    cdef tally(self, Py_ssize_t index, unsigned char* digits):
        """Return a tally as an integer. `digits` has room for the bytes of the limbs and for two words more."""
        cdef const Limb* limb = self.limbs
        cdef kf_wide rest = kf_wide(0, 0)
        cdef Py_ssize_t size = 0
        while limb != NULL or rest.low or rest.high:
            if limb != NULL:
                add_wide(&rest, limb.tallies[index])
                limb = limb.higher
            for _ in range(KF_LIMB_BITS // 8):
                digits[size] = <unsigned char>rest.low
                size += 1
                rest.low = rest.low >> 8 | rest.high << 56
                rest.high >>= 8
        spend(&self.pace, 100 + size)
        return int.from_bytes(digits[:size], "little")


def tally_walks(
    const unsigned char[::1] cells, Py_ssize_t columns, levels, across, along, terms, grading, int64_t base,
    Py_ssize_t width, tallied, uint64_t mod, bint avx2, tick,
):
    cdef Pass sweep = Pass(cells, columns, across, along, grading)
    cdef int64_t first_level = levels.start, last_level = levels.stop - 1
    sweep.base = base
    sweep.width = width
    sweep.lowest = tallied.start
    sweep.tally_count = tallied.stop - tallied.start
    sweep.mod = mod
    sweep.avx2 = avx2
    sweep.pace = Pace(<PyObject*>tick, 0)
    sweep.allocate(terms)
    with nogil:
        sweep.run(first_level, last_level)
    cdef unsigned char* digits = <unsigned char*>sweep.take(sweep.limb_count + 3, sizeof(uint64_t))
    tallies = [sweep.tally(index, digits) for index in range(0, sweep.tally_count, tallied.step)]
    return [tally % mod for tally in tallies] if mod else tallies

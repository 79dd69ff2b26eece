"""The probability sweep. The loops are in the C headers."""

cimport cython
from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from ..shared.pace cimport Pace, spend, zeroed


cdef extern from "stencil/sweeper.h" nogil:
    ctypedef struct kf_grid:
        Py_ssize_t rows, columns, full_rows, full_columns
        const uint8_t* mask
        const int64_t* jumps
        Py_ssize_t live, total, row_reach, column_reach
        bint knight, avx2

    ctypedef struct kf_box:
        Py_ssize_t top, bottom, left, right

    ctypedef struct kf_tile:
        Py_ssize_t strip
        double* straight
        void* memory

    ctypedef struct kf_term:
        double* change
        double* sum
        double gain, leak, weight
        Py_ssize_t level

    ctypedef struct kf_sweeper:
        int32_t (*advance)(const kf_grid*, const double*, double*, kf_box, Py_ssize_t, double, double) noexcept nogil
        int32_t (*leap)(const kf_grid*, const double*, double*, kf_box, double, double) noexcept nogil
        void (*term)(const kf_tile*, kf_term) noexcept nogil

    bint kf_has_avx2()
    const kf_sweeper* kf_sweeper_for(const kf_grid* grid)
    bint kf_open(kf_tile* tile, const kf_grid* grid, kf_box box, Py_ssize_t steps, double fill)
    void kf_load_rows(const kf_tile* tile, const double* board, Py_ssize_t top, Py_ssize_t bottom)
    double* kf_row_at(const kf_tile* tile, Py_ssize_t level, Py_ssize_t row)
    void kf_straighten(double* out, const double* row, Py_ssize_t strip)


def has_avx2():
    return kf_has_avx2()


cdef inline Py_ssize_t mirrored(Py_ssize_t index, Py_ssize_t stored, Py_ssize_t full) noexcept nogil:
    """Where a row or column is stored; negative if it is off the board."""
    return index if index < stored else full - 1 - index


cdef struct Total:  # Kahan's compensated sum
    double value
    double excess


cdef inline void add(Total* total, double term) noexcept nogil:
    cdef double part = term - total.excess, value = total.value + part
    total.excess = (value - total.value) - part
    total.value = value


@cython.final
cdef class Stencil:
    cdef kf_grid grid
    cdef const uint8_t[::1] mask
    cdef const int64_t[::1] jumps
    cdef bint direct

    def __cinit__(self, full, stored, mask, jumps, Py_ssize_t total, bint direct, bint avx2):
        cdef kf_grid* g = &self.grid
        cdef Py_ssize_t j
        self.mask, self.jumps, self.direct = mask, jumps, direct
        g.full_rows, g.full_columns = full
        g.rows, g.columns = stored
        if mask is not None:
            g.mask = &self.mask[0]
        g.live, g.total, g.avx2 = len(jumps) // 2, total, avx2
        g.jumps = &self.jumps[0] if g.live else NULL
        g.knight = g.live == total == 8 and not direct
        for j in range(g.live):
            g.row_reach = max(g.row_reach, abs(g.jumps[2 * j]))
            g.column_reach = max(g.column_reach, abs(g.jumps[2 * j + 1]))
            g.knight = g.knight and abs(g.jumps[2 * j] * g.jumps[2 * j + 1]) == 2

    def fill(self, double[::1] values, double on_squares, double on_holes, tick):
        cdef Pace pace = Pace(<PyObject*>tick, 0)
        cdef kf_grid g = self.grid
        cdef double[2] choices = [on_holes, on_squares]
        cdef Py_ssize_t row, column
        with nogil:
            for row in range(g.rows):
                for column in range(g.columns):
                    values[row * g.columns + column] = choices[g.mask == NULL or g.mask[row * g.full_columns + column]]
                spend(&pace, g.columns)

    def advance(self, const double[::1] source, double[::1] target, box, Py_ssize_t steps, double fill, double factor):
        cdef const kf_sweeper* sweeper = kf_sweeper_for(&self.grid)
        cdef kf_box area = kf_box(box[0], box[1], box[2], box[3])
        cdef int32_t largest
        with nogil:
            if self.direct:
                largest = sweeper.leap(&self.grid, &source[0], &target[0], area, fill, factor)
            else:
                largest = sweeper.advance(&self.grid, &source[0], &target[0], area, steps, fill, factor)
        if largest < 0:
            raise MemoryError
        return largest

    def chebyshev(self, const double[::1] source, double[::1] target, const double[::1] weights, double leak, tick):
        cdef const kf_sweeper* sweeper = kf_sweeper_for(&self.grid)
        cdef Pace pace = Pace(<PyObject*>tick, 0)
        cdef Py_ssize_t i, row, rows = self.grid.rows, columns = self.grid.columns
        cdef kf_term term = kf_term(NULL, NULL, 0, leak, 0, 0)
        cdef kf_tile tile
        cdef const double* loaded
        cdef char* memory = NULL
        if not kf_open(&tile, &self.grid, kf_box(0, rows, 0, columns), 0, 0):
            raise MemoryError
        cdef Py_ssize_t width = 4 * tile.strip
        try:
            with nogil:
                memory = <char*>zeroed(2 * rows * width + 4, sizeof(double))
                term.change = <double*>(memory + (32 - <size_t>memory % 32))
                term.sum = term.change + rows * width
                for row in range(rows):
                    kf_load_rows(&tile, &source[0], row, row + 1)
                    loaded = kf_row_at(&tile, 0, row)
                    for i in range(width):
                        term.change[row * width + i], term.sum[row * width + i] = 0, weights[0] * loaded[i]
                    spend(&pace, 4 * width)  # touching new memory is slow
                for i in range(1, weights.shape[0]):
                    term.gain, term.weight, term.level = min(i, 2) / (1 - leak), weights[i], i - 1
                    sweeper.term(&tile, term)
                    spend(&pace, 2 * rows * columns)
                for row in range(rows):
                    kf_straighten(tile.straight, term.sum + row * width, tile.strip)
                    memcpy(&target[row * columns], tile.straight, columns * sizeof(double))
        finally:
            free(tile.memory)
            free(memory)

    def leak(self, const double[::1] values):
        cdef kf_grid g = self.grid
        cdef Total lost = Total(0, 0), held = Total(0, 0)
        cdef Py_ssize_t row, column, j, r, c
        cdef double value, squares, difference, copies
        with nogil:
            for row in range(g.rows):
                for column in range(g.columns):
                    value = values[row * g.columns + column]
                    squares = (g.total - g.live) * (value * value)
                    for j in range(g.live):
                        r = mirrored(row + g.jumps[2 * j], g.rows, g.full_rows)
                        c = mirrored(column + g.jumps[2 * j + 1], g.columns, g.full_columns)
                        if r < 0 or c < 0:
                            squares += value * value
                        else:
                            difference = value - values[r * g.columns + c]
                            squares += 0.5 * (difference * difference)
                    copies = (1 + (row < g.full_rows - g.rows)) * (1 + (column < g.full_columns - g.columns))
                    add(&lost, copies * squares)
                    add(&held, copies * (value * value))
        return lost.value / (g.total * held.value)

/* The work on a tile, compiled once for each instruction set. */
#ifndef KF_SWEEPER_H
#define KF_SWEEPER_H

#include "tile.h"

/* Take rows [top, bottom) from one level to the next. */
KF_INLINE void kf_step_rows(kf_row *row, const kf_tile *t, ptrdiff_t level, ptrdiff_t top, ptrdiff_t bottom,
                            double share) {
    double *out = kf_row_at(t, level + 1, top);
    kf_find_rows(t, level, top, bottom);
    for (ptrdiff_t r = top; r < bottom; r++, out = kf_row_after(t, out)) {
        row(&t->grid, t->rows + (r - top), out, 4 * t->strip, t->fill, share);
        kf_mend(t, r, out);
    }
}

/* Copy n values, times `factor`, turning those below 2**-600 to zero. Returns the top word of the largest. */
KF_INLINE int32_t kf_emit(double *out, const double *in, ptrdiff_t n, double factor, int32_t largest) {
    for (ptrdiff_t c = 0; c < n; c++) {
        const double scaled = in[c] * factor;
        int64_t bits;
        memcpy(&bits, &scaled, 8);
        const int32_t word = (int32_t)(bits >> 32), kept = -(word >= (1023 - 600) << 20);
        bits &= kept;
        memcpy(out + c, &bits, 8);
        largest = (word & kept) > largest ? word & kept : largest;
    }
    return largest;
}

/* Whether steps would change nothing: all is zero or one power of two, out of reach of anything that differs. */
static inline int kf_is_still(const kf_grid *g, const double *board, kf_box around, double fill) {
    const double *row = board + around.top * g->columns + around.left, value = *row;
    const int walled = !around.top || !around.left || around.bottom == g->rows || around.right == g->columns;
    uint64_t bits;
    memcpy(&bits, row, 8);
    if (bits << 12 || (value != fill && (walled || g->live < g->total))) return 0;
    for (ptrdiff_t r = 0; r < around.bottom - around.top; r++) {
        const double *next = row + r * g->columns;
        if (*next != value || memcmp(next, next + 1, (size_t)(around.right - around.left - 1) * 8)) return 0;
    }
    return 1;
}

/* Each level follows the one before it down the tile, a jump behind. Where the outside is zero, the knight saves up its
 * divisions by eight; they are exact, so no bit changes. Returns the top word of the largest result. */
KF_INLINE int32_t kf_wave(kf_row *row, int knight, kf_tile t, const double *from, double *to, ptrdiff_t steps,
                          double factor) {
    const ptrdiff_t n = t.box.right - t.box.left, first = t.around.top;
    int32_t largest = 0;
    if (knight) t.grid.row_reach = t.grid.column_reach = 2; /* as constants */
    for (ptrdiff_t front = 0; front < t.height + steps * t.grid.row_reach; front += t.block) {
        ptrdiff_t top = 0, bottom = 0;
        double owed = 0.125;
        kf_load_rows(&t, from, front, kf_min(front + t.block, t.height));
        for (ptrdiff_t level = 0; level < steps; level++) {
            const ptrdiff_t later = steps - level - 1, behind = front - (level + 1) * t.grid.row_reach;
            const kf_box needed = kf_around(&t.grid, t.box, later);
            const int saving = knight && t.fill == 0 && later % 32;
            top = kf_max(behind, needed.top - first), bottom = kf_min(behind + t.block, needed.bottom - first);
            if (top < bottom && saving) kf_step_rows(row, &t, level, top, bottom, 1);
            if (top < bottom && !saving) kf_step_rows(row, &t, level, top, bottom, owed);
            owed = saving ? owed * 0.125 : 0.125;
        }
        for (ptrdiff_t r = top; r < bottom; r++) {
            double *const out = to + (first + r) * t.grid.columns + t.box.left;
            for (ptrdiff_t c = 0; c < n && first + r + 2 < t.box.bottom; c += 8)
                KF_PREFETCH(out + 2 * t.grid.columns + c);
            kf_straighten(t.straight, kf_row_at(&t, steps, r), t.strip);
            largest = kf_emit(out, t.straight + (t.box.left - t.around.left), n, factor, largest);
        }
    }
    return largest;
}

/* Returns the largest result's biased exponent, or -1 if memory ran out. There is at least one step. */
KF_INLINE int32_t kf_advance_with(kf_row *knight_row, kf_row *any_row, const kf_grid *g, const double *from, double *to,
                                  kf_box box, ptrdiff_t steps, double fill, double factor) {
    int32_t largest = 0;
    kf_tile t;
    if (kf_is_still(g, from, kf_around(g, box, steps), fill)) {
        for (ptrdiff_t first = box.top * g->columns + box.left; first < box.bottom * g->columns; first += g->columns)
            largest = kf_emit(to + first, from + first, box.right - box.left, factor, largest);
        return largest >> 20;
    }
    if (!kf_open(&t, g, box, steps, fill)) return -1;
    if (g->knight)
        largest = kf_wave(knight_row, 1, t, from, to, steps, factor);
    else
        largest = kf_wave(any_row, 0, t, from, to, steps, factor);
    free(t.memory);
    return largest >> 20;
}

/* One step straight from board to board, for jumps so long that a tile's surroundings would dwarf it. No fold. */
KF_INLINE int32_t kf_leap_body(const kf_grid *g, const double *from, double *to, kf_box box, double fill,
                               double factor) {
    const ptrdiff_t n = box.right - box.left;
    int32_t largest = 0;
    for (ptrdiff_t r = box.top; r < box.bottom; r++) {
        double *__restrict out = to + r * g->columns + box.left;
        kf_set(out, n, (double)(g->total - g->live) * fill);
        for (ptrdiff_t j = 0; j < g->live; j++) {
            const ptrdiff_t row = r + (ptrdiff_t)g->jumps[2 * j], shift = box.left + (ptrdiff_t)g->jumps[2 * j + 1];
            const ptrdiff_t low = row < 0 || row >= g->rows ? n : kf_min(n, kf_max(0, -shift));
            const ptrdiff_t high = kf_max(low, kf_min(n, g->columns - shift)), source = row * g->columns + shift;
            for (ptrdiff_t c = 0; c < low; c++) out[c] += fill;
            for (ptrdiff_t c = low; c < high; c++) out[c] += from[source + c];
            for (ptrdiff_t c = high; c < n; c++) out[c] += fill;
        }
        kf_divide(out, n, g->total);
        if (g->mask) {
            const uint8_t *mask = g->mask + r * g->columns + box.left;
            for (ptrdiff_t c = 0; c < n; c++) out[c] = mask[c] ? out[c] : fill;
        }
        largest = kf_emit(out, out, n, factor, largest);
    }
    return largest >> 20;
}

typedef struct {
    double *change, *sum; /* interleaved rows of 4 * strip items */
    double gain, leak, weight;
    ptrdiff_t level; /* of the polynomial before this one */
} kf_term;

/* The next Chebyshev polynomial in Reinsch's form, on a tile that is a whole board without holes. */
KF_INLINE void kf_term_with(kf_row *row, const kf_tile *tile, kf_term term) {
    const kf_tile t = *tile; /* a copy that the stores cannot alias stays in registers */
    const ptrdiff_t n = 4 * t.strip;
    double *out = kf_row_at(&t, term.level + 1, 0);
    kf_find_rows(&t, term.level, 0, t.height);
    for (ptrdiff_t r = 0; r < t.height; r++, out = kf_row_after(&t, out)) {
        double *__restrict change = term.change + r * n, *__restrict sum = term.sum + r * n;
        const double *old = t.rows[r];
        row(&t.grid, t.rows + r, out, n, 0, 0.125);
        for (ptrdiff_t i = 0; i < n; i++) {
            change[i] += term.gain * ((out[i] - old[i]) + term.leak * old[i]);
            out[i] = old[i] + change[i];
        }
        if (term.weight != 0)
            for (ptrdiff_t i = 0; i < n; i++) sum[i] += term.weight * out[i];
        kf_mend(&t, r, out);
    }
}

typedef struct {
    int32_t (*advance)(const kf_grid *, const double *, double *, kf_box, ptrdiff_t, double, double);
    int32_t (*leap)(const kf_grid *, const double *, double *, kf_box, double, double);
    void (*term)(const kf_tile *, kf_term);
} kf_sweeper;

#define KF_SWEEPER(name, target, knight_row, any_row)                                                               \
    target static int32_t name##_advance(const kf_grid *g, const double *from, double *to, kf_box box,              \
                                         ptrdiff_t steps, double fill, double factor) {                             \
        return kf_advance_with(knight_row, any_row, g, from, to, box, steps, fill, factor);                         \
    }                                                                                                               \
    target static int32_t name##_leap(const kf_grid *g, const double *from, double *to, kf_box box, double fill,    \
                                      double factor) {                                                              \
        return kf_leap_body(g, from, to, box, fill, factor);                                                        \
    }                                                                                                               \
    target static void name##_term(const kf_tile *t, kf_term term) {                                                \
        if (t->grid.knight)                                                                                         \
            kf_term_with(knight_row, t, term);                                                                      \
        else                                                                                                        \
            kf_term_with(any_row, t, term);                                                                         \
    }                                                                                                               \
    static const kf_sweeper name = {name##_advance, name##_leap, name##_term};

KF_SWEEPER(kf_baseline, , kf_knight_row, kf_any_row)
#if KF_X86
KF_SWEEPER(kf_avx2, KF_AVX2, kf_knight_row_avx2, kf_any_row_avx2)
#endif

static inline const kf_sweeper *kf_sweeper_for(const kf_grid *grid) {
#if KF_X86
    if (grid->avx2) return &kf_avx2;
#endif
    (void)grid;
    return &kf_baseline;
}

#endif

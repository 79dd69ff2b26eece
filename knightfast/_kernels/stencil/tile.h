/* A rectangle of the board and its surroundings, on their way through a ring of rows that fits the cache.
 *
 * A row after s steps is on level s. It goes over the row of level s - 1 that was last needed by the row before it, so
 * stores land in the first-level cache. With s steps to go, only the squares within s jumps of the rectangle matter;
 * the others may hold any finite value. Holes and the world outside the board hold `fill`. */
#ifndef KF_TILE_H
#define KF_TILE_H

#include <stdlib.h>
#include <string.h>

#include "rows.h"

#define KF_CACHED 60000 /* squares; a tile up to this size takes its steps one after another */
#define KF_BLOCK_ROWS 24 /* a larger one takes them as a wave, which advances by so many rows */

typedef struct {
    ptrdiff_t top, bottom, left, right;
} kf_box;

typedef struct {
    kf_grid grid;
    kf_box box, around; /* the rectangle, and the part of the board that the tile holds */
    ptrdiff_t height, width, strip, stride, block, ring_rows;
    double fill;
    double *outside, *straight, *ring; /* a row of `fill`, a row to work in, and the first of the ring */
    double **rows;         /* what kf_find_rows found */
    ptrdiff_t mirror_row;  /* the image of the first row past the bottom; negative if there is none */
    ptrdiff_t ghosts;      /* the items of a row that lie past its right edge */
    int32_t *ghost_places; /* for each, its place and that of its mirror image, or -1 */
    int32_t *first_hole;   /* row r has holes at holes[first_hole[r]] up to holes[first_hole[r + 1]] */
    int32_t *holes;
    void *memory;
} kf_tile;

KF_INLINE kf_box kf_around(const kf_grid *g, kf_box box, ptrdiff_t steps) {
    const ptrdiff_t down = steps * g->row_reach, across = steps * g->column_reach;
    return (kf_box){kf_max(0, box.top - down), kf_min(g->rows, box.bottom + down), kf_max(0, box.left - across),
                    kf_min(g->columns, box.right + across)};
}

/* Where a column of the tile is kept in its row. */
KF_INLINE int32_t kf_place(const kf_tile *t, ptrdiff_t column) {
    return (int32_t)column % (int32_t)t->strip * 4 + (int32_t)column / (int32_t)t->strip;
}

static inline void kf_list_holes(kf_tile *t) {
    int32_t count = t->first_hole[0] = 0;
    for (ptrdiff_t r = 0; r < t->height; r++) {
        const uint8_t *row = t->grid.mask + (t->around.top + r) * t->grid.full_columns + t->around.left;
        for (ptrdiff_t s = 0; s * t->strip < t->width; s++) {
            const uint8_t *strip = row + s * t->strip;
            const ptrdiff_t length = kf_min(t->strip, t->width - s * t->strip);
            for (ptrdiff_t c = 0; c < length; c += 16) {
                uint64_t words[2] = {0, 0};
                if (r + 4 < t->height) KF_PREFETCH(strip + 4 * t->grid.full_columns + c);
                if (length >= 16) memcpy(words, strip + kf_min(c, length - 16), 16);
                if ((words[0] & words[1]) == 0x0101010101010101u) continue;
                for (ptrdiff_t i = c; i < kf_min(c + 16, length); i++)
                    t->holes[count] = (int32_t)(4 * i + s), count += !strip[i];
            }
        }
        t->first_hole[r + 1] = count;
    }
}

KF_INLINE double *kf_row_at(const kf_tile *t, ptrdiff_t level, ptrdiff_t r) {
    const ptrdiff_t place = (r - level * (t->grid.row_reach + 1)) % t->ring_rows;
    return t->ring + (place < 0 ? place + t->ring_rows : place) * t->stride;
}

KF_INLINE double *kf_row_after(const kf_tile *t, double *row) {
    return row == t->ring + (t->ring_rows - 1) * t->stride ? t->ring : row + t->stride;
}

/* Point t->rows[r - top] at row r of a level, for every r within a jump of [top, bottom). */
KF_INLINE void kf_find_rows(const kf_tile *t, ptrdiff_t level, ptrdiff_t top, ptrdiff_t bottom) {
    const ptrdiff_t end = bottom + t->grid.row_reach;
    ptrdiff_t r = top - t->grid.row_reach;
    for (; r < 0; r++) t->rows[r - top] = t->outside;
    for (double *row = kf_row_at(t, level, r); r < kf_min(end, t->height); r++, row = kf_row_after(t, row))
        t->rows[r - top] = row;
    for (; r < end; r++) {
        const ptrdiff_t image = t->mirror_row - (r - t->height);
        t->rows[r - top] = image < 0 ? t->outside : t->rows[image - top];
    }
}

/* Make room for `steps` steps on a box of the stored board. Returns 0 if memory ran out; else free t->memory. */
static inline int kf_open(kf_tile *t, const kf_grid *g, kf_box box, ptrdiff_t steps, double fill) {
    t->grid = *g, t->box = box, t->around = kf_around(g, box, steps), t->fill = fill;
    t->height = t->around.bottom - t->around.top, t->width = t->around.right - t->around.left;
    t->strip = kf_max(g->column_reach, (t->width + g->column_reach + 3) / 4);
    t->ghosts = 4 * t->strip - t->width;
    t->mirror_row = t->around.bottom == g->rows ? g->full_rows - 1 - g->rows - t->around.top : -1;

    const ptrdiff_t wave_rows = steps * (2 * g->row_reach + 1) + KF_BLOCK_ROWS + 1;
    const int wave = steps && t->height * t->width > KF_CACHED && wave_rows < t->height;
    t->block = wave ? KF_BLOCK_ROWS : t->height + steps * g->row_reach;
    t->ring_rows = wave ? wave_rows : t->height + g->row_reach + 1;
    t->stride = 4 * (t->strip + 2 * g->column_reach + 1);

    const ptrdiff_t cells = (t->ring_rows + 2) * t->stride, lines = t->height + 2 * g->row_reach;
    const ptrdiff_t listed = 2 * t->ghosts + (g->mask ? t->height * (t->width + 1) + 2 : 0);
    t->memory = malloc((size_t)(32 + cells * 8 + listed * 4) + (size_t)lines * sizeof(double *));
    if (!t->memory) return 0;
    double *const start = (double *)((char *)t->memory + (32 - (uintptr_t)t->memory % 32));
    t->outside = start + 4 * g->column_reach;
    t->straight = t->outside + t->stride;
    t->ring = t->straight + t->stride;
    t->rows = (double **)(start + cells) + g->row_reach;
    t->ghost_places = (int32_t *)(t->rows + t->height + g->row_reach);

    kf_set(start, t->stride, fill);
    for (ptrdiff_t i = 0; i < t->ghosts; i++) {
        const ptrdiff_t image = g->full_columns - 1 - g->columns - t->around.left - i;
        t->ghost_places[2 * i] = kf_place(t, t->width + i);
        t->ghost_places[2 * i + 1] = t->around.right == g->columns && image >= 0 ? kf_place(t, image) : -1;
    }
    t->first_hole = t->holes = NULL;
    if (g->mask) {
        t->first_hole = t->ghost_places + 2 * t->ghosts;
        t->holes = t->first_hole + t->height + 1;
        kf_list_holes(t);
    }
    return 1;
}

/* Finish a row: reset its holes and ghosts, and copy the ends of each strip to beside its neighbours. */
KF_INLINE void kf_mend(const kf_tile *t, ptrdiff_t r, double *row) {
    const double fill = t->fill;
    if (t->grid.mask)
        for (int32_t i = t->first_hole[r]; i < t->first_hole[r + 1]; i++) row[t->holes[i]] = fill;
    for (const int32_t *ghost = t->ghost_places; ghost < t->ghost_places + 2 * t->ghosts; ghost += 2)
        row[ghost[0]] = ghost[1] < 0 ? fill : row[ghost[1]];
    double *const end = row + 4 * t->strip;
    for (ptrdiff_t i = 0; i < 4 * t->grid.column_reach; i += 4) {
        row[-4 - i] = fill, row[-3 - i] = end[-4 - i], row[-2 - i] = end[-3 - i], row[-1 - i] = end[-2 - i];
        end[i] = row[i + 1], end[i + 1] = row[i + 2], end[i + 2] = row[i + 3], end[i + 3] = fill;
    }
}

KF_INLINE void kf_interleave(double *__restrict row, const double *from, ptrdiff_t strip, ptrdiff_t count) {
    for (ptrdiff_t i = 0; i < count; i++)
        for (ptrdiff_t s = 0; s < 4; s++) row[4 * i + s] = from[s * strip + i];
}

KF_INLINE void kf_straighten(double *__restrict out, const double *row, ptrdiff_t strip) {
    for (ptrdiff_t i = 0; i < strip; i++)
        for (ptrdiff_t s = 0; s < 4; s++) out[s * strip + i] = row[4 * i + s];
}

/* Copy rows [top, bottom) of the tile in from the stored board, as level 0. */
KF_INLINE void kf_load_rows(const kf_tile *t, const double *board, ptrdiff_t top, ptrdiff_t bottom) {
    const ptrdiff_t strip = t->strip, whole = kf_max(0, t->width - 3 * strip);
    for (ptrdiff_t r = top; r < bottom; r++) {
        const double *from = board + (t->around.top + r) * t->grid.columns + t->around.left;
        double *const row = kf_row_at(t, 0, r);
        for (ptrdiff_t c = 0; c < t->width && r + 2 < t->height; c += 8) KF_PREFETCH(from + 2 * t->grid.columns + c);
        kf_interleave(row, from, strip, whole);
        for (ptrdiff_t s = 0; s < 4; s++)
            for (ptrdiff_t i = whole; i < strip && s * strip + i < t->width; i++) row[4 * i + s] = from[s * strip + i];
        kf_mend(t, r, row);
    }
}

#endif

/* Copying rows from the board into a tile, and results back. Rows of the tile are numbered from its top. */
#ifndef KF_COPY_H
#define KF_COPY_H

#include "tile.h"

#define KF_ROWS_AHEAD 2        /* how early a row of the board is prefetched; measured */
#define KF_SMALLEST_KEPT (-600) /* results below this power of two become zero, long before they would be subnormal */

/* An array of the board's shape, of words or of bytes. */
typedef struct {
    const char *items;
    ptrdiff_t row_stride, column_stride; /* in items */
    size_t item_size;
} kf_plane;

KF_INLINE kf_plane kf_stored_plane(const kf_grid *grid, const void *items, size_t item_size) {
    const kf_plane plane = {items, grid->rows.stride, grid->columns.stride, item_size};
    return plane;
}

KF_INLINE kf_plane kf_mask_plane(const kf_grid *grid) {
    const kf_plane plane = {(const char *)grid->mask, grid->rows.mask_stride, grid->columns.mask_stride, 1};
    return plane;
}

KF_INLINE void kf_prefetch(const void *start, size_t bytes) {
    for (size_t i = 0; i < bytes; i += KF_ALIGNMENT) KF_PREFETCH((const char *)start + i);
}

/* Copy some columns of row r into tile->straight, and make its other items zero. */
KF_INLINE void kf_read_straight(const kf_tile *tile, kf_plane plane, ptrdiff_t r, kf_span columns) {
    const ptrdiff_t size = (ptrdiff_t)plane.item_size, side = tile->grid.columns.stored;
    const ptrdiff_t row = kf_remainder(tile->held.rows.first + r, tile->grid.rows.stored);
    const char *const line = plane.items + row * plane.row_stride * size;
    const ptrdiff_t before = columns.first - tile->held.columns.first;
    const ptrdiff_t after = tile->length - before - kf_size(columns);
    char *out = (char *)tile->straight;
    memset(out, 0, (size_t)(before * size));
    out += before * size;
    /* There are several runs only if the columns wrap round. */
    for (ptrdiff_t column = columns.first; column < columns.end;) {
        const ptrdiff_t first = kf_remainder(column, side), count = kf_min(columns.end - column, side - first);
        const char *const run = line + first * plane.column_stride * size;
        if (plane.column_stride == 1) {
            memcpy(out, run, (size_t)(count * size));
            if (row + KF_ROWS_AHEAD < tile->grid.rows.stored)
                kf_prefetch(run + KF_ROWS_AHEAD * plane.row_stride * size, (size_t)(count * size));
        } else {
            for (ptrdiff_t i = 0; i < count; i++)
                memcpy(out + i * size, run + i * plane.column_stride * size, plane.item_size);
        }
        out += count * size;
        column += count;
    }
    memset(out, 0, (size_t)(after * size));
}

KF_INLINE void kf_interleave_words(kf_word *__restrict row, const kf_word *straight, ptrdiff_t strip_length) {
    for (ptrdiff_t i = 0; i < strip_length; i++)
        for (ptrdiff_t s = 0; s < KF_LANES; s++) row[KF_LANES * i + s].whole = straight[s * strip_length + i].whole;
}

KF_INLINE void kf_interleave_bytes(uint8_t *__restrict row, const uint8_t *straight, ptrdiff_t strip_length) {
    for (ptrdiff_t i = 0; i < strip_length; i++)
        for (ptrdiff_t s = 0; s < KF_LANES; s++) row[KF_LANES * i + s] = straight[s * strip_length + i];
}

KF_INLINE void kf_straighten(kf_word *__restrict straight, const kf_word *row, ptrdiff_t strip_length) {
    for (ptrdiff_t i = 0; i < strip_length; i++)
        for (ptrdiff_t s = 0; s < KF_LANES; s++) straight[s * strip_length + i].whole = row[KF_LANES * i + s].whole;
}

/* Copy some columns of row r of a plane into a row in strips, whose other items become zero. */
KF_INLINE void kf_read_row(const kf_tile *tile, void *row, kf_plane plane, ptrdiff_t r, kf_span columns) {
    kf_read_straight(tile, plane, r, columns);
    if (tile->strips == 1)
        memcpy(row, tile->straight, (size_t)tile->length * plane.item_size);
    else if (plane.item_size == 1)
        kf_interleave_bytes(row, (const uint8_t *)tile->straight, tile->strip_length);
    else
        kf_interleave_words(row, tile->straight, tile->strip_length);
}

KF_INLINE void kf_read_words(const kf_tile *tile, kf_word *row, const kf_word *board, ptrdiff_t r, kf_span columns) {
    kf_read_row(tile, row, kf_stored_plane(&tile->grid, board, sizeof(kf_word)), r, columns);
}

/* List the places at which a row of the mask is zero. Return how many they are, or -1 if they are too many. */
static inline ptrdiff_t kf_list_holes(int32_t *holes, const uint8_t *open, ptrdiff_t length) {
    ptrdiff_t count = 0;
    for (const uint8_t *next = open; next < open + length;) {
        const uint8_t *const hole = memchr(next, 0, (size_t)(open + length - next));
        if (!hole) break;
        if (count == length / KF_SQUARES_TO_A_HOLE) return -1;
        holes[count++] = (int32_t)(hole - open);
        next = hole + 1;
    }
    return count;
}

KF_INLINE void kf_load_mask(const kf_tile *tile, kf_row_data *data, ptrdiff_t r) {
    const ptrdiff_t length = tile->length;
    uint8_t *const open = data->open;
    kf_read_row(tile, open, kf_mask_plane(&tile->grid), r, tile->held.columns);
    for (ptrdiff_t i = 0; i < length; i++) open[i] = (uint8_t)(0 - open[i]);
    data->hole_count = kf_list_holes(data->holes, open, length);
}

/* Read a stored board of bytes as kf_read_row does. Return whether any of them is not zero. */
KF_INLINE int kf_read_bytes(const kf_tile *tile, uint8_t *row, const uint8_t *board, ptrdiff_t r, kf_span columns) {
    uint8_t any = 0;
    kf_read_row(tile, row, kf_stored_plane(&tile->grid, board, 1), r, columns);
    for (ptrdiff_t i = 0; i < tile->length; i++) any |= row[i];
    return any != 0;
}

/* The halo of the total is left out, since other threads may be writing it. */
KF_INLINE void kf_load_chebyshev(const kf_tile *tile, const kf_row_data *data, const kf_word *row, ptrdiff_t r) {
    const kf_chebyshev *sum = tile->pass.sum;
    const double coefficient = sum->coefficients[0];
    if (!sum->change) {
        memset(data->change, 0, (size_t)tile->length * sizeof(kf_word));
        for (ptrdiff_t i = 0; i < tile->length; i++) data->total[i].real = coefficient * row[i].real;
        return;
    }
    kf_read_words(tile, data->change, sum->change, r, tile->held.columns);
    if (kf_within(tile->box.rows, tile->held.rows.first + r))
        kf_read_words(tile, data->total, sum->total, r, tile->box.columns);
    else
        memset(data->total, 0, (size_t)tile->length * sizeof(kf_word));
}

/* Set the margins of a row whose squares and ghosts are known. */
KF_VECTOR void kf_set_margins(const kf_tile *tile, kf_word *row, kf_word fill) {
    const ptrdiff_t margin = tile->margin;
    kf_word *const end = row + tile->length;
    if (tile->strips == 1) {
        kf_set_words(row - margin, margin, fill);
        kf_set_words(end, margin, fill);
        return;
    }
    for (ptrdiff_t i = 0; i < margin; i += KF_LANES) {
        kf_copy_to_next_strips(row - margin + i, end - margin + i, fill);
        kf_copy_to_previous_strips(end + i, row + i, fill);
    }
}

/* Copy row r into the tile as level 0, with all that belongs to it. */
KF_VECTOR void kf_load_row(const kf_tile *tile, ptrdiff_t r) {
    kf_word *const row = kf_row_at(tile, 0, r);
    kf_row_data *const data = tile->data + r % tile->data_rows;
    kf_read_words(tile, row, tile->pass.source, r, tile->held.columns);
    kf_set_ghosts(tile, row, tile->outside[0]);
    kf_set_margins(tile, row, tile->outside[0]);
    if (data->open) kf_load_mask(tile, data, r);
    if (data->scale) kf_read_words(tile, data->scale, tile->grid.scale, r, tile->held.columns);
    if (data->traps) data->has_traps = kf_read_bytes(tile, data->traps, tile->grid.traps, r, tile->held.columns);
    if (data->copies) /* only the box is tallied, since the halo belongs to other tiles */
        data->has_copies = kf_within(tile->box.rows, tile->held.rows.first + r) &&
                           kf_read_bytes(tile, data->copies, tile->pass.copies, r, tile->box.columns);
    if (data->total) kf_load_chebyshev(tile, data, row, r);
}

/* Multiply chances by a factor and drop the tiny ones. Return the biased exponent of the largest.
 * Doubles that are not negative are ordered as their top 32 bits are, and those compare faster. */
KF_INLINE int32_t kf_rescale(kf_word *chances, ptrdiff_t count, double factor) {
    const int32_t smallest = (1023 + KF_SMALLEST_KEPT) << 20;
    int32_t largest = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        double scaled;
        int64_t bits;
        memcpy(&scaled, chances + i, sizeof scaled);
        scaled *= factor;
        memcpy(&bits, &scaled, sizeof bits);
        const int32_t top = (int32_t)(bits >> 32);
        const int32_t kept = -(top >= smallest); /* all ones or all zeros */
        bits &= kept;
        memcpy(chances + i, &bits, sizeof bits);
        largest = (top & kept) > largest ? top & kept : largest;
    }
    return largest >> 20;
}

/* Return the box's part of a row, in its natural order. It lasts until the next row is read or straightened. */
KF_INLINE kf_word *kf_box_part(const kf_tile *tile, const kf_word *row) {
    if (tile->strips == 1)
        memcpy(tile->straight, row, (size_t)tile->length * sizeof(kf_word));
    else
        kf_straighten(tile->straight, row, tile->strip_length);
    return tile->straight + (tile->box.columns.first - tile->held.columns.first);
}

KF_INLINE void kf_write_row(const kf_tile *tile, kf_word *board, ptrdiff_t r, const kf_word *part) {
    const ptrdiff_t row = tile->held.rows.first + r, count = kf_size(tile->box.columns);
    const ptrdiff_t row_stride = tile->grid.rows.stride, column_stride = tile->grid.columns.stride;
    kf_word *const out = board + row * row_stride + tile->box.columns.first * column_stride;
    if (column_stride != 1) {
        for (ptrdiff_t i = 0; i < count; i++) out[i * column_stride] = part[i];
        return;
    }
    if (row + KF_ROWS_AHEAD < tile->box.rows.end)
        kf_prefetch(out + KF_ROWS_AHEAD * row_stride, (size_t)count * sizeof(kf_word));
    memcpy(out, part, (size_t)count * sizeof(kf_word));
}

/* Copy row r of the last level to the board. If it holds chances, return the biased exponent of the largest. */
KF_INLINE int32_t kf_store_row(const kf_tile *tile, ptrdiff_t r) {
    const kf_pass *pass = &tile->pass;
    kf_word *const part = kf_box_part(tile, kf_row_at(tile, pass->steps, r));
    const int chances = pass->arithmetic == KF_REALS && !pass->sum;
    const int32_t largest = chances ? kf_rescale(part, kf_size(tile->box.columns), pass->factor) : 0;
    if (pass->target) kf_write_row(tile, pass->target, r, part);
    if (pass->sum) {
        const kf_row_data *data = tile->data + r % tile->data_rows;
        kf_write_row(tile, pass->sum->total, r, kf_box_part(tile, data->total));
        if (pass->target) kf_write_row(tile, pass->sum->next_change, r, kf_box_part(tile, data->change));
    }
    return largest;
}

#endif

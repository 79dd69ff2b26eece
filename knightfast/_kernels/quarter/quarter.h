/* The knight's chance of staying on a small open square board.
 *
 * The chances have the board's symmetries, so only its top left quarter is kept, in two buffers on the stack. The two
 * rows and columns that a jump can reach past the fold are mirror images. The sums are those of the stencil kernel, in
 * the same order, so both give the same bits. */
#ifndef KF_QUARTER_H
#define KF_QUARTER_H

#include <stddef.h>
#include <stdint.h>

#include "shared/cpu.h"

#define KF_HALF 32              /* half of the largest board's side */
#define KF_STRIDE (KF_HALF + 8) /* four zeros, the row, and its mirror image's first columns */

typedef struct {
    ptrdiff_t side, half;
    ptrdiff_t vectors;   /* of four doubles; they cover a row and two columns beyond it */
    double **now, **next; /* the rows from -2 to half + 1, before and after a move */
    double *rows[2][KF_HALF + 4];
    double cells[(2 * KF_HALF + 1) * KF_STRIDE + 8]; /* a row of zeros, both buffers, and room to align them */
} kf_quarter;

/* Fill the two columns past the fold with their images. On the smallest boards these are zeros before the row. */
KF_INLINE void kf_mirror_columns(double *row, ptrdiff_t side, ptrdiff_t half) {
    row[half] = row[side - 1 - half];
    row[half + 1] = row[side - 2 - half];
}

/* Set every square's chance to 1. A row past the fold points to its image, and one off the board to the zeros. */
static inline void kf_quarter_start(kf_quarter *q, ptrdiff_t side) {
    const ptrdiff_t half = (side + 1) / 2;
    const ptrdiff_t vectors = (half + 5) / 4;
    const ptrdiff_t stride = 4 * vectors + 4;
    double *const aligned = (double *)((char *)q->cells + (32 - (uintptr_t)q->cells % 32));
    double *const zeros = aligned + 4;
    q->side = side;
    q->half = half;
    q->vectors = vectors;
    q->now = q->rows[0] + 2;
    q->next = q->rows[1] + 2;
    kf_set(aligned, (2 * half + 1) * stride, 0);
    for (ptrdiff_t r = -2; r < half + 2; r++) {
        const ptrdiff_t stored = r < half ? r : side - 1 - r;
        q->now[r] = stored < 0 ? zeros : zeros + (1 + stored) * stride;
        q->next[r] = stored < 0 ? zeros : zeros + (1 + half + stored) * stride;
    }
    for (ptrdiff_t r = 0; r < half; r++) kf_set(q->now[r], kf_min(side, half + 2), 1);
}

/* Make so many moves. The tall jumps cross two rows and one column, and the wide ones one row and two columns. */
static inline void kf_quarter_steps(kf_quarter *q, int64_t steps) {
    for (; steps; steps--) {
        double **const in = q->now;
        for (ptrdiff_t r = 0; r < q->half; r++) {
            const double *up2 = in[r - 2], *up1 = in[r - 1], *down1 = in[r + 1], *down2 = in[r + 2];
            double *__restrict out = q->next[r];
            for (ptrdiff_t i = 0; i < q->half; i++) {
                const double tall = (up2[i - 1] + down2[i - 1]) + (up2[i + 1] + down2[i + 1]);
                const double wide = (up1[i - 2] + down1[i - 2]) + (up1[i + 2] + down1[i + 2]);
                out[i] = (tall + wide) * 0.125;
            }
            kf_mirror_columns(out, q->side, q->half);
        }
        q->now = q->next;
        q->next = in;
    }
}

#if KF_X86
KF_AVX2 KF_INLINE __m256d kf_row_pair(const double *above, const double *below, ptrdiff_t i) {
    return _mm256_add_pd(_mm256_load_pd(above + i), _mm256_load_pd(below + i));
}

/* The same in vectors. Every load is aligned, so that none waits on two recent stores, and the sums are shifted in
 * registers instead: `left` and `right` name a vector as seen from two columns to that side. */
KF_AVX2 KF_INLINE void kf_quarter_steps_of(kf_quarter *q, int64_t steps, ptrdiff_t vectors) {
    const __m256d zero = _mm256_setzero_pd(), eighth = _mm256_set1_pd(0.125);
    const ptrdiff_t side = q->side, half = q->half;
    for (; steps; steps--) {
        double **const in = q->now, **const outs = q->next;
        for (ptrdiff_t r = 0; r < half; r++) {
            const double *up2 = in[r - 2], *up1 = in[r - 1], *down1 = in[r + 1], *down2 = in[r + 2];
            double *const out = outs[r];
            __m256d wide = kf_row_pair(up1, down1, 0);
            __m256d wide_left = _mm256_permute2f128_pd(zero, wide, 0x21);
            __m256d tall = kf_row_pair(up2, down2, 0);
            __m256d tall_left = _mm256_permute2f128_pd(zero, tall, 0x21);
            for (ptrdiff_t v = 1; v <= vectors; v++) {
                const __m256d wide_next = v < vectors ? kf_row_pair(up1, down1, 4 * v) : zero;
                const __m256d tall_next = v < vectors ? kf_row_pair(up2, down2, 4 * v) : zero;
                const __m256d wide_right = _mm256_permute2f128_pd(wide, wide_next, 0x21);
                const __m256d tall_right = _mm256_permute2f128_pd(tall, tall_next, 0x21);
                const __m256d inner =
                    _mm256_add_pd(_mm256_shuffle_pd(tall_left, tall, 5), _mm256_shuffle_pd(tall, tall_right, 5));
                const __m256d sum = _mm256_add_pd(inner, _mm256_add_pd(wide_left, wide_right));
                _mm256_store_pd(out + 4 * v - 4, _mm256_mul_pd(sum, eighth));
                wide = wide_next;
                tall = tall_next;
                wide_left = wide_right;
                tall_left = tall_right;
            }
            kf_mirror_columns(out, side, half);
        }
        q->now = outs;
        q->next = in;
    }
}

KF_AVX2 static void kf_quarter_steps_avx2(kf_quarter *q, int64_t steps) {
    switch (q->vectors) { /* a constant unrolls the row */
        case 2: kf_quarter_steps_of(q, steps, 2); break;
        case 3: kf_quarter_steps_of(q, steps, 3); break;
        case 4: kf_quarter_steps_of(q, steps, 4); break;
        default: kf_quarter_steps_of(q, steps, q->vectors);
    }
}
#else
#define kf_quarter_steps_avx2 kf_quarter_steps
#endif

/* Answer triples (moves, row, column), which come in order of moves, on a board of side up to 2 * KF_HALF. */
static inline void kf_knight_squares(ptrdiff_t side, const int64_t *queries, ptrdiff_t count, double *out, int avx2) {
    kf_quarter q;
    int64_t done = 0;
    kf_quarter_start(&q, side);
    for (ptrdiff_t i = 0; i < count; i++, queries += 3) {
        (avx2 ? kf_quarter_steps_avx2 : kf_quarter_steps)(&q, queries[0] - done);
        done = queries[0];
        const ptrdiff_t row = (ptrdiff_t)queries[1], column = (ptrdiff_t)queries[2];
        out[i] = q.now[kf_min(row, side - 1 - row)][kf_min(column, side - 1 - column)];
    }
}

#endif

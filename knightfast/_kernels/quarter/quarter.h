/* The knight on a small open square board: two buffers on the stack, each a quarter of the board.
 *
 * The sums are those of the stencil kernel, in the same order. Rows are not interleaved, since these are too short to repay it. */
#ifndef KF_QUARTER_H
#define KF_QUARTER_H

#include <stddef.h>
#include <stdint.h>

#include "shared/cpu.h"

#define KF_HALF 32                /* of the largest board's side */
#define KF_STRIDE (KF_HALF + 8)   /* four zeros, the row, and its mirror image's first columns */

typedef struct {
    ptrdiff_t side, half, vectors; /* vectors cover a row and two columns beyond it */
    double **now, **next;          /* rows from -2 to half + 1 */
    double *rows[2][KF_HALF + 4];
    double cells[(2 * KF_HALF + 1) * KF_STRIDE + 8];
} kf_quarter;

/* The image of a column past the fold. On the smallest boards it is one of the zeros before the row. */
KF_INLINE void kf_mirror_columns(double *row, ptrdiff_t side, ptrdiff_t half) {
    row[half] = row[side - 1 - half];
    row[half + 1] = row[side - 2 - half];
}

static inline void kf_quarter_start(kf_quarter *q, ptrdiff_t side) {
    const ptrdiff_t half = (side + 1) / 2, vectors = (half + 5) / 4, stride = 4 * vectors + 4;
    double *const zeros = (double *)((char *)q->cells + (32 - (uintptr_t)q->cells % 32)) + 4;
    q->side = side, q->half = half, q->vectors = vectors;
    q->now = q->rows[0] + 2, q->next = q->rows[1] + 2;
    kf_set(zeros - 4, (2 * half + 1) * stride, 0);
    for (ptrdiff_t r = -2; r < half + 2; r++) {
        const ptrdiff_t stored = r < half ? r : side - 1 - r;
        q->now[r] = stored < 0 ? zeros : zeros + (1 + stored) * stride;
        q->next[r] = stored < 0 ? zeros : zeros + (1 + half + stored) * stride;
    }
    for (ptrdiff_t r = 0; r < half; r++) kf_set(q->now[r], kf_min(side, half + 2), 1);
}

static inline void kf_quarter_steps(kf_quarter *q, int64_t steps) {
    for (; steps; steps--) {
        double **const in = q->now;
        for (ptrdiff_t r = 0; r < q->half; r++) {
            const double *a = in[r - 2], *b = in[r - 1], *d = in[r + 1], *e = in[r + 2];
            double *__restrict out = q->next[r];
            for (ptrdiff_t i = 0; i < q->half; i++) {
                const double tall = (a[i - 1] + e[i - 1]) + (a[i + 1] + e[i + 1]);
                out[i] = (tall + ((b[i - 2] + d[i - 2]) + (b[i + 2] + d[i + 2]))) * 0.125;
            }
            kf_mirror_columns(out, q->side, q->half);
        }
        q->now = q->next, q->next = in;
    }
}

#if KF_X86
KF_AVX2 KF_INLINE __m256d kf_row_pair(const double *above, const double *below, ptrdiff_t i) {
    return _mm256_add_pd(_mm256_load_pd(above + i), _mm256_load_pd(below + i));
}

/* Every load is aligned, and the sums are shifted in registers, so no load waits on two recent stores. */
KF_AVX2 KF_INLINE void kf_quarter_steps_of(kf_quarter *q, int64_t steps, ptrdiff_t vectors) {
    const __m256d zero = _mm256_setzero_pd(), eighth = _mm256_set1_pd(0.125);
    const ptrdiff_t side = q->side, half = q->half;
    for (; steps; steps--) {
        double **const in = q->now, **const outs = q->next;
        for (ptrdiff_t r = 0; r < half; r++) {
            const double *a = in[r - 2], *b = in[r - 1], *d = in[r + 1], *e = in[r + 2];
            double *const out = outs[r];
            __m256d wide = kf_row_pair(b, d, 0), wide_left = _mm256_permute2f128_pd(zero, wide, 0x21);
            __m256d tall = kf_row_pair(a, e, 0), tall_left = _mm256_permute2f128_pd(zero, tall, 0x21);
            for (ptrdiff_t v = 1; v <= vectors; v++) {
                const __m256d wide_next = v < vectors ? kf_row_pair(b, d, 4 * v) : zero;
                const __m256d tall_next = v < vectors ? kf_row_pair(a, e, 4 * v) : zero;
                const __m256d wide_right = _mm256_permute2f128_pd(wide, wide_next, 0x21);
                const __m256d tall_right = _mm256_permute2f128_pd(tall, tall_next, 0x21);
                const __m256d inner =
                    _mm256_add_pd(_mm256_shuffle_pd(tall_left, tall, 5), _mm256_shuffle_pd(tall, tall_right, 5));
                const __m256d sum = _mm256_add_pd(inner, _mm256_add_pd(wide_left, wide_right));
                _mm256_store_pd(out + 4 * v - 4, _mm256_mul_pd(sum, eighth));
                wide = wide_next, tall = tall_next, wide_left = wide_right, tall_left = tall_right;
            }
            kf_mirror_columns(out, side, half);
        }
        q->now = outs, q->next = in;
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

/* One move on one row: each square becomes the mean of the squares that its jumps reach.
 *
 * A row is cut into four strips, which are interleaved: item 4 * i + s is square i of strip s. A square's neighbour in
 * the row is then a whole vector away, so every load is aligned and nothing is shuffled. `in[d]` is the row d below the
 * one being written, and `n` is a multiple of four. Every version adds in the same order, and gives the same bits. */
#ifndef KF_ROWS_H
#define KF_ROWS_H

#include <stddef.h>
#include <stdint.h>

#include "shared/cpu.h"

typedef struct {
    ptrdiff_t rows, columns;           /* what is stored: the whole board, or its top or left half */
    ptrdiff_t full_rows, full_columns; /* the board */
    const uint8_t *mask;               /* of the whole board, 0 on holes; or NULL */
    const int64_t *jumps;              /* (rows, columns) of the jumps that are short enough to land */
    ptrdiff_t live, total;             /* how many those are, and how many the piece has */
    ptrdiff_t row_reach, column_reach;
    int knight, avx2;
} kf_grid;

/* The knight's rows multiply their sums by `share`, which the caller may vary; the others divide by the jumps. */
typedef void kf_row(const kf_grid *grid, double *const *in, double *out, ptrdiff_t n, double fill, double share);

/* A rounded reciprocal would bias every step the same way, so only a power of two is multiplied in. */
KF_INLINE void kf_divide(double *sums, ptrdiff_t n, ptrdiff_t total) {
    const double divisor = (double)total, share = 1 / divisor;
    if (total & (total - 1))
        for (ptrdiff_t i = 0; i < n; i++) sums[i] /= divisor;
    else
        for (ptrdiff_t i = 0; i < n; i++) sums[i] *= share;
}

KF_INLINE void kf_any_row(const kf_grid *grid, double *const *in, double *__restrict out, ptrdiff_t n, double fill,
                          double share) {
    const int64_t *jump = grid->jumps;
    ptrdiff_t left = grid->live;
    (void)share;
    kf_set(out, n, (double)(grid->total - grid->live) * fill);
    for (; left >= 4; left -= 4, jump += 8) {
        const double *p = in[jump[0]] + 4 * jump[1], *q = in[jump[2]] + 4 * jump[3];
        const double *r = in[jump[4]] + 4 * jump[5], *s = in[jump[6]] + 4 * jump[7];
        for (ptrdiff_t i = 0; i < n; i++) out[i] = out[i] + p[i] + q[i] + r[i] + s[i];
    }
    for (; left; left--, jump += 2) {
        const double *p = in[jump[0]] + 4 * jump[1];
        for (ptrdiff_t i = 0; i < n; i++) out[i] += p[i];
    }
    kf_divide(out, n, grid->total);
}

/* `step` is the distance to the next square in the row. */
KF_INLINE void kf_knight_sums(double *const *in, double *__restrict out, ptrdiff_t n, ptrdiff_t step, double share) {
    const double *a = in[-2], *b = in[-1], *d = in[1], *e = in[2];
    for (ptrdiff_t i = 0; i < n; i++) {
        const double tall = (a[i - step] + e[i - step]) + (a[i + step] + e[i + step]);
        out[i] = (tall + ((b[i - 2 * step] + d[i - 2 * step]) + (b[i + 2 * step] + d[i + 2 * step]))) * share;
    }
}

KF_INLINE void kf_knight_row(const kf_grid *grid, double *const *in, double *out, ptrdiff_t n, double fill,
                             double share) {
    (void)grid, (void)fill;
    kf_knight_sums(in, out, n, 4, share);
}

#if KF_X86
/* `count` vectors, whose sums stay in registers through all the jumps. */
KF_AVX2 KF_INLINE void kf_any_block(const kf_grid *grid, double *const *in, double *out, ptrdiff_t i, double fill,
                                    int count) {
    const __m256d divisor = _mm256_set1_pd((double)grid->total), share = _mm256_set1_pd(1 / (double)grid->total);
    __m256d sums[8];
    for (int v = 0; v < count; v++) sums[v] = _mm256_set1_pd((double)(grid->total - grid->live) * fill);
    for (ptrdiff_t j = 0; j < grid->live; j++) {
        const double *from = in[grid->jumps[2 * j]] + 4 * grid->jumps[2 * j + 1] + i;
        for (int v = 0; v < count; v++) sums[v] = _mm256_add_pd(sums[v], _mm256_load_pd(from + 4 * v));
    }
    if (grid->total & (grid->total - 1))
        for (int v = 0; v < count; v++) _mm256_store_pd(out + i + 4 * v, _mm256_div_pd(sums[v], divisor));
    else
        for (int v = 0; v < count; v++) _mm256_store_pd(out + i + 4 * v, _mm256_mul_pd(sums[v], share));
}

KF_AVX2 KF_INLINE void kf_any_row_avx2(const kf_grid *grid, double *const *in, double *out, ptrdiff_t n, double fill,
                                       double share) {
    ptrdiff_t i = 0;
    (void)share;
    for (; i + 32 <= n; i += 32) kf_any_block(grid, in, out, i, fill, 8);
    for (; i < n; i += 4) kf_any_block(grid, in, out, i, fill, 1);
}

KF_AVX2 KF_INLINE __m256d kf_pair(const double *above, const double *below, ptrdiff_t i) {
    return _mm256_add_pd(_mm256_load_pd(above + i), _mm256_load_pd(below + i));
}

/* Five additions a square: the sums of the rows one and two away serve the squares on both sides of them. */
KF_AVX2 KF_INLINE void kf_knight_row_avx2(const kf_grid *grid, double *const *in, double *out, ptrdiff_t n, double fill,
                                          double share) {
    const double *a = in[-2], *b = in[-1], *d = in[1], *e = in[2];
    __m256d w0 = kf_pair(b, d, -8), w1 = kf_pair(b, d, -4), w2 = kf_pair(b, d, 0), w3 = kf_pair(b, d, 4), w4;
    __m256d t0 = kf_pair(a, e, -4), t1 = kf_pair(a, e, 0), t2, t3, t4;
    ptrdiff_t i = 0;
    (void)grid, (void)fill;
#define KF_FOUR(wide_left, wide_right, tall_left, tall_right)                                                          \
    do {                                                                                                               \
        wide_right = kf_pair(b, d, i + 8), tall_right = kf_pair(a, e, i + 4);                                          \
        const __m256d sum = _mm256_add_pd(_mm256_add_pd(tall_left, tall_right), _mm256_add_pd(wide_left, wide_right)); \
        _mm256_store_pd(out + i, share == 1 ? sum : _mm256_mul_pd(sum, _mm256_set1_pd(share)));                        \
        i += 4;                                                                                                        \
    } while (0)
    while (i + 20 <= n) { /* after five vectors each sum is back in its register, so none is copied */
        KF_FOUR(w0, w4, t0, t2);
        KF_FOUR(w1, w0, t1, t3);
        KF_FOUR(w2, w1, t2, t4);
        KF_FOUR(w3, w2, t3, t0);
        KF_FOUR(w4, w3, t4, t1);
    }
    for (; i < n; w0 = w1, w1 = w2, w2 = w3, w3 = w4, t0 = t1, t1 = t2) KF_FOUR(w0, w4, t0, t2);
#undef KF_FOUR
}
#endif

#endif

/* The matrix product at the heart of elimination. Each entry adds its terms in the same order on any instruction set. */
#ifndef KF_DENSE_H
#define KF_DENSE_H

#include "shared/cpu.h"

/* A tile of sums fills eight AVX2 registers, which is enough to hide the latency of an addition. */
enum { KF_TILE_ROWS = 4, KF_TILE_COLUMNS = 8 };

/* Copy `depth` rows of b so that the columns of each tile lie together. The last tile is read in full. */
static inline void kf_pack(double *packed, const double *b, ptrdiff_t stride, ptrdiff_t depth, ptrdiff_t columns) {
    for (ptrdiff_t first = 0; first < columns; first += KF_TILE_COLUMNS)
        for (ptrdiff_t k = 0; k < depth; k++)
            for (int j = 0; j < KF_TILE_COLUMNS; j++) *packed++ = b[k * stride + first + j];
}

static inline void kf_add_strip(double *c, const double *a, const double *b, ptrdiff_t stride, ptrdiff_t depth,
                                ptrdiff_t columns) {
    for (ptrdiff_t first = 0; first < columns; first += KF_TILE_COLUMNS, b += depth * KF_TILE_COLUMNS) {
        for (int i = 0; i < KF_TILE_ROWS; i += 2) { /* two rows at a time fit the 128-bit registers */
            double *upper = c + i * stride + first, *lower = upper + stride;
            double upper_sums[KF_TILE_COLUMNS], lower_sums[KF_TILE_COLUMNS];
            for (int j = 0; j < KF_TILE_COLUMNS; j++) upper_sums[j] = upper[j], lower_sums[j] = lower[j];
            for (ptrdiff_t k = 0; k < depth; k++) {
                for (int j = 0; j < KF_TILE_COLUMNS; j++) {
                    upper_sums[j] += a[i * stride + k] * b[k * KF_TILE_COLUMNS + j];
                    lower_sums[j] += a[(i + 1) * stride + k] * b[k * KF_TILE_COLUMNS + j];
                }
            }
            for (int j = 0; j < KF_TILE_COLUMNS; j++) upper[j] = upper_sums[j], lower[j] = lower_sums[j];
        }
    }
}

#if KF_X86
KF_AVX2 static void kf_add_strip_avx2(double *c, const double *a, const double *b, ptrdiff_t stride, ptrdiff_t depth,
                                      ptrdiff_t columns) {
    for (ptrdiff_t first = 0; first < columns; first += KF_TILE_COLUMNS) {
        __m256d left[KF_TILE_ROWS], right[KF_TILE_ROWS];
        for (int i = 0; i < KF_TILE_ROWS; i++) {
            left[i] = _mm256_loadu_pd(c + i * stride + first);
            right[i] = _mm256_loadu_pd(c + i * stride + first + 4);
        }
        for (ptrdiff_t k = 0; k < depth; k++, b += KF_TILE_COLUMNS) {
            const __m256d b_left = _mm256_loadu_pd(b), b_right = _mm256_loadu_pd(b + 4);
            for (int i = 0; i < KF_TILE_ROWS; i++) {
                const __m256d factor = _mm256_set1_pd(a[i * stride + k]);
                left[i] = _mm256_add_pd(left[i], _mm256_mul_pd(factor, b_left));
                right[i] = _mm256_add_pd(right[i], _mm256_mul_pd(factor, b_right));
            }
        }
        for (int i = 0; i < KF_TILE_ROWS; i++) {
            _mm256_storeu_pd(c + i * stride + first, left[i]);
            _mm256_storeu_pd(c + i * stride + first + 4, right[i]);
        }
    }
}
#else
#define kf_add_strip_avx2 kf_add_strip
#endif

/* Add a * b to KF_TILE_ROWS rows of c. a has `depth` columns, b is packed, and the last tile is written in full. */
static inline void kf_add_product(double *c, const double *a, const double *b, ptrdiff_t stride, ptrdiff_t depth,
                                  ptrdiff_t columns, int avx2) {
    if (avx2)
        kf_add_strip_avx2(c, a, b, stride, depth, columns);
    else
        kf_add_strip(c, a, b, stride, depth, columns);
}

#endif

/* Square a matrix whose entries have exponents of their own, at the speed of a product of plain doubles.
 *
 * Powers of two are taken out of the rows and then the columns of the right factor, and out of the rows of the left
 * one, until the largest entry of each is near 2**KF_SPAN. An entry that is then below 2**-KF_SPAN, but not zero, is
 * raised to that. So no product leaves the normal doubles, zeros stay exact, and each term of a sum is too large by
 * less than 4. That cannot matter to a sum above KF_TRUSTED. A row with a smaller sum is taken again in the slow way.
 *
 * Each sum runs in the order of the inner index, so the bits are the same with any tiles and any instruction set.
 * The layout in panels follows K. Goto and R. van de Geijn, "Anatomy of high-performance matrix multiplication",
 * ACM Transactions on Mathematical Software 34, 2008. */
#ifndef KF_SQUARE_H
#define KF_SQUARE_H

#include "chain/exponents.h"

#define KF_SPAN 500
#define KF_TRUSTED 1.2089258196146292e24 /* 2**80 */

enum {
    KF_PANEL = 8, /* the columns of a tile of sums, and */
    KF_TILE = 4,  /* its rows; together they fill half of the sixteen AVX2 registers */
    KF_BAND = 24  /* the rows of the left factor that stay in the cache while the panels pass by */
};

typedef struct {
    ptrdiff_t size;
    const double *mantissas, *exponents;
    double *row_tops, *column_tops; /* the exponents that were taken out of the right factor */
    double *panels;                 /* the right factor, KF_PANEL columns at a time; it begins as zeros */
    ptrdiff_t *panel_spans;         /* for each panel, the range of its rows that are not all zero */
    double *band, *products;        /* KF_BAND rows of the left factor, and of the square */
} kf_square;

/* Return mantissa * 2**(exponent + KF_SPAN), where the exponent is at most 0, but not less than the range allows. */
KF_INLINE double kf_in_span(double mantissa, double exponent) {
    return mantissa * kf_power_of_two(kf_larger(exponent, -2 * KF_SPAN) + KF_SPAN);
}

/* Return the largest a[i] + b[i], or the largest a[i] if b is NULL. Four are compared at once, to save time. */
KF_INLINE double kf_top(const double *a, const double *b, ptrdiff_t count) {
    double tops[4] = {-DBL_MAX, -DBL_MAX, -DBL_MAX, -DBL_MAX};
    ptrdiff_t i = 0;
    for (; i + 4 <= count; i += 4)
        for (int lane = 0; lane < 4; lane++) tops[lane] = kf_larger(a[i + lane] + (b ? b[i + lane] : 0), tops[lane]);
    for (; i < count; i++) tops[0] = kf_larger(a[i] + (b ? b[i] : 0), tops[0]);
    return kf_larger(kf_larger(tops[0], tops[1]), kf_larger(tops[2], tops[3]));
}

/* Find the range of the items that are not zero, of which there are `count`. An empty range is (count, 0). */
KF_INLINE void kf_nonzero_span(const double *items, ptrdiff_t count, ptrdiff_t *first, ptrdiff_t *stop) {
    for (*first = 0; *first < count && items[*first] == 0;) ++*first;
    for (*stop = count; *stop > 0 && items[*stop - 1] == 0;) --*stop;
}

KF_INLINE void kf_square_prepare_body(const kf_square *work) {
    const ptrdiff_t size = work->size;
    double *__restrict column_tops = work->column_tops, *__restrict line = work->band;
    kf_set(column_tops, size, -DBL_MAX);
    for (ptrdiff_t i = 0; i < size; i++) {
        const double *exponents = work->exponents + i * size;
        const double top = work->row_tops[i] = kf_top(exponents, NULL, size);
        for (ptrdiff_t j = 0; j < size; j++) column_tops[j] = kf_larger(exponents[j] - top, column_tops[j]);
    }
    for (ptrdiff_t i = 0; i < size; i++) {
        const double *mantissas = work->mantissas + i * size, *exponents = work->exponents + i * size;
        const double top = work->row_tops[i];
        for (ptrdiff_t j = 0; j < size; j++) line[j] = kf_in_span(mantissas[j], exponents[j] - top - column_tops[j]);
        for (ptrdiff_t left = 0; left < size; left += KF_PANEL) {
            double *place = work->panels + left * size + i * KF_PANEL;
            if (left + KF_PANEL <= size)
                memcpy(place, line + left, KF_PANEL * sizeof(double));
            else
                memcpy(place, line + left, (size_t)(size - left) * sizeof(double));
        }
    }
    for (ptrdiff_t left = 0; left < size; left += KF_PANEL) {
        ptrdiff_t first, stop, *span = work->panel_spans + 2 * (left / KF_PANEL);
        kf_nonzero_span(work->panels + left * size, size * KF_PANEL, &first, &stop);
        span[0] = first / KF_PANEL;
        span[1] = (stop + KF_PANEL - 1) / KF_PANEL;
    }
}

/* Set a tile of sums, whose rows lie `stride` apart, from the terms `first` to `stop` of some rows and a panel. */
KF_INLINE void kf_tile(const double *rows, ptrdiff_t size, const double *panel, ptrdiff_t first, ptrdiff_t stop,
                       double *out, ptrdiff_t stride) {
    for (int row = 0; row < KF_TILE; row++) {
        double sums[KF_PANEL] = {0};
        for (ptrdiff_t i = first; i < stop; i++)
            for (int j = 0; j < KF_PANEL; j++) sums[j] += rows[row * size + i] * panel[i * KF_PANEL + j];
        memcpy(out + row * stride, sums, sizeof sums);
    }
}

#if KF_X86
KF_AVX2 static void kf_tile_avx2(const double *rows, ptrdiff_t size, const double *panel, ptrdiff_t first,
                                 ptrdiff_t stop, double *out, ptrdiff_t stride) {
    __m256d sums[KF_TILE][2];
    for (int row = 0; row < KF_TILE; row++) sums[row][0] = sums[row][1] = _mm256_setzero_pd();
    for (ptrdiff_t i = first; i < stop; i++) {
        const __m256d left = _mm256_loadu_pd(panel + i * KF_PANEL), right = _mm256_loadu_pd(panel + i * KF_PANEL + 4);
        for (int row = 0; row < KF_TILE; row++) {
            const __m256d factor = _mm256_set1_pd(rows[row * size + i]);
            sums[row][0] = _mm256_add_pd(sums[row][0], _mm256_mul_pd(factor, left));
            sums[row][1] = _mm256_add_pd(sums[row][1], _mm256_mul_pd(factor, right));
        }
    }
    for (int row = 0; row < KF_TILE; row++) {
        _mm256_storeu_pd(out + row * stride, sums[row][0]);
        _mm256_storeu_pd(out + row * stride + 4, sums[row][1]);
    }
}
#else
#define kf_tile_avx2 kf_tile
#endif

/* Multiply so many rows of the band by every panel. Terms in which either factor is all zeros are left out. */
KF_INLINE void kf_band_product(const kf_square *work, ptrdiff_t rows, ptrdiff_t stride, int avx2) {
    const ptrdiff_t size = work->size;
    ptrdiff_t band_first = size, band_stop = 0;
    for (ptrdiff_t row = 0; row < rows; row++) {
        ptrdiff_t first, stop;
        kf_nonzero_span(work->band + row * size, size, &first, &stop);
        band_first = kf_min(band_first, first);
        band_stop = kf_max(band_stop, stop);
    }
    for (ptrdiff_t left = 0; left < size; left += KF_PANEL) {
        const ptrdiff_t *span = work->panel_spans + 2 * (left / KF_PANEL);
        const ptrdiff_t first = kf_max(band_first, span[0]), stop = kf_min(band_stop, span[1]);
        for (ptrdiff_t row = 0; row < rows; row += KF_TILE) {
            const double *factors = work->band + row * size, *panel = work->panels + left * size;
            double *out = work->products + row * stride + left;
            if (avx2)
                kf_tile_avx2(factors, size, panel, first, stop, out, stride);
            else
                kf_tile(factors, size, panel, first, stop, out, stride);
        }
    }
}

/* Compute up to KF_BAND rows of the square, from row `first`. */
KF_INLINE void kf_square_band_body(const kf_square *work, ptrdiff_t first, double *out_mantissas,
                                   double *out_exponents, double lowest, int avx2) {
    const ptrdiff_t size = work->size, rows = kf_min(KF_BAND, size - first);
    const ptrdiff_t stride = (size + KF_PANEL - 1) / KF_PANEL * KF_PANEL;
    const double *row_tops = work->row_tops, *column_tops = work->column_tops;
    double tops[KF_BAND];
    for (ptrdiff_t row = 0; row < rows; row++) {
        const double *mantissas = work->mantissas + (first + row) * size;
        const double *exponents = work->exponents + (first + row) * size;
        const double top = tops[row] = kf_top(exponents, row_tops, size);
        double *__restrict line = work->band + row * size;
        for (ptrdiff_t i = 0; i < size; i++) line[i] = kf_in_span(mantissas[i], exponents[i] + row_tops[i] - top);
    }
    kf_band_product(work, rows, stride, avx2);
    for (ptrdiff_t row = 0; row < rows; row++) {
        const ptrdiff_t start = (first + row) * size;
        const double *sums = work->products + row * stride, scale = tops[row] - 2 * KF_SPAN;
        double *__restrict mantissas = out_mantissas + start, *__restrict exponents = out_exponents + start;
        int64_t doubtful = 0;
        for (ptrdiff_t j = 0; j < size; j++) doubtful += (sums[j] != 0) & (sums[j] < KF_TRUSTED);
        if (doubtful) {
            kf_row_product_body(work->mantissas + start, work->exponents + start, work->mantissas, work->exponents,
                                mantissas, exponents, size, size);
            for (ptrdiff_t j = 0; j < size; j++)
                kf_split(mantissas[j], exponents[j], lowest, mantissas + j, exponents + j);
        } else {
            for (ptrdiff_t j = 0; j < size; j++)
                kf_split(sums[j], scale + column_tops[j], lowest, mantissas + j, exponents + j);
        }
    }
}

KF_AVX2 static void kf_square_prepare_avx2(const kf_square *work) { kf_square_prepare_body(work); }

KF_AVX2 static void kf_square_band_avx2(const kf_square *work, ptrdiff_t first, double *mantissas, double *exponents,
                                        double lowest) {
    kf_square_band_body(work, first, mantissas, exponents, lowest, 1);
}

static inline void kf_square_prepare(const kf_square *work, int avx2) {
    if (avx2)
        kf_square_prepare_avx2(work);
    else
        kf_square_prepare_body(work);
}

static inline void kf_square_band(const kf_square *work, ptrdiff_t first, double *mantissas, double *exponents,
                                  double lowest, int avx2) {
    lowest = kf_larger(lowest, -DBL_MAX);
    if (avx2)
        kf_square_band_avx2(work, first, mantissas, exponents, lowest);
    else
        kf_square_band_body(work, first, mantissas, exponents, lowest, 0);
}

#endif

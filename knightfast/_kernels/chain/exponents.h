/* Matrix products in which each entry has an exponent of its own, so that nothing underflows.
 *
 * An entry is mantissa * 2**exponent with 1 <= mantissa < 2; zero is 0 * 2**-inf. */
#ifndef KF_EXPONENTS_H
#define KF_EXPONENTS_H

#include "shared/bits.h"

/* Multiply a row `a` of `inner` entries by a matrix `b` of `inner` rows.
 * The first pass finds the largest exponent of each sum, and the second adds the terms at that scale. */
KF_INLINE void kf_row_product_body(const double *a_mantissas, const double *a_exponents, const double *b_mantissas,
                                   const double *b_exponents, double *__restrict sums, double *__restrict tops,
                                   ptrdiff_t inner, ptrdiff_t columns) {
    kf_set(sums, columns, 0);
    kf_set(tops, columns, -DBL_MAX);
    for (ptrdiff_t i = 0; i < inner; i++) {
        if (a_mantissas[i] == 0) continue;
        const double exponent = a_exponents[i], *exponents = b_exponents + i * columns;
        for (ptrdiff_t j = 0; j < columns; j++) tops[j] = kf_larger(exponent + exponents[j], tops[j]);
    }
    for (ptrdiff_t i = 0; i < inner; i++) {
        if (a_mantissas[i] == 0) continue;
        const double mantissa = a_mantissas[i], *mantissas = b_mantissas + i * columns;
        const double exponent = a_exponents[i], *exponents = b_exponents + i * columns;
        for (ptrdiff_t j = 0; j < columns; j++)
            sums[j] += mantissa * mantissas[j] * kf_power_of_two(exponent + exponents[j] - tops[j]);
    }
    for (ptrdiff_t j = 0; j < columns; j++) kf_split(sums[j], tops[j], -DBL_MAX, sums + j, tops + j);
}

KF_AVX2 static void kf_row_product_avx2(const double *a_mantissas, const double *a_exponents,
                                        const double *b_mantissas, const double *b_exponents, double *mantissas,
                                        double *exponents, ptrdiff_t inner, ptrdiff_t columns) {
    kf_row_product_body(a_mantissas, a_exponents, b_mantissas, b_exponents, mantissas, exponents, inner, columns);
}

static inline void kf_row_product(const double *a_mantissas, const double *a_exponents, const double *b_mantissas,
                                  const double *b_exponents, double *mantissas, double *exponents, ptrdiff_t inner,
                                  ptrdiff_t columns, int avx2) {
    if (avx2)
        kf_row_product_avx2(a_mantissas, a_exponents, b_mantissas, b_exponents, mantissas, exponents, inner, columns);
    else
        kf_row_product_body(a_mantissas, a_exponents, b_mantissas, b_exponents, mantissas, exponents, inner, columns);
}

#endif

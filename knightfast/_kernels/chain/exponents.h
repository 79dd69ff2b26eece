/* Matrix products in which each entry has an exponent of its own, so that nothing underflows.
 *
 * An entry is mantissa * 2**exponent with 1 <= mantissa < 2; zero is 0 * 2**-inf. Exponents are doubles. Past 2**53
 * they are rounded, which moves the entry's logarithm by one part in 2**53. */
#ifndef KF_EXPONENTS_H
#define KF_EXPONENTS_H

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "shared/cpu.h"

/* 2**power for a whole power <= 0, and 0 from -1023 down. */
KF_INLINE double kf_power_of_two(double power) {
    const double biased = power + (4503599627370496.0 + 1023); /* the low bits of 2**52 + n are n */
    uint64_t bits;
    memcpy(&bits, &biased, 8);
    bits = bits << 52 & (0 - (uint64_t)(power > -1023));
    double result;
    memcpy(&result, &bits, 8);
    return result;
}

/* One row of a product: (am, ae) has `inner` entries, and (bm, be) has `inner` rows of n. */
KF_INLINE void kf_row_product_body(const double *am, const double *ae, const double *bm, const double *be,
                                   double *__restrict cm, double *__restrict ce, ptrdiff_t inner, ptrdiff_t n) {
    for (ptrdiff_t j = 0; j < n; j++) cm[j] = 0, ce[j] = -DBL_MAX;
    for (ptrdiff_t i = 0; i < inner; i++) {
        const double e = ae[i], *row = be + i * n;
        if (am[i] != 0)
            for (ptrdiff_t j = 0; j < n; j++) ce[j] = e + row[j] > ce[j] ? e + row[j] : ce[j];
    }
    for (ptrdiff_t i = 0; i < inner; i++) {
        const double m = am[i], e = ae[i], *mantissas = bm + i * n, *exponents = be + i * n;
        if (m != 0)
            for (ptrdiff_t j = 0; j < n; j++) cm[j] += m * mantissas[j] * kf_power_of_two(e + exponents[j] - ce[j]);
    }
    for (ptrdiff_t j = 0; j < n; j++) {
        int shift;
        cm[j] = 2 * frexp(cm[j], &shift);
        ce[j] = cm[j] != 0 ? ce[j] + (shift - 1) : -HUGE_VAL;
    }
}

KF_AVX2 static void kf_row_product_avx2(const double *am, const double *ae, const double *bm, const double *be,
                                        double *cm, double *ce, ptrdiff_t inner, ptrdiff_t n) {
    kf_row_product_body(am, ae, bm, be, cm, ce, inner, n);
}

static inline void kf_row_product(const double *am, const double *ae, const double *bm, const double *be, double *cm,
                                  double *ce, ptrdiff_t inner, ptrdiff_t n, int avx2) {
    if (avx2)
        kf_row_product_avx2(am, ae, bm, be, cm, ce, inner, n);
    else
        kf_row_product_body(am, ae, bm, be, cm, ce, inner, n);
}

#endif

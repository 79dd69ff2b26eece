/* Matrix products in which each entry has an exponent of its own, so that nothing underflows.
 *
 * An entry is mantissa * 2**exponent with 1 <= mantissa < 2; zero is 0 * 2**-inf. */
#ifndef KF_EXPONENTS_H
#define KF_EXPONENTS_H

#include <float.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "shared/cpu.h"

#define KF_TWO_TO_52 4503599627370496.0 /* the low bits of 2**52 + n are the whole number n */
#define KF_BIAS 1023                    /* of a double's exponent field */

KF_INLINE uint64_t kf_bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

KF_INLINE double kf_double_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

KF_INLINE double kf_larger(double a, double b) { return a > b ? a : b; }

/* Return 2**power for a whole power up to 1023, and 0 from -1023 down. Unlike ldexp, this can be vectorised. */
KF_INLINE double kf_power_of_two(double power) {
    const uint64_t is_normal = 0 - (uint64_t)(power > -KF_BIAS);
    return kf_double_of(kf_bits_of(power + (KF_TWO_TO_52 + KF_BIAS)) << 52 & is_normal);
}

/* Split a normal double or zero, times 2**scale, into a mantissa and an exponent. Below `lowest` it becomes zero. */
KF_INLINE void kf_split(double value, double scale, double lowest, double *mantissa, double *exponent) {
    const uint64_t bits = kf_bits_of(value), fraction_bits = ((uint64_t)1 << 52) - 1;
    const double power = scale + (kf_double_of(bits >> 52 | kf_bits_of(KF_TWO_TO_52)) - (KF_TWO_TO_52 + KF_BIAS));
    const uint64_t kept = 0 - (uint64_t)((value != 0) & (power >= lowest));
    *mantissa = kf_double_of(((bits & fraction_bits) | kf_bits_of(1.0)) & kept);
    *exponent = kf_double_of((kf_bits_of(power) & kept) | (kf_bits_of(-HUGE_VAL) & ~kept));
}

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

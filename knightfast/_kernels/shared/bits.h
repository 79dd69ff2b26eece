/* Work on the bits of a double without branches, so that loops over it can be vectorised. */
#ifndef KF_BITS_H
#define KF_BITS_H

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "cpu.h"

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

#endif

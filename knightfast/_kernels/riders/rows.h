/* What a rider's move does to one row of the board. See shared/word_rows.h for the meaning of `mod`. */
#ifndef KF_RIDER_ROWS_H
#define KF_RIDER_ROWS_H

#include "shared/word_rows.h"

/* Each square receives the running sum of its line, and then adds its own count to that sum. */
KF_INLINE void kf_ride_row_loop(uint64_t *__restrict out, uint64_t *__restrict running, const uint64_t *__restrict in,
                                ptrdiff_t n, uint64_t mod) {
    for (ptrdiff_t i = 0; i < n; i++) {
        out[i] = kf_plus(out[i], running[i], mod);
        running[i] = kf_plus(running[i], in[i], mod);
    }
}

KF_ON_EITHER_SET(kf_ride_row, (uint64_t *out, uint64_t *running, const uint64_t *in, ptrdiff_t n, uint64_t mod),
                 (out, running, in, n, mod), KF_PLAIN_OR_MODULAR(kf_ride_row_loop, out, running, in, n))

/* Add the row's sum to `total`, after adding `constant` to each of its items. */
KF_INLINE void kf_raise_and_sum_loop(uint64_t *__restrict row, uint64_t constant, uint64_t *total, ptrdiff_t n,
                                     uint64_t mod) {
    uint64_t sum = *total;
    for (ptrdiff_t i = 0; i < n; i++) {
        row[i] = kf_plus(row[i], constant, mod);
        sum = kf_plus(sum, row[i], mod);
    }
    *total = sum;
}

KF_ON_EITHER_SET(kf_raise_and_sum, (uint64_t *row, uint64_t constant, uint64_t *total, ptrdiff_t n, uint64_t mod),
                 (row, constant, total, n, mod), KF_PLAIN_OR_MODULAR(kf_raise_and_sum_loop, row, constant, total, n))

/* Add `value` to `sum`, and the rounding error of that addition to `error`. This is TwoSum: Knuth, The Art of Computer
 * Programming, volume 2, section 4.2.2. */
KF_INLINE void kf_add_compensated(double *sum, double *error, double value) {
    const double before = *sum, after = before + value, added = after - before;
    *error += (before - (after - added)) + (value - added);
    *sum = after;
}

KF_INLINE void kf_add_chances_loop(double *__restrict out, const double *__restrict in, ptrdiff_t n) {
    for (ptrdiff_t i = 0; i < n; i++) out[i] += in[i];
}

KF_ON_EITHER_SET(kf_add_chances, (double *out, const double *in, ptrdiff_t n), (out, in, n),
                 kf_add_chances_loop(out, in, n))

KF_INLINE void kf_ride_chances_loop(double *__restrict out, double *__restrict running, double *__restrict errors,
                                    const double *__restrict in, ptrdiff_t n) {
    for (ptrdiff_t i = 0; i < n; i++) {
        out[i] += running[i] + errors[i];
        kf_add_compensated(running + i, errors + i, in[i]);
    }
}

KF_ON_EITHER_SET(kf_ride_chances, (double *out, double *running, double *errors, const double *in, ptrdiff_t n),
                 (out, running, errors, in, n), kf_ride_chances_loop(out, running, errors, in, n))

#endif

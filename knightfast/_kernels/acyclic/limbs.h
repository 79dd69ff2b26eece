/* Rows of long integers, each kept as limbs of KF_LIMB_BITS bits in 64-bit words. A row holds one limb of each. */
#ifndef KF_LIMBS_H
#define KF_LIMBS_H

#include "shared/word_rows.h"

#define KF_LIMB_BITS 48 /* whole bytes, which leave room in a word for the sum of 2**15 limbs */

/* Move what each word holds beyond a limb into `carries`, in exchange for the carry from the limb below. No carry runs
 * on, so a limb may stay a little above 2**KF_LIMB_BITS. `any` becomes nonzero if some new carry is. */
KF_INLINE void kf_carry_row_loop(uint64_t *__restrict row, uint64_t *__restrict carries, uint64_t *any, ptrdiff_t n) {
    uint64_t seen = 0;
    for (ptrdiff_t i = 0; i < n; i++) {
        const uint64_t carry = row[i] >> KF_LIMB_BITS;
        row[i] = (row[i] & (((uint64_t)1 << KF_LIMB_BITS) - 1)) + carries[i];
        carries[i] = carry;
        seen |= carry;
    }
    *any = seen;
}

KF_ON_EITHER_SET(kf_carry_row, (uint64_t *row, uint64_t *carries, uint64_t *any, ptrdiff_t n), (row, carries, any, n),
                 kf_carry_row_loop(row, carries, any, n))

#endif

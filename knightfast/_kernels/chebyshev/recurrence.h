/* Chebyshev's recurrence in fixed point. A value is a whole number (high) plus a fraction (low).
 *
 * Sums of whole numbers are exact, so an edge costs what it does in plain doubles, while the absolute error is about
 * 2**-100 of the largest value. */
#ifndef KF_RECURRENCE_H
#define KF_RECURRENCE_H

#include <stdint.h>
#include <string.h>

#include "shared/pairs.h"

#define KF_ROUNDER 6755399441055744.0 /* 1.5 * 2**52, beside which a double has no bits left for a fraction */
#define KF_GROUP 4                    /* a row is padded to a multiple of so many edges */
#define KF_CHUNK 256                  /* so many nodes go through all of a term together, and stay in the cache */

/* The nodes on which the even terms live, or those for the odd terms. Their edges lead to the other side. */
typedef struct {
    ptrdiff_t nodes;
    int32_t *owners;   /* for each group of edges, the node whose row it is in; and last the number of nodes */
    int32_t *targets;  /* for each edge, twice its place on the other side; padding leads to a last value of 0 */
    double *weights;   /* for each edge, or NULL if all are 1 */
    double *totals;    /* for each node, its divisor */
    double *inverses;  /* for each node, one over that */
    kf_pair *values;   /* the side's latest term */
    kf_pair *sums;     /* of its terms times their coefficients */
} kf_side;

KF_INLINE double kf_nearest_whole(double x) { return (x + KF_ROUNDER) - KF_ROUNDER; }

/* Add to `out` the weighted sums of the neighbours of the nodes from `first` to `stop`. Return the next group. */
KF_INLINE ptrdiff_t kf_gather(const kf_side *side, const kf_pair *others, ptrdiff_t first, ptrdiff_t stop,
                              ptrdiff_t group, kf_pair *__restrict out, int is_weighted) {
    const int32_t *owners = side->owners, *targets = side->targets;
    const double *weights = side->weights, *parts = &others->high;
    for (; owners[group] < stop; group++) {
        kf_pair terms[KF_GROUP], *total = out + (owners[group] - first);
        for (int j = 0; j < KF_GROUP; j++) {
            const ptrdiff_t edge = KF_GROUP * group + j, target = targets[edge];
            terms[j] = kf_scaled(kf_pair_of(parts[target], parts[target + 1]), is_weighted ? weights[edge] : 1);
        }
        total->high += (terms[0].high + terms[1].high) + (terms[2].high + terms[3].high);
        total->low += (terms[0].low + terms[1].low) + (terms[2].low + terms[3].low);
    }
    return group;
}

/* Replace each value by factor * gathered / total - value. */
KF_INLINE void kf_recur(kf_pair *__restrict values, const kf_pair *gathered, const double *totals,
                        const double *inverses, ptrdiff_t count, double factor) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const double inverse = inverses[i], whole = factor * gathered[i].high;
        const double quotient = kf_nearest_whole(whole * inverse), remainder = whole - quotient * totals[i];
        const double fraction = (remainder + factor * gathered[i].low) * inverse - values[i].low;
        const double carry = kf_nearest_whole(fraction);
        values[i].high = (quotient - values[i].high) + carry;
        values[i].low = fraction - carry;
    }
}

KF_INLINE void kf_accumulate(kf_pair *__restrict sums, const kf_pair *values, ptrdiff_t count, kf_pair coefficient) {
    for (ptrdiff_t i = 0; i < count; i++) {
        const kf_pair sum = kf_pair_sum(sums[i], kf_pair_product(coefficient, values[i]));
        sums[i].high = sum.high;
        sums[i].low = sum.low;
    }
}

/* Find term j on its side, and add it to the sums. T_1(x) = x, and after that T_j(x) = 2 x T_(j-1)(x) - T_(j-2)(x). */
KF_INLINE void kf_term_body(const kf_side *sides, ptrdiff_t j, kf_pair coefficient) {
    const kf_side *side = sides + j % 2;
    const kf_pair *others = sides[1 - j % 2].values;
    kf_pair gathered[KF_CHUNK];
    for (ptrdiff_t first = 0, group = 0; first < side->nodes; first += KF_CHUNK) {
        const ptrdiff_t count = kf_min(KF_CHUNK, side->nodes - first);
        if (j) {
            memset(gathered, 0, (size_t)count * sizeof *gathered);
            group = side->weights ? kf_gather(side, others, first, first + count, group, gathered, 1)
                                  : kf_gather(side, others, first, first + count, group, gathered, 0);
            kf_recur(side->values + first, gathered, side->totals + first, side->inverses + first, count, j == 1 ? 1 : 2);
        }
        if (coefficient.high != 0) kf_accumulate(side->sums + first, side->values + first, count, coefficient);
    }
}

KF_AVX2 static void kf_term_avx2(const kf_side *sides, ptrdiff_t j, kf_pair coefficient) {
    kf_term_body(sides, j, coefficient);
}

static void kf_term(const kf_side *sides, ptrdiff_t j, kf_pair coefficient, int avx2) {
    if (avx2)
        kf_term_avx2(sides, j, coefficient);
    else
        kf_term_body(sides, j, coefficient);
}

#endif

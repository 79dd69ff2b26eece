/* The usual case of adding a multiple of one row of wide numbers to another, four numbers at a time.
 *
 * A wide number is three doubles: high, low and exponent. The operations are those of numbers.pxi, in the same order.
 * Scaling by a power of two is exact, so it makes no difference that a product is not normalized before it is added. */
#ifndef KF_WIDE_H
#define KF_WIDE_H

#include "shared/cpu.h"

#define KF_TWO_TO_128 340282366920938463463374607431768211456.0
#define KF_TWO_TO_256 (KF_TWO_TO_128 * KF_TWO_TO_128)

#if KF_X86
typedef struct {
    __m256d high, low;
} kf_pairs;

KF_AVX2 KF_INLINE __m256d kf_every_third(const double *p) { return _mm256_set_pd(p[9], p[6], p[3], p[0]); }

KF_AVX2 KF_INLINE kf_pairs kf_fast_two_sums(__m256d larger, __m256d smaller) {
    kf_pairs sum;
    sum.high = _mm256_add_pd(larger, smaller);
    sum.low = _mm256_sub_pd(smaller, _mm256_sub_pd(sum.high, larger));
    return sum;
}

KF_AVX2 KF_INLINE kf_pairs kf_halves(__m256d a) {
    const __m256d spread = _mm256_mul_pd(_mm256_set1_pd(134217729.0), a); /* 2**27 + 1 */
    kf_pairs halves;
    halves.high = _mm256_sub_pd(spread, _mm256_sub_pd(spread, a));
    halves.low = _mm256_sub_pd(a, halves.high);
    return halves;
}

KF_AVX2 KF_INLINE kf_pairs kf_pair_products(kf_pairs a, kf_pairs b) {
    const kf_pairs x = kf_halves(a.high), y = kf_halves(b.high);
    const __m256d rounded = _mm256_mul_pd(a.high, b.high);
    const __m256d cross = _mm256_add_pd(_mm256_mul_pd(a.high, b.low), _mm256_mul_pd(a.low, b.high));
    __m256d error = _mm256_sub_pd(_mm256_mul_pd(x.high, y.high), rounded);
    error = _mm256_add_pd(error, _mm256_mul_pd(x.high, y.low));
    error = _mm256_add_pd(error, _mm256_mul_pd(x.low, y.high));
    error = _mm256_add_pd(error, _mm256_mul_pd(x.low, y.low));
    return kf_fast_two_sums(rounded, _mm256_add_pd(error, cross));
}

KF_AVX2 KF_INLINE kf_pairs kf_pair_sums(kf_pairs a, kf_pairs b) {
    const __m256d rounded = _mm256_add_pd(a.high, b.high), moved = _mm256_sub_pd(rounded, a.high);
    const __m256d lost = _mm256_sub_pd(a.high, _mm256_sub_pd(rounded, moved));
    const __m256d error = _mm256_add_pd(lost, _mm256_sub_pd(b.high, moved));
    return kf_fast_two_sums(rounded, _mm256_add_pd(error, _mm256_add_pd(a.low, b.low)));
}

/* Return how many numbers were done. It stops at the first four in which a sum would need another exponent. */
KF_AVX2 static ptrdiff_t kf_add_wide_multiple(double *target, const double *factor, const double *source,
                                              ptrdiff_t count) {
    const __m256d least = _mm256_set1_pd(1 / KF_TWO_TO_128), greatest = _mm256_set1_pd(KF_TWO_TO_128);
    const __m256d exponent = _mm256_set1_pd(factor[2]);
    const kf_pairs multiplier = {_mm256_set1_pd(factor[0]), _mm256_set1_pd(factor[1])};
    ptrdiff_t done = 0;
    for (; done + 4 <= count; done += 4, target += 12, source += 12) {
        const kf_pairs entries = {kf_every_third(source), kf_every_third(source + 1)};
        const kf_pairs before = {kf_every_third(target), kf_every_third(target + 1)};
        kf_pairs terms = kf_pair_products(multiplier, entries);

        /* A term may have its target's exponent, or the next below if it is not negligible there. */
        const __m256d term_exponents = _mm256_add_pd(exponent, kf_every_third(source + 2));
        const __m256d gap = _mm256_sub_pd(kf_every_third(target + 2), term_exponents);
        const __m256d is_level = _mm256_cmp_pd(gap, _mm256_setzero_pd(), _CMP_EQ_OQ);
        const __m256d is_below = _mm256_and_pd(_mm256_cmp_pd(gap, _mm256_set1_pd(256), _CMP_EQ_OQ),
                                               _mm256_cmp_pd(terms.high, least, _CMP_GT_OQ));
        const __m256d scale = _mm256_blendv_pd(_mm256_set1_pd(1 / KF_TWO_TO_256), _mm256_set1_pd(1), is_level);
        terms.high = _mm256_mul_pd(terms.high, scale);
        terms.low = _mm256_mul_pd(terms.low, scale);

        const kf_pairs sums = kf_pair_sums(before, terms);
        const __m256d is_in_range =
            _mm256_and_pd(_mm256_cmp_pd(sums.high, least, _CMP_GT_OQ), _mm256_cmp_pd(sums.high, greatest, _CMP_LT_OQ));
        if (_mm256_movemask_pd(_mm256_and_pd(is_in_range, _mm256_or_pd(is_level, is_below))) != 0xF) break;

        const __m256d even = _mm256_unpacklo_pd(sums.high, sums.low), odd = _mm256_unpackhi_pd(sums.high, sums.low);
        _mm_storeu_pd(target, _mm256_castpd256_pd128(even));
        _mm_storeu_pd(target + 3, _mm256_castpd256_pd128(odd));
        _mm_storeu_pd(target + 6, _mm256_extractf128_pd(even, 1));
        _mm_storeu_pd(target + 9, _mm256_extractf128_pd(odd, 1));
    }
    return done;
}
#else
#define kf_add_wide_multiple(target, factor, source, count) 0
#endif

#endif

/* The number-theoretic transform: the values of a polynomial at the roots of unity modulo a prime below 2**30.
 *
 * Every stage reads the two halves of one buffer and interleaves its results in another, so that all stages vectorise
 * alike. See M. Pease, "An adaptation of the fast Fourier transform for parallel processing", J. ACM 15, 1968.
 * Products are reduced as in P. Montgomery, "Modular multiplication without trial division", Math. Comp. 44, 1985.
 */
#ifndef KF_TRANSFORM_H
#define KF_TRANSFORM_H

#include <string.h>

#include "modular/ring.h"

#define KF_MOST_PRIMES 6
#define KF_PRIME_BITS 29               /* each prime is above 2**29 */
#define KF_LARGEST_TRANSFORM (1 << 22) /* divides p - 1 for each prime p */
#define KF_SMALLEST_TRANSFORM 128      /* so that half of a transform is a whole number of runs */
#define KF_RUN 64                      /* the fewest butterflies in one call */

typedef struct {
    uint32_t prime;
    uint32_t negated_inverse; /* -1 / prime modulo 2**32 */
    uint32_t one;             /* 2**32 modulo the prime, which is 1 in Montgomery's form */
    uint32_t *roots;          /* the roots of unity in bit-reversed order, in Montgomery's form */
    uint32_t *inverse_roots;
    int avx2;
} kf_field;

/* x / 2**32 modulo the prime, for x < prime * 2**32. */
KF_INLINE uint32_t kf_montgomery(uint64_t x, const kf_field *field) {
    const uint32_t multiple = (uint32_t)x * field->negated_inverse;
    const uint32_t result = (uint32_t)((x + (uint64_t)multiple * field->prime) >> 32);
    return result >= field->prime ? result - field->prime : result;
}

static inline uint32_t kf_field_power(uint64_t base, uint32_t exponent, uint32_t prime) {
    uint64_t power = 1;
    for (; exponent; exponent >>= 1) {
        if (exponent & 1) power = power * base % prime;
        base = base * base % prime;
    }
    return (uint32_t)power;
}

/* Fill in size / 2 powers of a root of unity of order `size`, in bit-reversed order. */
static inline void kf_fill_roots(uint32_t *roots, ptrdiff_t size, uint32_t generator, const kf_field *field) {
    const uint32_t prime = field->prime;
    roots[0] = field->one;
    for (ptrdiff_t known = 1; known < size / 2; known *= 2) {
        const uint64_t root = kf_field_power(generator, (prime - 1) / (uint32_t)(4 * known), prime);
        const uint64_t factor = root * field->one % prime;
        for (ptrdiff_t i = 0; i < known; i++) roots[known + i] = kf_montgomery(factor * roots[i], field);
    }
}

/* The field of one of the primes, for transforms of up to `size` points. It keeps `size` numbers in `tables`. */
static inline kf_field kf_make_field(int which, ptrdiff_t size, uint32_t *tables, int avx2) {
    static const uint32_t primes[KF_MOST_PRIMES] = {998244353, 985661441, 943718401, 935329793, 918552577, 897581057};
    const uint32_t prime = primes[which];
    /* (prime - 1)**2 is a multiple of 2**32, so prime * (prime - 2) is -1 modulo 2**32. */
    const kf_field field = {prime, prime - 2, (uint32_t)(((uint64_t)1 << 32) % prime), tables, tables + size / 2, avx2};
    uint32_t generator = 2; /* the powers of any non-square include every root of unity whose order is a power of 2 */
    while (kf_field_power(generator, (prime - 1) / 2, prime) == 1) generator++;
    kf_fill_roots(field.roots, size, generator, &field);
    kf_fill_roots(field.inverse_roots, size, kf_field_power(generator, prime - 2, prime), &field);
    return field;
}

#if KF_X86
/* Eight numbers below twice the prime, reduced. A difference that wraps round is the greater of the two. */
KF_AVX2 static inline __m256i kf_reduce_lanes(__m256i x, __m256i prime) {
    return _mm256_min_epu32(x, _mm256_sub_epi32(x, prime));
}

/* kf_montgomery of eight products. The multiplier takes the even lanes, so the odd ones are shifted down to it. */
KF_AVX2 static inline __m256i kf_multiply_lanes(__m256i a, __m256i b, __m256i prime, __m256i negated_inverse) {
    __m256i even = _mm256_mul_epu32(a, b);
    __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(a, 32), _mm256_srli_epi64(b, 32));
    even = _mm256_add_epi64(even, _mm256_mul_epu32(_mm256_mul_epu32(even, negated_inverse), prime));
    odd = _mm256_add_epi64(odd, _mm256_mul_epu32(_mm256_mul_epu32(odd, negated_inverse), prime));
    return kf_reduce_lanes(_mm256_or_si256(_mm256_srli_epi64(even, 32), odd), prime);
}

KF_AVX2 static inline void kf_butterflies_avx2(const uint32_t *low, const uint32_t *high, uint32_t *pairs,
                                               const uint32_t *roots, ptrdiff_t n, const kf_field *field) {
    const __m256i prime = _mm256_set1_epi32((int)field->prime);
    const __m256i negated_inverse = _mm256_set1_epi32((int)field->negated_inverse);
    for (ptrdiff_t i = 0; i < n; i += 8) {
        const __m256i a = KF_LOAD(low + i);
        const __m256i b = kf_multiply_lanes(KF_LOAD(high + i), KF_LOAD(roots + i), prime, negated_inverse);
        const __m256i sums = kf_reduce_lanes(_mm256_add_epi32(a, b), prime);
        const __m256i differences = kf_reduce_lanes(_mm256_sub_epi32(_mm256_add_epi32(a, prime), b), prime);
        const __m256i first = _mm256_unpacklo_epi32(sums, differences);
        const __m256i second = _mm256_unpackhi_epi32(sums, differences);
        KF_STORE(pairs + 2 * i, _mm256_permute2x128_si256(first, second, 0x20));
        KF_STORE(pairs + 2 * i + 8, _mm256_permute2x128_si256(first, second, 0x31));
    }
}

KF_AVX2 static inline void kf_undo_butterflies_avx2(uint32_t *low, uint32_t *high, const uint32_t *pairs,
                                                    const uint32_t *roots, ptrdiff_t n, const kf_field *field) {
    const __m256i prime = _mm256_set1_epi32((int)field->prime);
    const __m256i negated_inverse = _mm256_set1_epi32((int)field->negated_inverse);
    const __m256i evens_first = _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7);
    for (ptrdiff_t i = 0; i < n; i += 8) {
        const __m256i first = _mm256_permutevar8x32_epi32(KF_LOAD(pairs + 2 * i), evens_first);
        const __m256i second = _mm256_permutevar8x32_epi32(KF_LOAD(pairs + 2 * i + 8), evens_first);
        const __m256i a = _mm256_permute2x128_si256(first, second, 0x20);
        const __m256i b = _mm256_permute2x128_si256(first, second, 0x31);
        const __m256i differences = _mm256_sub_epi32(_mm256_add_epi32(a, prime), b);
        KF_STORE(low + i, kf_reduce_lanes(_mm256_add_epi32(a, b), prime));
        KF_STORE(high + i, kf_multiply_lanes(differences, KF_LOAD(roots + i), prime, negated_inverse));
    }
}
#endif

/* Pair i becomes low[i] + roots[i] * high[i] and low[i] - roots[i] * high[i]. */
static inline void kf_butterflies(const uint32_t *low, const uint32_t *high, uint32_t *pairs, const uint32_t *roots,
                                  ptrdiff_t n, const kf_field *shared) {
    const kf_field field = *shared; /* a copy, which the stores below cannot change */
#if KF_X86
    if (field.avx2) {
        kf_butterflies_avx2(low, high, pairs, roots, n, &field);
        return;
    }
#endif
    for (ptrdiff_t i = 0; i < n; i++) {
        const uint32_t a = low[i], b = kf_montgomery((uint64_t)high[i] * roots[i], &field);
        pairs[2 * i] = a + b >= field.prime ? a + b - field.prime : a + b;
        pairs[2 * i + 1] = a >= b ? a - b : a + field.prime - b;
    }
}

/* Given the inverses of the roots, this recovers twice what kf_butterflies was given. */
static inline void kf_undo_butterflies(uint32_t *low, uint32_t *high, const uint32_t *pairs, const uint32_t *roots,
                                       ptrdiff_t n, const kf_field *shared) {
    const kf_field field = *shared;
#if KF_X86
    if (field.avx2) {
        kf_undo_butterflies_avx2(low, high, pairs, roots, n, &field);
        return;
    }
#endif
    for (ptrdiff_t i = 0; i < n; i++) {
        const uint32_t a = pairs[2 * i], b = pairs[2 * i + 1];
        low[i] = a + b >= field.prime ? a + b - field.prime : a + b;
        high[i] = kf_montgomery((uint64_t)(a + field.prime - b) * roots[i], &field);
    }
}

/* Turn `size` coefficients into values, in place; `spare` is as long. Value 2 i is at roots[i], and 2 i + 1 at its
 * negative. With `undo`, turn values into `size` times the coefficients. */
static inline void kf_transform(uint32_t *data, uint32_t *spare, ptrdiff_t size, int undo, const kf_field *field) {
    const ptrdiff_t half = size / 2;
    uint32_t *from = data, *to = spare, repeated[KF_RUN];
    for (ptrdiff_t stage = 1; stage < size; stage *= 2) {
        /* Butterfly i uses root number i modulo `period`. */
        const ptrdiff_t period = undo ? half / stage : stage, run = kf_max(period, KF_RUN);
        const uint32_t *roots = undo ? field->inverse_roots : field->roots;
        if (period < KF_RUN) {
            for (ptrdiff_t i = 0; i < KF_RUN; i++) repeated[i] = roots[i & (period - 1)];
            roots = repeated;
        }
        for (ptrdiff_t i = 0; i < half; i += run) {
            if (undo) kf_undo_butterflies(to + i, to + half + i, from + 2 * i, roots, run, field);
            else kf_butterflies(from + i, from + half + i, to + 2 * i, roots, run, field);
        }
        uint32_t *const written = to;
        to = from;
        from = written;
    }
    if (from != data) memcpy(data, from, (size_t)size * sizeof(uint32_t));
}

#endif

/* Five additions for each of `squares`, four at a time, on numbers that never leave the registers. */
typedef double four __attribute__((vector_size(32)));

#ifdef __x86_64__
__attribute__((target("avx2")))
#endif
double five_additions(long long squares, double step) {
    four sums[10], term = {step, step, step, step};
    for (int i = 0; i < 10; i++) sums[i] = term * i;
    for (long long done = 0; done < squares; done += 8)
        for (int i = 0; i < 10; i++) sums[i] += term;
    for (int i = 1; i < 10; i++) sums[0] += sums[i];
    return sums[0][0] + sums[0][1] + sums[0][2] + sums[0][3];
}

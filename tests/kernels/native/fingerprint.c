/* Runs the C headers on fixed pseudo-random input, and prints a hash of every result. Every processor, compiler and
 * instruction set must print the same. The instruction set that was chosen goes to standard error. */
#include <inttypes.h>
#include <stdio.h>

#include "chain/exponents.h"
#include "quarter/quarter.h"
#include "shared/residues.h"
#include "stencil/sweeper.h"

static uint64_t state = 1, hash;

static uint64_t draw(void) {
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

static double draw_fraction(void) { return (double)(draw() >> 11) / 9007199254740992.0; }

static void absorb(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3u;
}

static void report(const char *name) { printf("%s %016" PRIx64 "\n", name, hash); }

static void residues(int avx2) {
    for (int round = 0; round < 640; round++) {
        const kf_modulus mod = kf_full_modulus((draw() | (uint64_t)1 << 63) >> round % 64);
        uint64_t a[37], b[37];
        for (int i = 0; i < 37; i++) a[i] = kf_reduce(draw(), &mod), b[i] = kf_reduce(draw(), &mod);
        const uint64_t results[] = {kf_multiply(a[0], b[0], &mod), kf_add(a[1], b[1], &mod), kf_invert(a[2], mod.m),
                                    kf_dot(a, b, 37, &mod, avx2)};
        absorb(results, sizeof results);
    }
    report("residues");
}

static void quarters(int avx2) {
    for (int64_t side = 1; side <= 2 * KF_HALF; side++) {
        const int64_t queries[] = {30, 0, side - 1, 100, side / 2, side / 3};
        double chances[2];
        kf_knight_squares(side, queries, 2, chances, avx2);
        absorb(chances, sizeof chances);
    }
    report("quarters");
}

enum { ROWS = 301, COLUMNS = 251, AREA = ROWS * COLUMNS };

static void sweeps(int avx2) {
    static const int64_t knight[] = {-2, -1, -2, 1, -1, -2, -1, 2, 1, -2, 1, 2, 2, -1, 2, 1};
    static double from[AREA], to[AREA], change[2 * AREA], sum[2 * AREA];
    static uint8_t mask[AREA];
    for (int i = 0; i < AREA; i++) mask[i] = draw() % 50 != 0, from[i] = mask[i] * draw_fraction();
    for (int jumps = 7; jumps <= 8; jumps++) {
        kf_grid grid = {ROWS, COLUMNS, ROWS, COLUMNS, mask, knight, jumps, jumps, 2, 2, jumps == 8, avx2};
        const kf_sweeper *sweeper = kf_sweeper_for(&grid);
        const kf_box all = {0, ROWS, 0, COLUMNS};
        sweeper->advance(&grid, from, to, all, 21, 0, 1);
        absorb(to, sizeof to);
        sweeper->leap(&grid, from, to, all, 1, 2);
        absorb(to, sizeof to);

        kf_tile tile;
        grid.mask = NULL, grid.full_rows = 2 * ROWS - 1, grid.full_columns = 2 * COLUMNS;
        if (!kf_open(&tile, &grid, all, 0, 0)) exit(1);
        kf_load_rows(&tile, from, 0, ROWS);
        for (ptrdiff_t level = 0; level < 5; level++)
            sweeper->term(&tile, (kf_term){change, sum, 2.1, 0.01, 0.3, level});
        absorb(sum, sizeof sum);
        free(tile.memory);
    }
    report("sweeps");
}

static void products(int avx2) {
    double mantissas[23 * 23], exponents[23 * 23], row[2][23];
    for (int i = 0; i < 23 * 23; i++)
        mantissas[i] = 1 + draw_fraction(), exponents[i] = -(double)(draw() % 4 * (draw() % 700));
    kf_row_product(mantissas, exponents, mantissas, exponents, row[0], row[1], 23, 23, avx2);
    absorb(row, sizeof row);
    report("products");
}

int main(void) {
    const int avx2 = kf_has_avx2();
    fputs(avx2 ? "avx2\n" : "baseline\n", stderr);
    residues(avx2), quarters(avx2), sweeps(avx2), products(avx2);
    return 0;
}

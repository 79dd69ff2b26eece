import random
from array import array

import pytest
from kernels.cells import random_cells, random_jumps
from kernels.samples import WORDS, quiet

from knightfast import _backend as kernels


def on_random_boards(same, run):
    def once(seed):
        rng = random.Random(seed)
        cells, rows, columns = random_cells(rng)
        return run(rng, cells, columns, lambda count: random_jumps(rng, rows, columns, count))

    same(lambda: [once(seed) for seed in range(120)])


def test_count_by_running_sums(same):
    def run(rng, cells, columns, jumps):
        mod, out = rng.choice(WORDS), array("Q", bytes(8 * 8))
        plain_moves = rng.randint(0, 3) if mod < 2**40 else 0
        kernels.riders.count_by_running_sums(
            cells, columns, jumps(3), jumps(6), rng.choice([0, 20]), mod, plain_moves, out, kernels.avx2, quiet
        )
        return out

    on_random_boards(same, run)


@pytest.mark.parametrize("listed", [False, True])
def test_count_by_segments(listed, same):
    def run(rng, cells, columns, jumps):
        rides, out = [(0, 1)] * rng.randint(0, 1) + [ride for ride in jumps(6) if ride[0]][:3], array("Q", bytes(8 * 8))
        kernels.riders.count_by_segments(
            cells, columns, [*rides, (1, 0)], listed, rng.choice([0, 20]), rng.choice(WORDS), out, kernels.avx2, quiet
        )
        return out

    on_random_boards(same, run)


def test_spread(same):
    def run(rng, cells, columns, jumps):
        values = array("d", [rng.random() ** 20 * bool(cell) for cell in cells])
        out = array("d", values)
        kernels.riders.spread(cells, columns, jumps(3), jumps(8), values, out, kernels.avx2, quiet)
        return out

    on_random_boards(same, run)

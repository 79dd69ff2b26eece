import random

from kernels.cells import random_cells
from kernels.samples import WORDS, quiet

from knightfast import _backend as kernels

# For each way to cut a board into levels: the level of a square as an inner product, then `across` and `along`.
FRAMES = [((1, 1), (1, 0), (1, -1)), ((1, 0), (1, 0), (0, 1)), ((0, -1), (0, -1), (1, 0)), ((3, -2), (1, 1), (2, 3))]


def test_tally_walks(same):
    def run(seed):
        rng = random.Random(seed)
        cells, rows, columns = random_cells(rng)
        (down, right), across, along = rng.choice(FRAMES)
        corners = [down * row + right * column for row in (0, rows - 1) for column in (0, columns - 1)]

        def term(target, source):
            return target, source, rng.randint(1, 3), rng.randint(-2, 2), rng.choice([0, 0, 1, 2])

        # Repeated terms make the counts outgrow several limbs.
        terms = [term(1, 0), term(1, 1), (0, 1, 0, 0, 0), *[term(0, 0)] * 40, *[(0, 0, 1, 0, 0)] * 40]
        return kernels.acyclic.tally_walks(
            cells,
            columns,
            range(min(corners), max(corners) + 1),
            across,
            along,
            terms[rng.choice([0, 3]) :],
            rng.choice([(0, 0), (1, 0), (1, -1)]),
            rng.randint(-1, 0),
            rng.randint(1, 4),
            range(-3, 9, rng.randint(1, 2)),
            rng.choice([0, rng.choice(WORDS[1:])]),
            kernels.avx2,
            quiet,
        )

    same(lambda: [run(seed) for seed in range(100)])

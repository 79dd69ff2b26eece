import math
import random
from array import array

from kernels.samples import floats, quiet
from oracles import KNIGHT_JUMPS, reflections

from knightfast import Board, RandomWalk
from knightfast import _backend as kernels


def random_stencil(rng, *, plain=False):
    """Return a stencil, its stored shape, and whether it is direct. A plain one has no holes and is not direct."""
    full = rng.randint(1, 30), rng.randint(1, 45)
    scattered = sorted({(rng.randint(-4, 4), rng.randint(-4, 4)) for _ in range(9)})
    leaps = rng.choice([KNIGHT_JUMPS, KNIGHT_JUMPS, reflections(1, 3), [(0, 0), *reflections(0, 1)], scattered])
    direct = not plain and rng.random() < 0.2
    foldable = not direct and leaps != scattered
    stored = tuple((side + 1) // 2 if foldable and rng.random() < 0.5 else side for side in full)
    live = array("q", [part for r, c in leaps if abs(r) < full[0] and abs(c) < full[1] for part in (r, c)])
    mask = None if plain else rng.choice([None, bytes(rng.random() < 0.9 for _ in range(math.prod(full)))])
    return kernels.stencil.Stencil(full, stored, mask, live, len(leaps), direct, kernels.avx2), stored, direct


def filled(stencil, stored, fill):
    values = array("d", [0]) * math.prod(stored)
    stencil.fill(values, 0.5, fill, quiet)
    return values


def test_stencil_fill(same):
    same(lambda: [filled(*random_stencil(random.Random(seed))[:2], 1.0) for seed in range(50)])


def test_stencil_advance(same):
    def run(rng):
        stencil, stored, direct = random_stencil(rng)
        fill, steps = rng.choice([0.0, 0.0, 1.0]), 1 if direct else rng.choice([1, 2, 5, 35])
        source = array(
            "d", [value * rng.random() if value == 0.5 else value for value in filled(stencil, stored, fill)]
        )
        target = array("d", [0]) * len(source)
        box = tuple(edge for side in stored for edge in sorted(rng.sample(range(side + 1), 2)))
        return stencil.advance(source, target, box, steps, fill, rng.choice([1, 2.0**-598])), target

    same(lambda: [run(random.Random(seed)) for seed in range(300)])


def test_stencil_chebyshev(same):
    def run(rng):
        stencil, stored, _ = random_stencil(rng, plain=True)
        source, target = floats(rng, math.prod(stored)), array("d", [0]) * math.prod(stored)
        stencil.chebyshev(source, target, array("d", [0.5, 0, 0.25, 0.3, 0, 0.1]), 0.01, quiet)
        return target

    same(lambda: [run(random.Random(seed)) for seed in range(120)])


def test_stencil_leak(same):
    def run(rng):
        stencil, stored, _ = random_stencil(rng, plain=True)
        return stencil.leak(floats(rng, math.prod(stored)))

    same(lambda: [run(random.Random(seed)) for seed in range(120)])


def test_a_sweep_that_takes_its_steps_as_a_wave(same):
    rng = random.Random(19)
    board = Board(330, 200, holes=[(rng.randrange(330), rng.randrange(200)) for _ in range(900)])
    same(lambda: RandomWalk(board).survival_map(30).tobytes())


def test_far_horizons_and_means(same):
    walk = RandomWalk(Board(15, 16))
    same(lambda: [walk.log_survival(10**18, (0, 0)), walk.survival(1777, (3, 3)), walk.expected_exit((1, 1))])

import math
import random
from array import array
from itertools import pairwise

from kernels.samples import on_random_graphs, quiet

from knightfast import _backend as kernels


def stepped(rng, indptr, indices, nodes):
    """Return a precise vector, the same 31 steps later, and the same after 2 more."""
    blocks = [(1 + rng.random(), 0, rng.choice([0, 0, 0, -1, -5])) for _ in range(nodes)]
    old = array("d", [part for block in blocks for part in rng.choice([block, block, (0, 0, -math.inf)])])
    exits = rng.randrange(3)
    divisors, new = array("i", [high - low + exits for low, high in pairwise(indptr)]), old[:]
    kernels.chain.advance(indptr, indices, divisors, new, 31, rng.random() < 0.5, quiet)
    newer = new[:]
    kernels.chain.advance(indptr, indices, divisors, newer, 2, False, quiet)
    return old, new, newer


def random_matrix(rng):
    size = rng.randint(1, 30)
    exponents = array("d", rng.choices([-1, -2, -600, -1030, -(10**17), -math.inf], k=size**2))
    exponents[:: size + 1] = array("d", [-1]) * size
    return (array("d", [(1 + rng.random()) * (e > -math.inf) for e in exponents]), exponents), size


def test_advance(same):
    on_random_graphs(same, stepped)


def test_spread(same):
    on_random_graphs(same, lambda *given: [kernels.chain.spread(new, old) for old, new in pairwise(stepped(*given))])


def test_multiply(same):
    matrices = [random_matrix(random.Random(seed)) for seed in range(40)]
    same(lambda: [kernels.chain.multiply(matrix, matrix, size, kernels.avx2, quiet) for matrix, size in matrices])


def test_conserve(same):
    def run(seed):
        matrix, size = random_matrix(random.Random(seed))
        kernels.chain.conserve(matrix, size)
        return matrix

    same(lambda: list(map(run, range(40))))

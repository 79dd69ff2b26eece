import random
from array import array

from kernels.samples import WORDS, quiet

from knightfast import _backend as kernels

SEEDS = 10, 20, 46, 104, 240, 544, 1256
RNG = random.Random(17)
LENGTHS = array("Q", [*range(1, 9), 2**64 - 1, *(RNG.getrandbits(RNG.randint(9, 64)) + 1 for _ in range(200))])
MODULI = WORDS + [RNG.getrandbits(bits) + 1 for bits in range(1, 64)]


def test_dial(same):
    same(lambda: [kernels.dialer.dial(n, SEEDS, mod) for n in LENGTHS for mod in MODULI])


def test_dial_many(same):
    def run(mod):
        out = array("Q", LENGTHS)
        kernels.dialer.dial_many(LENGTHS, SEEDS, mod, out, quiet)
        return out

    same(lambda: list(map(run, MODULI)))

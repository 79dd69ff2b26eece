import random
from array import array

from kernels.samples import floats, on_random_graphs

from knightfast import _backend as kernels

MOST_NODES = 700  # enough for sums of several runs


def test_apply(same):
    def run(rng, indptr, indices, nodes):
        out, sizes = floats(rng, nodes), bytes(rng.choices((1, 4, 8), k=nodes))
        return kernels.linear.apply(indptr, indices, array("i", [9]) * nodes, sizes, floats(rng, nodes), out), out

    on_random_graphs(same, run, most_nodes=MOST_NODES)


def test_combine(same):
    def run(rng, indptr, indices, nodes):
        y, sizes = floats(rng, nodes), bytes(rng.choices((1, 4, 8), k=nodes))
        return kernels.linear.combine(0.3, floats(rng, nodes), -1.7, y, sizes), y

    on_random_graphs(same, run, most_nodes=MOST_NODES)


def test_subtract(same):
    def run(rng, indptr, indices, nodes):
        residual = floats(rng, nodes)
        return kernels.linear.subtract(indptr, indices, array("i", [9]) * nodes, floats(rng, nodes), residual), residual

    on_random_graphs(same, run)


def test_ratio_range(same):
    new, old = floats(random.Random(1), 99), floats(random.Random(2), 99)
    same(lambda: [kernels.linear.ratio_range(new, old), kernels.linear.ratio_range(new, array("d", [0]) + old[1:])])

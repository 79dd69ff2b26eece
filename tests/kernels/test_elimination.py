from array import array

from kernels.samples import on_random_graphs, quiet

from knightfast import _backend as kernels


def test_bandwidths(same):
    on_random_graphs(same, lambda rng, indptr, indices, nodes: kernels.elimination.bandwidths(indptr, indices))


def test_eliminate(same):
    def run(rng, indptr, indices, nodes):
        conserving = rng.random() < 0.5
        diagonal = array("d", [9 if conserving else rng.uniform(2, 9)]) * nodes
        return kernels.elimination.eliminate(indptr, indices, diagonal, conserving, quiet)

    on_random_graphs(same, run, 80)

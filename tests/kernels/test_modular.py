from array import array

from kernels.samples import WORDS, on_random_graphs, quiet

from knightfast import _backend as kernels


def counts(rng, indptr, indices, nodes, mod):
    starts, ends = array("Q", rng.choices(range(9), k=nodes)), bytes(rng.choices((0, 1), k=nodes))
    levels = array("i", [nodes])
    return array("Q", kernels.modular.count_walks(indptr, indices, levels, starts, ends, 2 * nodes + 70, 0, mod, quiet))


def test_count_walks(same):
    on_random_graphs(same, lambda rng, *graph: counts(rng, *graph, rng.choice(WORDS)), 100)


def test_find_recurrence(same):
    def run(rng, *graph):
        mod = rng.choice(WORDS[1:])
        return kernels.modular.find_recurrence(counts(rng, *graph, mod), mod, kernels.avx2, quiet)

    on_random_graphs(same, run, 100)


def test_far_term(same):
    def run(rng, indptr, indices, nodes):
        mod, bits = rng.choice(WORDS), bytes(rng.choices(b"01", k=rng.randint(1, 40)))
        terms = counts(rng, indptr, indices, nodes, mod)
        return kernels.modular.far_term(terms, array("Q", [1 % mod, *terms[-nodes:]]), bits, mod, kernels.avx2, quiet)

    on_random_graphs(same, run, 100)


def test_sums_of_the_largest_residues(same):
    for mod in WORDS[1:]:
        terms, bottom = array("Q", [mod - 1] * 70), array("Q", [1] + [mod - 1] * 70)
        same(lambda t=terms, b=bottom, mod=mod: kernels.modular.far_term(t, b, b"1011" * 3, mod, kernels.avx2, quiet))

"""Each compiled kernel against its twin: integers exactly, floats bit for bit."""

import importlib
import inspect
import math
import random
from array import array
from pathlib import Path

import pytest
from oracles import KNIGHT_JUMPS, MODULI, random_game, reflections

import knightfast._kernels
from knightfast import Board, RandomWalk
from knightfast import _backend as kernels
from knightfast._graph import Survey
from knightfast._meter import Meter

WORDS = [mod for mod in MODULI if mod < 2**64]


def quiet(work):
    pass


def plain(value):
    if isinstance(value, float):
        return value.hex()
    return [plain(item) for item in value] if isinstance(value, list | tuple | array | bytes) else value


@pytest.fixture
def same(on_each):
    def check(function):
        twin, *compiled = on_each(lambda: plain(function()))
        assert compiled == [twin] * len(compiled)

    return check


def public(owner, module):
    return {
        name: item
        for name, item in vars(owner).items()
        if callable(item) and not name.startswith("_") and (owner is not module or item.__module__ == module.__name__)
    }


def test_every_kernel_has_a_twin_and_a_parity_test():
    folder = Path(knightfast._kernels.__file__).parent
    names = {path.name.split(".")[0] for path in folder.iterdir() if path.suffix in (".pyx", ".pyi", ".so", ".pyd")}
    assert names == set(kernels.KERNELS)
    for name in names:
        compiled, twin = (importlib.import_module(f"knightfast._kernels.{name}{suffix}") for suffix in ("", "_py"))
        owners = [(compiled, twin)]
        for ours, theirs in owners:
            assert public(ours, compiled).keys() == public(theirs, twin).keys()
            for function, item in public(ours, compiled).items():
                if isinstance(item, type):
                    owners.append((item, getattr(theirs, function)))
                    continue
                assert list(inspect.signature(item).parameters) == list(
                    inspect.signature(getattr(theirs, function)).parameters
                )
                assert f".{function}(" in Path(__file__).read_text() or function in ("has_avx2", "explore")


def graphs(seed, count=40):
    rng = random.Random(seed)
    for _ in range(count):
        game = random_game(rng, 7, riders=True)
        yield rng, Survey(game.board, game.piece, game.squares[:1]).build(Meter(), idle=True)


def floats(rng, count):
    return array("d", [rng.random() for _ in range(count)])


def test_dialer(same):
    rng, seeds = random.Random(17), (10, 20, 46, 104, 240, 544, 1256)
    lengths = array("Q", [*range(1, 9), 2**64 - 1, *(rng.getrandbits(rng.randint(9, 64)) + 1 for _ in range(200))])

    def run(mod):
        out = array("Q", lengths)
        kernels.dialer.dial_many(lengths, seeds, mod, out, quiet)
        return out, [kernels.dialer.dial(n, seeds, mod) for n in lengths]

    for mod in WORDS + [rng.getrandbits(bits) + 1 for bits in range(1, 64)]:
        same(lambda mod=mod: run(mod))


def test_graph(same):
    def run(seed):
        rng = random.Random(seed)
        game = random_game(rng, 7, riders=True)
        starts, ends, marks = (rng.choice([None, rng.sample(game.squares, 1), game.squares[::3]]) for _ in range(3))
        survey = Survey(game.board, game.piece, starts, rng.randint(0, 9), ends=ends, marks=marks or (), cap=seed % 3)
        graph = survey.build(Meter(), idle=seed % 2 == 0, ordered=seed % 5 == 0)
        return graph, kernels.graph.transpose(*graph[:2]), kernels.graph.precede(*graph[:2], graph.ends, graph.nodes)

    for seed in range(200):
        same(lambda seed=seed: run(seed))


def test_modular(same):
    def run(graph, mod, index):
        terms = kernels.modular.count_walks(*graph[:4], graph.ends, 2 * graph.nodes + 70, 0, mod, quiet)
        words = array("Q", terms)
        found = kernels.modular.find_recurrence(words, mod, kernels.avx2, quiet) if mod > 1 else None
        return (
            terms,
            found,
            kernels.modular.far_term(
                words, array("Q", [1 % mod, *words[-graph.nodes :]]), index, mod, kernels.avx2, quiet
            ),
        )

    for rng, graph in graphs(18, 100):
        arguments = graph, rng.choice(WORDS), bytes(rng.choices(b"01", k=rng.randint(1, 40)))
        same(lambda arguments=arguments: run(*arguments))


def test_sums_of_the_largest_residues(same):
    for mod in WORDS[1:]:
        terms, bottom = array("Q", [mod - 1] * 70), array("Q", [1] + [mod - 1] * 70)
        same(lambda t=terms, b=bottom, mod=mod: kernels.modular.far_term(t, b, b"1011" * 3, mod, kernels.avx2, quiet))


def test_quarter_boards(same):
    def run(n):
        out = array("d", [0, 0])
        kernels.sweep.knight_squares(n, array("q", [19, 0, n - 1, 23, n // 2, n // 2]), out, kernels.avx2)
        return out, kernels.sweep.knight_square(n, 21, n - 1, n // 2, kernels.avx2)

    for n in range(1, 65):
        same(lambda n=n: run(n))


def test_stencils(same):
    def run(seed):
        rng = random.Random(seed)
        full = rng.randint(1, 30), rng.randint(1, 45)
        scattered = {(rng.randint(-4, 4), rng.randint(-4, 4)) for _ in range(9)}
        leaps = rng.choice(
            [KNIGHT_JUMPS, KNIGHT_JUMPS, reflections(1, 3), [(0, 0), *reflections(0, 1)], sorted(scattered)]
        )
        direct = rng.random() < 0.2
        foldable = not direct and leaps != sorted(scattered)
        stored = tuple((side + 1) // 2 if foldable and rng.random() < 0.5 else side for side in full)
        live = array("q", [part for r, c in leaps if abs(r) < full[0] and abs(c) < full[1] for part in (r, c)])
        mask = rng.choice([None, bytes(rng.random() < 0.9 for _ in range(math.prod(full)))])
        stencil = kernels.sweep.Stencil(full, stored, mask, live, len(leaps), direct, kernels.avx2)
        fill, steps = rng.choice([0.0, 0.0, 1.0]), 1 if direct else rng.choice([1, 2, 5, 35])
        source, target = (array("d", [0]) * math.prod(stored) for _ in range(2))
        stencil.fill(source, 0.5, fill, quiet)
        source = array("d", [value * rng.random() if value == 0.5 else value for value in source])
        box = tuple(edge for side in stored for edge in sorted(rng.sample(range(side + 1), 2)))
        results = [stencil.advance(source, target, box, steps, fill, rng.choice([1, 2.0**-598])), target[:]]
        if mask is None and not direct:
            stencil.chebyshev(source, target, array("d", [0.5, 0, 0.25, 0.3, 0, 0.1]), 0.01, quiet)
            results += [target, stencil.leak(source)]
        return results

    for seed in range(300):
        same(lambda seed=seed: run(seed))


def test_a_sweep_that_takes_its_steps_as_a_wave(same):
    rng = random.Random(19)
    board = Board(330, 200, holes=[(rng.randrange(330), rng.randrange(200)) for _ in range(900)])
    same(lambda: RandomWalk(board).survival_map(30).tobytes())


def test_far_horizons_and_means(same):
    walk = RandomWalk(Board(15, 16))
    same(lambda: [walk.log_survival(10**18, (0, 0)), walk.survival(1777, (3, 3)), walk.expected_exit((1, 1))])


def test_chain(same):
    def run(graph, seed):
        rng, size = random.Random(seed), graph.nodes
        blocks = [(1 + rng.random(), 0, rng.choice([0, 0, 0, -1, -5])) for _ in range(size)]
        old = array("d", [part for block in blocks for part in rng.choice([block, block, (0, 0, -math.inf)])])
        divisors, new = array("i", [degree + seed % 3 for degree in graph.degrees]), old[:]
        kernels.chain.advance(*graph[:2], divisors, new, 31, seed % 2 == 0, quiet)
        newer = new[:]
        kernels.chain.advance(*graph[:2], divisors, newer, 2, False, quiet)
        exponents = array("d", rng.choices([-1, -2, -600, -1030, -(10**17), -math.inf], k=size**2))
        exponents[:: size + 1] = array("d", [-1]) * size
        matrix = array("d", [(1 + rng.random()) * (e > -math.inf) for e in exponents]), exponents
        square = kernels.chain.multiply(matrix, matrix, size, kernels.avx2, quiet)
        kernels.chain.conserve(matrix, size)
        return new, kernels.chain.spread(new, old), kernels.chain.spread(newer, new), square, matrix

    for seed, (_, graph) in enumerate(graphs(20)):
        same(lambda graph=graph, seed=seed: run(graph, seed))


def test_linear(same):
    def run(graph, seed):
        rng, linear = random.Random(seed), kernels.linear
        x, y, diagonal = floats(rng, graph.nodes), floats(rng, graph.nodes), array("i", [d + 1 for d in graph.degrees])
        return [
            linear.ratio_range(x, y),
            linear.apply(*graph[:2], diagonal, graph.sizes, x, y),
            linear.combine(0.3, x, -1.7, y, graph.sizes),
            linear.subtract(*graph[:2], diagonal, x, y),
            linear.ratio_range(x, y),
            y,
            linear.bandwidths(*graph[:2]),
            linear.eliminate(*graph[:2], array("d", diagonal), True, quiet),
            linear.eliminate(*graph[:2], array("d", [2.5]) * graph.nodes, False, quiet),
        ]

    large = Survey(Board(40, 50), knightfast.KNIGHT, [(0, 0)]).build(Meter())
    for seed, graph in enumerate([large, *(graph for _, graph in graphs(21))]):
        same(lambda graph=graph, seed=seed: run(graph, seed))

"""Counts on weighted graphs against FLINT's matrix powers."""

import random
import sys

import pytest
from oracles import MODULI

from knightfast import Board, Graph, Piece, Walks

ROUTES = ["chosen", "steps by primes", "steps in big integers", "modular recurrence", "integer recurrence"]
COMPOSITES = [
    30030 * 17**3,
    101**2 * 103,
    101**9,
    1009 * 1013 * 8,
    (2**32 - 5) * (2**32 - 17),
    10**18,
    10**20,
    3 * 2**64,
    2**127 - 1,
    101**11 * 2**70,
]


def random_matrix(rng, most_nodes=9):
    """Return a matrix that is periodic, reducible, disconnected, symmetric, without a cycle, or none of those."""
    nodes, period, density = rng.randint(1, most_nodes), rng.randint(2, 4), rng.choice([0.3, 0.6, 1])
    allowed = rng.choice(
        [
            lambda i, j: (j - i) % period == 1,
            lambda i, j: i // period <= j // period,
            lambda i, j: (j - i) % period == 0,
            lambda i, j: i < j,
            lambda i, j: True,
        ]
    )
    heaviest = rng.choice([1, 3, 10**9, 2**63 - 1, 2**64, 10**40])

    def entry(i, j):
        return rng.choice([heaviest, rng.randint(1, heaviest)]) if allowed(i, j) and rng.random() < density else 0

    matrix = [[entry(i, j) for j in range(nodes)] for i in range(nodes)]
    if rng.random() < 0.2:
        return [[matrix[min(i, j)][max(i, j)] for j in range(nodes)] for i in range(nodes)]
    return matrix


def some_nodes(rng, nodes):
    return rng.choice([range(nodes), [rng.randrange(nodes)], rng.sample(range(nodes), min(2, nodes))])


def expected(flint, matrix, moves, starts, ends, mod, cumulative):
    """Return a sum of entries of a power. For running totals, the matrix gets a last node that keeps what has ended."""
    nodes = len(matrix)
    rows = [*([*row, int(i in ends)] for i, row in enumerate(matrix)), [0] * nodes + [int(cumulative)]]
    base = flint.fmpz_mod_mat(rows, flint.fmpz_mod_ctx(mod)) if mod else flint.fmpz_mat(rows)
    power = base
    for bit in f"{moves + 1:b}"[1:]:
        power = power * power * base if bit == "1" else power * power
    total = sum(int(power[start, nodes]) for start in starts)
    return total % mod if mod else total


def check(flint, rng, matrix, moves, mod):
    starts, ends, cumulative = some_nodes(rng, len(matrix)), some_nodes(rng, len(matrix)), rng.random() < 0.3
    got = Walks(Graph.from_matrix(matrix)).count(moves=moves, start=starts, end=ends, mod=mod, cumulative=cumulative)
    assert got == expected(flint, matrix, moves, starts, ends, mod, cumulative), (matrix, moves, starts, ends, mod)


@pytest.mark.parametrize("route", ROUTES)
def test_each_route_honours_weights(route, flint, prefer, backend):
    prefer(route)
    rng = random.Random(31)
    for _ in range(40):
        for mod in None, rng.choice(MODULI[1:]), rng.choice(COMPOSITES):
            check(flint, rng, random_matrix(rng, 6), rng.choice([0, 1, 5, 14, 35]), mod)


@pytest.mark.parametrize("mod", [*MODULI[1:], *COMPOSITES])
def test_far_powers(mod, flint, backend):
    rng = random.Random(mod)
    for _ in range(6):
        check(flint, rng, random_matrix(rng), rng.getrandbits(rng.choice([12, 60, 70])), mod)


@pytest.mark.parametrize("mod", [10**9 + 7, 2**32, 10**9, 2**64, 2**64 - 59, 101**2 * 103])
def test_far_powers_of_larger_matrices(mod, flint, compiled):
    rng = random.Random(mod)
    for _ in range(4):
        check(flint, rng, random_matrix(rng, 45), rng.getrandbits(24), mod)


@pytest.mark.parametrize("mod", [2**1279 - 1, 10**400 + 1, 5**600])
def test_far_powers_modulo_long_numbers(mod, flint, compiled):
    rng = random.Random(33)
    check(flint, rng, [[rng.getrandbits(20) for _ in range(28)] for _ in range(28)], 5000, mod)


def test_long_exact_powers(flint, compiled):
    rng = random.Random(32)
    for _ in range(25):
        check(flint, rng, random_matrix(rng, 5), rng.randint(1000, 1010), None)


@pytest.mark.parametrize("mod", [10**9 + 7, 2**32, 10**9, 2**64, 10**18 + 9, 3**40, 10**20])
@pytest.mark.parametrize("route", ["modular recurrence", "stencil, modular recurrence"])
def test_long_recurrences_against_stepping(route, mod, prefer, compiled):
    """A series never uses a recurrence."""
    weighted = Piece({(0, 1): 2, (1, 0): 1, (-1, -1): 3})
    boards = Walks(Board(22, holes=[(3, 4)])), Walks(Board(45)), Walks(Board(13, 14).wrapped(rows=False), weighted)
    prefer(route)
    for walks in boards:
        terms = walks.series(moves=1101, start=(0, 0), mod=mod)
        assert walks.count(moves=1101, start=(0, 0), mod=mod) == terms[-1]
        assert walks.count(moves=1101, start=(0, 0), mod=mod, cumulative=True) == sum(terms) % mod


@pytest.mark.parametrize("has_flint", [True, False])
@pytest.mark.parametrize("mod", [None, 2**127 - 1, 10**30])
def test_dense_matrices_with_long_entries(mod, has_flint, flint, prefer, monkeypatch, backend):
    if not has_flint:
        monkeypatch.setitem(sys.modules, "flint", None)
    prefer("steps in big integers")
    rng = random.Random(34)
    matrix = [[rng.choice([0, 1, 1]) * rng.getrandbits(1000) for _ in range(10)] for _ in range(10)]
    for _ in range(3):
        check(flint, rng, matrix, 20, mod)


def test_a_far_power_modulo_a_prime_of_two_words(flint, compiled):
    rng = random.Random(35)
    check(flint, rng, [[rng.getrandbits(127) for _ in range(25)] for _ in range(25)], 10**6, 2**127 - 1)

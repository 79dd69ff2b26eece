"""Steps on a window of a one-way chain, and far horizons from linear systems."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest
from networks import random_network
from oracles import close

from knightfast import Board, Graph, Piece, RandomWalk, TooLargeError
from knightfast._planning import powers

BIASED, DRIFT = Piece({(0, 1): 3, (0, -1): 2}), Piece([(0, 1), (0, 2), (0, -1)])
HORIZONS = [3, 60, 700, 5000, 10**6, 10**12]


@pytest.fixture
def only(monkeypatch, prefer):
    """Make a chain's power the preferred way, and leave one route to it."""
    routes = powers.POWER_ROUTES
    prefer("chain")
    return lambda name: monkeypatch.setattr(powers, "POWER_ROUTES", [row for row in routes if row.name == name])


def ball_power(flint, chances, moves):
    """Return the chance of going from each square to each in so many moves, by ball arithmetic."""
    with flint.ctx.workprec(200 + 2 * moves.bit_length()):
        shares = [[Fraction(row.get(square, 0)) for square in chances] for row in chances.values()]
        matrix = flint.arb_mat([[flint.arb(share.numerator) / share.denominator for share in row] for row in shares])
        power = matrix**moves
        return {a: {b: float(power[i, j].mid()) for j, b in enumerate(chances)} for i, a in enumerate(chances)}


def answers(seed, ask):
    """Return how many random questions were not declined. `ask` checks each answer."""
    rng, answered = random.Random(seed), 0
    for _ in range(40):
        network = random_network(rng)
        falls = network.total is not None and rng.random() < 0.3
        walk = RandomWalk(*network.where, **({"legal_only": not falls} if len(network.where) > 1 else {}))
        try:
            ask(rng, network, walk, network.chances(falls), rng.choice(HORIZONS) + rng.randrange(6))
            answered += 1
        except TooLargeError:
            continue
    return answered


@pytest.mark.parametrize("route", ["window", "mixed", "mixed both ways", "gathered"])
def test_distributions_against_ball_arithmetic(route, backend, flint, only):
    def ask(rng, network, walk, chances, moves):
        starts = {square: rng.randint(1, 3) for square in rng.choices(network.squares, k=2)}
        got, true = walk.distribution(moves, starts), ball_power(flint, chances, moves)
        for square in network.squares:
            mean = sum(weight * true[start][square] for start, weight in starts.items()) / sum(starts.values())
            assert close(got[network.index(square)], mean), (network, starts, moves)

    only(route)
    assert answers(41, ask) >= 5


@pytest.mark.parametrize("route", ["window", "ended", "gathered sum"])
def test_arrivals_against_ball_arithmetic(route, backend, flint, only):
    def ask(rng, network, walk, chances, moves):
        start, target = rng.choices(network.squares, k=2)
        true, arrival = ball_power(flint, chances | {target: {target: 1}}, moves), walk.until([target])
        assert close(arrival.within(moves, start), true[start][target]), (network, start, target, moves)
        if route != "window":
            got = arrival.within(moves)
            assert all(close(got[network.index(s)], true[s][target]) for s in chances), (network, target, moves)

    only(route)
    assert answers(42, ask) >= 5


def test_survival_on_a_window_against_ball_arithmetic(backend, flint, only):
    def ask(rng, network, walk, chances, moves):
        start = rng.choice(network.squares)
        assert close(walk.survival(moves, start), sum(ball_power(flint, chances, moves)[start].values())), network

    only("window")
    assert answers(43, ask) >= 5


def test_a_travelling_distribution_is_binomial(compiled, only):
    """The moves are too many for doubles, and the tails reach far below the least of them."""
    only("window")
    moves = 15_000
    got = RandomWalk(Board(1, 2 * moves + 1), BIASED, legal_only=True).distribution(moves, (0, moves))[0]
    ways, whole = 2**moves, 5**moves
    for right in range(moves + 1):
        assert close(got[2 * right], ways / whole)
        ways = ways * 3 * (moves - right) // (2 * (right + 1))
    assert not got[1::2].any()


@pytest.mark.parametrize("moves", [4000, 9000, 15_000])
def test_an_arrival_on_the_way_follows_the_hitting_time_theorem(moves, compiled, only):
    """A first arrival d squares ahead at move t has d / t of the chance of being there then."""
    only("window")
    distance, ways = 3000, 0
    count = 3**distance
    for time in range(distance, moves + 1, 2):
        ways, left = ways * 25 + count * distance // time, (time - distance) // 2
        count = count * 6 * (time + 1) * (time + 2) // ((left + 1) * (time - left + 1))
    got = RandomWalk(Board(1, 30_000), BIASED).until((0, 20_000 + distance)).within(moves, (0, 20_000))
    assert close(got, ways / 5**moves)


@pytest.mark.parametrize("moves", [10**6, 10**6 + 1, 10**12, 10**100 + 1])
def test_a_biased_line_settles_by_detailed_balance(moves, compiled):
    side = 30_000
    got = RandomWalk(Board(1, side), BIASED, legal_only=True).distribution(moves, {(0, 0): 1, (0, 7): 3})[0, ::-1]
    for back in range(2000):
        share = Fraction(1, 3) if back == 0 else Fraction(5, 9) * Fraction(2, 3) ** (back - 1)
        assert close(got[back], share * Fraction(3 if (side - 1 - back - moves) % 2 else 1, 4))
    assert not got[2000:].any()


@pytest.mark.parametrize("moves", [10**6, 10**12])
def test_far_arrivals_on_a_line_in_closed_form(moves, compiled):
    board, start = Board(1, 30_000), (0, 5000)
    legal = RandomWalk(board, DRIFT, legal_only=True)
    # The walk jumps over a far square with the chance 1 - 1 / sqrt(2), and then comes back with sqrt(2) - 1.
    assert close(legal.until((0, 15_000)).within(moves, start), 2 * math.sqrt(2) - 2)
    upstream = RandomWalk(board, BIASED, legal_only=True).until((0, 4000))
    assert close(upstream.within(moves, start), Fraction(2, 3) ** 1000)
    ruin = RandomWalk(board, BIASED).until((0, 29_000)).within(moves)[0, :50]
    assert all(close(chance, 1 - Fraction(2, 3) ** (square + 1)) for square, chance in enumerate(ruin))


def test_a_ring_mixes_within_each_colour(compiled):
    side = 20_000
    walk = RandomWalk(Board(1, side).wrapped(rows=False), BIASED, legal_only=True)
    got = walk.distribution(10**12 + 1, (0, 0))[0]
    np.testing.assert_allclose(got, np.arange(side) % 2 * 2 / side, rtol=1e-11, atol=0)
    with pytest.raises(TooLargeError):
        walk.distribution(10**9, (0, 0))


@pytest.mark.parametrize("loop", [0, 1])
def test_a_heavy_line_mixes_only_after_its_slowest_mode(loop, compiled, flint, only):
    """A light bridge slows the mixing. So does a light loop, which is all that joins the odd moves to the even."""
    only("mixed both ways")
    weights = [10**6, 10**6, 10**6 if loop else 1, 10**6]
    edges = [(0, 0, 1)] * loop + [(a + i, a + 1 - i, weight) for a, weight in enumerate(weights) for i in (0, 1)]
    totals = [sum(weight for a, _, weight in edges if a == node) for node in range(5)]
    chances = {node: {b: Fraction(w, totals[a]) for a, b, w in edges if a == node} for node in range(5)}
    walk = RandomWalk(Graph(edges))
    with pytest.raises(TooLargeError):
        walk.distribution(10**7, 0)
    got, true = walk.distribution(10**10, 0), ball_power(flint, chances, 10**10)[0]
    assert all(close(got[node], true[node]) for node in range(5))


def test_a_nearly_periodic_home_is_not_taken_to_have_settled(compiled, only):
    only("gathered")
    rare = Fraction(1, 10**16)
    walk = RandomWalk(Graph([(0, 1, 1), (1, 2, 1), (2, 0, 1 - rare), (2, 1, rare)]))
    with pytest.raises(TooLargeError):
        walk.distribution(10**30, 0)


def test_a_long_chain_with_rounded_weights_is_left_to_steps(compiled, only):
    only("mixed")
    side = 6000
    edges = [(node, (node + step) % side, weight) for node in range(side) for step, weight in ((1, 0.7), (-1, 0.3))]
    with pytest.raises(TooLargeError):
        RandomWalk(Graph(edges)).distribution(10**12, 0)


@pytest.mark.parametrize("side", [1, 40, 3000])
def test_a_falling_walk_is_given_up_only_once_no_double_is_left(side, compiled):
    walk = RandomWalk(Board(1, side), Piece({(0, 1): 9, (0, -1): 1}))
    moves = 1000
    while walk.survival_map(moves).any():
        moves += moves // 20
    assert walk.log_survival(moves, (0, 0)) < math.log(2) * -1022

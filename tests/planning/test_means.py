import math
import random
from fractions import Fraction

import pytest
from oracles import Game, close, random_game, reflections, two_rooms

from knightfast import BISHOP, PHONE, ROOK, STAY, WAZIR, Board, Piece, RandomWalk
from knightfast._planning import solvers


def test_known_answers(backend, flint):
    assert RandomWalk(Board(8)).expected_exit("a1", exact=True) == Fraction(101338, 51901)
    assert RandomWalk(Board(8), legal_only=True).expected_hit("a1", "a1", exact=True) == 168
    assert RandomWalk(Board(8), ROOK, legal_only=True).expected_hit("a1", "h8", exact=True) == 70


def cases(seed):
    rng = random.Random(seed)
    for _ in range(50):
        game = random_game(rng, 5, riders=True)
        start = rng.choice(game.squares)
        targets = rng.choice([[start], [start, game.squares[0]], rng.choices(game.squares, k=rng.randint(0, 3))])
        yield RandomWalk(game.board, game.piece, legal_only=True).expected_hit, (start, targets), game
        if not game.rides:
            yield RandomWalk(game.board, game.piece).expected_exit, (start,), game


@pytest.mark.parametrize("route", ["conjugate gradients", "elimination"])
def test_floats_against_fractions(route, backend, prefer, monkeypatch):
    monkeypatch.setattr(solvers, "TINY", 0)
    prefer(route)
    for mean, arguments, game in cases(15):
        assert close(mean(*arguments), game.mean(*arguments)), game
    rooms = two_rooms(3, 14, reflections(0, 1))
    got = RandomWalk(rooms.board, WAZIR, legal_only=True).expected_hit((0, 0), (2, 19))
    assert close(got, rooms.mean((0, 0), [(2, 19)]))


def test_exact_means(backend, flint):
    for mean, arguments, game in cases(16):
        assert mean(*arguments, exact=True) == game.mean(*arguments), game


def test_arrival_that_is_not_certain(backend):
    legal = RandomWalk(PHONE, legal_only=True)
    assert legal.expected_hit(1, 5) == legal.expected_hit(5, 1) == legal.expected_exit(1, exact=True) == math.inf
    assert legal.expected_hit(5, 5) == legal.expected_hit(1, None) == 1.0
    assert RandomWalk(PHONE, STAY).expected_exit(1) == math.inf
    assert RandomWalk(Board(8), BISHOP, legal_only=True).expected_hit("a1", "a2") == math.inf


def test_means_against_a_drift(compiled):
    """They grow exponentially with the board."""
    leaps = [(0, 1), (0, 2), (0, 3), (0, -1)]

    def mean(width):
        return RandomWalk(Board(1, width), Piece(leaps), legal_only=True).expected_hit((0, width - 1), (0, 0))

    def exact(width):
        """Each square's time to get one to the left, from the right wall inward."""
        times = []
        for ahead in range(width - 1):
            jumps = min(ahead, 3)
            times.append(jumps + 1 + sum(sum(times[-jump:]) for jump in range(1, jumps + 1)))
        return sum(times)

    assert exact(12) == Game((1, 12), leaps).mean((0, 11), [(0, 0)])
    assert all(close(mean(width), exact(width)) for width in (12, 200, 500))
    assert exact(500) > 1e250
    with pytest.raises(OverflowError, match="exact=True"):
        mean(900)


def test_large_boards_in_closed_form(compiled):
    assert close(RandomWalk(Board(1, 10**5), Piece([(0, 1), (0, -1)])).expected_exit((0, 99)), 100 * (10**5 - 99))
    side = 301  # the wazir's sine modes, summed
    angles = [j * math.pi / (side + 1) for j in range(1, side + 1, 2)]
    parts = [(2 / (side + 1) * math.sin(a * (side + 1) / 2) / math.tan(a / 2), math.sin(a / 2) ** 2) for a in angles]
    expected = math.fsum(u * v / (s + t) for u, s in parts for v, t in parts)
    assert close(RandomWalk(Board(side), WAZIR).expected_exit((150, 150)), expected)
    assert RandomWalk(Board(500), legal_only=True).expected_hit((0, 0), (0, 0)) == 4 * 499 * 498

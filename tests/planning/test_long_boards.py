"""Long, thin and drifting boards, where no oracle reaches: turning the board or changing the route changes nothing."""

import math
import random

import numpy as np
import pytest
from oracles import close, log_of, reflections, two_rooms
from planning.test_any_walk import Model, check_far

from knightfast import KING, KNIGHT, STAY, WAZIR, Board, Piece, RandomWalk

BOTH_WAYS = {(0, 1): 1, (0, -1): 1}
PIECES = [
    BOTH_WAYS,
    {**BOTH_WAYS, (0, 0): 1},
    {**BOTH_WAYS, (0, 2): 1},
    {(0, 1): 501, (0, -1): 499},
    {(0, 2): 1, (0, -1): 2},
    {**BOTH_WAYS, (0, 2): 1, (0, -2): 1},
    {(0, 1): 9999, (0, -1): 9999, (1, 1): 1, (-1, 0): 1},
]


def turned(jumps, shape, start, legal):
    """Yield a walk, its mirror image and its transpose, each with its start and the means to turn an array back."""
    (rows, columns), (row, column) = shape, start
    for image, board, square, back in (
        (jumps, Board(rows, columns), start, np.asarray),
        ({(r, -c): w for (r, c), w in jumps.items()}, Board(rows, columns), (row, columns - 1 - column), np.fliplr),
        ({(c, r): w for (r, c), w in jumps.items()}, Board(columns, rows), (column, row), np.transpose),
    ):
        yield RandomWalk(board, Piece(image), legal_only=legal), square, back


@pytest.mark.parametrize("jumps", PIECES, ids=str)
def test_mirroring_and_transposing_change_nothing(jumps, compiled):
    rng = random.Random(str(jumps))
    for moves in 700, 60_001, 10**9:
        shape = rng.randint(1, 2), rng.randint(50, 90)
        start, results = (0, rng.randrange(shape[1])), []
        for walk, square, back in turned(jumps, shape, start, legal=moves == 10**9):
            arrays = back(walk.survival_map(moves)).ravel(), back(walk.distribution(moves, square)).ravel()
            results.append([walk.log_survival(moves, square), *np.concatenate(arrays)])
            assert close(math.fsum(arrays[1]), walk.survival(moves, square), 2e-11) or arrays[1].max() < 1e-300
        assert all(close(a, b, 2e-11) for other in results[1:] for a, b in zip(results[0], other, strict=True))


def test_a_logarithm_just_below_one(backend):
    """The value is from the sine series, in 50 digits."""
    walk = RandomWalk(Board(1, 50_000), Piece([(0, -1), (0, 0), (0, 1)]))
    assert close(walk.log_survival(195_000_000, (0, 24_999)), -0.058328088112196765)


@pytest.mark.parametrize("route", ["chosen", "modes", "sweep", "chain, chebyshev"])
def test_logarithms_near_zero_by_every_route(route, compiled, prefer):
    walks = [RandomWalk(Board(1, 220), Piece(jumps)) for jumps in PIECES[:2] + PIECES[3:6]]
    questions = [(walk, moves) for walk in walks for moves in (300, 1600, 5000)]
    prefer("chain", "precise steps")
    expected = [walk.log_survival(moves, (0, 110)) for walk, moves in questions]
    prefer(*route.split(", "))
    assert all(close(walk.log_survival(k, (0, 110)), log) for (walk, k), log in zip(questions, expected, strict=True))


def test_sines_against_fractions(backend, prefer):
    rng = random.Random(31)
    for _ in range(40):
        kinds = rng.sample([(0, 0), (0, 1), (1, 0), (1, 1), (0, 50)], rng.randint(1, 4))
        weights = {kind: rng.choice([1, 1, 3, 10**17]) for kind in kinds}
        jumps = {(r * i, c * j): weight for (r, c), weight in weights.items() for i in (1, -1) for j in (1, -1)}
        board, moves = Board(rng.randint(1, 7), rng.randint(1, 7)), rng.choice([1, 2, 9, 60])
        walk, start = RandomWalk(board, Piece(jumps)), rng.choice(list(board))
        prefer("sines")
        exact = walk.survival(moves, start, exact=True)
        assert close(walk.survival(moves, start), exact), walk
        assert close(walk.log_survival(moves, start), log_of(exact)), walk


def test_a_line_of_many_squares(backend):
    log = RandomWalk(Board(1, 10**5), Piece(BOTH_WAYS)).log_survival(10**18, (0, 0))
    angle = math.pi / (10**5 + 1)
    assert close(log, 10**18 * math.log1p(-2 * math.sin(angle / 2) ** 2) + math.log(4 * angle / math.pi))


def test_a_piece_that_pauses_and_advances(compiled, prefer):
    """Each sequence of j advances that stays on the board is placed among the moves in every way."""
    walk, moves = RandomWalk(Board(40), Piece([(0, 1), (1, 0), (0, 0)])), 10**6
    walks = sum(math.comb(r + c, r) * math.comb(moves, r + c) for r in range(40) for c in range(40))
    assert close(walk.log_survival(moves, (0, 0)), math.log(walks) - moves * math.log(3))
    assert close(walk.survival(150, (0, 0)), walk.survival(150, (0, 0), exact=True))


@pytest.mark.parametrize("piece", [WAZIR, KNIGHT, KING | STAY], ids=repr)
def test_a_far_legal_distribution_is_in_proportion_to_the_moves(piece, compiled):
    board = Board(40)
    walk = RandomWalk(board, piece, legal_only=True)
    degrees = np.zeros(board.shape)
    for r, c in board:
        is_colour = piece == KING | STAY or (r + c) % 2 == 1
        degrees[r, c] = is_colour * sum(0 <= r + a < 40 and 0 <= c + b < 40 for a, b in piece.offsets)
    for moves in 10**6 + 1, 10**9 + 1, 10**30 + 1:
        np.testing.assert_allclose(walk.distribution(moves, (0, 0)), degrees / degrees.sum(), rtol=1e-11, atol=0)


@pytest.mark.parametrize("legal", [False, True])
@pytest.mark.parametrize("route", ["chain, chebyshev", "sweep"])
def test_rooms_and_a_corridor_against_ball_arithmetic(route, legal, compiled, flint, prefer):
    prefer(*route.split(", "))
    game, rng = two_rooms(4, 6, reflections(0, 1), 1), random.Random(route)
    chances = {square: game.chances(square, legal) for square in game.squares}
    model = Model(RandomWalk(game.board, game.piece, legal_only=legal), chances)
    for moves in 400, 3000, 20_000, 10**12:
        check_far(rng, model, flint, [moves])


def test_windows_for_weighted_pieces_on_cylinders(compiled):
    """The boards are longer than the windows, and the oracle sweeps all of each."""
    rng = random.Random(32)
    for _ in range(12):
        jumps = {(rng.randint(-1, 1), rng.randint(-2, 2)): rng.choice([1, 3, 40]) for _ in range(5)}
        wraps, moves = rng.random() < 0.6, rng.choice([40, 250])
        walk, chances = RandomWalk(Board(3, 1500).wrapped(wraps, False), Piece(jumps)), np.ones((3, 1500))
        for _ in range(moves):
            padded = np.pad(np.pad(chances, ((1, 1), (0, 0)), "wrap" if wraps else "constant"), ((0, 0), (2, 2)))
            chances = sum(w * padded[1 + r :][:3, 2 + c :][:, :1500] for (r, c), w in jumps.items())
            chances /= sum(jumps.values())
        np.testing.assert_allclose(walk.survival_map(moves), chances, rtol=1e-11, atol=1e-305)
        for start in (0, 0), (1, 60), (2, 750), (1, 1440):
            assert close(walk.survival(moves, start), chances[start])
            assert close(walk.survival_series(moves, start)[-1], chances[start])
        starts = {(0, 600): 1, (1, 1499): 1}
        assert close(walk.distribution(moves, starts).sum(), (chances[0, 600] + chances[1, 1499]) / 2)


def test_a_long_period_settles(compiled, prefer):
    """On this torus the walk has a period of 17, which divides no usual block of moves."""
    prefer("chain", "precise steps")
    walk, moves = RandomWalk(Board(17).wrapped(), Piece([(0, 1), (1, 0)])), 10**15
    on_diagonal = np.indices((17, 17)).sum(axis=0) % 17 == moves % 17
    np.testing.assert_allclose(walk.distribution(moves, (0, 0)), on_diagonal / 17, rtol=1e-11, atol=0)


@pytest.mark.parametrize("avoid", [[], [(3, 9)]])
def test_arrival_by_chebyshev_sums_agrees_with_squaring(avoid, compiled, prefer):
    arrival = RandomWalk(Board(13), legal_only=True).until((6, 5), avoid=avoid)
    for moves in 501, 3001, 7777, 10**18:
        prefer("squaring")
        expected = arrival.within(moves)
        prefer("chebyshev")
        np.testing.assert_allclose(arrival.within(moves), expected, rtol=1e-11, atol=0)

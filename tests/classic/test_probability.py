import random
from fractions import Fraction

import numpy as np
import pytest
from oracles import KNIGHT_JUMPS, Game, close

from knightfast import Board, RandomWalk, Solution, TooLargeError, knight_probability


def test_known_answers(backend):
    assert knight_probability(3, 2, 0, 0) == 0.0625
    assert knight_probability(1, 0, 0, 0) == 1.0
    assert knight_probability(1, 1, 0, 0) == knight_probability(3, 1, 1, 1) == 0.0
    assert knight_probability(201, 27, 100, 100) == 1.0
    assert knight_probability(25, 24000, 0, 0) == knight_probability(25, 10**400, 0, 0) == 0.0
    assert type(knight_probability(np.int8(3), np.uint8(255), np.array(0), 0)) is float


@pytest.mark.parametrize("n", range(1, 26))
def test_every_query_within_the_judges_bounds(n, on_each):
    """Within 2e-15 of the truth, and the same bits from each backend."""
    game, k = Game((n, n), KNIGHT_JUMPS), np.arange(101)[:, None, None]
    batch, *others = on_each(lambda: knight_probability(n, k, np.arange(n)[:, None], np.arange(n)))
    assert all(np.array_equal(batch, other) for other in others)
    ways = dict.fromkeys(game.squares, 1)
    for moves in range(101):
        for square, count in ways.items():
            top, bottom = batch[moves][square].as_integer_ratio()
            assert abs(top * 8**moves - count * bottom) * 10**15 <= 2 * count * bottom
        ways = {square: sum(ways[target] for target in targets) for square, targets in game.moves.items()}


def test_every_entry_point_gives_the_same_bits(backend):
    rng = random.Random(3)
    for n in range(1, 26):
        k, row, column = rng.choice([2, 5, 30, 100]), rng.randrange(n), rng.randrange(n)
        walk = RandomWalk(Board(n))
        assert (
            knight_probability(n, k, row, column)
            == knight_probability([n], k, row, column)[0]
            == Solution().knightProbability(n, k, row, column)
            == walk.survival(k, (row, column))
            == walk.survival_map(k)[row, column]
        )


@pytest.mark.parametrize(("n", "k"), [(64, 9), (63, 20), (65, 12), (8, 300), (8, 301), (5, 1150), (15, 1600)])
def test_beyond_the_judges_bounds(n, k, backend):
    exact = Game((n, n), KNIGHT_JUMPS).survival(k)
    for square in (0, 0), (n // 2, n // 2), (n - 1, 1):
        assert close(knight_probability(n, k, *square), exact[square])


def test_subnormal_results_fade_to_zero(backend):
    chances = knight_probability(3, [510, 520, 536, 538, 600], 0, 0)
    assert chances.tolist() == [float(Fraction(1, 4**k)) for k in (510, 520, 536, 538, 600)]


def test_huge_boards_use_only_what_is_within_reach(backend):
    near = Game((41, 41), KNIGHT_JUMPS).survival(19)
    for n in 10**9, 10**30:
        assert close(knight_probability(n, 19, 0, n - 2), near[0, 1])
        assert knight_probability(n, 10**6, n // 2, n // 2) == 1.0
        batch = knight_probability(n, 19, [0, n - 1, n // 2], [1, 0, n - 1])
        assert all(map(close, batch, [near[0, 1], near[0, 0], Game((79, 41), KNIGHT_JUMPS).survival(19)[39, 0]]))
    assert knight_probability(10**9, 10**6, [10**8] * 2, 10**8).tolist() == [1.0, 1.0]
    with pytest.raises(TooLargeError):
        knight_probability(10**9, 10**12, 0, 0)


def test_a_window_agrees_with_the_whole_board(compiled):
    assert close(
        knight_probability(10**9, 1000, 0, 0), RandomWalk(Board(2001, holes=(2000, 2000))).survival(1000, (0, 0))
    )


def test_mixed_batches_agree_with_scalars(compiled):
    rng = random.Random(4)
    sides = [rng.choice([1, 3, 8, 25, 70, 151]) for _ in range(300)]
    moves = [rng.choice([0, 7, 300, 301, 2000, 2001, 9000, 50_001, 10**6, 10**18]) for _ in sides]
    queries = [(n, k, rng.randrange(n), rng.randrange(n)) for n, k in zip(sides, moves, strict=True)]
    batch = knight_probability(*zip(*queries, strict=True))
    assert all(close(got, knight_probability(*query)) for got, query in zip(batch, queries, strict=True))


def test_a_batch_of_many_far_horizons(compiled):
    moves = range(0, 60_000, 257)
    batch = knight_probability(300, moves, 0, 1)
    assert all(close(batch[i], knight_probability(300, moves[i], 0, 1)) for i in (1, 20, 150, -1))


def test_batch_shapes(backend):
    assert knight_probability([[3], [4]], range(3), 0, 0).shape == (2, 3)
    assert knight_probability(3, [], 0, 0).dtype == np.float64
    assert knight_probability(8, [10**30, 1], 0, 0).tolist() == [0.0, 0.25]

import math
import random
from fractions import Fraction

import pytest
from oracles import close, random_game

from knightfast import RandomWalk
from knightfast._planning import arrival, mean, stationary
from knightfast._support.budget import Budget
from knightfast.errors import InputError


def test_every_start_at_once(backend):
    rng = random.Random(1)
    for _ in range(12):
        game = random_game(rng, 4)
        falling, legal = (RandomWalk(game.board, game.piece, legal_only=f)._walker(Budget()) for f in (False, True))
        targets = frozenset(rng.choices(game.squares, k=2))
        avoid = frozenset(rng.choices(game.squares, k=1)) - targets
        for exact in False, True:
            exits, hits = mean.exit_time(falling, None, exact), mean.hitting_time(legal, None, targets, exact)
            for square in game.squares:
                assert close(exits[square], game.mean(square))
                assert close(hits[square], game.mean(square, targets))
            start = rng.choice(game.squares)
            for ask in arrival.chance, arrival.mean, arrival.variance:
                for walker in falling, legal:
                    one = ask(walker, targets, avoid, start, exact)
                    assert close(ask(walker, targets, avoid, None, exact)[start], one)
                    assert isinstance(one, Fraction) == (exact and one < math.inf)
            shares = stationary.stationary(legal, start, exact)
            assert close(shares.sum(), 1)
            for square in game.squares:
                assert close(
                    sum(shares[s] * game.chances(s, True).get(square, 0) for s in game.squares), shares[square]
                )


def test_several_classes_need_a_start():
    from knightfast import PHONE

    with pytest.raises(InputError, match=r"2 closed classes.*start="):
        stationary.stationary(RandomWalk(PHONE, legal_only=True)._walker(Budget()), None, False)

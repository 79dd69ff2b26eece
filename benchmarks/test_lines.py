"""Riders, and walks that have no cycle. Each walk is from the first corner to the last."""

import numpy as np
import pytest
from peers import lines as peers
from peers.common import MOD

from knightfast import QUEEN, ROOK, Board, Piece, RandomWalk, Walks

RIGHT_DOWN = Piece([(0, 1), (1, 0)])
DELANNOY = Piece([(0, 1), (1, 0), (1, 1)])


def random_mask(n, holes):
    mask = np.random.default_rng(n).random((n, n)) >= holes
    mask[:2, :2] = mask[-2:, -2:] = True
    return mask


def across(board, piece, moves, **options):
    last = board.shape[0] - 1, board.shape[1] - 1
    return Walks(board, piece).count(moves=moves, start=(0, 0), end=last, **options)


@pytest.mark.parametrize("who", ["knightfast", "NumPy"])
def test_rook(who, race):
    count = {
        "knightfast": lambda: across(Board(300), ROOK, 200, mod=MOD),
        "NumPy": lambda: peers.numpy_rook(300, 200),
    }
    # A rook's move is a move in one of two complete graphs, whose eigenvalues are 299 and -1.
    expected = (598**200 - 2 * 298**200 + (-2) ** 200) // 300**2
    assert race("rook, 300 x 300, 200 moves", count[who], targets={"NumPy": 3}) == expected % MOD


@pytest.mark.parametrize("who", ["knightfast", "Numba"])
def test_queen(who, race):
    mask = random_mask(500, 0.001)
    count = {
        "knightfast": lambda: across(Board.from_mask(mask), QUEEN, 100, mod=MOD),
        "Numba": lambda: peers.numba_rider(mask, peers.QUEEN_LINES, 100)[-1],
    }
    assert (
        race("queen, 500 x 500 with holes, 100 moves", count[who])
        == peers.numba_rider(mask, peers.QUEEN_LINES, 100)[-1]
    )


@pytest.mark.parametrize("who", ["knightfast", "Numba + FLINT"])
def test_far_rook(who, race):
    mask = random_mask(100, 0.01)
    count = {
        "knightfast": lambda: across(Board.from_mask(mask), ROOK, 10**18, mod=MOD),
        "Numba + FLINT": lambda: peers.far_rook(mask, 10**18),
    }
    assert race("rook, 100 x 100 with 1% holes, 10^18 moves", count[who]) == peers.far_rook(mask, 10**18)


@pytest.mark.parametrize("who", ["knightfast", "SciPy cg"])
@pytest.mark.parametrize(("name", "holes"), [("rook", 0), ("rook", 0.001), ("queen", 0.05)])
def test_rider_hit(name, holes, who, race):
    mask = random_mask(300, holes)
    piece, lines = {"rook": (ROOK, peers.ROOK_LINES), "queen": (QUEEN, peers.QUEEN_LINES)}[name]
    mean = {
        "knightfast": lambda: RandomWalk(Board.from_mask(mask), piece, legal_only=True).expected_hit(
            (0, 0), (299, 299)
        ),
        "SciPy cg": lambda: peers.scipy_rider_hit(mask, lines),
    }
    workload = f"expected_hit, {name}, 300 x 300 with {holes:.1%} holes"
    assert race(workload, mean[who]) == pytest.approx(peers.scipy_rider_hit(mask, lines), rel=1e-7)


ACYCLIC = {
    "right/down, 1000 x 1000 with 5% holes": (RIGHT_DOWN, {"mod": MOD}, peers.textbook_right_down),
    "the same, exact": (RIGHT_DOWN, {}, peers.textbook_exact_right_down),
    "right/down/diagonal, all lengths": (DELANNOY, {"mod": MOD, "cumulative": True}, peers.textbook_delannoy),
}


@pytest.mark.parametrize("who", ["knightfast", "textbook DP"])
@pytest.mark.parametrize("workload", ACYCLIC)
def test_acyclic(workload, who, race):
    piece, options, peer = ACYCLIC[workload]
    mask = random_mask(1000, 0.05)
    grid = mask.tolist()
    count = {
        "knightfast": lambda: across(Board.from_mask(mask), piece, 1998, **options),
        "textbook DP": lambda: peer(grid),
    }
    assert race(workload, count[who], targets={"textbook DP": 5}) == peer(grid) != 0

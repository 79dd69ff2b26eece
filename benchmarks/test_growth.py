"""How time and memory grow with the size of the question, and the floor under a sweep."""

import ctypes
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from peers import classic, common, far_counts, maps, solvers, swept_counts
from peers.common import MOD

from knightfast import Board, RandomWalk, Walks, knight_dialer, knight_probability


@pytest.mark.parametrize("digits", [3, 6, 9, 12, 18])
def test_dialer_by_n(digits, race):
    ns = np.random.default_rng(0).integers(10**digits, 2 * 10**digits, 5000).tolist()
    got = race(f"n = 10^{digits}", lambda: [knight_dialer(n) for n in ns], calls=len(ns), series="dialer")
    assert got == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("n", [10, 100, 1000, 10**9])
def test_probability_by_n(n, race):
    got = race(f"n = {n:,}", lambda: knight_probability(n, 200, 0, 0), series="probability, k = 200")
    assert got == pytest.approx(classic.numba_probability(min(n, 401), 200, 0, 0), rel=1e-11, abs=0)


@pytest.mark.parametrize("digits", [2, 3, 4, 5, 6, 18])
def test_log_survival_by_k(digits, race):
    k = 10**digits
    got = race(
        f"k = 10^{digits}", lambda: RandomWalk(Board(100)).log_survival(k, (0, 0)), series="log_survival, 100 x 100"
    )
    if k <= 10**5:
        assert got == pytest.approx(np.log(classic.numba_probability(100, k, 0, 0)), rel=1e-11)
    else:
        assert got == pytest.approx(solvers.eigsh_log_survival(common.adjacency(100, float), k), rel=1e-9, abs=10)


@pytest.mark.parametrize("digits", [1, 2, 3, 6, 18, 36])
def test_count_by_k(digits, race):
    k = 10**digits
    got = race(
        f"k = 10^{digits}", lambda: Walks(Board(25)).count(moves=k, start=(0, 0), mod=MOD), series="count, 25 x 25"
    )
    assert got == far_counts.expert_count(far_counts.folded_adjacency(25), 25, k)


PEAK = """
import sys, numpy
from knightfast import *
def kilobytes(name):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith(name))
mask = numpy.load(sys.argv[1])
before = kilobytes("VmRSS")
eval(sys.argv[2])
print(1024 * (kilobytes("VmHWM") - before) / (8 * mask.size))
"""


def peak_boards(mask, call, folder):
    """Return the memory that a call on `mask` takes in a new interpreter, in boards of 64-bit words. Linux only."""
    if sys.platform != "linux":
        return None
    np.save(folder / "mask.npy", mask)
    return float(subprocess.check_output([sys.executable, "-c", PEAK, folder / "mask.npy", call]))


@pytest.mark.parametrize("n", [1000, 3162, 10_000])
def test_map_by_squares(n, race, tmp_path):
    mask = np.random.default_rng(n).random((n, n)) >= 0.001
    boards = peak_boards(mask, "RandomWalk(Board.from_mask(mask)).survival_map(100)", tmp_path)
    got = race(
        f"{n} x {n}",
        lambda: RandomWalk(Board.from_mask(mask)).survival_map(100),
        series="map with 0.1% holes, k = 100",
        boards=boards,
    )
    np.testing.assert_allclose(got[:500, :500], maps.numba_map(mask[:700, :700].copy(), 100)[:500, :500], rtol=1e-11)


@pytest.mark.parametrize("n", [1000, 3162, 10_000])
def test_count_by_squares(n, race, tmp_path):
    mask = np.random.default_rng(n).random((n, n)) >= 0.001
    got = race(
        f"{n} x {n}",
        lambda: Walks(Board.from_mask(mask)).count(moves=100, mod=MOD),
        series="count mod p with 0.1% holes, k = 100",
        boards=peak_boards(mask, f"Walks(Board.from_mask(mask)).count(moves=100, mod={MOD})", tmp_path),
    )
    assert got == int(swept_counts.numba_knight_counts(mask, 100).sum()) % MOD


@pytest.mark.parametrize("n", [316, 1000])
def test_mean_by_squares(n, race, tmp_path):
    mask = np.random.default_rng(n).random((n, n)) >= 0.001
    means = race(
        f"{n} x {n}",
        lambda: RandomWalk(Board.from_mask(mask)).expected_exit(),
        series="expected_exit with 0.1% holes",
        boards=peak_boards(mask, "RandomWalk(Board.from_mask(mask)).expected_exit()", tmp_path),
    )
    one_step = 1 + common.adjacency(n, float) @ means.ravel() / 8
    np.testing.assert_allclose(means[mask], one_step[mask.ravel()], rtol=1e-10)


def test_map_on_one_thread(race):
    mask = np.random.default_rng(1000).random((1000, 1000)) >= 0.001
    got = race(
        "map, 1000 x 1000 with 0.1% holes, k = 200, one thread",
        lambda: RandomWalk(Board.from_mask(mask), threads=1).survival_map(200),
        floor="sweep",
        square_steps=200 * mask.size,
    )
    np.testing.assert_allclose(got, maps.numba_map(mask, 200), rtol=1e-11, atol=0)


def test_five_additions(race, tmp_path):
    library = tmp_path / "floor.so"
    subprocess.run(["cc", "-O3", "-shared", "-fPIC", Path(__file__).with_name("floor.c"), "-o", library], check=True)
    add = ctypes.CDLL(str(library)).five_additions
    add.restype, add.argtypes = ctypes.c_double, [ctypes.c_longlong, ctypes.c_double]
    squares = 2 * 10**8
    total = race(
        "five additions in registers, one thread", lambda: add(squares, 1), floor="sweep", square_steps=squares
    )
    assert total == 5 * squares + 4 * 45

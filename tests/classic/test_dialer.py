import random
import sys

import numpy as np
import pytest
from oracles import KEYS, MODULI, dialer_counts, power_count

from knightfast import PHONE, Solution, TooLargeError, Walks, knight_dialer, knight_paths

pytestmark = pytest.mark.usefixtures("backend")


def test_known_answers():
    known = {1: 10, 2: 20, 3: 46, 4: 104, 5: 240, 10: 14912, 52: 690023703, 3131: 136006598, 5000: 406880451}
    assert {n: knight_dialer(n) for n in known} == known
    assert knight_dialer(10**18) == Solution().knightDialer(10**18) == 805313014
    assert [knight_paths(1, 10), knight_paths("1", 20), knight_paths(5, 2), knight_paths(5, 1)] == [1424, 5604352, 0, 1]


@pytest.mark.parametrize("start", [None, *range(10)])
def test_against_big_integers(start):
    counts = dialer_counts(140, start)
    assert [knight_paths(start, n) for n in range(1, 141)] == counts[1:]
    for mod in MODULI:
        assert [knight_dialer(n, start=start, mod=mod) for n in range(1, 141)] == [c % mod for c in counts[1:]]


def test_far_lengths_against_matrix_powers():
    rng = random.Random(1)
    around_the_prime = [2 * (10**9 + 8) + d for d in (2, 3, 4, 5)]
    cases = [(n, 10**9 + 7) for n in [*around_the_prime, 2**64 - 1, 2**64, 10**30, rng.getrandbits(63)]]
    for n, mod in cases + [(rng.getrandbits(64), mod) for mod in MODULI]:
        assert knight_dialer(n, mod=mod) == power_count(KEYS, n - 1, KEYS, mod)
    assert knight_dialer(2**64) == knight_dialer(2**64, mod=10**9 + 7)


@pytest.mark.parametrize("with_flint", [True, False])
def test_long_exact_counts(with_flint, monkeypatch):
    if not with_flint:
        monkeypatch.setitem(sys.modules, "flint", None)
    for n in 30_000, 30_001:
        count = knight_paths(4, n)
        assert type(count) is int
        assert count % (2**61 - 1) == power_count(KEYS, n - 1, [4], 2**61 - 1)
        assert count == Walks(PHONE).count(length=n, start=4)
    assert knight_paths(5, 10**18) == 0


@pytest.mark.parametrize("mod", [None, *MODULI])
@pytest.mark.parametrize("lengths", [range(1, 200), [[7, 3, 1], [2, 90, 5]], np.array([255, 4], np.uint8), (60,)])
def test_batches_match_scalars(lengths, mod):
    counts = knight_dialer(lengths, start=6, mod=mod)
    assert counts.dtype == (np.int64 if mod and mod <= 2**63 else object)
    assert counts.shape == np.shape(lengths)
    assert counts.ravel().tolist() == [knight_dialer(int(n), start=6, mod=mod) for n in np.ravel(lengths)]
    assert counts.dtype != object or all(type(count) is int for count in counts.flat)


@pytest.mark.parametrize("mod", [10**9 + 7, 2**30, 2**64 - 59])
def test_batches_of_far_lengths(mod):
    rng = random.Random(2)
    words = [rng.getrandbits(rng.randint(1, 64)) or 1 for _ in range(700)]
    for lengths in words, np.array(words, np.uint64), np.array(words, np.uint64)[::-3], [2**63, 1], [10**40, 3]:
        assert knight_dialer(lengths, mod=mod).tolist() == [knight_dialer(int(n), mod=mod) for n in lengths]


def test_empty_batches_and_zero_dimensions():
    assert knight_dialer([]).shape == knight_dialer(range(0)).shape == knight_dialer(np.array([])).shape == (0,)
    assert knight_dialer([]).dtype == np.int64
    assert knight_paths(1, [[], []]).shape == (2, 0)
    for n in np.array(255), np.uint8(255), np.array(255, object):
        assert type(knight_dialer(n)) is int
        assert knight_dialer(n) == knight_dialer(255)


@pytest.mark.parametrize("n", [10**18, [10**18], 10**5000, range(1, 10**5)], ids=range(4))
def test_exact_counts_past_the_limit(n):
    with pytest.raises(TooLargeError, match=r"2\*\*30.*knight_dialer\(n, start=, mod=\)"):
        knight_paths(1, n)

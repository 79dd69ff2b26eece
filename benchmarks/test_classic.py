import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from peers import classic

from knightfast import Solution, knight_dialer, knight_probability

DIALERS = {"knightfast": knight_dialer, "fallback": knight_dialer, "FLINT pow_mod": classic.flint_dialer}
SCALAR_DIALERS = {**DIALERS, "Numba": classic.numba_dialer}


def lengths(about, count):
    rng = random.Random(count)
    return [rng.randrange(about * 9 // 10, about * 11 // 10) for _ in range(count)]


@pytest.mark.parametrize("who", [*SCALAR_DIALERS, "textbook DP"])
def test_dialer_near(who, race):
    dial, ns = SCALAR_DIALERS.get(who, classic.textbook_dialer), lengths(5000, 20 if who == "textbook DP" else 5000)
    targets = {"FLINT pow_mod": 8, "Numba": 3}
    got = race("dialer, n about 5000", lambda: [dial(n) for n in ns], targets=targets, calls=len(ns))
    assert got == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("who", ["knightfast", "Numba", "Numba, without a class"])
def test_dialer_through_solution(who, race):
    ns, dial, theirs = lengths(5000, 5000), classic.numba_dialer, classic.NumbaSolution
    run = {
        "knightfast": lambda: [Solution().knightDialer(n) for n in ns],
        "Numba": lambda: [theirs().knightDialer(n) for n in ns],
        "Numba, without a class": lambda: [dial(n) for n in ns],
    }
    targets = {"Numba": 3, "Numba, without a class": 3}
    got = race("dialer, through a new Solution", run[who], targets=targets, calls=len(ns))
    assert got == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("who", ["knightfast", "Numba"])
def test_dialer_from_a_key(who, race):
    queries, dial = [(n, n % 10) for n in lengths(5000, 5000)], classic.numba_dialer_from
    run = {
        "knightfast": lambda: [knight_dialer(n, start=key) for n, key in queries],
        "Numba": lambda: [dial(n, key) for n, key in queries],
    }
    got = race("dialer, from one key", run[who], targets={"Numba": 2}, calls=len(queries))
    assert got == [dial(n, key) for n, key in queries]


@pytest.mark.parametrize("who", SCALAR_DIALERS)
def test_dialer_far(who, race):
    dial, ns = SCALAR_DIALERS[who], lengths(10**18, 5000)
    targets = {"FLINT pow_mod": 15, "Numba": 5}
    got = race("dialer, n about 10^18", lambda: [dial(n) for n in ns], targets=targets, calls=len(ns))
    assert got == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("who", DIALERS)
def test_dialer_array(who, race):
    ns = lengths(10**18, 100_000)
    array = np.array(ns)
    dial = (lambda: [classic.flint_dialer(n) for n in ns]) if who == "FLINT pow_mod" else lambda: knight_dialer(array)
    got = race("dialer, an array of 100,000 such n", dial, targets={"FLINT pow_mod": 150}, slow=who == "fallback")
    assert list(got) == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("who", ["knightfast", "fallback", "Numba", "textbook DP"])
def test_probability(who, race):
    solve = {"Numba": classic.numba_probability, "textbook DP": classic.textbook_probability}.get(
        who, knight_probability
    )
    rng = random.Random(0)
    squares = [(rng.randrange(25), rng.randrange(25)) for _ in range(200 if who in ("knightfast", "Numba") else 3)]
    got = race(
        "probability, n = 25, k = 100",
        lambda: [solve(25, 100, row, column) for row, column in squares],
        targets={"Numba": 3},
        calls=len(squares),
    )
    assert got == pytest.approx([classic.numba_probability(25, 100, *square) for square in squares], rel=1e-14, abs=0)


@pytest.mark.parametrize("who", ["knightfast", "Numba"])
def test_small_probability(who, race):
    solve = classic.numba_probability if who == "Numba" else knight_probability
    rng = random.Random(0)
    queries = [(n, rng.randint(1, 6), rng.randrange(n), rng.randrange(n)) for n in rng.choices(range(3, 9), k=2000)]
    got = race("probability, n up to 8, k up to 6", lambda: [solve(*query) for query in queries], calls=len(queries))
    assert got == [classic.numba_probability(*query) for query in queries]


def test_empty_call(race):
    def empty(n, *, start=None, mod=None):
        return n

    ns = lengths(5000, 5000)
    assert race("an empty call", lambda: [empty(n) for n in ns], calls=len(ns), floor="call") == ns


@pytest.mark.parametrize("who", ["knightfast", "fallback", "read-and-print loop"])
def test_command_line(who, race):
    ns = lengths(10**18, 100_000)
    given, is_loop = "".join(f"{n}\n" for n in ns).encode(), who == "read-and-print loop"
    command = [Path(sys.executable).with_name("knightfast"), "dialer", "-"]
    if is_loop:
        command = [sys.executable, "-c", "import sys\nfor line in sys.stdin: print(int(line))"]
    # As installed for a user: output is buffered and bytecode is cached.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    environment["KNIGHTFAST_BACKEND"] = "python" if who == "fallback" else "compiled"
    out = race(
        "command line, 100,000 such n",
        lambda: subprocess.run(command, input=given, env=environment, capture_output=True, check=True).stdout,
        targets={"read-and-print loop": 1 / 3},
        slow=who == "fallback",
    )
    assert list(map(int, out.split())) == (ns if is_loop else [classic.flint_dialer(n) for n in ns])

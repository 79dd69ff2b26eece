import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from peers import classic

from knightfast import knight_dialer, knight_probability

DIALERS = {"knightfast": knight_dialer, "fallback": knight_dialer, "FLINT pow_mod": classic.flint_dialer}


def lengths(about, count):
    rng = random.Random(count)
    return [rng.randrange(about * 9 // 10, about * 11 // 10) for _ in range(count)]


@pytest.mark.parametrize("who", [*DIALERS, "textbook DP"])
def test_dialer_near(who, race):
    dial, ns = DIALERS.get(who, classic.textbook_dialer), lengths(5000, 5000 if who in DIALERS else 20)
    got = race("dialer, n about 5000", lambda: [dial(n) for n in ns], targets={"FLINT pow_mod": 8}, calls=len(ns))
    assert got == [classic.flint_dialer(n) for n in ns]


@pytest.mark.parametrize("who", DIALERS)
def test_dialer_far(who, race):
    dial, ns = DIALERS[who], lengths(10**18, 5000)
    got = race("dialer, n about 10^18", lambda: [dial(n) for n in ns], targets={"FLINT pow_mod": 15}, calls=len(ns))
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

"""What `mypy --strict` makes of a user's program, which lies outside the package."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import knightfast

PROGRAM = """
from fractions import Fraction
from typing import Any, assert_type

import numpy as np
from numpy.typing import NDArray

from knightfast import *

two = np.int64(2)
assert_type(Solution().knightDialer(3), int)
assert_type(Solution().knightProbability(3, two, 0, 0), float)
assert_type(knight_dialer(two, start=two, mod=two), int)
assert_type(knight_paths(1, two), int)
assert_type(knight_probability(two, two, 0, 0), float)

board = Board(two, two, holes=[(two - 1, 0)])
walks = Walks(board, Piece([(two, 1)]) | Piece.leaper(two, 1) | Piece.rider(1, two))
assert_type(walks.board, Board)
assert_type(walks.count(moves=two, start=np.array([0, 0]), at_most=("a2", two), mod=two), int)
assert_type(walks.series(length=two), list[int])


def longest(annotated: Walks) -> int:
    return len(annotated.piece.offsets)


walk = RandomWalk(Board(8), legal_only=True, threads=two)
assert_type(walk.survival(two, (two, 0)), float)
assert_type(walk.survival(two, "a1", exact=True), Fraction)
assert_type(walk.expected_exit("a1"), float)
assert_type(walk.expected_exit("a1", exact=True), Fraction)
assert_type(walk.expected_exit(), NDArray[Any])
assert_type(walk.expected_hit("a1", ["b3", "c2"], exact=True), Fraction)

chain = RandomWalk(Graph({"a": {"a": 0.5, 2.5: 0.5}}))
assert_type(chain.board, Graph)
assert_type(chain.until(2.5).chance("a", exact=True), Fraction)
assert_type(chain.until(2.5).within(two, "a"), float)
assert_type(chain.until(2.5).mean(), NDArray[Any])
"""


def test_a_users_program_passes_mypy_strict_and_runs(python, tmp_path):
    pytest.importorskip("mypy")
    python(PROGRAM)
    (tmp_path / "program.py").write_text(PROGRAM)
    # An editable install is found through an import hook, which mypy does not follow. PYTHONPATH counts as installed.
    environment = {**os.environ, "PYTHONPATH": str(Path(knightfast.__file__).parents[1])}
    command = [sys.executable, "-m", "mypy", "--strict", "program.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout

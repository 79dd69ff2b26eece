"""Pickles of every public type, as release 0.1.0 wrote them in protocols 0, 2 and 5."""

import base64
import json
import pickle
from pathlib import Path

import pytest
from released.results import evaluate

from knightfast import RandomWalk, Solution, Walks

STORED = json.loads(Path(__file__).with_name("pickles_format_1.json").read_text())


def state(value):
    """Return all that can be compared of a value that has no equality of its own."""
    if isinstance(value, RandomWalk):
        return value.board, value.piece, value.legal_only, value.threads
    if isinstance(value, Walks):
        return value.board, value.piece
    if isinstance(value, Exception):
        return value.args, str(value)
    if isinstance(getattr(value, "__self__", None), Solution | Walks):
        return value.__name__, state(value.__self__)
    return value.knightDialer(3) if isinstance(value, Solution) else value


@pytest.mark.parametrize("expression", STORED)
def test_a_pickle_of_format_1_opens_whole(expression):
    expected = evaluate(expression)
    for stored in STORED[expression]:
        opened = pickle.loads(base64.b64decode(stored))
        assert (type(opened), state(opened)) == (type(expected), state(expected))


def test_a_stored_walk_keeps_its_progress_function(capsys):
    walks = pickle.loads(base64.b64decode(STORED["Walks(Board(5), progress=print)"][-1]))
    assert walks.count(moves=1) == 96
    assert capsys.readouterr().out

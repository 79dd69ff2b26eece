"""Results that release 0.1.0 gave, on calls that between them took each of its routes."""

import json
from pathlib import Path

import pytest
from released.results import evaluate, summary

RECORDED = json.loads(Path(__file__).with_name("results.json").read_text())


@pytest.mark.usefixtures("compiled", "flint")
@pytest.mark.parametrize("call", RECORDED)
def test_a_released_result_still_holds(call):
    """Floats are held to the accuracy limit, since a faster route may round differently."""
    got, recorded = summary(evaluate(call)), RECORDED[call]
    is_floats = isinstance(recorded, list) and all(isinstance(item, float) for item in recorded)
    assert got == (pytest.approx(recorded, rel=1e-11, abs=2.0**-1022) if is_floats else recorded)

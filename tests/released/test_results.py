"""Results that release 0.1.0 gave, on calls that between them took each of its routes."""

import json
from pathlib import Path

import pytest
from released.results import evaluate, summary

RECORDED = json.loads(Path(__file__).with_name("results.json").read_text())


@pytest.mark.usefixtures("compiled", "flint")
@pytest.mark.parametrize("call", RECORDED)
def test_a_released_result_still_holds(call):
    assert summary(evaluate(call)) == RECORDED[call]

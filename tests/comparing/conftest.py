import textwrap

import pytest

from knightfast.comparing import compare, trial


@pytest.fixture
def pasted(tmp_path):
    """Compare the text as a file, briefly."""

    def run(text, problem=None, *, seconds=0.05, encoding="utf-8"):
        path = tmp_path / "mine.py"
        path.write_bytes(textwrap.dedent(text).encode(encoding))
        return compare(path, problem, seconds=seconds)

    return run


@pytest.fixture
def impatient(monkeypatch):
    """Give up on an endless loop sooner than a judge would."""
    monkeypatch.setattr(trial, "LEAST_SECONDS_TO_CHECK", 0.3)

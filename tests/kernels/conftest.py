from array import array

import pytest


def plain(value):
    if isinstance(value, float):
        return value.hex()
    return [plain(item) for item in value] if isinstance(value, list | tuple | array | bytes) else value


@pytest.fixture
def same(on_each):
    """Check that a function gives the same on every backend: integers exactly, and floats bit for bit."""

    def check(function):
        twin, *compiled = on_each(lambda: plain(function()))
        assert compiled == [twin] * len(compiled)

    return check

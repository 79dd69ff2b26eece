"""Every kernel has a twin, and each of its functions has a parity test that bears its name."""

import importlib
import inspect
from pathlib import Path

import pytest

from knightfast import _backend, _kernels

UNTESTABLE = {"has_avx2"}  # the twin always answers no


def public(owner, module):
    """Return the functions and classes that a module defines, or the methods of one of its classes."""
    return {
        name: item
        for name, item in vars(owner).items()
        if callable(item) and not name.startswith("_") and (owner is not module or item.__module__ == module.__name__)
    }


def signatures(module):
    """Return the parameters of each function, and of each method under the name class_method."""
    found = {}
    for name, item in public(module, module).items():
        members = public(item, module) if isinstance(item, type) else {"": item}
        for member, function in members.items():
            found[f"{name.lower()}_{member}".rstrip("_")] = list(inspect.signature(function).parameters)
    return found


def test_the_backend_lists_every_kernel():
    folder = Path(_kernels.__file__).parent
    assert {path.parent.name for path in folder.glob("*/compiled.*")} == set(_backend.KERNELS)


@pytest.mark.parametrize("kernel", _backend.KERNELS)
def test_each_function_has_a_twin_and_a_parity_test(kernel):
    compiled, twin = (importlib.import_module(f"knightfast._kernels.{kernel}.{name}") for name in ("compiled", "twin"))
    assert signatures(compiled) == signatures(twin)
    tests = importlib.import_module(f"kernels.test_{kernel}")
    for name in signatures(compiled).keys() - UNTESTABLE:
        assert "same" in inspect.signature(getattr(tests, f"test_{name}")).parameters

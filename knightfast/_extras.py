"""The optional dependencies, imported when first needed."""

import importlib
from typing import Any


def _require(module: str, package: str, extra: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        commands = f'`pip install {package}`, or `pip install ".[{extra}]"` in a knightfast clone'
        raise ImportError(f"{purpose} needs {package}: run {commands}") from error


def flint(purpose: str) -> Any:
    return _require("flint", "python-flint", "exact", purpose)


def flint_if_installed() -> Any:
    try:
        return flint("this")
    except ImportError:
        return None


def matplotlib(module: str) -> Any:
    return _require(f"matplotlib.{module}", "matplotlib", "plot", "a plot")

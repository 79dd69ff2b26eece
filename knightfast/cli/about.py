"""The commands that compute nothing: they show what was read, and what is installed."""

import sys
from argparse import Namespace

from .. import __version__
from .._backend import backend
from .output import Output, as_data
from .pieces import read_piece
from .spaces import read_board


def board(options: Namespace, output: Output) -> None:
    """Print the board as it was understood."""
    found = read_board(options)
    read_piece(options.piece)  # for its errors
    if output.json:
        output.data({"shape": found.shape, "size": as_data(found.size), "drawing": str(found)})
    else:
        output.lines([str(found)])


def info(options: Namespace, output: Output) -> None:
    """Print the versions of knightfast, Python and the extras, and the backend that is in use."""
    from importlib import metadata

    active = backend()
    facts = {
        "version": __version__,
        "backend": active.name,
        "simd": active.simd,
        "reason": active.reason,
        "python": sys.version.split()[0],
    }
    for package in "numpy", "python-flint", "scipy", "matplotlib":
        facts[package] = next((found.version for found in metadata.distributions(name=package)), "not installed")
    if output.json:
        output.data(facts)
    else:
        output.lines(f"{name}: {fact}" for name, fact in facts.items() if fact is not None)

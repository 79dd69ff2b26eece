"""Exact walk counts and chances for any piece on any board, and for any graph.

>>> from knightfast import PHONE, ROOK, Walks, knight_dialer
>>> knight_dialer(5000)
406880451
>>> Walks(PHONE, ROOK).count(length=7, start=range(2, 10))
49326
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._backend import Backend, backend
from .classic import Solution, knight_dialer, knight_paths, knight_probability
from .errors import TooLargeError

if TYPE_CHECKING:
    from ._counting.generating import GeneratingFunction
    from .arrival import Arrival
    from .board import PHONE, Board
    from .comparing import Report, compare
    from .graph import Graph
    from .piece import BISHOP, CAMEL, KING, KNIGHT, QUEEN, ROOK, STAY, WAZIR, ZEBRA, Piece
    from .plot import heatmap
    from .random_walk import RandomWalk
    from .walks import Walks

__version__ = "0.2.0"

__all__ = [
    "BISHOP",
    "CAMEL",
    "KING",
    "KNIGHT",
    "PHONE",
    "QUEEN",
    "ROOK",
    "STAY",
    "WAZIR",
    "ZEBRA",
    "Arrival",
    "Backend",
    "Board",
    "GeneratingFunction",
    "Graph",
    "Piece",
    "RandomWalk",
    "Report",
    "Solution",
    "TooLargeError",
    "Walks",
    "backend",
    "compare",
    "heatmap",
    "knight_dialer",
    "knight_paths",
    "knight_probability",
]

# These modules are imported when one of their names is first used, so that a classic problem starts quickly.
_LAZY_MODULES = {
    "_counting.generating": ["GeneratingFunction"],
    "arrival": ["Arrival"],
    "board": ["PHONE", "Board"],
    "comparing": ["Report", "compare"],
    "graph": ["Graph"],
    "piece": ["BISHOP", "CAMEL", "KING", "KNIGHT", "QUEEN", "ROOK", "STAY", "WAZIR", "ZEBRA", "Piece"],
    "plot": ["heatmap"],
    "random_walk": ["RandomWalk"],
    "walks": ["Walks"],
}

if not TYPE_CHECKING:  # a type checker would take any misspelt name to come from here

    def __getattr__(name: str) -> object:
        for module, names in _LAZY_MODULES.items():
            if name == module:
                return import_module(f".{module}", __name__)
            if name in names:
                globals()[name] = getattr(import_module(f".{module}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

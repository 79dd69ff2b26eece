"""Exact walk counts and survival chances for any piece on any board.

>>> knight_dialer(5000)
406880451
>>> Walks(PHONE, ROOK).count(length=7, start=range(2, 10))
49326
"""

from ._backend import Backend, backend
from ._counting.generating import GeneratingFunction
from .board import PHONE, Board
from .classic import Solution, knight_dialer, knight_paths, knight_probability
from .errors import TooLargeError
from .piece import BISHOP, CAMEL, KING, KNIGHT, QUEEN, ROOK, STAY, WAZIR, ZEBRA, Piece
from .random_walk import RandomWalk
from .walks import Walks

__version__ = "0.1.0"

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
    "Backend",
    "Board",
    "GeneratingFunction",
    "Piece",
    "RandomWalk",
    "Solution",
    "TooLargeError",
    "Walks",
    "backend",
    "knight_dialer",
    "knight_paths",
    "knight_probability",
]

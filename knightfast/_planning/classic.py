"""The classic problems in general: check the arguments, and put the question to the tables of routes."""

from fractions import Fraction
from typing import Any

from .._grid import phone
from .._grid.quarter import KNIGHT_JUMPS
from .._grid.space import BoardSpace
from .._support.budget import Budget
from .._support.checks import Progress, integer, modulus, show
from .._values.grid import Grid
from ..errors import InputError
from . import exact_survival, survival
from .count import count
from .phone import walks_from
from .space import Walker


def first_key(start: object) -> int | None:
    """Return the digit that `start` names, or None for all ten."""
    if start is None:
        return None
    if not isinstance(start, str):
        return integer("start", start, 0, 10)
    if len(start) != 1 or start not in "0123456789":
        raise InputError(f"start must be one digit from 0 to 9, not {show(start)}")
    return int(start)


def dialer(n: Any, start: Any, mod: Any, progress: Progress | None = None) -> int:
    """Return how many numbers of n digits a knight can dial, modulo `mod` unless that is None."""
    key, length, mod = first_key(start), integer("n", n, 1), modulus(mod)
    with Budget(progress) as budget:
        if mod is not None:  # this takes microseconds, so a look at the table would be most of the call
            return phone.count(length, key, mod, budget)
        phone.limit_length(length, key)
        return count(walks_from(key), length - 1, mod, False, budget)


def knight_on(n: int, budget: Budget) -> Walker:
    """Return the knight that may fall off an open n x n board."""
    return Walker(BoardSpace(Grid.of((n, n)), KNIGHT_JUMPS), True, None, budget)


def probability(
    n: Any, k: Any, row: Any, column: Any, exact: bool = False, progress: Progress | None = None
) -> float | Fraction:
    """Return the chance that a knight on an n x n board is still on it after k random moves."""
    n, k = integer("n", n, 1), integer("k", k, 0)
    start = integer("row", row, 0, n), integer("column", column, 0, n)
    with Budget(progress) as budget:
        knight = knight_on(n, budget)
        return exact_survival.survival(knight, start, k) if exact else survival.survival(knight, start, k)

"""How callers name squares: by label on a keypad, else by position or chess name."""

import re
from collections.abc import Iterable, Mapping, Sized
from typing import Any, SupportsIndex

from .._support.checks import integer, is_integer, show
from .._support.limits import limit_items
from ..errors import InputError, InputTypeError, Use
from .grid import Grid
from .symmetry import Position as Position

Square = str | SupportsIndex | Iterable[SupportsIndex]
Squares = Square | Iterable[Square]

_NAME_A_SQUARE = Use("(row, column)", "give {}"), "a chess name such as 'a1'"
_CHESS_NAME = re.compile(r"([a-zA-Z])([1-9][0-9]{0,99})")


def _is_pair(value: Any) -> bool:
    """Whether this is two numbers in order, and so is meant as one position."""
    ordered = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
    return ordered and len(value) == 2 and not any(_is_collection(part) or isinstance(part, str) for part in value)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def label_of(argument: str, value: object) -> str:
    if isinstance(value, str):
        return str(value)
    if not is_integer(value):
        raise InputTypeError(f"{argument} must name a key by its label, a str or an int, not {show(value)}")
    number = integer(argument, value)
    return str(number) if abs(number) < 10**1000 else show(number)


class GridNames:
    """Squares named (row, column) or "a1"."""

    labels = None

    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def locate(self, argument: str, square: Any) -> Position:
        rows, columns = self._grid.shape
        if isinstance(square, str):
            match = _CHESS_NAME.fullmatch(square)
            if not match:
                raise InputError(f"{argument} {show(square)} does not name a square", advice=_NAME_A_SQUARE)
            row, column = rows - int(match[2]), ord(match[1].lower()) - ord("a")
        elif _is_pair(square):
            row, column = integer(f"{argument}'s row", square[0]), integer(f"{argument}'s column", square[1])
        else:
            raise InputTypeError(f"{argument} {show(square)} does not name a square", advice=_NAME_A_SQUARE)
        if not (0 <= row < rows and 0 <= column < columns):
            raise InputError(
                f"{argument} {show(square)} is off the board, whose rows are 0 to {show(rows - 1)}"
                f" and columns 0 to {show(columns - 1)}"
            )
        if not self._grid.is_open((row, column)):
            raise InputError(f"{argument} {show(square)} is a blocked square", advice="choose an open one")
        return row, column

    def split(self, argument: str, squares: Any) -> Iterable[Any]:
        """One square or a collection, as a collection."""
        return _bounded(argument, squares) if _is_collection(squares) and not _is_pair(squares) else [squares]

    def spell(self, text: str) -> Iterable[str]:
        return [text] if text else []

    def name(self, position: Position) -> Any:
        return position


class KeyNames:
    """Squares named by their labels."""

    def __init__(self, labels: Mapping[Position, str]) -> None:
        self.labels = labels
        self._positions = {label: position for position, label in labels.items()}
        self._single = all(len(label) == 1 for label in self._positions)

    def locate(self, argument: str, square: Any) -> Position:
        if _is_pair(square):
            raise InputError(
                f"{argument} {show(square)} is not one key: a keypad's squares are named by label, not by position;"
                " for two keys use a list"
            )
        label = label_of(argument, square)
        if label not in self._positions:
            keys = ", ".join(map(show, list(self._positions)[:20])) + ", ..." * (len(self._positions) > 20)
            raise InputError(f"{argument} {show(square)} is not on the keypad, whose keys are {keys}")
        return self._positions[label]

    def split(self, argument: str, squares: Any) -> Iterable[Any]:
        if isinstance(squares, str):
            return self.spell(squares)
        if isinstance(squares, tuple) and _is_pair(squares):
            return [squares]
        return _bounded(argument, squares) if _is_collection(squares) else [squares]

    def spell(self, text: str) -> Iterable[str]:
        """The keys that a string stands for."""
        return text if self._single or not text else [text]

    def name(self, position: Position) -> Any:
        return self.labels[position]


def _bounded(argument: str, squares: Iterable[Any]) -> Iterable[Any]:
    try:
        count = len(squares) if isinstance(squares, Sized) else 0
    except OverflowError:
        count = 2**63
    limit_items(count, argument, "None stands for every square")
    return squares

"""How callers name squares: by label on a keypad, by position or chess name on another board, and as a graph's nodes.

Each kind of naming has the same methods. `locate` turns a name into a square, and `name` turns it back.
`split` turns one name or a collection of names into a collection, and `spell` does so for a string.
"""

import re
from collections.abc import Hashable, Iterable, Mapping, Sized
from typing import Any, SupportsIndex

from .._support.checks import integer, is_integer, show
from .._support.lazy import lazy
from .._support.limits import limit_items
from ..errors import InputError, InputTypeError, Use
from .grid import Grid
from .symmetry import Position as Position

Square = Hashable | Iterable[SupportsIndex]  # a label, a chess name, a position or a node
Squares = Square | Iterable[Square]

_CHESS_NAME = re.compile(r"([a-zA-Z])([1-9][0-9]{0,99})")
_NAME_A_SQUARE = Use("(row, column)", "give {}"), "a chess name such as 'a1'"
_MOST_LISTED = 20  # names in an error message


def _is_pair(value: Any) -> bool:
    """Return whether a value is two numbers in order, and so is meant as one position."""
    ordered = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
    return ordered and len(value) == 2 and not any(is_collection(part) or isinstance(part, str) for part in value)


def is_collection(value: object) -> bool:
    """Return whether a value holds several others. A string does not, and neither does an array of no dimensions."""
    return isinstance(value, Iterable) and not isinstance(value, str | bytes) and getattr(value, "ndim", 1) > 0


def label_of(argument: str, value: object) -> str:
    """Return the label that a string or an integer stands for."""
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
        if type(square) is tuple and len(square) == 2 and type(square[0]) is type(square[1]) is int:
            row, column = square
        elif isinstance(square, str):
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
        return _bounded(argument, squares) if is_collection(squares) and not _is_pair(squares) else [squares]

    def spell(self, text: str) -> Iterable[str]:
        return [text] if text else []

    def name(self, position: Position) -> Any:
        return position


class KeyNames:
    """Squares named by their labels. If every label is one character, a string spells several keys."""

    def __init__(self, labels: Mapping[Position, str]) -> None:
        self.labels = labels
        self._positions = {label: position for position, label in labels.items()}
        self._are_characters = all(len(label) == 1 for label in self._positions)

    def locate(self, argument: str, square: Any) -> Position:
        if _is_pair(square):
            problem = (
                f"{argument} {show(square)} is not one key: a keypad's squares are named by label, not by position"
            )
            raise InputError(problem, advice="for two keys use a list")
        label = label_of(argument, square)
        if label not in self._positions:
            keys = _listed(list(self._positions))
            raise InputError(f"{argument} {show(square)} is not on the keypad, whose keys are {keys}")
        return self._positions[label]

    def split(self, argument: str, squares: Any) -> Iterable[Any]:
        if isinstance(squares, str):
            return self.spell(squares)
        if isinstance(squares, tuple) and _is_pair(squares):
            return [squares]
        return _bounded(argument, squares) if is_collection(squares) else [squares]

    def spell(self, text: str) -> Iterable[str]:
        return text if self._are_characters or not text else [text]

    def name(self, position: Position) -> Any:
        return self.labels[position]


class NodeNames:
    """The nodes of a graph, whose squares are their numbers. A string or a tuple is always one node."""

    def __init__(self, nodes: tuple[Hashable, ...]) -> None:
        self.nodes = nodes

    @lazy
    def _numbers(self) -> dict[Hashable, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def _is_own_number(self, node: object) -> bool:
        """Return whether a node is its own index, as a matrix's are. That saves making the dict of all the nodes."""
        return type(node) is int and 0 <= node < len(self.nodes) and self.nodes[node] == node

    def __contains__(self, node: object) -> bool:
        try:
            return self._is_own_number(node) or node in self._numbers
        except TypeError:  # it is not hashable
            return False

    def locate(self, argument: str, node: Any) -> int:
        if self._is_own_number(node):
            return int(node)
        if node in self:
            return self._numbers[node]
        if node is None or not isinstance(node, Hashable):
            raise InputTypeError(f"{argument} must be one node, not {show(node)}")
        problem = f"{argument} {show(node)} is not a node of the graph, whose nodes are {_listed(self.nodes)}"
        raise InputError(problem, advice="for several nodes use a list" if isinstance(node, tuple) else ())

    def split(self, argument: str, nodes: Any) -> Iterable[Any]:
        is_one = nodes in self or isinstance(nodes, tuple) or not is_collection(nodes)
        return [nodes] if is_one else _bounded(argument, nodes)

    def spell(self, text: str) -> Iterable[str]:
        return [text]

    def name(self, number: int) -> Any:
        return self.nodes[number]


Names = GridNames | KeyNames | NodeNames


def _listed(names: list[str] | tuple[Hashable, ...]) -> str:
    return ", ".join(map(show, names[:_MOST_LISTED])) + (", ..." if len(names) > _MOST_LISTED else "")


def _bounded(argument: str, squares: Iterable[Any]) -> Iterable[Any]:
    """Return a collection of squares, unless it is too long to hold."""
    try:
        count = len(squares) if isinstance(squares, Sized) else 0
    except OverflowError:
        count = 2**63
    limit_items(count, argument, "None stands for every square")
    return squares

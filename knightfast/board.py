"""Boards: rectangles of open and blocked squares, with or without labels."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from ._layouts.grid import read_grid
from ._layouts.keypad import read_keypad
from ._support.checks import integer, show
from ._support.limits import limit_items
from ._support.printing import printable
from ._values.naming import GridNames, KeyNames, Position, Square, Squares
from .errors import InputError, InputTypeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

DENSE_AREA = 2**24  # up to this many squares, a list of holes is kept as a mask
_DRAWN = 100


class Board:
    """An immutable board. Without holes it takes O(1) memory, whatever its size.

    >>> board = Board(2, 3, holes=[(0, 1)])
    >>> print(board)
    .#.
    ...
    >>> board.size, "b1" in board, (0, 1) in board
    (5, True, False)
    """

    __slots__ = ("_holes", "_labels", "_mask", "_names", "_shape", "_size")

    def __init__(self, rows: int, columns: int | None = None, *, holes: Squares | None = None) -> None:
        rows = integer("rows", rows, 1)
        shape = rows, rows if columns is None else integer("columns", columns, 1)
        names = GridNames(shape)
        listed = () if holes is None else names.split("holes", holes)
        self._assemble(shape, None, {names.locate("holes", hole) for hole in listed}, None)

    def _assemble(
        self, shape: Position, mask: bytes | None, holes: Iterable[Position], labels: Mapping[Position, str] | None
    ) -> Board:
        """Holes are given by a mask, which has 1 on each open square, or by position."""
        area, blocked = shape[0] * shape[1], frozenset(holes)
        if blocked and area <= DENSE_AREA:
            mask, blocked = mask_without(area, (r * shape[1] + c for r, c in blocked)), frozenset()
        self._shape, self._holes, self._labels = shape, blocked, labels
        self._size = area - (len(blocked) if mask is None else mask.count(0))
        self._mask = mask if self._size < area else None
        self._names = GridNames(shape) if labels is None else KeyNames(labels)
        return self

    @classmethod
    def from_mask(cls, mask: ArrayLike) -> Board:
        """The board whose open squares are the true items of a 2-D array, which is copied."""
        import numpy as np

        if hasattr(mask, "mask") and np.ma.is_masked(mask):
            raise InputTypeError("mask has masked items; fill them with True or False")
        try:
            items = np.asarray(mask)
        except ValueError:
            raise InputError(f"mask must have rows of equal length, not {show(mask)}") from None
        if items.dtype.kind not in "biuf":
            raise InputTypeError(f"mask must hold booleans or numbers, not {items.dtype}; use from_grid for text")
        if items.ndim != 2 or not items.size:
            raise InputError(f"mask must be 2-D with at least one square, not of shape {items.shape}")
        limit_items(items.size, "mask", "use Board(rows, columns, holes=...)")
        if items.dtype.kind == "f" and np.isnan(items).any():
            raise InputError("mask holds NaN, which is neither open nor blocked")
        numbers = items.view(np.uint8) if items.dtype == bool else items  # a bool's byte need not be 0 or 1
        return cls.__new__(cls)._assemble((items.shape[0], items.shape[1]), (numbers != 0).tobytes(), (), None)

    @classmethod
    def from_grid(cls, text: str, *, blocked: str | None = None) -> Board:
        """The board in a picture: '.' is open and '#' is blocked, or all is open but the `blocked` characters."""
        return cls.__new__(cls)._assemble(*read_grid(text, blocked), (), None)

    @classmethod
    def from_keypad(
        cls,
        layout: str | Sequence[str] | Sequence[Sequence[str | int | None]],
        *,
        holes: Iterable[str | int] | None = None,
    ) -> Board:
        """A board of labelled keys. `holes` replaces the default marks for a gap, which are `* # . _ ? -`.

        >>> Board.from_keypad("1 2 3\\n4 5 6\\n7 8 9\\n  0") == PHONE
        True
        """
        return cls._from_keys(*read_keypad(layout, holes))

    @classmethod
    def _from_keys(cls, shape: Position, labels: Mapping[Position, str]) -> Board:
        mask = bytearray(shape[0] * shape[1])
        for row, column in labels:
            mask[row * shape[1] + column] = 1
        return cls.__new__(cls)._assemble(shape, bytes(mask), (), labels)

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self._shape

    @property
    def size(self) -> int:
        """The number of open squares."""
        return self._size

    @property
    def labelled(self) -> bool:
        """Whether this is a keypad, whose squares are named by label."""
        return self._labels is not None

    def position(self, square: Square) -> tuple[int, int]:
        """An open square's (row, column), which is its index in maps and distributions.

        >>> PHONE.position(0), Board(8).position("a1")
        ((3, 1), (7, 0))
        """
        return self._locate("square", square)

    def _is_open(self, position: Position) -> bool:
        """For a position inside the rectangle."""
        if self._mask is None:
            return position not in self._holes
        return self._mask[position[0] * self._shape[1] + position[1]] == 1

    def _is_clear(self, start: Position, step: Position, times: int) -> bool:
        """Whether no hole lies between `start` and `start + times * step`."""
        if self._mask is not None:
            return all(self._is_open((start[0] + i * step[0], start[1] + i * step[1])) for i in range(1, times))
        for row, column in self._holes:
            i = (row - start[0]) // step[0] if step[0] else (column - start[1]) // step[1]
            if 0 < i < times and (row, column) == (start[0] + i * step[0], start[1] + i * step[1]):
                return False
        return True

    def _locate(self, argument: str, square: object) -> Position:
        position = self._names.locate(argument, square)
        if not self._is_open(position):
            raise InputError(f"{argument} {show(square)} is a blocked square; choose an open one")
        return position

    def _locate_all(self, argument: str, squares: object) -> frozenset[Position] | None:
        """One square or a collection; None, which stands for every square, stays None."""
        if squares is None or squares is self:
            return None
        return frozenset(self._locate(argument, square) for square in self._names.split(argument, squares))

    def _positions(self) -> Iterator[Position]:
        rows, columns = self._shape
        return filter(self._is_open, ((row, column) for row in range(rows) for column in range(columns)))

    def _hole_positions(self) -> Iterator[Position]:
        """In reading order."""
        yield from sorted(self._holes)
        index = -1
        while self._mask is not None and (index := self._mask.find(0, index + 1)) >= 0:
            yield divmod(index, self._shape[1])

    def __iter__(self) -> Iterator[Any]:
        return map(self._names.name, self._positions())

    def __contains__(self, square: object) -> bool:
        try:
            self._locate("square", square)
        except (TypeError, ValueError):
            return False
        return True

    def __len__(self) -> int:
        if self._size > sys.maxsize:
            raise OverflowError(f"len() cannot return {show(self._size)}; use board.size")
        return self._size

    def __bool__(self) -> bool:
        return self._size > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if (self._shape, self._size, self._labels) != (other._shape, other._size, other._labels):
            return False
        if self._mask is not None and other._mask is not None:
            return self._mask == other._mask
        return not any(map(other._is_open, self._holes)) and not any(map(self._is_open, other._holes))

    def __hash__(self) -> int:
        first_labels = tuple(islice(self._labels.values(), 64)) if self._labels else ()
        return hash((self._shape, self._size, first_labels, tuple(islice(self._hole_positions(), 64))))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (1, self._shape, self._mask, sorted(self._holes), self._labels)

    def __repr__(self) -> str:
        rows, columns = map(show, self._shape)
        if self._labels is None and self._mask is None and not self._holes:
            return f"Board({rows}, {columns})"
        return f"<Board {rows} x {columns} with {show(self._size)} {'keys' if self._labels else 'open squares'}>"

    def __str__(self) -> str:
        whole = max(self._shape) <= _DRAWN
        rows, columns = (range(min(side, _DRAWN if whole else 20)) for side in self._shape)
        if self._labels is None:
            lines = ["".join(".#"[not self._is_open((r, c))] for c in columns) for r in rows]
        else:
            cells = [[printable(self._labels.get((r, c), "_")) for c in columns] for r in rows]
            widths = [max(len(row[c]) for row in cells) for c in columns]
            lines = [" ".join(map(str.ljust, row, widths)).rstrip(" ") for row in cells]
        if not whole:
            lines.append(f"(the top left corner of {show(self._shape[0])} x {show(self._shape[1])} squares)")
        return "\n".join(lines)


def mask_without(area: int, holes: Iterable[int]) -> bytes:
    mask = bytearray(b"\1") * area
    for index in holes:
        mask[index] = 0
    return bytes(mask)


def _restore(
    version: int, shape: Position, mask: bytes | None, holes: list[Position], labels: dict[Position, str] | None
) -> Board:
    """Pickles name this function, so its name and arguments are fixed."""
    if version != 1:
        raise InputError(f"this board was stored in format {version}; upgrade knightfast to read it")
    return Board.__new__(Board)._assemble(shape, mask, holes, labels)


PHONE = Board.from_keypad("123\n456\n789\n_0_")

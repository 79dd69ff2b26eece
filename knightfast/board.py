"""Boards: rectangles of open and blocked squares, with or without labels."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Self

from ._layouts.grid import read_grid
from ._layouts.keypad import read_keypad
from ._support.checks import integer, show
from ._support.limits import limit_items
from ._support.printing import printable
from ._values.grid import Grid
from ._values.naming import GridNames, KeyNames, Position, Square, Squares
from .errors import InputError, InputTypeError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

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

    __slots__ = ("_grid", "_names")

    def __init__(self, rows: int, columns: int | None = None, *, holes: Squares | None = None) -> None:
        rows = integer("rows", rows, 1)
        shape = rows, rows if columns is None else integer("columns", columns, 1)
        names = GridNames(Grid.of(shape))
        listed = () if holes is None else names.split("holes", holes)
        self._grid = Grid.of(shape, holes={names.locate("holes", hole) for hole in listed})
        self._names: GridNames | KeyNames = GridNames(self._grid)

    @classmethod
    def _of(cls, grid: Grid, labels: Mapping[Position, str] | None = None) -> Self:
        board: Self = cls.__new__(cls)
        board._grid, board._names = grid, GridNames(grid) if labels is None else KeyNames(labels)
        return board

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
        return cls._of(Grid.of((items.shape[0], items.shape[1]), (numbers != 0).tobytes()))

    @classmethod
    def from_grid(cls, text: str, *, blocked: str | None = None) -> Board:
        """The board in a picture: '.' is open and '#' is blocked, or all is open but the `blocked` characters."""
        return cls._of(Grid.of(*read_grid(text, blocked)))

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
        shape, labels = read_keypad(layout, holes)
        mask = bytearray(shape[0] * shape[1])
        for row, column in labels:
            mask[row * shape[1] + column] = 1
        return cls._of(Grid.of(shape, bytes(mask)), labels)

    @property
    def shape(self) -> tuple[int, int]:
        """(rows, columns)."""
        return self._grid.shape

    @property
    def size(self) -> int:
        """The number of open squares."""
        return self._grid.size

    @property
    def labelled(self) -> bool:
        """Whether this is a keypad, whose squares are named by label."""
        return self._names.labels is not None

    def position(self, square: Square) -> tuple[int, int]:
        """An open square's (row, column), which is its index in maps and distributions.

        >>> PHONE.position(0), Board(8).position("a1")
        ((3, 1), (7, 0))
        """
        return self._names.locate("square", square)

    def __iter__(self) -> Iterator[Any]:
        return map(self._names.name, self._grid.positions())

    def __contains__(self, square: object) -> bool:
        try:
            self._names.locate("square", square)
        except (TypeError, ValueError):
            return False
        return True

    def __len__(self) -> int:
        if self._grid.size > sys.maxsize:
            raise OverflowError(f"len() cannot return {show(self._grid.size)}; use board.size")
        return self._grid.size

    def __bool__(self) -> bool:
        return self._grid.size > 0

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        ours, theirs = self._grid, other._grid
        if (ours.shape, ours.size, self._names.labels) != (theirs.shape, theirs.size, other._names.labels):
            return False
        if ours.mask is not None and theirs.mask is not None:
            return ours.mask == theirs.mask
        return not any(map(theirs.is_open, ours.holes)) and not any(map(ours.is_open, theirs.holes))

    def __hash__(self) -> int:
        first_labels = tuple(islice(self._names.labels.values(), 64)) if self._names.labels else ()
        return hash((self._grid.shape, self._grid.size, first_labels, tuple(islice(self._grid.hole_positions(), 64))))

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (1, self._grid.shape, self._grid.mask, sorted(self._grid.holes), self._names.labels)

    def __repr__(self) -> str:
        rows, columns = map(show, self._grid.shape)
        if not self.labelled and not self._grid.has_holes:
            return f"Board({rows}, {columns})"
        return f"<Board {rows} x {columns} with {show(self.size)} {'keys' if self.labelled else 'open squares'}>"

    def __str__(self) -> str:
        whole = max(self._grid.shape) <= _DRAWN
        rows, columns = (range(min(side, _DRAWN if whole else 20)) for side in self._grid.shape)
        if self._names.labels is None:
            lines = ["".join(".#"[not self._grid.is_open((r, c))] for c in columns) for r in rows]
        else:
            cells = [[printable(self._names.labels.get((r, c), "_")) for c in columns] for r in rows]
            widths = [max(len(row[c]) for row in cells) for c in columns]
            lines = [" ".join(map(str.ljust, row, widths)).rstrip(" ") for row in cells]
        if not whole:
            lines.append(f"(the top left corner of {show(self._grid.shape[0])} x {show(self._grid.shape[1])} squares)")
        return "\n".join(lines)


def describe(board: Board) -> tuple[Grid, GridNames | KeyNames]:
    """Return the plain description of a board that the inside of the package works on, and its squares' names."""
    return board._grid, board._names  # noqa: SLF001


def _restore(
    version: int, shape: Position, mask: bytes | None, holes: list[Position], labels: dict[Position, str] | None
) -> Board:
    """Pickles name this function, so its name and arguments are fixed."""
    if version != 1:
        raise InputError(f"this board was stored in format {version}; upgrade knightfast to read it")
    return Board._of(Grid.of(shape, mask, holes), labels)  # noqa: SLF001


PHONE = Board.from_keypad("123\n456\n789\n_0_")

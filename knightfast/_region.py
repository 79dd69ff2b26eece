"""The rectangle of a board that a question can touch, and its symmetries."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from ._values.naming import Position
from .board import DENSE_AREA, Board, mask_without


class Region(NamedTuple):
    """Square (r, c) of the region has the key r * columns + c. Holes are in `mask` or, on a huge region, in `holes`."""

    top: int
    left: int
    rows: int
    columns: int
    mask: bytes | None = None
    holes: tuple[int, ...] = ()

    @property
    def shape(self) -> Position:
        return self.rows, self.columns

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def is_open(self) -> bool:
        return self.mask is None and not self.holes

    def key(self, position: Position) -> int:
        return (position[0] - self.top) * self.columns + position[1] - self.left

    def position(self, key: int) -> Position:
        row, column = divmod(key % self.area, self.columns)
        return self.top + row, self.left + column

    def keys(self, positions: Iterable[Position]) -> list[int]:
        """The sorted keys of those positions that lie inside."""
        top, left, bottom, right = self.top, self.left, self.top + self.rows, self.left + self.columns
        return sorted(self.key((r, c)) for r, c in positions if top <= r < bottom and left <= c < right)

    def symmetries(self, candidates: Iterable[int], *sets: Collection[int]) -> bytes:
        """The candidates that map the region's holes, and each set of keys, to themselves."""
        fixed = [set(keys) for keys in (*sets, self.holes) if keys]
        possible = [symmetry for symmetry in candidates if symmetry < 4 or self.rows == self.columns]
        if not fixed and self.mask is None:
            return bytes(possible)
        return bytes(symmetry for symmetry in possible if symmetry == 0 or self._keeps(symmetry, fixed))

    def _keeps(self, symmetry: int, fixed: list[set[int]]) -> bool:
        return all(self._image(key, symmetry) in keys for keys in fixed for key in keys) and self._keeps_mask(symmetry)

    def _image(self, key: int, symmetry: int) -> int:
        row, column = divmod(key, self.columns)
        row = self.rows - 1 - row if symmetry & 1 else row
        column = self.columns - 1 - column if symmetry & 2 else column
        return column * self.columns + row if symmetry & 4 else row * self.columns + column

    def _keeps_mask(self, symmetry: int) -> bool:
        """The image of a row or a column is an evenly spaced slice, so whole lines are compared at once."""
        if self.mask is None or self.area == 1:
            return True
        if self.columns >= self.rows:
            firsts, step, length = range(0, self.area, self.columns), 1, self.columns
        else:
            firsts, step, length = range(self.columns), self.columns, self.rows
        for first in firsts:
            start = self._image(first, symmetry)
            stride = self._image(first + step, symmetry) - start
            stop = start + stride * length
            if (
                self.mask[first : first + step * length : step]
                != self.mask[start : None if stop < 0 else stop : stride]
            ):
                return False
        return True


def crop(board: Board, top: int, bottom: int, left: int, right: int) -> Region:
    """The part of the board in these half-open ranges, which may overhang it."""
    top, left, (height, width) = max(top, 0), max(left, 0), board.shape
    region = Region(top, left, min(bottom, height) - top, min(right, width) - left)
    if (mask := board._mask) is not None:
        if region.columns == width:
            mask = mask[top * width : (top + region.rows) * width]
        else:
            firsts = range(top * width + left, (top + region.rows) * width, width)
            mask = b"".join(mask[first : first + region.columns] for first in firsts)
        return region._replace(mask=mask) if 0 in mask else region
    if not board._holes or not (holes := region.keys(board._holes)):
        return region
    if region.area <= DENSE_AREA:
        return region._replace(mask=mask_without(region.area, holes))
    return region._replace(holes=tuple(holes))


def whole(board: Board) -> Region:
    return crop(board, 0, board.shape[0], 0, board.shape[1])

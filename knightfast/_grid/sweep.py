"""Sweep a region move by move, backwards from all ones, which answers every start at once.

Valid for any leaper on any mask. Only positive numbers are added, so each step costs a few roundings, of either sign,
in every entry. Values are held near 2**900 and rescaled by powers of two. What falls below 2**-600 is dropped, long
before it is subnormal; that is under 2**-1500 of a true chance, so no double is affected. For a logarithm, see `knows`.
"""

import contextlib
import mmap
import sys
from array import array
from functools import partial
from typing import Any

from .. import _backend as kernels
from .._markov.scaled import LOG_2, LOG_OF_NOTHING, Scaled
from .._support import threads
from .._support.limits import (
    limit_items,
)
from .._values.grid import mask_without
from .._values.symmetry import Position, Symmetry
from .region import Region
from .space import BoardWalk

FLIPS = Symmetry.FLIP_ROWS, Symmetry.FLIP_COLUMNS

_LEVEL = 900
_ONE_TILE = 60_000  # squares
_TILE_SIDE = 1024
_FEWEST_ROWS = 100  # in a tile that is cut short to give another thread work
_HALO = 56  # the squares on each side that a tile computes only for its own use
_LONG_JUMP = 12  # beyond this, tiles do not pay
_TASK = 2**27  # additions; bounds how long a thread goes without looking up
_WORTH_A_THREAD = 2**20  # square-steps in a pass


def doubles(count: int) -> "memoryview[Any]":
    """Zeros. Large buffers ask for huge pages, which makes first touching them several times faster."""
    if count < 2**19 or sys.platform != "linux":
        return memoryview(array("d", [0]) * count)
    try:
        memory = mmap.mmap(-1, 8 * count, mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError(f"no memory for {count} doubles") from error
    with contextlib.suppress(OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(memory).cast("d")


class Sweep:
    """The chance of survival from each square of a region; or, with `exiting`, that of having left it.

    With a `source`, the chance of standing on each square after starting there. Nothing is allocated before `advance`.
    """

    def __init__(
        self, walk: BoardWalk, region: Region, *, exiting: bool = False, source: Position | None = None
    ) -> None:
        self.walk, self.region = walk, region
        self._source, self._fill = source, 2.0**_LEVEL * exiting
        piece = walk.jumps if source is None else walk.jumps.reversed()
        self._jumps = piece.within(region.rows, region.columns)
        self._reach = [max((abs(jump[axis]) for jump in self._jumps), default=0) for axis in (0, 1)]
        self._direct = max(self._reach) > _LONG_JUMP
        flips = [] if self._direct else [flip for flip in FLIPS if flip in piece.symmetries]
        self._flips = region.symmetries(flips, region.keys([source] if source else []))
        self.rows = (region.rows + 1) // 2 if Symmetry.FLIP_ROWS in self._flips else region.rows
        self.columns = (region.columns + 1) // 2 if Symmetry.FLIP_COLUMNS in self._flips else region.columns
        self.area = self.rows * self.columns
        self.values: Any = None
        self._exponent = -_LEVEL  # a chance is its value times 2**exponent
        self._top: float = _LEVEL  # no value reaches 2**(top + 1)
        self.dead = False  # every value is zero

    def work(self, moves: int) -> int:
        return moves * self.area * (1 + (len(self._jumps) - 1) // 8 if self._jumps else 1)

    def _begin(self) -> None:
        region = self.region
        limit_items(self.area if region.is_open else region.area, "the sweep")
        mask = mask_without(region.area, region.holes) if region.holes else region.mask
        jumps = array("q", [part for jump in self._jumps for part in jump])
        shapes = region.shape, (self.rows, self.columns)
        self._stencil = kernels.stencil.Stencil(*shapes, mask, jumps, self.walk.choices, self._direct, kernels.avx2)
        self.values = doubles(self.area)
        self._spare: Any = doubles(self.area)
        if self._source:
            self.values[self._index(self._source)] = 2.0**_LEVEL
        else:
            self._stencil.fill(self.values, 2.0**_LEVEL - self._fill, self._fill, self.walk.budget.tick)
        self._plan_passes()

    def _plan_passes(self) -> None:
        """The steps in a pass decide when values are dropped, so they must not depend on the threads. Boxes may."""
        jumps, single = max(len(self._jumps), 1), self.area <= _ONE_TILE and not self._direct
        steps = 400 // self.walk.choices.bit_length()  # no value falls from 2**-600 to a subnormal in so many
        most = _TASK // (jumps * self.area) if single else 1 if self._direct else _HALO // max(*self._reach, 1)
        self._steps = max(1, min(steps, most))
        self._threads = 1
        height, width = self.rows, self.columns
        if not single:
            # A thread in the twins would gain nothing, and would keep Ctrl-C waiting for its tile.
            worthwhile = self.work(self._steps) // _WORTH_A_THREAD + 1 if kernels.active.name == "compiled" else 1
            self._threads = min(worthwhile, self.walk.threads or threads.available())
            squares = max(1, min(_TILE_SIDE**2, _TASK // (jumps * self._steps)))
            width = _even_share(width, min(squares, max(_TILE_SIDE, squares // height // 4)))
            shared = max(_FEWEST_ROWS, -(-height * -(-self.columns // width) // self._threads))
            height = _even_share(height, min(squares // width, shared))
        self._boxes = [
            (top, min(top + height, self.rows), left, min(left + width, self.columns))
            for top in range(0, self.rows, height)
            for left in range(0, self.columns, width)
        ]
        self._threads = min(self._threads, len(self._boxes))

    def advance(self, moves: int) -> None:
        if self.values is None:
            self._begin()
        while moves and not self.dead:
            steps = min(moves, self._steps)
            shift = min(_LEVEL - int(self._top), 1000) if self._top < _LEVEL - 100 and not self._fill else 0
            self._pass(steps, shift)
            moves -= steps

    def _pass(self, steps: int, shift: int) -> None:
        advance = partial(
            self._stencil.advance, self.values, self._spare, steps=steps, fill=self._fill, factor=2.0**shift
        )
        each, tick = self.work(steps) // len(self._boxes), self.walk.budget.tick
        if len(self._boxes) == 1:
            largest = advance(self._boxes[0])
            tick(each)
        else:
            largest = max(threads.share(advance, self._boxes, self._threads, lambda done: tick(done * each)))
        self.values, self._spare = self._spare, self.values
        self._exponent -= shift
        self._top, self.dead = largest - 1023, not largest

    def advance_while_visible(self, moves: int) -> None:
        """Like `advance`, but stop once every chance is 0.0 as a double, since none ever grows."""
        self.advance(0)
        while moves and self.largest.log >= LOG_OF_NOTHING:
            steps = min(moves, self._stride(moves))
            self.advance(steps)
            moves -= steps

    def _stride(self, moves: int) -> int:
        return self._steps

    def scaled(self, value: float) -> Scaled:
        return Scaled(value, self._exponent)

    @property
    def largest(self) -> Scaled:
        """At least every value."""
        return self.scaled(0.0 if self.dead else 2.0 ** (self._top + 1))

    def _index(self, position: Position) -> int:
        row, column = position[0] - self.region.top, position[1] - self.region.left
        row = row if row < self.rows else self.region.rows - 1 - row
        return row * self.columns + (column if column < self.columns else self.region.columns - 1 - column)

    def at(self, position: Position) -> Scaled:
        return self.scaled(self.values[self._index(position)])

    def knows(self, position: Position) -> bool:
        """Whether what was dropped cannot matter even to this square's logarithm.

        It cannot if the chance is above 2**-1400. Nor if the piece is two-way and the square is within 2**-400 of the
        best: a symmetric matrix lets nothing that was dropped gain more than a factor of `area` on the best square.
        """
        log = self.at(position).log
        return log > -1400 * LOG_2 or (self.walk.jumps.two_way and log > self.largest.log - 400 * LOG_2)

    def release(self) -> Any:
        """Hand over the values, and free the rest."""
        values, self.values, self._spare = self.values, None, None
        return values


def _even_share(length: int, most: int) -> int:
    """The size of the fewest equal parts that are at most so long."""
    return -(-length // -(-length // most))

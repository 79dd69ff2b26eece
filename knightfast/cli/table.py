"""A board of chances as a shaded table."""

import os
import sys
from typing import Any

from .._support.printing import printable
from ..board import Board

_LARGEST = (50, 26)  # rows and columns
_BLOCKS, _PLAIN_BLOCKS = " \u2591\u2592\u2593\u2588", " .:+@"
_BLUES = (17, 18, 19, 25, 31, 37, 43, 85, 157, 229)  # of the 256 terminal colours, from dark to light


def _shades() -> str:
    try:
        _BLOCKS.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return _PLAIN_BLOCKS
    return _BLOCKS


def _number(chance: float) -> str:
    return f"{chance:.4f}" if chance >= 0.001 else f"{chance:.1e}" if chance else "0"


def draw(chances: Any, board: Board) -> list[str]:
    """Shades are shares of the greatest chance: colours on a terminal, unless NO_COLOR is set, and else blocks."""
    (rows, columns), greatest = board.shape, float(chances.max())
    if rows > _LARGEST[0] or columns > _LARGEST[1]:
        return [f"{rows} x {columns} is too large for a table (--plot and --json show it); greatest chance {greatest}"]
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    names = {board.position(square): f"{printable(square)}: " if board.labelled else "" for square in board}
    texts = {place: name + _number(chances[place]) for place, name in names.items()}
    width, shades = max(map(len, texts.values()), default=1), _shades()

    def cell(place: tuple[int, int]) -> str:
        if place not in texts:
            return f" {'#':>{width}} "
        share = float(chances[place]) / greatest if greatest else 0.0
        if coloured:
            ink, paper = 16 if share >= 0.5 else 231, _BLUES[min(int(share * len(_BLUES)), len(_BLUES) - 1)]
            return f"\x1b[38;5;{ink};48;5;{paper}m {texts[place]:>{width}} \x1b[0m"
        return f"{shades[min(4, 1 + int(4 * share)) if share else 0]}{texts[place]:>{width}} "

    return ["".join(cell((row, column)) for column in range(columns)).rstrip(" ") for row in range(rows)]

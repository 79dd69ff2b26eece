"""A value for each square, as a shaded table or as JSON."""

import sys
from typing import Any

from .._support.printing import printable
from ..board import Board
from .output import Output
from .terminal import takes_colour

_MOST_ROWS, _MOST_COLUMNS = 50, 26  # about a screen, and the columns that chess names reach
_BLOCKS, _ASCII_BLOCKS = "\u2591\u2592\u2593\u2588", ".:+@"  # from light to heavy

# These are indices into a terminal's 256 colours.
_BLUES = (17, 18, 19, 25, 31, 37, 43, 85, 157, 229)  # from dark to light
_BLACK, _WHITE = 16, 231


def show(values: Any, board: Board, output: Output) -> None:
    """Print an array of the board's shape."""
    if output.json:
        output.stream(row.tolist() for row in values)
    else:
        output.lines(_draw(values, board))


def _draw(values: Any, board: Board) -> list[str]:
    """Return the lines of a table in which each cell is shaded by its share of the greatest value."""
    (rows, columns), greatest = board.shape, float(values.max())
    if rows > _MOST_ROWS or columns > _MOST_COLUMNS:
        return [f"{rows} x {columns} is too large for a table (--plot and --json show it); greatest chance {greatest}"]
    texts = {}
    for square in board:
        position = board.position(square)
        label = f"{printable(square)}: " if board.labelled else ""
        texts[position] = label + _number(values[position])
    width = max(map(len, texts.values()), default=1)
    shade = _in_colour if takes_colour() else _behind_block

    def cell(position: tuple[int, int]) -> str:
        if position not in texts:
            return f" {'#':>{width}} "
        share = float(values[position]) / greatest if greatest else 0.0
        return shade(texts[position].rjust(width), share)

    return ["".join(cell((row, column)) for column in range(columns)).rstrip(" ") for row in range(rows)]


def _number(value: float) -> str:
    if value == 0:
        return "0"
    return f"{value:.4f}" if value >= 0.001 else f"{value:.1e}"


def _in_colour(text: str, share: float) -> str:
    ink = _BLACK if share >= 0.5 else _WHITE
    paper = _BLUES[min(int(share * len(_BLUES)), len(_BLUES) - 1)]
    return f"\x1b[38;5;{ink};48;5;{paper}m {text} \x1b[0m"


def _behind_block(text: str, share: float) -> str:
    can_print_blocks = b"?" not in _BLOCKS.encode(sys.stdout.encoding or "ascii", "replace")
    blocks = _BLOCKS if can_print_blocks else _ASCII_BLOCKS
    block = blocks[min(int(share * len(blocks)), len(blocks) - 1)] if share else " "
    return f"{block}{text} "

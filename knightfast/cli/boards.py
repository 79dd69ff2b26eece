"""Boards, pieces and squares from the words and files that name them."""

import re
from argparse import Namespace
from collections.abc import Callable
from functools import reduce
from operator import or_

from .._layouts.keypad import Row, place_keys, read_rows
from .._layouts.text import Line, split_lines
from .._support.checks import show
from .._values.naming import Square
from ..board import PHONE, Board
from ..piece import NAMED, Piece
from .integers import read_integer
from .reading import read_file

_WORD = r"[^\W\d_]{3,}"
_EMPTY_CELLS = ' \t,;"'


def read_piece(text: str) -> Piece:
    return reduce(or_, (_one_piece(part.strip()) for part in text.split("+")))


def _one_piece(word: str) -> Piece:
    if word.upper() in NAMED:
        return NAMED[word.upper()]
    match = re.fullmatch(r"(?:(leaper|rider|jump):)?([^,:]*\d),([^,]*\d)", word.lower())
    if not match:
        raise ValueError(
            f"{show(word)} is not a piece; use {', '.join(NAMED).lower()}, a leap such as 2,3, rider:1,2 or the"
            " one-way jump:0,1, and join them with +"
        )
    a, b = read_integer(match[2]), read_integer(match[3])
    return Piece([(a, b)]) if match[1] == "jump" else Piece.rider(a, b) if match[1] == "rider" else Piece.leaper(a, b)


def read_square(word: str, *, labelled: bool) -> Square:
    row, comma, column = word.removeprefix("(").removesuffix(")").partition(",")
    return (read_integer(row), read_integer(column)) if comma and not labelled else word


def read_board(options: Namespace) -> Board:
    is_phone = options.board is not None and options.board.lower() == "phone"
    if options.blocked is not None and options.grid is None:
        raise ValueError("--blocked goes with --grid; use --holes for a keypad or a rectangle")
    if options.holes is not None and (options.grid is not None or is_phone):
        raise ValueError("--holes goes with --keypad or a rectangle; for --grid use --blocked")
    if options.keypad is not None:
        # A word is a label, and also stands for its characters if they are all punctuation, as in '*#'.
        holes = options.holes and [*options.holes, *"".join(w for w in options.holes if not any(map(str.isalnum, w)))]
        return _from_file(options.keypad, lambda text: _saved_keypad(text, holes))
    if options.grid is not None:
        return _from_file(options.grid, lambda text: _saved_grid(text, options.blocked))
    if is_phone:
        return PHONE
    sides = re.split("[xX\u00d7]", options.board)
    if len(sides) > 2 or not all(re.fullmatch(r"[-+\d][-+*^_.eE\d]*", side.strip()) for side in sides):
        raise ValueError(f"--board must be ROWSxCOLUMNS, such as 8x8, or phone, not {show(options.board)}")
    squares = [read_square(word, labelled=False) for word in options.holes or ()]
    return Board(read_integer(sides[0]), read_integer(sides[-1]), holes=squares)


def _from_file(name: str, read: Callable[[str], Board]) -> Board:
    try:
        return read(read_file(name).replace("\r\r\n", "\n"))  # some programs end lines so
    except ValueError as error:
        raise ValueError(f"{'standard input' if name == '-' else name}: {error}") from None


def _saved_grid(text: str, blocked: str | None) -> Board:
    lines = split_lines(text)
    if all(re.fullmatch(r" *.(?:[,;].)+", line.text) for line in lines):
        raise lines[0].error(1, "the squares seem to be separated as in a spreadsheet; remove the separators")
    return Board.from_grid(text, blocked=blocked)


def _saved_keypad(text: str, holes: list[str] | None) -> Board:
    """A file may have come from a spreadsheet, with empty cells around the keys, and may have a title."""
    lines = [line for line in split_lines(text) if line.text.strip(_EMPTY_CELLS)]
    if len(lines) > 1:
        _refuse_title(lines[0], lines[1:])
        _refuse_title(lines[-1], lines[:-1])
    (rows, columns), labels = place_keys(_without_margins(read_rows(text)), holes)
    return Board.from_keypad([[labels.get((r, c)) for c in range(columns)] for r in range(rows)], holes=())


def _refuse_title(line: Line, others: list[Line]) -> None:
    """Words where the other rows have none; or, among rows of letters, a line that breaks their pattern."""
    cell, rest = line.text.strip(_EMPTY_CELLS), [other.text.strip() for other in others]
    if not re.search(_WORD, cell) or re.search(r"\t|[,;](?! )", cell):
        return
    compact = not any(re.search(r"[ \t,;]", other) for other in rest)
    if any(re.search(_WORD, other) for other in rest):
        suspect = (
            compact and (" " in cell or len(cell) > max(map(len, rest))) and cell[0].isupper() and not cell.isupper()
        )
    else:
        suspect = not compact or len(cell) != max(map(len, rest)) or cell.istitle()
    if suspect:
        raise line.error(
            0, f"{show(cell)} looks like a title or a note; remove it or, if these are keys, put commas between them"
        )


def _without_margins(rows: list[Row]) -> list[Row]:
    used = [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row.cells) if cell.label]
    if not used:
        return rows
    columns = slice(min(c for _, c in used), max(c for _, c in used) + 1)
    return [Row(line, cells[columns]) for line, cells in rows[used[0][0] : used[-1][0] + 1]]

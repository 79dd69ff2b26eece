"""Boards and their squares, from the flags and words that name them."""

import re
from argparse import Namespace

from .._layouts.files import read_file
from .._layouts.keypad import read_saved_keypad
from .._layouts.numbers import read_integer
from .._support.checks import integer, show
from .._values.naming import Square
from ..board import PHONE, Board
from ..errors import InputError


def read_board(options: Namespace) -> Board:
    """Return the board that the flags describe."""
    _refuse_stray_flags(options)
    skip = integer("--skip", options.skip, 0)
    if options.keypad is not None:
        holes = None if options.holes is None else _hole_labels(options.holes)
        labels = read_file(options.keypad, lambda text: read_saved_keypad(text, holes), skip=skip)
        return Board.from_keypad(labels, holes=())
    if options.grid is not None:
        blocked = None if options.blocked is None else _blocked(options.blocked)
        return read_file(options.grid, lambda text: Board.from_grid(text, blocked=blocked), skip=skip)
    if _is_phone(options):
        return PHONE
    sides = re.split("[xX\u00d7]", options.board)
    if len(sides) > 2 or not all(re.fullmatch(r"[-+\d][-+*^_.eE\d]*", side.strip()) for side in sides):
        raise InputError(f"--board must be ROWSxCOLUMNS, such as 8x8, or phone, not {show(options.board)}")
    squares = [_position_or_name(word) for word in options.holes or ()]
    return Board(read_integer(sides[0]), read_integer(sides[-1]), holes=squares)


def _is_phone(options: Namespace) -> bool:
    return options.board is not None and options.board.lower() == "phone"


def _refuse_stray_flags(options: Namespace) -> None:
    """Refuse a flag that would have no effect on this kind of board."""
    if options.blocked is not None and options.grid is None:
        raise InputError("--blocked goes with --grid", advice="use --holes for a keypad or a rectangle")
    if options.holes is not None and (options.grid is not None or _is_phone(options)):
        raise InputError("--holes goes with --keypad or a rectangle", advice="for --grid use --blocked")
    if options.skip and options.board is not None:
        raise InputError("--skip goes with a file, and --board reads none")


def _hole_labels(words: list[str]) -> list[str]:
    """Return the labels of a keypad's gaps. A word of punctuation alone, such as '*#', also stands for each mark."""
    punctuation = [word for word in words if not any(map(str.isalnum, word))]
    return [*words, *"".join(punctuation)]


def _blocked(words: list[str]) -> str:
    """Return what all the --blocked flags name together."""
    has_negative_cell = any(re.search("-[0-9]", word) for word in words)
    return ("," if has_negative_cell else "").join(words)


def read_square(board: Board, word: str) -> Square:
    """Return the square that a word names, in the form that the library takes."""
    return word if board.labelled else _position_or_name(word)


def read_squares(board: Board, words: list[str] | None) -> list[Square] | None:
    """Return the squares that a flag names, or None if it was not given."""
    return None if words is None else [read_square(board, word) for word in words]


def read_spelled(board: Board, words: list[str]) -> str | list[Square]:
    """Return the squares that a flag names, where one word may spell several keys, as AEIO does."""
    if board.labelled and len(words) == 1:
        return words[0]
    return [read_square(board, word) for word in words]


def _position_or_name(word: str) -> Square:
    row, comma, column = word.removeprefix("(").removesuffix(")").partition(",")
    return (read_integer(row), read_integer(column)) if comma else word

"""Board text: what grids and keypads share, and reading a grid."""

import re
from typing import NamedTuple

from .._support.limits import MAX_TEXT
from ..errors import InputError, TooLargeError


class Line(NamedTuple):
    number: int
    indent: int  # the columns of common indentation that were removed
    text: str

    def error(self, column: int, problem: str) -> InputError:
        """An error at a 0-based column of `text`."""
        return InputError(f"line {self.number}, column {self.indent + column + 1}: {problem}")


def limit_text(size: int) -> None:
    if size > MAX_TEXT:
        raise TooLargeError("the board's text is past the limit of 64 MiB; use Board.from_mask for so large a board")


def plain_spaces(text: str) -> str:
    return text if text.isascii() else re.sub("[\u00a0\u2007\u202f]", " ", text)


def split_lines(text: str) -> list[Line]:
    """The lines without a byte-order mark, trailing spaces, or empty lines around them."""
    limit_text(len(text))
    rows = plain_spaces(text.lstrip("\ufeff")).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return trimmed([Line(number, 0, row.rstrip(" ")) for number, row in enumerate(rows, 1)], "")


def trimmed(lines: list[Line], blank: str = " \t") -> list[Line]:
    """Without the lines at either end that hold only `blank` characters."""
    filled = [i for i, line in enumerate(lines) if line.text.strip(blank)]
    if not filled:
        raise InputError("line 1, column 1: the board's text is empty")
    return lines[filled[0] : filled[-1] + 1]


def dedented(lines: list[Line]) -> list[Line]:
    indent = min(len(line.text) - len(line.text.lstrip(" ")) for line in lines if line.text)
    return [Line(line.number, indent, line.text[indent:]) for line in lines]

"""Board text: what grids and keypads share, and reading a grid."""

import re
from typing import NamedTuple

from .._support.checks import show
from .._support.limits import MAX_TEXT
from ..errors import InputError, InputTypeError, TooLargeError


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


def read_grid(text: str, blocked: str | None) -> tuple[tuple[int, int], bytes]:
    """The shape of a picture of squares, and its mask."""
    if not isinstance(text, str):
        raise InputTypeError(f"text must be a str, not {show(text)}; use from_mask for an array")
    if not isinstance(blocked, str | None):
        raise InputTypeError(f"blocked must be a str of characters, not {show(blocked)}")
    no_spaces = "replace the spaces with another character, or use from_mask"
    if blocked is not None and " " in plain_spaces(blocked):
        raise InputError(f"blocked={blocked!r} holds a space, which editors trim; {no_spaces}")
    lines = dedented(trimmed(split_lines(text)))
    width = len(lines[0].text)
    characters = set[str]()
    for line in lines:
        present = set(line.text)
        characters |= present
        unknown = present - set(".#") if blocked is None else present & (set(" \t") - set(blocked))
        if unknown:
            column = min(map(line.text.index, unknown))
            if line.text[column] in " \t":
                raise line.error(column, f"a space or tab inside a row is ambiguous; {no_spaces}")
            raise line.error(
                column, f"{line.text[column]!r} is neither '.' (open) nor '#' (blocked); pass blocked= to say which are"
            )
        if len(line.text) != width:
            raise line.error(
                min(len(line.text), width),
                f"this row has {len(line.text)} squares but line {lines[0].number} has {width}; make the rows equal",
            )
    table = {ord(character): character not in ("#" if blocked is None else blocked) for character in characters}
    return (len(lines), width), "".join(line.text for line in lines).translate(table).encode("ascii")


def printable(label: str) -> str:
    """The label with its control characters spelled out, so that a terminal cannot obey them."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in label)

"""Reading a keypad's layout. Where a layout could mean two keypads, it is refused."""

import csv
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import Any, NamedTuple

from .._support.checks import show
from .._support.limits import limit_items
from .._values.naming import Position, label_of
from ..errors import InputError, InputTypeError
from .text import Line, dedented, plain_spaces, split_lines, trimmed

DEFAULT_HOLES = "*#._?-"


class Cell(NamedTuple):
    label: str  # empty for a hole
    column: int  # where it stands in its line


class Row(NamedTuple):
    line: Line
    cells: list[Cell]


_EMPTY = Cell("", 0)


def read_keypad(layout: object, holes: object) -> tuple[Position, dict[Position, str]]:
    """Return the keypad's shape, and its labels in reading order."""
    return place_keys(read_rows(layout), holes)


def read_rows(layout: Any) -> list[Row]:
    """The cells of text, of a list of lines, or of nested lists."""
    if hasattr(layout, "tolist"):
        layout = layout.tolist()
    if isinstance(layout, list | tuple) and all(isinstance(row, str) for row in layout):
        layout = "\n".join(row.removesuffix("\n").removesuffix("\r") for row in layout)
    if isinstance(layout, str):
        return _from_text(layout)
    if not isinstance(layout, list | tuple) or not all(isinstance(row, list | tuple | range) for row in layout):
        raise InputTypeError(f"layout must be text, a list of rows of text, or nested lists, not {show(layout)}")
    rows = []
    for number, items in enumerate(layout, 1):
        labels = ("" if item is None else plain_spaces(label_of("layout", item)).strip(" ") for item in items)
        rows.append(Row(Line(number, 0, ""), [Cell(label, column) for column, label in enumerate(labels)]))
    _refuse_short(rows, max(len(row.cells) for row in rows), " ")
    return rows


def place_keys(rows: list[Row], holes: object) -> tuple[Position, dict[Position, str]]:
    """The keypad's shape, and its labels in reading order."""
    if not isinstance(holes, Iterable | None):
        raise InputTypeError(f"holes must be a string of characters or a list of labels, not {show(holes)}")
    gaps = {"", *(label_of("holes", hole) for hole in (DEFAULT_HOLES if holes is None else holes))}
    shape = len(rows), max(len(row.cells) for row in rows)
    limit_items(shape[0] * shape[1], "the keypad", "use a smaller one")
    positions: dict[str, Position] = {}
    for r, (line, cells) in enumerate(rows):
        for c, (label, column) in enumerate(cells):
            if label not in gaps and positions.setdefault(label, (r, c)) != (r, c):
                raise line.error(
                    column,
                    f"the label {show(label)} is already on line {rows[positions[label][0]].line.number};"
                    " rename one, or list it in holes= if it marks a gap",
                )
    if not positions:
        raise rows[0].line.error(0, "the layout has no keys; pass holes= if punctuation marks are keys")
    return shape, {position: label for label, position in positions.items()}


def _from_text(text: str) -> list[Row]:
    everything = split_lines(text)
    lines = trimmed(everything)
    for line in lines:
        if not line.text:
            raise line.error(0, "a blank line between rows is ambiguous; remove it, or write a row of holes with '_'")
    unquoted = [re.sub(r'"[^"]*"', "", line.text) for line in lines]
    separator = max("\t;,", key=lambda mark: sum(mark in row for row in unquoted))
    if any(separator in row for row in unquoted):
        if separator == "\t":  # a line of tabs as wide as the rest is a row of empty cells
            tabs = max(row.count("\t") for row in unquoted)
            lines = [
                line
                for line in everything
                if line.text.strip(" \t")
                or line.text.count("\t") >= tabs
                or lines[0].number < line.number < lines[-1].number
            ]
        return _separated(lines, separator)
    lines = dedented(lines)
    words = [[Cell(match[0], match.start()) for match in re.finditer("[^ ]+", line.text)] for line in lines]
    width = max(len(line.text) for line in lines)
    if all(len(row) == 1 for row in words) or any(len(row[0].label) == width for row in words):
        return _compact(lines, width)
    rows = _spaced(lines, words)
    _refuse_second_reading(lines, words, width)
    return rows


def _refuse_second_reading(lines: list[Line], words: list[list[Cell]], width: int) -> None:
    """Spaced rows of unequal length may also be compact rows in which spaces are holes."""
    marks = [(column, mark) for line in lines for column, mark in enumerate(line.text) if mark != " "]
    keys = [mark for _, mark in marks if mark not in DEFAULT_HOLES]
    fits = all(len(line.text) == width or line.text[0] == " " for line in lines)
    if fits and len(set(map(len, words))) > 1 and len(dict(marks)) == width and len(set(keys)) == len(keys):
        raise min(zip(lines, words, strict=True), key=lambda pair: len(pair[1]))[0].error(
            0, "this row can be read in two ways, as compact or as spaced keys; mark the holes with '_'"
        )


def _flush_left(line: Line, labels: list[str], width: int, joint: str) -> InputError:
    missing = min(width - len(labels), 20)
    before = (missing + 1) // 2
    indented, padded = ["_"] * before + labels + ["_"] * (missing - before), labels + ["_"] * missing
    spellings = f"{joint.join(indented)[:80]!r} or {joint.join(padded)[:80]!r}"
    if joint and all(len(label) == 1 for label in labels):
        spellings += f" (in a compact layout, {''.join(indented)[:80]} or {''.join(padded)[:80]})"
    return line.error(0, f"this row is short and flush left, so its place is ambiguous; mark the holes: {spellings}")


def _refuse_short(rows: list[Row], width: int, joint: str) -> None:
    for line, cells in rows:
        if 0 < len(cells) < width and cells[0].label:
            raise _flush_left(line, [cell.label or "_" for cell in cells], width, joint)


def _compact(lines: list[Line], width: int) -> list[Row]:
    rows = [Row(line, [Cell(mark.strip(" "), column) for column, mark in enumerate(line.text)]) for line in lines]
    _refuse_short(rows, width, "")
    return rows


def _separated(lines: list[Line], separator: str) -> list[Row]:
    rows = []
    for line in lines:
        try:
            fields = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True, strict=True))
        except csv.Error as error:
            raise line.error(0, f"the quotes in this row do not pair up around its cells ({error})") from None
        cells, column = [], 0
        for field in fields:
            column = max(column, line.text.find(field, column))
            cells.append(Cell(field.strip(" "), column))
            column += len(field) + 1
        rows.append(Row(line, cells))
    used = {c for row in rows for c, cell in enumerate(row.cells) if cell.label}
    _refuse_short(rows, max(used, default=0) + 1, separator)
    for line, cells in rows:
        if len(cells) == 1:
            raise line.error(
                0, f"this row has no {separator!r} but others do; add it, or use nested lists if it is a key"
            )
    if separator == "\t" and len(used) == 1 < len(rows) and all(len(line.text.strip()) > 2 for line in lines):
        raise lines[0].error(0, "a tab separates cells, so each row would be a single key; indent with spaces")
    return rows


def _spaced(lines: list[Line], words: list[list[Cell]]) -> list[Row]:
    """The longest rows define the columns, and each key of a shorter one takes the column that it overlaps."""
    width = max(map(len, words))
    full = [(line, row) for line, row in zip(lines, words, strict=True) if len(row) == width]
    _refuse_hidden_gaps(full, width)
    lefts = [min(row[c].column for _, row in full) for c in range(width)]
    rights = [max(row[c].column + len(row[c].label) for _, row in full) for c in range(width)]
    limit_items(len(lines) * width, "the keypad", "use a smaller one")
    rows = []
    for line, row in zip(lines, words, strict=True):
        cells = row
        if len(row) < width:
            cells = [_EMPTY] * width
            if row[0].column < rights[0] and row[-1].column + len(row[-1].label) <= lefts[-1]:
                raise _flush_left(line, [cell.label for cell in row], width, " ")
            for cell in row:
                under = range(bisect_right(rights, cell.column), bisect_left(lefts, cell.column + len(cell.label)))
                if len(under) != 1 or cells[under[0]].label:
                    raise line.error(
                        cell.column,
                        f"the key {show(cell.label)} must line up with exactly one column of keys, and alone;"
                        " move it, or mark the holes with '_'",
                    )
                cells[under[0]] = cell
        rows.append(Row(line, cells))
    return rows


def _refuse_hidden_gaps(full: list[tuple[Line, list[Cell]]], width: int) -> None:
    """Rows with equally many keys are read in order, unless they are neatly laid out over more columns than that."""
    drawn = {cell.column + i for _, row in full for cell in row for i in range(len(cell.label))}
    lefts = sorted(column for column in drawn if column - 1 not in drawn)
    places = [[bisect_right(lefts, cell.column) for cell in row] for _, row in full]
    if len(lefts) > width and all(len(set(row)) == width for row in places):
        for (line, row), placed in zip(full, places, strict=True):
            for cell, place, above in zip(row, placed, places[0], strict=True):
                if place != above:
                    raise line.error(
                        cell.column,
                        f"the key {show(cell.label)} does not line up with line {full[0][0].number};"
                        " move it, or mark the holes with '_'",
                    )

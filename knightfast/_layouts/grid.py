"""Reading a picture of open and blocked squares."""

from .._support.checks import show
from ..errors import InputError, InputTypeError
from .text import dedented, plain_spaces, split_lines, trimmed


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

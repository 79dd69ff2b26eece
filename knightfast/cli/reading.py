"""Text as people save it: UTF-8 with or without a byte-order mark, UTF-16 or UTF-32 with one, or Windows-1252."""

import codecs
import io
import sys
from collections.abc import Iterator
from typing import Any

from .._layouts.text import limit_text
from .._support.limits import MAX_TEXT

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LONGEST_LINE = 2**20


def _marked_encoding(data: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), None)


def _decode_unmarked(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _standard_input() -> Any:
    if sys.stdin is None:
        raise ValueError("standard input is closed; pipe the input in, or name a file")
    return sys.stdin.buffer


def read_file(name: str) -> str:
    """The text of a file, or of standard input for "-"."""
    try:
        if name == "-":
            data = _standard_input().read(MAX_TEXT + 1)
        else:
            with open(name, "rb") as file:
                data = file.read(MAX_TEXT + 1)
    except OSError as error:
        raise ValueError(f"cannot be read ({error.strerror}); check the path") from None
    limit_text(len(data))
    encoding = _marked_encoding(data)
    text = data.decode(encoding, "replace") if encoding else _decode_unmarked(data)
    if broken := [place for place in map(text.find, "\0\ufffd") if place >= 0]:
        line = text.count("\n", 0, min(broken)) + 1
        raise ValueError(f"line {line}: this is not text in a known encoding; save the file as UTF-8 text or CSV")
    return text


def line_batches() -> Iterator[list[str]]:
    """The lines of standard input, as many at a time as have arrived, so that a waiting caller gets its answers."""
    stream = _standard_input()
    data = stream.read1()
    while 0 < len(data) < 4 and data[0] in b"\0\xfe\xff" and (more := stream.read1()):
        data += more
    # Without a mark, Latin-1 carries the bytes until a line is whole.
    encoding = _marked_encoding(data)
    decoder = codecs.getincrementaldecoder(encoding or "latin-1")("replace")
    newlines, rest = io.IncrementalNewlineDecoder(decoder, translate=True), ""
    while True:
        text = rest + newlines.decode(data, final=not data)
        *lines, rest = text.split("\n")
        if not data:
            lines.append(rest)
        yield lines if encoding or text.isascii() else [_decode_unmarked(line.encode("latin-1")) for line in lines]
        if len(rest) > _LONGEST_LINE:
            raise ValueError("a line of the input is longer than 1 MiB; give one query a line")
        if not data:
            return
        data = stream.read1()

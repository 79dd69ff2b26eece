"""Answers on standard output, as text or JSON, and a progress bar on standard error."""

import math
import sys
import time
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Self

from .._support.digits import decimal
from .._support.limits import WORD

_QUIET_FOR = 1.0  # seconds


def as_text(value: object) -> str:
    if type(value) is int:
        return decimal(value)
    if isinstance(value, Fraction):
        return decimal(value.numerator) + ("" if value.denominator == 1 else "/" + decimal(value.denominator))
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_data(value: object) -> object:
    """Counts, fractions and infinities become strings, since JSON readers would round or refuse them."""
    is_plain = isinstance(value, bool) or (isinstance(value, float) and math.isfinite(value))
    return value if is_plain else as_text(value)


def as_json(data: object) -> str:
    import json

    return json.dumps(data)


class Output:
    """As a context, it takes its bar away and flushes, however the command ends."""

    def __init__(self, json: bool) -> None:
        self.json = json
        self._bar: Any = None
        self._began = time.monotonic()
        self._watched = sys.stderr is not None and sys.stderr.isatty()
        self._interactive = sys.stdout.isatty()

    def progress(self, done: int, total: int | None) -> None:
        if not self._watched or time.monotonic() - self._began < _QUIET_FOR:
            return
        if self._bar is not None and (self._bar.total is None) != (total is None):
            self._clear()  # from counting lines to one long query, or back
        if self._bar is None:
            if done == total:
                return
            from tqdm import tqdm

            shape = "{desc}: {percentage:3.0f}%|{bar}| {remaining} left" if total else "{desc}: {n} lines"
            self._bar = tqdm(desc="knightfast", total=total, initial=done, leave=False, bar_format=shape, miniters=0)
        self._bar.total = total
        self._bar.update(done - self._bar.n)

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def write(self, text: str) -> None:
        if self._interactive:
            self._clear()
            self._began = time.monotonic()
        sys.stdout.write(text)

    def lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line + "\n")

    def data(self, data: object) -> None:
        self.write(as_json({"result": data}) + "\n")

    def answers(self, values: list[Any]) -> None:
        """One line for each."""
        if not values:
            return
        if self.json:
            lines: Iterable[str] = (as_json({"result": as_data(value)}) for value in values)
        else:
            lines = map(str if type(values[0]) is int and max(values) < WORD else as_text, values)
        self.write("\n".join(lines) + "\n")

    def stream(self, items: Iterable[object]) -> None:
        """One JSON result, a list, written as it is made."""
        self.write('{"result": [')
        for index, item in enumerate(items):
            self.write(", " * bool(index) + as_json(item))
        self.write("]}\n")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._clear()
        sys.stdout.flush()

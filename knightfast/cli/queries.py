"""The two classic commands, which take one query as arguments or many on standard input."""

import contextlib
import re
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from fractions import Fraction

from .._support.checks import show
from ..board import PHONE, Board
from ..classic import knight_dialer, knight_probability
from ..random_walk import RandomWalk
from ..walks import Walks
from .integers import read_integer
from .output import Output
from .reading import line_batches

# Past these sizes a query may take a while, so it goes through the classes, which report progress.
_LONG_EXACT_DIAL = 10**7
_LONG_SWEEP = 2000


def dialer(options: Namespace, output: Output) -> None:
    start, mod = options.start, None if options.exact else options.mod

    def count(n: int) -> int:
        if mod is None and n > _LONG_EXACT_DIAL:
            return Walks(PHONE, progress=output.progress).count(length=n, start=start)
        return knight_dialer(n, start=start, mod=mod)

    count(1)  # a bad option is no line's fault
    _answer([options.n], "N", count, output, quick=mod is not None)


def probability(options: Namespace, output: Output) -> None:
    def chance(n: int, k: int, row: int, column: int) -> float | Fraction:
        if k <= _LONG_SWEEP and not options.exact:
            return knight_probability(n, k, row, column)
        knight_probability(n, min(k, 0), row, column)  # for its checks
        return RandomWalk(Board(n), progress=output.progress).survival(k, (row, column), exact=bool(options.exact))

    _answer(options.query, "N K ROW COLUMN", chance, output)


def _answer(words: list[str], form: str, solve: Callable[..., object], output: Output, *, quick: bool = False) -> None:
    """With `quick`, a query is one integer and takes microseconds, so lines are answered many at a time."""
    size = len(form.split())

    def answer(fields: list[str]) -> object:
        if len(fields) != size:
            raise ValueError(f"a query is {form}, not {show(' '.join(fields))}")
        return solve(*map(read_integer, fields))

    if words != ["-"]:
        output.answers([answer(words)])
        return
    number, due = 0, 0.0
    for lines in line_batches():
        answers: list[object] = []
        try:
            if quick and _are_bare_numbers(lines):
                with contextlib.suppress(ValueError):  # the loop below meets that line again, and names it
                    answers.extend(map(solve, map(int, lines)))
            number += len(answers)
            for line in lines[len(answers) :]:
                number += 1
                if fields := _fields(line):
                    answers.append(answer(fields))
                if time.monotonic() > due:
                    due = _publish(answers, number, output)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        finally:
            due = _publish(answers, number, output)


def _are_bare_numbers(lines: list[str]) -> bool:
    """A judge's input, which needs no parsing of ours."""
    return "".join(lines).encode(errors="replace").isdigit()


def _publish(answers: list[object], number: int, output: Output) -> float:
    """Print and forget the answers so far. Returns when that is next due."""
    output.answers(answers)
    answers.clear()
    sys.stdout.flush()
    if not sys.stdin.isatty():
        output.progress(number, None)
    return time.monotonic() + 0.2


def _fields(line: str) -> list[str]:
    """Spaces around an operator, as in 10 ** 18, do not separate; a minus that touches its number begins a field."""
    return re.findall(r'[^\s,;"\ufeff]+', re.sub(r" ?([*^]+|\+(?= )|-(?= )) ?", r"\1", line))

"""The two classic commands, which take one query as arguments or many on standard input."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable
from fractions import Fraction

from .._checks import show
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
    is_plain = start is None and mod == 1_000_000_007
    _answer([options.n], "N", knight_dialer if is_plain else count, output)


def probability(options: Namespace, output: Output) -> None:
    def chance(n: int, k: int, row: int, column: int) -> float | Fraction:
        if k <= _LONG_SWEEP and not options.exact:
            return knight_probability(n, k, row, column)
        knight_probability(n, min(k, 0), row, column)  # for its checks
        return RandomWalk(Board(n), progress=output.progress).survival(k, (row, column), exact=bool(options.exact))

    _answer(options.query, "N K ROW COLUMN", chance, output)


def _answer(words: list[str], form: str, solve: Callable[..., object], output: Output) -> None:
    size = len(form.split())

    def answer(fields: list[str]) -> object:
        if len(fields) != size:
            raise ValueError(f"a query is {form}, not {show(' '.join(fields))}")
        return solve(*map(read_integer, fields))

    if words != ["-"]:
        output.answers([answer(words)])
        return
    number = 0
    for lines in line_batches():
        answers = []
        try:
            for line in lines:
                number += 1
                if size == 1 and line.isdigit():  # a judge's input, which needs no splitting
                    answers.append(solve(read_integer(line)))
                elif fields := _fields(line):
                    answers.append(answer(fields))
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        finally:
            output.answers(answers)
            sys.stdout.flush()
        if not sys.stdin.isatty():
            output.progress(number, None)


def _fields(line: str) -> list[str]:
    """Spaces around an operator, as in 10 ** 18, do not separate; a minus that touches its number begins a field."""
    return re.findall(r'[^\s,;"\ufeff]+', re.sub(r" ?([*^]+|\+(?= )|-(?= )) ?", r"\1", line))

"""The commands that take a board, and `info`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from .. import __version__
from .._backend import backend
from .._support.printing import printable
from .._values.naming import Square
from ..board import Board
from ..random_walk import RandomWalk
from ..walks import Walks
from . import plot, table
from .boards import read_board, read_square
from .integers import read_integer
from .output import Output, as_data, as_text


def _squares(board: Board, words: list[str] | None) -> list[Square] | None:
    return None if words is None else [_square(board, word) for word in words]


def _square(board: Board, word: str) -> Square:
    return read_square(word, labelled=board.labelled)


def _spelled(board: Board, words: list[str]) -> str | list[Square]:
    """One word may spell several one-character keys, as in AEIO."""
    return words[0] if board.labelled and len(words) == 1 else [_square(board, word) for word in words]


def _walks(options: Namespace, output: Output) -> tuple[Walks, dict[str, Any]]:
    """With the arguments that say which walks."""
    board = read_board(options)
    which: dict[str, Any] = {"start": _squares(board, options.start), "end": _squares(board, options.end)}
    if options.at_most is not None:
        *words, cap = options.at_most
        if not words:
            raise ValueError("--at-most takes the squares and then the cap, as in --at-most A E I O 2")
        which["at_most"] = _spelled(board, words), read_integer(cap)
    if "moves" in options:
        which.update(moves=options.moves, length=options.length)
    return Walks(board, options.piece, progress=output.progress), which


def count(options: Namespace, output: Output) -> None:
    walks, which = _walks(options, output)
    output.answers([walks.count(**which, mod=options.mod, cumulative=options.cumulative)])


def series(options: Namespace, output: Output) -> None:
    walks, which = _walks(options, output)
    terms = map(as_text, walks.series(**which, mod=options.mod))
    if output.json:
        output.stream(terms)
    elif options.bfile:
        output.lines(f"{index} {term}" for index, term in enumerate(terms, 0 if options.length is None else 1))
    else:
        output.lines(terms)


def paths(options: Namespace, output: Output) -> None:
    walks, which = _walks(options, output)
    found = walks.paths(**which, repeats=options.repeats)
    if output.json:
        output.stream(found)
    else:
        name: Callable[[Any], str] = printable if walks.board.labelled else "%d,%d".__mod__
        output.lines(" ".join(map(name, path)) for path in found)


def allows(options: Namespace, output: Output) -> None:
    board = read_board(options)
    output.answers([Walks(board, options.piece).allows(_spelled(board, options.path))])


def formula(options: Namespace, output: Output) -> None:
    walks, which = _walks(options, output)
    function, rate = walks.generating_function(**which), walks.growth_rate(start=which["start"])
    if output.json:
        parts = {name: list(map(as_text, part)) for name, part in function._asdict().items()}
        output.data(
            {"generating_function": str(function), **parts, "recurrence": function.recurrence, "growth_rate": rate}
        )
        return
    of_what = "" if options.end is None and options.at_most is None else " of all walks from the start"
    output.lines(
        [
            f"generating function (x counts moves): {function}",
            f"recurrence: {function.recurrence}",
            f"growth rate{of_what}: {rate}",
        ]
    )


def _random_walk(options: Namespace, output: Output) -> RandomWalk:
    if getattr(options, "plot", None) is not None:
        plot.check(options.plot)
    board, threads = read_board(options), options.threads
    return RandomWalk(board, options.piece, legal_only=options.legal_only, threads=threads, progress=output.progress)


def _title(subject: str, walk: RandomWalk, options: Namespace) -> str:
    piece, moves = repr(walk.piece), as_text(options.moves)
    details = [piece.lower() if piece.isalpha() else piece, "{} x {}".format(*walk.board.shape)]
    details += [] if options.start is None else [f"from {printable(options.start)}"]
    details += ["legal moves only"] * walk.legal_only
    return f"{subject} after {moves} move{'s' * (moves != '1')}\n{', '.join(details)}"


def _show(chances: Any, board: Board, output: Output) -> None:
    if output.json:
        output.stream(row.tolist() for row in chances)
    else:
        output.lines(table.draw(chances, board))


def survival(options: Namespace, output: Output) -> None:
    if options.start is None and (options.exact or options.log):
        raise ValueError("--exact and --log answer for one square; add --start")
    walk, answer = _random_walk(options, output), None
    start = None if options.start is None else _square(walk.board, options.start)
    if start is not None:
        moves = options.moves
        answer = walk.log_survival(moves, start) if options.log else walk.survival(moves, start, exact=options.exact)
    chances = walk.survival_map(options.moves) if start is None or options.plot else None
    if options.plot:
        plot.save(options.plot, chances, walk.board, _title("Chance of survival", walk, options), start)
    if start is None:
        _show(chances, walk.board, output)
    else:
        output.answers([answer])


def distribution(options: Namespace, output: Output) -> None:
    walk = _random_walk(options, output)
    start = _square(walk.board, options.start)
    chances = walk.distribution(options.moves, start)
    if options.plot:
        plot.save(options.plot, chances, walk.board, _title("Chance of each square", walk, options), start)
    _show(chances, walk.board, output)


def expected(options: Namespace, output: Output) -> None:
    walk = _random_walk(options, output)
    start, targets = _square(walk.board, options.start), _squares(walk.board, options.target)
    exact = options.exact
    output.answers(
        [walk.expected_exit(start, exact=exact) if targets is None else walk.expected_hit(start, targets, exact=exact)]
    )


def board(options: Namespace, output: Output) -> None:
    found = read_board(options)
    if output.json:
        output.data({"shape": found.shape, "size": as_data(found.size), "drawing": str(found)})
    else:
        output.lines([str(found)])


def info(options: Namespace, output: Output) -> None:
    from importlib import metadata

    facts = {"version": __version__, "backend": backend().name, "simd": backend().simd, "reason": backend().reason}
    facts["python"] = sys.version.split()[0]
    for package in "numpy", "python-flint", "matplotlib":
        facts[package] = next((found.version for found in metadata.distributions(name=package)), "not installed")
    if output.json:
        output.data(facts)
    else:
        output.lines(f"{name}: {fact}" for name, fact in facts.items() if fact is not None)

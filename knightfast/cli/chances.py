"""The commands that ask about a random walk."""

from argparse import Namespace
from typing import Any

from .._support.printing import printable
from ..errors import InputError
from ..random_walk import RandomWalk
from . import table
from .output import Output, as_text
from .pieces import read_piece
from .spaces import read_board, read_square, read_squares


def _random_walk(options: Namespace, output: Output) -> RandomWalk:
    if getattr(options, "plot", None) is not None:
        from . import plot

        plot.check(options.plot)
    return RandomWalk(
        read_board(options),
        read_piece(options.piece),
        legal_only=options.legal_only,
        threads=options.threads,
        progress=output.progress,
    )


def _start(walk: RandomWalk, options: Namespace) -> Any:
    return None if options.start is None else read_square(walk.board, options.start)


def _plot(chances: Any, subject: str, walk: RandomWalk, options: Namespace) -> None:
    """Write the heat map that --plot asks for, under a title that says what was asked."""
    from . import plot

    piece = repr(walk.piece)
    details = [piece.lower() if piece.isalpha() else piece, "{} x {}".format(*walk.board.shape)]
    if options.start is not None:
        details.append(f"from {printable(options.start)}")
    if walk.legal_only:
        details.append("legal moves only")
    plot.save(options.plot, chances, walk.board, f"{subject}\n{', '.join(details)}", _start(walk, options))


def _after(moves: int) -> str:
    return "after 1 move" if moves == 1 else f"after {as_text(moves)} moves"


def survival(options: Namespace, output: Output) -> None:
    """Print the chance of still being on the board, from one square or from each."""
    if options.start is None and (options.exact or options.log):
        raise InputError("--exact and --log answer for one square", advice="add --start")
    walk = _random_walk(options, output)
    start, moves = _start(walk, options), options.moves
    answer = chances = None
    if start is not None:
        answer = walk.log_survival(moves, start) if options.log else walk.survival(moves, start, exact=options.exact)
    if start is None or options.plot:
        chances = walk.survival_map(moves)
    if options.plot:
        _plot(chances, f"Chance of survival {_after(moves)}", walk, options)
    if start is None:
        table.show(chances, walk.board, output)
    else:
        output.answers([answer])


def distribution(options: Namespace, output: Output) -> None:
    """Print the chance of standing on each square."""
    walk = _random_walk(options, output)
    chances = walk.distribution(options.moves, _start(walk, options))
    if options.plot:
        _plot(chances, f"Chance of each square {_after(options.moves)}", walk, options)
    table.show(chances, walk.board, output)


def expected(options: Namespace, output: Output) -> None:
    """Print the mean number of moves until the piece is off the board, or on a target."""
    walk = _random_walk(options, output)
    start, targets = _start(walk, options), read_squares(walk.board, options.target)
    if targets is None:
        output.answers([walk.expected_exit(start, exact=options.exact)])
    else:
        output.answers([walk.expected_hit(start, targets, exact=options.exact)])

"""The commands and their flags."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from .. import __version__
from ..piece import KNIGHT
from . import commands, queries
from .boards import read_piece
from .integers import read_integer
from .output import Output

Parser = argparse.ArgumentParser


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Without abbreviations, a new flag can never break an old command.
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        hint = "" if "; " in message else f"; see `{self.prog} --help`"
        raise ValueError(message + hint)


def _keeping_message(read: Callable[[str], object]) -> Callable[[str], object]:
    """argparse replaces a ValueError's message with its own."""

    def convert(text: str) -> object:
        try:
            return read(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


_INTEGER = _keeping_message(read_integer)
_SQUARES: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "SQ"}


def _dialer(parser: Parser) -> None:
    parser.add_argument("n", metavar="N", help="the number of digits, or - for one N a line on standard input")
    parser.add_argument("--start", metavar="KEY", help="the first key (default: any)")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--mod", type=_INTEGER, metavar="M", default=10**9 + 7, help="the modulus (default: 10^9+7)")
    kind.add_argument("--exact", action="store_true", help="print the whole count")


def _probability(parser: Parser) -> None:
    parser.usage = "%(prog)s [-h] [--json] [--exact] (N K ROW COLUMN | -)"
    parser.add_argument(
        "query", nargs="+", metavar="N K ROW COLUMN", help="the side, the moves and the start; or - for standard input"
    )
    _exact(parser)


def _exact(parser: Any) -> None:
    parser.add_argument("--exact", action="store_true", help="print a fraction")


def _board(parser: Parser) -> None:
    group = parser.add_argument_group("board and piece")
    source = group.add_mutually_exclusive_group(required=True)
    source.add_argument("--board", metavar="RxC", help="rows x columns, such as 8x8; or phone")
    source.add_argument("--keypad", metavar="FILE", help="a layout of labelled keys; - is standard input")
    source.add_argument("--grid", metavar="FILE", help="a picture of open (.) and blocked (#) squares")
    group.add_argument(
        "--holes",
        **{**_SQUARES, "nargs": "*"},
        help="a rectangle's blocked squares, or the labels that are a keypad's gaps",
    )
    group.add_argument("--blocked", metavar="CHARS", help="a grid's blocked characters; all others are open")
    group.add_argument(
        "--piece",
        type=_keeping_message(read_piece),
        default=KNIGHT,
        help="a name (default: knight), a leap 2,3, rider:1,2, a one-way jump:0,1, or several joined by +",
    )


def _which_walks(parser: Parser) -> None:
    parser.add_argument("--start", **_SQUARES, help="each a label, a1 or 0,0 (default: every square)")
    parser.add_argument("--end", **_SQUARES, help="likewise")
    parser.add_argument("--at-most", nargs="+", metavar="SQ", help="squares, then how often a walk may stand on them")


def _how_long(parser: Parser) -> None:
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument("--moves", type=_INTEGER, metavar="K", help="the number of moves")
    size.add_argument("--length", type=_INTEGER, metavar="N", help="the number of squares visited: moves + 1")


def _mod(parser: Parser) -> None:
    parser.add_argument("--mod", type=_INTEGER, metavar="M", help="print remainders modulo M (default: exact)")


def _count(parser: Parser) -> None:
    parser.add_argument("--cumulative", action="store_true", help="count the shorter walks too")


def _series(parser: Parser) -> None:
    parser.add_argument("--bfile", action="store_true", help="print OEIS `index value` lines, by length or by moves")


def _paths(parser: Parser) -> None:
    parser.add_argument("--no-repeats", dest="repeats", action="store_false", help="visit no square twice")


def _allows(parser: Parser) -> None:
    parser.add_argument("--path", **_SQUARES, required=True, help="the squares in order, or one word of keys")


def _chance(parser: Parser) -> None:
    parser.add_argument("--legal-only", action="store_true", help="pick among the legal moves, and never fall off")
    parser.add_argument("--threads", type=_INTEGER, metavar="N", help="default: every processor that pays")


def _horizon(parser: Parser) -> None:
    parser.add_argument("--moves", type=_INTEGER, metavar="K", required=True, help="the number of moves")
    parser.add_argument("--plot", metavar="FILE", help="write a heat map, as .png or .svg")


def _survival(parser: Parser) -> None:
    parser.add_argument("--start", metavar="SQ", help="a label, a1 or 0,0 (default: a table of every square)")
    kind = parser.add_mutually_exclusive_group()
    _exact(kind)
    kind.add_argument("--log", action="store_true", help="print the natural logarithm, which does not underflow")


def _start(parser: Parser) -> None:
    parser.add_argument("--start", metavar="SQ", required=True, help="a label, a1 or 0,0")


def _expected(parser: Parser) -> None:
    parser.add_argument("--target", **_SQUARES, help="count the moves until one of these; needs --legal-only")
    _exact(parser)


_COUNTING = [_board, _how_long, _which_walks]
_COMMANDS: list[tuple[Callable[[argparse.Namespace, Output], None], str, str, list[Callable[[Parser], None]]]] = [
    (queries.dialer, "count the phone numbers that a knight can dial", "3131", [_dialer]),
    (queries.probability, "the chance that a random knight stays on a board", "8 30 6 4", [_probability]),
    (commands.count, "count walks", "--board 8x8 --moves 6 --start a1 --end h8", [*_COUNTING, _mod, _count]),
    (commands.series, "count walks of each length", "--board phone --length 10 --bfile", [*_COUNTING, _mod, _series]),
    (commands.paths, "list walks", "--board phone --length 3 --start 1", [*_COUNTING, _paths]),
    (commands.allows, "tell whether a walk is legal", "--board phone --path 1604", [_board, _allows]),
    (commands.formula, "the generating function, recurrence and growth rate", "--board phone", [_board, _which_walks]),
    (commands.survival, "the chance of staying on", "--board 8x8 --moves 5", [_board, _horizon, _survival, _chance]),
    (
        commands.distribution,
        "the chance of each square",
        "--board 8x8 --moves 4 --start a1",
        [_board, _horizon, _start, _chance],
    ),
    (
        commands.expected,
        "the mean moves until the piece is off, or on a target",
        "--board 8x8 --start a1",
        [_board, _start, _expected, _chance],
    ),
    (commands.board, "draw the board as it was understood", "--board 4x6 --holes a1 0,5", [_board]),
    (commands.info, "show the version and the backend", "", []),
]


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    examples = [f"  knightfast {run.__name__} {example}".rstrip() for run, _, example, _ in _COMMANDS]
    parser = _Parser(
        prog="knightfast",
        description="Exact walk counts and survival chances for any piece on any board.\n"
        "Integers may be written as 1_000, 1e18, 10**18 or 10^9+7.",
        epilog="examples:\n" + "\n".join(examples),
    )
    parser.add_argument("--version", action="version", version=f"knightfast {__version__}")
    json_help = 'print {"result": ...} for each query'
    parser.add_argument("--json", action="store_true", help=json_help)
    choices = parser.add_subparsers(required=True, metavar="COMMAND")
    for (run, summary, _, parts), example in zip(_COMMANDS, examples, strict=True):
        command = choices.add_parser(run.__name__, help=summary, description=summary, epilog=f"example:\n{example}")
        command.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help=json_help)
        command.set_defaults(run=run)
        for add in parts:
            add(command)
    return parser.parse_args(argv)

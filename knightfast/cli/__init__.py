"""The command line: arguments in, text or pictures out."""

import io
import os
import re
import sys
from collections.abc import Sequence

from .._support.printing import printable
from .arguments import parse
from .output import Output

# The library's advice names its own arguments.
_IN_FLAGS = {
    r"knight_dialer\(n, start=, mod=\)": "--mod",
    r"\bexact=True": "--exact",
    r"\blegal_only=True": "--legal-only",
    r"\b(holes|blocked|mod)=(?=['\"])": r"--\1 ",
    r"\b(holes|blocked|mod)=": r"--\1",
    r"\blog_survival\b": "--log",
    r"ask for survival\(\) from one square": "pass --start",
    r"use count\(\)": "use the count command",
    r"expected_hit": "--target",
    r", or use (from_mask|nested lists if it is a key)": "",
    r"\(row, column\) or": "ROW,COLUMN or",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status: 0, 2 for bad input, or 130 after Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        options = parse(argv)
        with Output(options.json) as output:
            options.run(options, output)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _discard_output()
    except MemoryError:
        return _fail("the memory ran out; use a smaller board or fewer moves")
    except OSError as error:
        _discard_output()
        return _fail(f"cannot read the input or write the output: {error.strerror or error}")
    except (ValueError, TypeError, OverflowError, ImportError) as error:
        return _fail(str(error))
    return 0


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str) -> int:
    for pattern, replacement in _IN_FLAGS.items():
        message = re.sub(pattern, replacement, message)
    print(f"knightfast: error: {printable(message)}", file=sys.stderr)
    return 2

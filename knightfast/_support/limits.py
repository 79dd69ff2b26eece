"""The limits on memory and work. A question past one of them is refused with `TooLargeError`."""

from ..errors import Advice, TooLargeError

MAX_ITEMS = 2**28  # held at once, which is 2 GiB of doubles
MAX_BITS = 2**30  # of an exact result, which is 128 MiB
MAX_WORK = 10**13  # steps; a step is about a nanosecond of compiled code, so this is a few hours
MAX_TEXT = 64 * 2**20  # characters of a layout

WORD = 2**64  # compiled kernels take moduli and lengths below this
EXACT_IN_A_DOUBLE = 2**53  # every whole number up to this is a double, and is its own shortest decimal
SMALLER = "use a smaller board or fewer moves"


class Declined(TooLargeError):
    """A route has found that it cannot answer within its accuracy or its budget, so that another route should run."""


def _roughly(number: float) -> str:
    return f"{number:.2g}" if number < 1e300 else "more than 1e+300"


def too_many_items(what: str, advice: Advice = SMALLER) -> TooLargeError:
    """Return the error that says that `what` is past `MAX_ITEMS`."""
    return TooLargeError(f"{what} would hold more than the limit of 2**28 items at once", advice=advice)


def limit_items(count: float, what: str, advice: Advice = SMALLER) -> None:
    """Refuse to hold more than `MAX_ITEMS` items of `what`."""
    if count > MAX_ITEMS:
        raise too_many_items(what, advice)


def limit_bits(bits: float, advice: Advice) -> None:
    """Refuse an exact result of more than `MAX_BITS` bits."""
    if bits > MAX_BITS:
        problem = f"the exact result needs {_roughly(bits)} bits or more, past the limit of 2**30"
        raise TooLargeError(problem, advice=advice)


def limit_work(steps: float, advice: Advice = SMALLER) -> None:
    """Refuse work of more than `MAX_WORK` steps."""
    if steps > MAX_WORK:
        problem = f"this would take {_roughly(steps)} steps by estimate, past the limit of 10**13"
        raise TooLargeError(problem, advice=advice)

"""Decimal digits of integers of any size. `str` and `int` refuse more than 4300, and take quadratic time.

Both directions divide and conquer (Brent and Zimmermann, Modern Computer Arithmetic, 2010, section 1.7).
"""

import functools

_SHORT_DIGITS = 600  # `str` and `int` always allow 640
_SHORT_BITS = 2000  # which is 603 digits


def decimal(number: int) -> str:
    """Return the integer in decimal digits."""
    if number.bit_length() <= _SHORT_BITS:
        return str(number)
    try:
        import _decimal  # noqa: F401
    except ImportError:  # the pure-Python `decimal` keeps its digits as text, and never finishes at full precision
        return "-" * (number < 0) + _by_division(abs(number))
    return _by_multiplication(number)


def _by_multiplication(number: int) -> str:
    """Return the digits by joining binary halves in decimal arithmetic, whose long products are fast."""
    from decimal import MAX_EMAX, MAX_PREC, Context, Decimal

    context = Context(prec=MAX_PREC, Emax=MAX_EMAX)

    @functools.cache
    def power_of_two(bits: int) -> Decimal:
        return context.power(2, bits)

    def convert(part: int, bits: int) -> Decimal:
        if bits <= _SHORT_BITS:
            return Decimal(part)
        half = bits // 2
        high = part >> half
        low = part - (high << half)
        return context.fma(convert(high, bits - half), power_of_two(half), convert(low, half))

    return str(convert(number, number.bit_length()))


def _by_division(number: int) -> str:
    """Return the digits of a positive integer by splitting it at powers of ten."""

    @functools.cache
    def power_of_ten(digits: int) -> int:
        return int(10**digits)

    def convert(part: int, digits: int) -> str:
        if digits <= _SHORT_DIGITS:
            return str(part).zfill(digits)
        half = digits // 2
        high, low = divmod(part, power_of_ten(half))
        return convert(high, digits - half) + convert(low, half)

    enough_digits = number.bit_length() * 31 // 100 + 1  # log10(2) is below 0.31
    return convert(number, enough_digits).lstrip("0")


def from_decimal(digits: str) -> int:
    """Return the integer that a string of decimal digits spells."""
    if len(digits) <= _SHORT_DIGITS:
        return int(digits)
    half = len(digits) // 2
    return int(from_decimal(digits[:-half]) * 10**half + from_decimal(digits[-half:]))

"""Decimal digits of integers of any size. `str` refuses more than 4300, and takes quadratic time."""

import decimal as decimals
import functools

_SHORT = 2000  # bits; fewer than the 640 digits that `str` always allows


def decimal(number: int) -> str:
    if number.bit_length() <= _SHORT:
        return str(number)
    context = decimals.Context(prec=decimals.MAX_PREC, Emax=decimals.MAX_EMAX)

    @functools.cache
    def power(bits: int) -> decimals.Decimal:
        return context.power(2, bits)

    def convert(part: int, bits: int) -> decimals.Decimal:
        if bits <= _SHORT:
            return decimals.Decimal(part)
        half = bits // 2
        high = part >> half
        return context.fma(convert(high, bits - half), power(half), convert(part - (high << half), half))

    return str(convert(number, number.bit_length()))

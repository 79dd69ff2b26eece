"""Integers as people type them: 1_000, 1e18, 10**18, 10^9+7. They are read exactly."""

import math
import re
from decimal import Decimal

from .._support.checks import show

_MOST_BITS = 2**20
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = rf"{_DIGITS}(?:(?:\.[0-9]+)?[eE]\+?[0-9]+)?"
_EXPRESSION = rf"[-+]?{_NUMBER}(?:[-+*^]{_NUMBER})*"


def read_integer(text: str) -> int:
    if text.isdigit() and text.isascii() and len(text) < 600:
        return int(text)
    compact = re.sub(r"\s*([-+*^])\s*", r"\1", " ".join(text.split())).replace("**", "^")
    if not re.fullmatch(_EXPRESSION, compact):
        raise ValueError(f"{show(text)} is not an integer; write one as 1000, 1_000, 1e18, 10**18 or 10^9+7")
    total = 0
    for sign, term in re.findall(r"([-+]?)((?:[eE]\+|[^-+])+)", compact):
        product = 1
        for factor in term.split("*"):
            *bases, power = (_literal(part, text) for part in factor.split("^"))
            for base in reversed(bases):
                _limit(min(power, 2 * _MOST_BITS) * math.log2(max(base, 1)), text)
                power = base**power
            product *= power
            _limit(product.bit_length(), text)
        total += -product if sign == "-" else product
    return total


def _literal(part: str, text: str) -> int:
    mantissa, _, exponent = part.lower().partition("e")
    _limit((len(mantissa) + float(exponent or 0)) * math.log2(10), text)
    number, denominator = Decimal(mantissa).as_integer_ratio()
    whole, rest = divmod(number * 10 ** int(float(exponent or 0)), denominator)
    if rest:
        raise ValueError(f"{show(text)} is not a whole number")
    return int(whole)


def _limit(bits: float, text: str) -> None:
    if bits > _MOST_BITS:
        raise ValueError(f"{show(text)} is too large; an integer here may have up to 2**20 bits")

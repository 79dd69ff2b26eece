"""Exact survival: the walks that stay on the board, over all the ways to pick the jumps."""

import math
import numbers
from fractions import Fraction
from typing import Any, NamedTuple

from .._counting import routes
from .._counting.question import Question
from .._support.limits import limit_bits
from .._values.naming import Position
from .model import Model


@numbers.Rational.register
class _Reduced(NamedTuple):
    numerator: int
    denominator: int


def reduced_fraction(numerator: int, denominator: int) -> Fraction:
    """For coprime parts. `Fraction` copies a Rational as it is, where two ints would cost a quadratic gcd."""
    parts: Any = _Reduced(numerator, denominator)
    return Fraction(parts)


def survival(model: Model, start: Position, moves: int) -> Fraction:
    question, choices = Question(model.board, model.piece, [start]), model.choices
    if moves > question.longest or (moves and not routes.count(question, 1, None, False, model.budget)):
        return Fraction(0)
    limit_bits(moves * int(2**20 * math.log2(choices)) >> 20, "drop exact=True, or use log_survival")
    count = routes.count(question, moves, None, False, model.budget)
    if not count:
        return Fraction(0)
    # Only the primes of `choices` can cancel: the twos by shifting, the rest by a gcd with a power just long enough.
    twos = (choices & -choices).bit_length() - 1
    odd, shift = choices >> twos, min((count & -count).bit_length() - 1, twos * moves)
    common, power = 1, 0
    while power < moves:
        power = min(2 * power + 1, moves)
        common, before = math.gcd(count, odd**power), common
        if common == before:
            break
    return reduced_fraction((count >> shift) // common, odd**moves // common << twos * moves - shift)

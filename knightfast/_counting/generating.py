"""Generating functions, from the proved integer recurrence."""

import math
from typing import NamedTuple

from .._digits import decimal
from .._extras import flint
from .._meter import Meter
from . import recurrence, routes
from .question import Question


class GeneratingFunction(NamedTuple):
    """numerator(x) / denominator(x) in lowest terms, coefficients from x^0 up; x counts moves.

    >>> print(GeneratingFunction((1,), (1, -1, -1)))
    1/(1 - x - x^2)
    """

    numerator: tuple[int, ...]
    denominator: tuple[int, ...]

    def __str__(self) -> str:
        top, bottom = _polynomial(self.numerator), _polynomial(self.denominator)
        if bottom == "1":
            return top
        return f"({top})/({bottom})" if " " in top else f"{top}/({bottom})"


def _polynomial(coefficients: tuple[int, ...]) -> str:
    text = ""
    for power, coefficient in enumerate(coefficients):
        if coefficient:
            factors = [decimal(abs(coefficient))] if abs(coefficient) != 1 or not power else []
            factors += [f"x^{power}" if power > 1 else "x"] if power else []
            text += (" - " if coefficient < 0 else " + ") + "*".join(factors)
    return ("-" if text.startswith(" -") else "") + text[3:] or "0"


def generating_function(question: Question, meter: Meter) -> GeneratingFunction:
    polynomial = flint("generating_function").fmpz_poly
    if question.longest < math.inf:
        found = polynomial(routes.series(question, max(0, int(question.longest)), None, meter)), polynomial([1])
    else:
        survey = question.smallest_survey(None)
        coefficients, terms = recurrence.integer(survey.build(meter, survey.nodes**2 // 10), meter)
        # A common factor would mean a shorter recurrence, so these are in lowest terms.
        bottom = polynomial(list(coefficients))
        found = polynomial(list(polynomial(list(terms)) * bottom)[: len(terms)]), bottom
    numerator, denominator = (tuple(map(int, part)) or (0,) for part in found)
    return GeneratingFunction(numerator, denominator)

"""Generating functions, from the proved integer recurrence."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .._support.budget import Budget
from .._support.digits import decimal
from .._support.extras import flint
from . import recurrence, routes
from .question import Question


class GeneratingFunction(NamedTuple):
    """numerator(x) / denominator(x) in lowest terms, coefficients from x^0 up; x counts moves.

    >>> print(GeneratingFunction((1,), (1, -1, -1)))
    1/(1 - x - x^2)
    """

    numerator: tuple[int, ...]
    denominator: tuple[int, ...]

    @property
    def recurrence(self) -> str:
        """The counts' shortest recurrence, in which k is the number of moves."""
        terms = _sum((-coefficient, f"a(k-{lag})") for lag, coefficient in enumerate(self.denominator) if lag)
        return f"a(k) = {terms} for k >= {max(len(self.numerator), len(self.denominator) - 1)}"

    def __str__(self) -> str:
        top, bottom = (_sum((c, f"x^{i}" if i > 1 else "x" * i) for i, c in enumerate(part)) for part in self)
        if bottom == "1":
            return top
        return f"({top})/({bottom})" if " " in top else f"{top}/({bottom})"


def _sum(terms: Iterable[tuple[int, str]]) -> str:
    text = ""
    for coefficient, symbol in terms:
        if coefficient:
            factor = "" if abs(coefficient) == 1 and symbol else decimal(abs(coefficient)) + "*" * bool(symbol)
            text += (" - " if coefficient < 0 else " + ") + factor + symbol
    return ("-" if text.startswith(" -") else "") + text[3:] or "0"


def generating_function(question: Question, budget: Budget) -> GeneratingFunction:
    polynomial = flint("generating_function").fmpz_poly
    if question.longest < math.inf:
        found = polynomial(routes.series(question, max(0, int(question.longest)), None, budget)), polynomial([1])
    else:
        survey = question.smallest_survey(None)
        coefficients, terms = recurrence.integer(survey.build(budget, survey.nodes**2 // 10), budget)
        # A common factor would mean a shorter recurrence, so these are in lowest terms.
        bottom = polynomial(list(coefficients))
        found = polynomial(list(polynomial(list(terms)) * bottom)[: len(terms)]), bottom
    numerator, denominator = (tuple(map(int, part)) or (0,) for part in found)
    return GeneratingFunction(numerator, denominator)

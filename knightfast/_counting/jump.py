"""A far term of a recurrence, in time logarithmic in its index. Neither method divides, so any modulus serves."""

import math
from array import array
from collections.abc import Callable
from operator import mul
from typing import Any

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.extras import flint_if_installed
from .._support.limits import WORD, limit_items
from ..errors import Use
from .recurrence import Recurrence

_FLINT_FROM = 2**15  # bits in all the coefficients; below this, Python's integers are as fast


def modular_price(order: int, index: int, mod: int) -> int:
    words = 1 if mod < WORD else 10 * (mod.bit_length() // 64) ** 2
    return index.bit_length() * order * (order + 30) * words


def modular(recurrence: Recurrence, index: int, mod: int, budget: Budget) -> int:
    if not recurrence.order:
        return 0
    budget.plan(modular_price(recurrence.order, index, mod))
    coefficients, terms = ([value % mod for value in part] for part in recurrence)
    bits = f"{index:b}".encode()[::-1]
    if mod < WORD:
        return kernels.modular.far_term(
            array("Q", terms), array("Q", coefficients), bits, mod, kernels.avx2, budget.tick
        )
    return kernels.modular_twin.far_term(terms, coefficients, bits, mod, False, budget.tick)


def _flint_for(order: int, bits: int) -> Any:
    return flint_if_installed() if order * bits >= _FLINT_FROM else None


def exact_price(order: int, index: int, bits: int) -> int:
    """For a term of about so many bits."""
    words = bits // 64 + 1
    if _flint_for(order, bits):
        return order * words * (20 * (order * words).bit_length() + order) + 10 * order**2 * index.bit_length()
    return order**2 * (int(4 * words**1.585) + 200 * index.bit_length())


def exact(recurrence: Recurrence, index: int, bits: int, budget: Budget) -> int:
    """Fiduccia's method: where x**h = r(x) modulo the characteristic polynomial, a[h + n] = sum(r[i] * a[i + n])."""
    if index < recurrence.order:
        return recurrence.terms[index]
    recurrence, index = _essence(recurrence, index)
    order = recurrence.order
    if not any(recurrence.terms):
        return 0
    advice = Use("mod="), "install python-flint"
    limit_items(order * bits // 64, "the power of the recurrence", Use("mod="))
    work = exact_price(order, index, bits)
    budget.plan(work, advice)
    flint = _flint_for(order, bits)
    polynomial = list(recurrence.coefficients[::-1])
    square = _flint_squarer(flint, polynomial) if flint else _plain_squarer(polynomial)
    power: list[Any] = [1]
    for shift in range(index.bit_length() - 1, 0, -1):
        power = square(power, index >> shift & 1)
        budget.tick(work >> shift)
    # The last squaring would be the dearest. Using r twice instead takes only `order` long products.
    terms = recurrence.extended(2 * order)[index % 2 :]
    return int(sum(factor * sum(map(mul, power, terms[i:])) for i, factor in enumerate(power)))


def _essence(recurrence: Recurrence, index: int) -> tuple[Recurrence, int]:
    """Drop the terms before the recurrence sets in and, if it links only every s-th term, those between."""
    used = [i for i, coefficient in enumerate(recurrence.coefficients) if coefficient]
    skipped, stride = recurrence.order - used[-1], math.gcd(*used) or 1
    index, phase = divmod(index - skipped, stride)
    return Recurrence(
        recurrence.coefficients[: used[-1] + 1 : stride], recurrence.terms[skipped + phase :: stride]
    ), index


Squarer = Callable[[list[Any], int], list[Any]]  # (r, s) to r**2 * x**s, modulo the polynomial


def _flint_squarer(flint: Any, polynomial: list[int]) -> Squarer:
    modulus, x = flint.fmpz_poly(polynomial), flint.fmpz_poly([0, 1])
    return lambda power, shift: list(flint.fmpz_poly(power) ** 2 * x**shift % modulus)


def _plain_squarer(polynomial: list[int]) -> Squarer:
    order = len(polynomial) - 1

    def square(power: list[int], shift: int) -> list[int]:
        result = [0] * (2 * len(power) - 1 + shift)
        for i, a in enumerate(power):
            result[2 * i + shift] += a * a
            for j, b in enumerate(power[:i]):
                result[i + j + shift] += a * b << 1
        while len(result) > order:
            top = result.pop()
            result[-order:] = [a - top * c for a, c in zip(result[-order:], polynomial, strict=False)]
        return result

    return square

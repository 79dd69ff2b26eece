"""The twin of compiled.pyx. It also serves the moduli that pass 64 bits."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from operator import mul


def count_walks(
    indptr: Sequence[int],
    indices: Sequence[int],
    levels: Sequence[int],
    weights: Sequence[int],
    ends: bytes,
    moves: int,
    first: int,
    mod: int,
    tick: Callable[[int], None],
) -> Sequence[int]:
    values = list(ends)
    counts = []
    for move in range(moves + 1):
        if move >= first:
            total = sum(map(mul, weights, values))
            counts.append(total % mod if mod else total)
        if move < moves:
            needed = levels[min(moves - move - 1, len(levels) - 1)]
            value = values.__getitem__
            values = [sum(map(value, indices[low:high])) for low, high in pairwise(indptr[: needed + 1])]
            if mod:
                values = [total % mod for total in values]
            tick(indptr[needed] + needed)
    return counts


def find_recurrence(terms: Sequence[int], mod: int, avx2: bool, tick: Callable[[int], None]) -> Sequence[int] | None:
    current = last = [1 % mod]
    inverse, gap = 1, 0
    for n in range(len(terms)):
        gap += 1
        order = len(current) - 1
        tick(2 * order + 1)
        miss = sum(map(mul, current, reversed(terms[n - order : n + 1]))) % mod
        if not miss:
            continue
        factor = miss * inverse % mod
        mended = current + [0] * (n + 1 - 2 * order)
        for i, coefficient in enumerate(last, gap):
            mended[i] = (mended[i] - factor * coefficient) % mod
        if 2 * order <= n:
            try:
                inverse = pow(miss, -1, mod)
            except ValueError:
                return None
            last, gap = current, 0
        current = mended
    return current


def _product(a: Sequence[int], b: Sequence[int], mod: int) -> list[int]:
    """The product of two polynomials, as one product of long integers with a slot for each coefficient."""
    width = (2 * mod.bit_length() + len(a).bit_length()) // 8 + 1
    x, y = (int.from_bytes(b"".join(c.to_bytes(width, "little") for c in factor), "little") for factor in (a, b))
    packed = (x * y).to_bytes(width * (len(a) + len(b)), "little")
    return [int.from_bytes(packed[i : i + width], "little") % mod for i in range(0, len(packed), width)]


def far_term(
    terms: Sequence[int], recurrence: Sequence[int], bits: bytes, mod: int, avx2: bool, tick: Callable[[int], None]
) -> int:
    order = len(recurrence) - 1
    top, bottom = _product(terms[:order], recurrence, mod)[:order], recurrence
    for bit in bits:
        mirrored = [-c % mod if i % 2 else c for i, c in enumerate(bottom)]
        top = _product(top, mirrored, mod)[bit & 1 :: 2][:order]
        bottom = _product(bottom, mirrored, mod)[::2]
        tick(order * order)
    return top[0]

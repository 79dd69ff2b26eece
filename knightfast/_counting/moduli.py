"""Word-sized primes, and integers rebuilt from their residues."""

import functools
from collections.abc import Sequence

PRIME_BITS = 56  # leaves room in a word for a few steps between reductions
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23)  # Miller-Rabin is exact with these below 3.8e18


def _is_prime(n: int) -> bool:
    if any(n % witness == 0 for witness in _WITNESSES):
        return False
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for witness in _WITNESSES:
        power = pow(witness, (n - 1) >> twos, n)
        if power != 1 and all(pow(power, 1 << i, n) != n - 1 for i in range(twos)):
            return False
    return True


@functools.cache
def prime_after(n: int) -> int:
    n += 1 + n % 2
    while not _is_prime(n):
        n += 2
    return n


class Lift:
    """Integers known modulo a growing product of primes, by the Chinese remainder theorem."""

    def __init__(self, count: int) -> None:
        self.values, self.modulus = [0] * count, 1

    def add(self, residues: Sequence[int], prime: int) -> None:
        known, inverse = self.modulus, pow(self.modulus, -1, prime)
        self.values = [
            value + known * ((residue - value % prime) * inverse % prime)
            for value, residue in zip(self.values, residues, strict=True)
        ]
        self.modulus *= prime

    def signed(self) -> list[int]:
        half = self.modulus // 2
        return [value - self.modulus if value > half else value for value in self.values]

import math
import random
from itertools import combinations

from knightfast._counting.moduli import coprime_powers, prime_after, small_prime_powers


def test_powers_are_coprime_and_make_up_the_number():
    rng = random.Random(51)
    for _ in range(200):
        factors = rng.choices([2, 2, 3, 6, 97, 101, 101 * 103, 2**61 - 1], k=rng.randint(1, 12))
        number, divisor = math.prod(factors), math.prod(factors[:2])
        for powers in small_prime_powers(number), coprime_powers(number, [divisor]):
            assert math.prod(power.value for power in powers) == number
            assert all(math.gcd(a.base, b.base) == 1 for a, b in combinations(powers, 2))
        assert divisor == number or len(powers) > 1 or powers[0].exponent > 1


def test_prime_after(flint):
    for number in 100, 3215031750, 2**50, 2**56, 341550071728320:
        prime = prime_after(number)
        assert [n for n in range(number + 1, prime + 1) if flint.fmpz(n).is_prime()] == [prime]

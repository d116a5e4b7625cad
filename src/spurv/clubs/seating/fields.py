"""Finite fields, whose arithmetic lays out rounds without repeats."""

from __future__ import annotations


def prime_powers(number: int) -> list[tuple[int, int]]:
    """Each prime factor and its whole power: (2, 8) and (3, 3) for 24."""
    found = []
    for prime in range(2, number + 1):
        power = 1
        while number % prime == 0:
            number, power = number // prime, power * prime
        if power > 1:
            found.append((prime, power))
    return found


class Field:
    """An element is a polynomial in x, kept as a number with a digit for each coefficient."""

    def __init__(self, size: int) -> None:
        [(self._prime, self.size)] = prime_powers(size)
        tries = (self._powers_of_x(overflow) for overflow in range(1, size))
        self._powers = next(powers for powers in tries if len(set(powers) - {0}) == size - 1)

    def power(self, exponent: int) -> int:
        """The powers of x go through all elements but 0."""
        return self._powers[exponent % len(self._powers)]

    def add(self, one: int, other: int, times: int = 1) -> int:
        total, place = 0, 1
        while place < self.size:
            total += (one // place + times * (other // place)) % self._prime * place
            place *= self._prime
        return total

    def _powers_of_x(self, overflow: int) -> list[int]:
        """If the first power of x that has no digit of its own were `overflow`."""
        powers = [1]
        for _ in range(self.size - 1):
            carry, shifted = divmod(powers[-1] * self._prime, self.size)
            powers.append(self.add(shifted, overflow, carry))
        return powers[:-1] if powers[-1] == 1 else []

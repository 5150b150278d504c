"""Tail probabilities as exact fractions, by counting outcomes."""

from collections import Counter
from fractions import Fraction
from math import comb


def doubles(rolls: int, wanted: range) -> Fraction:
    return Fraction(sum(comb(rolls, k) * 5 ** (rolls - k) for k in wanted), 6**rolls)


def run_at_least(rolls: int, length: int) -> Fraction:
    # Sequences with no such run, counted by how many doubles they end in.
    ending = [1] + [0] * (length - 1)
    for _ in range(rolls):
        ending = [5 * sum(ending), *ending[:-1]]
    return 1 - Fraction(sum(ending), 6**rolls)


def pips(rolls: int, wanted: range) -> Fraction:
    one = Counter((a + b) * (2 if a == b else 1) for a in range(1, 7) for b in range(1, 7))
    totals = Counter({0: 1})
    for _ in range(rolls):
        following: Counter[int] = Counter()
        for total, ways in totals.items():
            for step, times in one.items():
                following[total + step] += ways * times
        totals = following
    return Fraction(sum(totals[total] for total in wanted), 36**rolls)

"""The columns of the reference files, and exact answers to compare with."""

from fractions import Fraction

import numpy as np


def classic_columns(path, expected):
    table = np.genfromtxt(path, delimiter=",", names=True, deletechars="", replace_space=" ")
    x, y = table[expected["x"]], table[expected["y"]]
    whole = np.isfinite(x + y)
    return x[whole], y[whole]


def nist_columns(path, expected):
    first, last = expected["data_lines"]
    y, x = np.loadtxt(path.read_text().splitlines()[first - 1 : last]).T
    return x, y


def exact_prediction(x, y, at, powers, sigma=None):
    """The least-squares fit with these powers of x, in fractions: its value at one x."""
    weights = [1] * len(x) if sigma is None else [Fraction(s) ** -2 for s in sigma]
    rows = [[Fraction(a) ** k for k in powers] + [Fraction(b)] for a, b in zip(x, y, strict=True)]
    rows = np.array(rows, dtype=object)
    system = (rows[:, :-1].T * weights) @ rows
    for i in range(len(system)):
        system[i] /= system[i, i]
        for j in set(range(len(system))) - {i}:
            system[j] -= system[j, i] * system[i]
    return sum(c * Fraction(at) ** k for c, k in zip(system[:, -1], powers, strict=True))


def exact_left_out(x, y, powers, sigma=None):
    """Each point's residual from a fit that really is made without it."""

    def residual(i):
        rest_sigma = None if sigma is None else np.delete(sigma, i)
        predicted = exact_prediction(np.delete(x, i), np.delete(y, i), x[i], powers, rest_sigma)
        return float(Fraction(y[i]) - predicted)

    return np.array([residual(i) for i in range(len(x))])

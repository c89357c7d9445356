import itertools
import re

import numpy as np
import pytest

from regress.explain.curve_equations import polynomial_equation, straightened_equation
from regress.stats.ols import ols
from regress.stats.polynomial import polynomial
from regress.stats.transforms import TRANSFORMS, straighten

X = np.arange(1.0, 15)
NOISY = 3 + X + 0.2 * X**2 + np.random.default_rng(0).normal(0, 0.3, 14)
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def as_printed(text, x):
    """Works the equation out as a reader with a calculator would."""
    text = re.sub(r"(?<=\d),(?=\d)", "", text.removeprefix("ŷ = ")).replace("−", "-")
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda m: f"**({m[0].translate(RAISED)})", text)
    for old, new in [("ln x", "L(x)"), ("√x", "S(x)"), ("√", "S"), ("^", "**"), ("×", "*")]:
        text = text.replace(old, new)
    text = re.sub(r"(?<=[\d)]) ?(?=[xueLS])", "*", text)
    formula, _, u = text.partition(", where u = ")
    known = {"x": x, "e": np.e, "L": np.log, "S": np.sqrt}
    return eval(formula, known | {"u": eval(u or "0", known)})


@pytest.mark.parametrize("degree", [2, 3, 6, 10])
@pytest.mark.parametrize("x", [X, -X, X + 2000, X + 1.7e9, X * 1e-30, X * 1e30])
def test_a_polynomial_as_printed_predicts_as_the_fit_does(x, degree):
    curve = polynomial(x, NOISY, degree)
    text = polynomial_equation(curve, ols(x, NOISY))
    assert as_printed(text, x) == pytest.approx(curve.predict(x), abs=1e-3 * NOISY.std())


@pytest.mark.parametrize("x", [X, X + 2000])
@pytest.mark.parametrize(("of_x", "of_y"), list(itertools.product(TRANSFORMS, repeat=2)))
def test_a_straightened_fit_as_printed_predicts_as_the_fit_does(x, of_x, of_y):
    fit = straighten(x, NOISY + 90, of_x, of_y)
    assert as_printed(straightened_equation(fit), x) == pytest.approx(fit.predict(x), rel=1e-3)


@pytest.mark.parametrize(
    ("x", "y", "degree", "text"),
    [
        ([1, 2, 3], [2, 2, 5], 2, "ŷ = 1.5x² − 4.5x + 5"),
        (X / 10, -((X / 10) ** 2), 3, "ŷ = −x²"),
        ([2000, 2001, 2002], [1, 0, 1], 2, "ŷ = u², where u = (x − 2001)/1"),
        ([1, 2, 4], [0.7] * 3, 2, "ŷ = 0.7"),
    ],
)
def test_polynomials_show_no_rounding_noise(x, y, degree, text):
    assert polynomial_equation(polynomial(x, y, degree), ols(x, y)) == text


@pytest.mark.parametrize(
    ("y", "of_x", "of_y", "text"),
    [
        (3 * np.exp(-0.4 * X), "none", "log", "ŷ = 3 e^(−0.4x)"),
        (X**1.5, "log", "log", "ŷ = x^1.5"),
        (1 / X, "reciprocal", "none", "ŷ = 1/x"),
        (2 * np.log(X) - 1, "log", "none", "ŷ = 2 ln x − 1"),
    ],
)
def test_straightened_fits_read_in_the_original_variables(y, of_x, of_y, text):
    assert straightened_equation(straighten(X, y, of_x, of_y)) == text

import itertools

import numpy as np
import pytest

from regress.stats.transforms import TRANSFORMS, straighten

X = np.arange(1.0, 9)


@pytest.mark.parametrize(
    ("of_x", "of_y", "curve"),
    [
        ("none", "log", lambda x: 3 * np.exp(0.4 * x)),
        ("log", "log", lambda x: 2 * x**1.5),
        ("square", "none", lambda x: 4.9 * x * x + 1),
        ("none", "square", lambda x: np.sqrt(2 * x + 1)),
        ("root", "root", lambda x: (1 + 2 * np.sqrt(x)) ** 2),
        ("reciprocal", "reciprocal", lambda x: 5 * x / (2 + x)),
    ],
)
def test_the_right_transform_recovers_the_curve(of_x, of_y, curve):
    fit = straighten(X, curve(X), of_x, of_y)
    assert fit.predict([2.5, 20]) == pytest.approx(curve(np.array([2.5, 20])))
    assert (fit.errors.mse, fit.errors.r2, fit.left_out_mse) == (0, 1, 0)


def test_errors_are_in_the_original_units():
    y = np.exp(0.5 * X + np.random.default_rng(0).normal(0, 0.1, 8))

    def predicted(rows, at):
        return np.exp(np.polyval(np.polyfit(X[rows], np.log(y[rows]), 1), at))

    fit = straighten(X, y, "none", "log")
    mse = np.mean((y - predicted(X > 0, X)) ** 2)
    assert (fit.errors.mse, fit.errors.r2) == pytest.approx((mse, 1 - mse / y.var()))
    left_out = y - [predicted(np.arange(8) != row, X[row]) for row in range(8)]
    assert fit.left_out_mse == pytest.approx(np.mean(left_out**2))


@pytest.mark.parametrize(
    ("of_x", "of_y", "refused"),
    [
        ("log", "none", [0, 1]),
        ("root", "none", [0]),
        ("reciprocal", "none", [1]),
        ("square", "none", []),
        ("none", "square", [4]),
        ("log", "log", [0, 1, 4]),
    ],
)
def test_points_that_a_transform_cannot_take_are_named(of_x, of_y, refused):
    fit = straighten([-1, 0, 1, 2, 3, 4], [5, 4, 3, 2, -1, 1], of_x, of_y)
    assert list(fit.refused) == refused
    assert fit.straight.fit.n == 6 - len(refused)


def test_a_curve_with_no_value_at_some_point_has_no_errors():
    assert straighten([1, 2, 3, 4], [0, 0, 0, 9], "none", "square").errors is None


@pytest.mark.parametrize(
    ("x", "of_x", "reason"),
    [
        ([-1, -2, 3], "log", "Fewer than two"),
        ([1e100, 2e100, 3e100], "square", "other units"),
        ([1.7e15, 1.7e15 + 1, 1.7e15 + 2], "log", "hardly varies"),
    ],
)
def test_hopeless_transforms_say_why(x, of_x, reason):
    with pytest.raises(ValueError, match=reason):
        straighten(x, [1, 2, 4], of_x, "none")


@pytest.mark.parametrize(("of_x", "of_y"), list(itertools.product(TRANSFORMS, repeat=2)))
def test_no_pair_of_transforms_warns_or_gives_nan(of_x, of_y):
    fit = straighten([-2, 0, 1, 2, 3, 50], [1, 0, 1e-9, 1e60, -3, 4], of_x, of_y)
    assert fit.errors is None or np.isfinite([fit.errors.mse, fit.errors.r2]).all()
    assert not np.isinf(fit.predict(np.linspace(-100, 100, 201))).any()

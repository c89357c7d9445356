import numpy as np
import pytest

from regress.stats.origin import through_origin
from tests import reference
from tests.stats.known import exact_left_out, nist_columns

Y = np.array([3.0, 5, 4, 8, 10])


@pytest.mark.parametrize(("path", "expected"), reference.cases("nist", {"NoInt1", "NoInt2"}))
def test_nist(path, expected):
    x, y = nist_columns(path, expected)
    fit, certified = through_origin(x, y), expected["certified"]
    slope = certified["parameters"]["B1"]
    assert fit.slope == pytest.approx(float(slope["estimate"]), rel=1e-13)
    assert fit.slope_se == pytest.approx(float(slope["sd"]), rel=1e-12)
    # NIST's R² is about 0. Ours is about the mean, so that models can be compared.
    assert 1 - fit.sse / (y @ y) == pytest.approx(float(certified["r2"]), rel=1e-12)
    assert fit.r2 == pytest.approx(1 - fit.mse / y.var())


@pytest.mark.parametrize("x", [np.arange(5.0), 1.7e9 + np.arange(5), np.array([1, 2, 3, 4, 1e9])])
def test_left_out_error_matches_real_refits(x):
    assert through_origin(x, Y).left_out_mse == pytest.approx(
        np.mean(exact_left_out(x, Y, [1]) ** 2)
    )


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-150, 1e149), (1e149, 1e-150), (1e-150, 1e-150)])
def test_units_do_not_matter(x_unit, y_unit):
    fit = through_origin(np.arange(1, 6) * x_unit, Y * y_unit)
    assert (fit.slope * x_unit / y_unit, fit.intercept) == pytest.approx((107 / 55, 0))


def test_one_point_off_the_y_axis_cannot_be_left_out():
    assert through_origin([0, 0, 2], [1, 2, 3]).left_out_mse is None

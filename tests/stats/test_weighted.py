import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from regress.stats.weighted import weighted
from tests.stats.known import exact_left_out

X, Y = np.arange(5.0), np.array([3.0, 5, 4, 8, 10])
SIGMA = np.array([0.5, 0.2, 2, 1, 0.7])


@pytest.mark.parametrize(
    ("offset", "x_unit", "y_unit"), [(0, 1, 1), (1.7e9, 1, 1), (0, 1e149, 1e-149), (0, 1e-150, 1)]
)
def test_matches_statsmodels_with_the_uncertainties_taken_as_given(offset, x_unit, y_unit):
    theirs = sm.WLS(Y, sm.add_constant(X), weights=SIGMA**-2).fit(cov_type="fixed scale")
    at_zero = theirs.t_test([1, -offset])
    ours = weighted(offset + X * x_unit, Y * y_unit, SIGMA * y_unit)
    assert ours.slope * x_unit / y_unit == pytest.approx(theirs.params[1], rel=1e-10)
    assert ours.slope_se * x_unit / y_unit == pytest.approx(theirs.bse[1], rel=1e-10)
    assert ours.intercept / y_unit == pytest.approx(at_zero.effect.item(), rel=1e-10)
    assert ours.intercept_se / y_unit == pytest.approx(at_zero.sd.item(), rel=1e-10)
    assert (ours.chi_squared, ours.p) == pytest.approx((theirs.ssr, stats.chi2.sf(theirs.ssr, 3)))
    assert ours.r2 == pytest.approx(1 - np.mean(theirs.resid**2) / Y.var())


@pytest.mark.parametrize("sigma", [SIGMA, np.array([1, 1, 1e-9, 1, 1])])
def test_left_out_error_matches_real_refits(sigma):
    exact = np.mean(exact_left_out(X, Y, [0, 1], sigma) ** 2)
    assert weighted(X, Y, sigma).left_out_mse == pytest.approx(exact)


def test_predictions_on_microsecond_timestamps():
    assert weighted(1.7e15 + X, Y, SIGMA).predict(1.7e15 + X) == pytest.approx(
        weighted(X, Y, SIGMA).predict(X), rel=1e-12
    )


def test_two_points_have_standard_errors_but_no_test():
    fit = weighted([1, 3], [4, 10], [0.3, 0.4])
    assert (fit.slope, fit.slope_se, fit.chi_squared) == pytest.approx((3, 0.25, 0))
    assert (fit.p, fit.left_out_mse) == (None, None)


@pytest.mark.parametrize(
    ("sigma", "reason"),
    [
        ([1, 0, 1, 1, 1], "1 point has none"),
        ([1, -1, np.nan, 1, 1], "2 points have none"),
        ([1, 1], "one uncertainty for each point"),
        ([1e-100, 1, 1, 1, 1], "differ too much"),
    ],
)
def test_unusable_uncertainties_are_refused(sigma, reason):
    with pytest.raises(ValueError, match=reason):
        weighted(X, Y, sigma)

import math

import pytest
from scipy import stats

from regress.stats.distributions import chi_squared_tail, normal_tails, t_critical, t_tails

DEGREES = [1, 2, 3, 8, 30, 399, 400, 5_000, 999_998]


@pytest.mark.parametrize("df", DEGREES)
def test_t_tails_match_scipy_however_tiny(df):
    for t in [0, 1e-30, 1e-4, 0.3, 1, 1.7, 1.74, 2, -2.5, 6, 20, 35, 1e4, 1e12]:
        assert t_tails(t, df) == pytest.approx(2 * stats.t.sf(abs(t), df), rel=1e-9, abs=1e-305)


def test_t_too_large_to_square():
    assert t_tails(1e200, 1) == pytest.approx(2 / math.pi * 1e-200, rel=1e-10, abs=0)
    assert t_tails(math.inf, 5) == 0


@pytest.mark.parametrize("df", DEGREES)
@pytest.mark.parametrize("level", [0.9, 0.95, 0.99])
def test_critical_t_matches_scipy(level, df):
    assert t_critical(level, df) == pytest.approx(stats.t.isf((1 - level) / 2, df), rel=1e-9)


@pytest.mark.parametrize("df", DEGREES)
def test_chi_squared_tail_matches_scipy(df):
    near = [df + k * math.sqrt(2 * df) for k in (-0.7, 0, 0.01, 1, 3, 25)]
    for value in [0, 1e-9, df / 10, df + 2, *near, 1e300]:
        expected = stats.chi2.sf(value, df)
        assert chi_squared_tail(value, df) == pytest.approx(expected, rel=1e-8, abs=1e-305)


def test_normal_tails():
    assert normal_tails(-1.959963984540054) == pytest.approx(0.05)

import numpy as np
import pytest
from scipy import stats

from regress.stats.line import Line
from regress.stats.sampling import sample_again, spread_like

X = np.array([1.0, 2, 4, 7, 11])
TRUTH = Line(2, 0, 1)


def test_slopes_are_normal_about_the_true_slope_with_the_textbook_spread():
    samples = sample_again(TRUTH, X, noise=3, draws=5000)
    se = 3 / np.sqrt(((X - X.mean()) ** 2).sum())
    assert samples.slope_se == pytest.approx(se)
    assert stats.kstest(samples.slopes, stats.norm(2, se).cdf).pvalue > 0.01


def test_the_newest_line_is_the_fit_to_the_newest_points():
    samples = sample_again(TRUTH, X, noise=3, draws=7)
    line = Line(samples.slopes[-1], samples.mean_x, samples.heights[-1])
    assert [line.slope, line.intercept] == pytest.approx(np.polyfit(X, samples.last_y, 1))


def test_more_draws_keep_the_earlier_ones():
    few, many = (sample_again(TRUTH, X, 3, draws).slopes for draws in (3, 50))
    assert few == pytest.approx(many[:3])


def test_x_is_spread_like_the_data():
    assert list(spread_like(X, 5)) == list(X)
    assert list(spread_like(X, 3)) == [1, 4, 11]

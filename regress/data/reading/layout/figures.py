"""What people work out from their points, and how often a real point would look the same."""

import math

import numpy as np

from regress.stats.arrays import Bools, Floats

_FEWEST_POINTS = 5  # among fewer, too much agrees by chance
_TELLING = ("sum", "mean", "spread", "line")  # a real point is often a "plain" one, such as a max


def _of_a_column(column: Floats) -> list[float]:
    n, ordered, variance = len(column), np.sort(column), column.var()
    of_sample, median = variance * n / max(n - 1, 1), ordered[[n // 2, (n - 1) // 2]].mean()
    spreads = variance**0.5, of_sample**0.5, variance, of_sample, (of_sample / n) ** 0.5
    return [column.sum(), column.mean(), *spreads, *ordered[[0, -1]], median, np.ptp(column), n]


def _rounding(values: Floats) -> Floats:
    """How far off numbers may be, to judge by their last digits."""
    decimals = [len(np.format_float_positional(v, trim="-").partition(".")[2]) for v in values]
    return np.asarray(0.51 * 0.1 ** np.array(decimals) + 1e-9 * np.abs(values))


class Figures:
    """Of some rows of x and y, in which NaN is a gap. A `row` is one more, to compare with them."""

    def __init__(self, rows: Floats) -> None:
        self.points = rows[~np.isnan(rows).any(axis=1)]
        each = np.array([_of_a_column(column[~np.isnan(column)]) for column in rows.T]).T
        self.sum, self.mean, self.sd = each[:3]
        self._figures = {"sum": each[:1], "mean": each[1:2], "spread": each[2:7], "plain": each[7:]}
        self._figures["line"] = np.concatenate([pairs := self._of_the_line(), pairs[:, ::-1]])

    def _of_the_line(self) -> Floats:
        """The five rows of LINEST, and the other ways in which a fit is noted down."""
        (x, y), n = self.points.T, np.float64(len(self.points))
        self._slope = slope = ((x - x.mean()) * (y - y.mean())).mean() / x.var()
        intercept = y.mean() - slope * x.mean()
        r, sse = slope * x.std() / y.std(), ((y - slope * x - intercept) ** 2).sum()
        self._scatter = np.sqrt(sse / (n - 2))
        slope_se = self._scatter / np.sqrt(n * x.var())
        intercept_se = slope_se * np.sqrt((x**2).mean())
        linest = [(slope, intercept), (slope_se, intercept_se), (r**2, self._scatter)]
        linest += [((slope / slope_se) ** 2, n - 2), (n * y.var() - sse, sse)]
        others = (slope, slope_se), (intercept, intercept_se), (slope, r**2), (r, r**2)
        return np.array([*linest, *others])

    def agreement(self, row: Floats, *kinds: str) -> Bools:
        """Whether its x and its y are one figure, to their last digits. A sum may stand alone."""
        rounding, is_labelled = _rounding(row), len(kinds) == 1
        if is_labelled:  # then it may be of the rows as they were before they were rounded
            rounding += [_rounding(column).min() for column in self.points[-20:].T]
        figures = np.concatenate([self._figures[kind] for kind in kinds or self._figures])
        is_figure = ((np.abs(figures - row) <= rounding) | np.isnan(row)).all(axis=1).any()
        is_figure &= is_labelled or row.any()
        is_sum = np.abs(self.sum - row) <= rounding + 1e-3 * np.abs(row)  # of rounded rows
        return np.asarray(is_figure | (is_sum & (row != 0) & ("sum" in (kinds or self._figures))))

    def _distances(self, row: Floats) -> tuple[Floats, Floats]:
        """Of x from its mean and of y from the line, and how far a point usually is from each."""
        dx, dy = row - self.mean
        reach = np.sqrt(1 + (dx / self.sd[0]) ** 2 / len(self.points))
        return np.abs([dx, dy - self._slope * dx]), np.array([self.sd[0], self._scatter * reach])

    def chance(self, row: Floats) -> float:
        """Roughly how often a real point would agree with a figure as this row does."""
        if (self.points == row).all(axis=1).any():
            return 1.0
        both = np.vstack([self.points[-20:], row])
        unit = 10.0 ** np.ceil(np.log10(np.abs(both).max(axis=0)) - 9)
        grains = np.gcd.accumulate(np.rint(both / unit).astype(np.int64))  # 10, in 10, 20, 30, 60
        is_odd = grains[-1] < grains[-2]  # it has digits that no point has, or is out of order
        is_odd[0] |= (np.diff(both[:-1, 0]) >= 0).all() and both[0, 0] < row[0] < both[-2, 0]
        distance, usual = self._distances(row)
        grain, size = grains[-1] * unit, np.abs(row)
        chances = np.fmin(grain / usual / (1 + (distance / usual) ** 2 / 4) ** 2, 1)  # long tails
        is_small = size < np.minimum(self.sd, 10 * grain)  # 5, 2 and 1 end many a series
        crowding = is_small * grain / np.maximum(size, grain)
        chances = np.maximum(chances * np.where(is_odd, 0.5 ** len(both), 1), crowding)
        return float(chances[self.agreement(row, *_TELLING)].prod())

    def are_results(self, rows: Floats, is_apart: bool, has_labels: bool) -> bool | None:
        """By how seldom real points would agree with figures as these rows do."""
        agreements, chances = np.array([*map(self.agreement, rows)]), [*map(self.chance, rows)]
        do_all = agreements.any(axis=1).all()
        chance = math.prod(chances) if do_all else chances[0]
        is_sum = (is_apart or has_labels) and np.allclose(rows[0], self.sum, rtol=1e-3)
        are_several = len(rows) > 1 and chances[0] < 0.01
        beyond_doubt = 3e-3 if is_sum else 1e-4 if is_apart else 1e-7 if are_several else 0
        if agreements.all() and chance < beyond_doubt:
            return len(self.points) >= _FEWEST_POINTS or None
        is_end = agreements[0].any() and (is_apart or do_all or (has_labels and len(rows) <= 3))
        return None if is_end and chance < (0.05 if is_apart else 0.001) else False

    def are_strays(self, rows: Floats) -> bool:
        """They lie far off the line, and x does not run on."""
        steps, step = np.diff(self.points[:, 0]), rows[0, 0] - self.points[-1, 0]
        runs_on = (steps * np.sign(step) >= 0).all() and abs(step) <= 10 * np.abs(steps).max()
        allowed = 4 + 30 / (len(steps) - 1) ** 2  # more, where the scatter is hardly known
        far, usual = np.array([*map(self._distances, rows)])[..., 1].T
        return bool(np.mean(far > allowed * usual + self.sd[1] / 4) >= 0.5 and not runs_on)

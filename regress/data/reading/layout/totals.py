"""Rows that are worked out from the others. They look like data, and would drag the line far off.

Arithmetic finds them, in any language. A label can only confirm it. Each judgement is True for a
total, False for a point, and None if the user must be asked.
"""

import math
import re
from itertools import takewhile

import numpy as np

from regress.data.reading.cells import CellType, is_text
from regress.data.reading.cells.rows import Row, cell_at, filled, gist
from regress.data.reading.layout.figures import Figures
from regress.data.reading.problems import Ambiguity
from regress.data.reading.raw import RawTable
from regress.data.reading.source import Options
from regress.stats.arrays import Bools, Floats, Indices

_SUMS = r"(?:sub)?total[se]?|totaal|sum|summe|(?:ins)?gesamt|somme|suma|合[計计]"
_SUMMARY = re.compile(  # by the kinds that Figures has
    rf"(?<![a-z])(?:(?P<sum>{_SUMS})|(?P<mean>mean|average|avg|mittelwert|moyenne|promedio)"
    r"|(?P<spread>stdev|std|sd|sem|dev|deviation|variance)"
    r"|(?P<plain>median|m(?:in|ax)(?:imum)?|count))(?![^\W\d_])"
)
# These are also a company, a name, a place or a rating.
_NAMES = r"total|suma?|somme|average|avg|moyenne|promedio|m(?:in|ax)(?:imum)?|std|sd|sem|dev|count"
_MAY_TIE = r"m(?:in|ax)(?: |$)"  # someone of that name, for first or last place
_MOST_AT_AN_END = 12
_LONGEST_GROUP = 50_000


def find_totals(raw: RawTable, x: Floats, y: Floats, options: Options) -> list[int]:
    """By their index in the body."""
    search = _Search(raw, x, y, options.keep)
    with np.errstate(all="ignore"):  # sizes are checked later, and a column may be constant
        search.subtotals()
        for way in (1, -1):
            search.labelled_end(way)
        # Whoever names the last line has said where the points end.
        if raw.grid.place not in ("pair", "record") and not (options.lines or "")[-1:].isdigit():
            for way in (1, -1):
                search.bare_end(way)
    doubtful = sorted(index for index, verdict in search.found.items() if verdict is None)
    if doubtful and options.totals is None:
        first = f"{raw.where(doubtful[0]).capitalize()}, {gist(raw.row(doubtful[0]))},"
        others = f" So may {len(doubtful) - 1:,} more." * (len(doubtful) > 1)
        problem = f"{first} may be a point, or worked out from the other rows.{others}"
        skip = "leave such rows out: they are totals or results"
        raise Ambiguity(problem, "totals", skip=skip, keep="keep them: they are points")
    return [index for index, verdict in search.found.items() if verdict or options.totals == "skip"]


def _label(row: Row) -> str:
    return " ".join(cell for cell in filled(row)[:3] if len(cell) < 60 and is_text(cell)).lower()


def _words(row: Row) -> set[str]:
    """Chinese and Japanese have no spaces, and end a label with the word that matters."""
    words = re.findall(r"[^\W\d_]{2,}", _label(row))
    return {word[-2:] if word[-1] > "\u2e80" else word for word in words}


def _adds_up(sums: Floats, rows: Floats) -> Bools:
    return np.less(np.abs(sums - rows), 1e-3 * np.abs(rows))


class _Search:
    def __init__(self, raw: RawTable, x: Floats, y: Floats, keep: tuple[int, ...]) -> None:
        self.raw, self.x, self.y = raw, x, y
        self.found: dict[int, bool | None] = {}
        self._kept = set(np.flatnonzero(np.isin(raw.lines, keep)).tolist()) if keep else set()
        has_x, has_y = ~np.isnan(x), ~np.isnan(y)
        self._is_data, self._is_point = has_x | has_y, has_x & has_y
        self._has_labels = any(column.type is CellType.TEXT for column in raw.columns)

    def _rows(self, indices: Indices | slice | list[int]) -> Floats:
        return np.array([self.x[indices], self.y[indices]]).T

    def _note(self, indices: list[int], verdict: bool | None) -> None:
        if verdict is not False:
            indices = [index for index in indices if index not in self._kept]
            self.found |= dict.fromkeys(indices, verdict)
            self._is_data[indices] = self._is_point[indices] = False

    def subtotals(self) -> None:
        """A row that adds up all before it shows, by its label, which other rows to add up to."""
        rows = self._rows(slice(_LONGEST_GROUP))
        hits = _adds_up(np.nancumsum(rows, axis=0)[1:-1], rows[2:]).sum(axis=1)
        best = sorted((np.flatnonzero(hits) + 2).tolist(), key=lambda i: -hits[i - 2])[:5]
        if self._has_labels or not self._is_point.all():
            learnt = (_words(self.raw.row(i)) - _words(self.raw.row(i - 1)) for i in best)
            for word in ["total", *sorted(set[str]().union(*learnt))[:8]]:
                self._labelled_sums(word)
        if not self.found and 2 in hits:
            self._bare_sums()

    def _labelled_sums(self, word: str) -> None:
        named = (index for index, row in self.raw.rows_with(word) if word in _label(row))
        if not (bearers := [index for index in named if self._is_data[index]]):
            return
        ones = np.ones(len(self.x))  # their sums count the rows
        others = np.where(self._is_data[:, None], np.column_stack([self.x, self.y, ones]), 0)
        rows, others[bearers] = others[bearers, :2], 0
        so_far = np.nancumsum(others, axis=0)[bearers]
        since = np.diff(so_far, axis=0, prepend=0)
        until = np.diff(so_far, axis=0, append=[np.nansum(others, axis=0)])  # above their groups
        sums = np.array([since, so_far, until])
        hits = _adds_up(sums[..., :2], rows)
        # Trials at one dose stand together, and a dose is often the sum of the row or two before.
        beside = others[np.clip(np.add.outer([-1, 1], bearers), 0, len(others) - 1), :2]
        is_telling = hits & (sums[..., 2:] > 1) & (beside != rows).all(axis=0)
        agrees, telling = hits.any(axis=(0, 2)), is_telling.any(axis=(0, 2)).sum()
        count, is_known = agrees.sum(), bool(re.fullmatch(_SUMS, word))
        is_pattern = count >= 2 and 2 * count > len(bearers) and (is_known or 3 * telling > count)
        if is_pattern or (len(bearers) < 20 and (is_known or np.isnan(rows).any(axis=1).all())):
            self._note(np.compress(agrees, bearers).tolist(), True)
        if is_pattern:
            self._note(np.compress(~agrees, bearers).tolist(), None)

    def _bare_sums(self) -> None:
        """Group after group ends in the sums of both columns, whatever those rows are called."""
        sums, start, reach = list[int](), 0, _LONGEST_GROUP
        while len(rows := self._rows(slice(start, start + reach))) > 2:
            hits = np.flatnonzero(_adds_up(np.nancumsum(rows, axis=0)[1:-1], rows[2:]).all(axis=1))
            if len(hits):  # the last, since 1, 2, 3 may begin any group
                sums.append(start + int(hits[-1]) + 2)
                start, reach = sums[-1] + 1, 4 * int(hits[-1]) + 64
            elif reach < _LONGEST_GROUP:
                reach = _LONGEST_GROUP
            else:
                break
        if len(sums) >= 2 and len(self.x) - start <= _MOST_AT_AN_END:
            self._note(sums, None)

    def _before(self, index: int, way: int) -> Figures:
        """Of the rows above this one, or with a `way` of -1, below it."""
        data = np.flatnonzero(self._is_data)[::way]
        return Figures(self._rows(data[way * data < way * index]))

    def labelled_end(self, way: int) -> None:
        """The last rows, or the first, that have a word such as Mean."""
        end = np.flatnonzero(self._is_data)[::-way][:_MOST_AT_AN_END].tolist()
        found = (_SUMMARY.search(_label(self.raw.row(index))) for index in end)
        run = dict(zip(end, filter(None, takewhile(bool, found)), strict=False))
        if len(run) == len(end) or not np.delete(self._is_point, list(run)).any():
            return  # the word is part of every row's name
        for index, word in reversed(run.items()):
            kind, label, rows = str(word.lastgroup), word.string, self.raw.rows_with(word[0])
            labels = {i: _label(r) for i, r in rows if self._is_data[i] and word[0] in _words(r)}
            first = min(labels, default=index)
            is_grouped = (
                first < index and self._is_point[first] and self._is_point[:first].sum() > 1
            )
            if is_grouped and self._before(first, 1).agreement(self._rows([first])[0], kind).all():
                self._note(list(labels), None)  # each group has such a row
            elif self._is_data[index] and [*labels.values()].count(label) < 2:  # it is no category
                verdict = self._is_as_labelled(index, way, label, kind)
                may_tie = len(run) == 1 and self._is_point[index] and re.match(_MAY_TIE, label)
                self._note([index], None if verdict and may_tie else verdict)

    def _is_as_labelled(self, index: int, way: int, label: str, kind: str) -> bool | None:
        is_alone = not re.sub(r"grand|standard|\(.*|[\W_]", "", _SUMMARY.sub("", label))
        is_a_name = re.fullmatch(_NAMES, label.strip("*_ .")) and not self.found.get(index - way)
        if is_alone and not (is_a_name and self._is_point[index]):
            return True
        row, rest = self._rows([index])[0], self._before(index, way)
        off_centre = np.abs(row - rest.mean) / rest.sd
        if rest.agreement(row, kind).any() or (kind == "mean" and (off_centre <= 0.1).all()):
            return True  # a mean may be weighted, or without an outlier
        # The rows may be only the largest of many, and the total of a rate is a weighted mean.
        is_larger = row > np.maximum(rest.sum, rest.points.max(axis=0))
        may_be_a_total = kind == "sum" and is_alone and ((off_centre <= 1) | is_larger).all()
        return None if may_be_a_total else False

    def bare_end(self, way: int) -> None:
        """The last few points, or the first, from where they begin to sum up the others."""
        points = np.flatnonzero(self._is_point)[::way]
        for count in range(max(3, len(points) - _MOST_AT_AN_END), len(points)):
            is_apart = self._is_apart(*points[count - 2 : count + 1].tolist())
            first, second, third = np.diff(self.x[points[count - 3 : count + 1]])
            is_series = math.isclose(first * third, second**2, rel_tol=1e-9 if is_apart else 0.01)
            if second and is_series and not self._has_labels:
                continue  # it carries on a series such as 1, 2, 4, whose sum it may well be
            rows, some = self._rows(points[count:]), self._rows(points[: count : count // 999 + 1])
            if not is_apart and (way < 0 or count > 10_000):  # then only a sum is looked for
                is_larger = (np.abs(rows[0]) > 2 * np.abs(some).max(axis=0)).any()
                if not is_larger or (way < 0 and len(rows) > 1):
                    continue
            rest = self._before(int(points[count]), way)
            verdict = rest.are_results(rows, is_apart, self._has_labels)
            if not verdict and len(rows) > 1 and np.isin(rows[:, 0], some[:, 0]).all():
                continue  # another trial at the same values of x
            is_footer = is_apart and np.ptp(self.raw.lines[points[:count]]) < 1.1 * count
            is_short = len(rows) <= (count // 2 if way < 0 else max(count, 5))
            if verdict is False and is_footer and is_short and rest.are_strays(rows):
                verdict = None
            if verdict is not False:
                self._note(points[count:].tolist(), verdict)
                return

    def _is_apart(self, earlier: int, previous: int, this: int) -> bool:
        """A break comes before this point, or it lacks the name that the others have."""
        before, gap = np.abs(np.diff(self.raw.lines[[earlier, previous, this]]))
        between = slice(min(previous, this) + 1, max(previous, this))
        if gap > before and np.count_nonzero(self._is_data[between]) < gap - 1:
            return True
        first = self.raw.columns[0]
        rows = self.raw.rows_at(sorted([earlier, previous, this]) * (first.type is CellType.TEXT))
        return [index for index, row in rows if not cell_at(row, first.index)] == [this]

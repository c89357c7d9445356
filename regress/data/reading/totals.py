"""Rows that sum up the others. They look like data, and would drag the line far off."""

import math
import re
from collections import Counter

import numpy as np

from regress.data.reading.cells import Kind, filled, kind_of
from regress.data.reading.problems import Answer, Question
from regress.data.reading.table import Table
from regress.stats.arrays import Bools, Floats

_CERTAIN = "total totals totale totaal subtotal sum summe gesamt insgesamt mean median 合計 合计"
# Also a rating, a state, a name or a place. These count only if the arithmetic agrees.
_DOUBTFUL = (
    "average avg mittelwert moyenne promedio somme suma min max minimum maximum stdev std sd "
    "variance count"
)
_WORDS = f"{_CERTAIN} {_DOUBTFUL}".split()
_STEMS = [word.encode() for word in _WORDS if not any(s in word and s != word for s in _WORDS)]
_LABEL = re.compile(
    rf"[*_ ]*+(?:grand )?(?P<before>[\w ]+[ -])??(?P<word>{'|'.join(_WORDS)})"
    r"(?:\.? dev\w*| ?\(.*\))?[*_ .:=]*+",
    re.IGNORECASE,
)
_DEEP = b"otal", b"OTAL"
_MOST_LABELLED = 2000  # any more, and the word is a category
_MOST_AT_AN_END = 8


def labelled_lines(block: bytes, *, at_an_end: bool) -> list[int]:
    """A quick first sieve: the lines in which one of the words may occur.

    Deep inside a long table, only subtotals are looked for.
    """
    if not at_an_end and not any(word[-1:] in block and word in block for word in _DEEP):
        return []
    block = block.lower()
    if not (stems := [stem for stem in _STEMS if stem in block]):
        return []
    pattern = re.compile(b"|".join(stems))
    return [index for index, line in enumerate(block.split(b"\n")) if pattern.search(line)]


def summary_rows(table: Table, labelled: list[int], x: Floats, y: Floats) -> list[int]:
    """Those of the labelled rows that stand at an end of the table, or whose sums add up."""
    if not labelled:
        return []
    rows = np.flatnonzero(~(np.isnan(x) & np.isnan(y)))
    ends = {*rows[:1].tolist(), *rows[-_MOST_AT_AN_END:].tolist()}
    if len(labelled) > _MOST_LABELLED:
        labelled = [index for index in labelled if index in ends]
    labels = {
        index: label for index, row in table.rows_at(labelled) if (label := _label(filled(row)))
    }
    if not labels:
        return []
    is_data = np.ones(len(x), dtype=bool)
    is_data[list(labels)] = False
    data = rows[is_data[rows]]
    if not len(data):
        return []
    uses = Counter(label[0].lower() for label in labels.values())
    below = sum(index > data[-1] for index in labels)
    found, previous = [], 0
    for index, label in labels.items():
        is_outside = not data[0] < index < data[-1] and uses[label[0].lower()] == 1
        is_certain, is_bare = label["word"].lower() in _CERTAIN.split(), not label["before"]
        is_evident = is_bare and (is_certain or (index > data[-1] and below > 1))
        if (
            is_outside
            and (
                is_evident or math.isnan(x[index] + y[index]) or _is_statistic(index, is_data, x, y)
            )
        ) or (is_certain and _is_sum(index, previous, is_data, x, y)):
            found.append(index)
        previous = index
    return found


def _label(cells: list[str]) -> re.Match[str] | None:
    texts = (cell for cell in cells[:3] if len(cell) < 60 and kind_of(cell) is Kind.TEXT)
    return next(filter(None, map(_LABEL.fullmatch, texts)), None)


def _is_sum(index: int, previous: int, is_data: Bools, x: Floats, y: Floats) -> bool:
    """Of the rows since the last such label, or of them all."""
    spans = [slice(previous, index)]
    if not is_data[index:].any() or not is_data[:index].any():
        spans.append(slice(None))
    return any(
        column[index] != 0
        and math.isclose(np.nansum(column[span][is_data[span]]), column[index], rel_tol=1e-3)
        for span in spans
        for column in (x, y)
    )


def _is_statistic(index: int, is_data: Bools, x: Floats, y: Floats) -> bool:
    def matches(column: Floats) -> bool:
        others = column[is_data & ~np.isnan(column)]
        if len(others) < 2:
            return False
        with np.errstate(all="ignore"):
            spread = others.std(ddof=1)
            usual = [others.mean(), others.sum(), others.min(), others.max(), spread, spread**2]
            return bool(
                (np.abs(np.array([*usual, len(others)]) - column[index]) <= spread / 10).any()
            )

    return matches(x) and matches(y)


def ask_about_unlabelled_total(table: Table, x: Floats, y: Floats, last: int) -> None:
    """x and y are the points, and `last` is the index in the body of the final one."""
    if len(x) < 5 or not all(c[-1] != 0 and math.isclose(c[:-1].sum(), c[-1]) for c in (x, y)):
        return
    if np.allclose(y / y[-1], x / x[-1]):  # y is a multiple of x, so the line is the same anyway
        return
    number = table.body.first + last
    raise Question(
        f"The last row, {table.where(last)}, is the sum of the rows above it.",
        "lines",
        Answer(f"{table.top}-{number - 1}", "it is a total: leave it out"),
        Answer(f"{table.top}-{number}", "it is a point: keep it"),
    )

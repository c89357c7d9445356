"""Generated tables of known content: every line is accounted for, and few raise a question."""

import random
from collections import Counter

import numpy as np
import pytest

from regress.data.reading import convert
from regress.data.reading.problems import Ambiguity, ReadError
from tests.data.reading.helpers import outcome_of, pairs, read, table_of

NAMES = [("Site", "Load", "Stretch"), ("Ort", "Zeit", "Weg"), ("Город", "Время", "Длина")]
TOTALS = ["Total", "Summe", "Ensemble", "Итого", "合计"]


def generated(rng):
    """Each line with the role that it should get, and the points."""
    separator = rng.choice(",;\t")
    mark = "." if separator == "," else rng.choice(".,")
    start, beside = rng.randint(0, 1), rng.random() < 0.2

    def line(*cells):
        texts = (f"{c:.2f}".replace(".", mark) if isinstance(c, float) else c for c in cells)
        return separator.join(list(texts)[start:])

    above = ["Run of 3 May", "# exported", f"Gain{separator}20", ""]
    lines = [
        (text, "left out" if text else "blank") for text in rng.sample(above, rng.randint(0, 3))
    ]
    lines.append((line(*rng.choice(NAMES)), "header"))
    if rng.random() < 0.3:
        lines.append((line("", "kg", "mm"), "header"))
    points, rows, slope = [], [], rng.uniform(-3, 3)
    for row in range(rng.randint(6, 30)):
        x = round(rng.uniform(1, 50), 2)
        y = round(200 + slope * x + rng.gauss(0, 3), 2)
        name = "".join(rng.choices("bcdfgklmnp", k=5))
        side = [("", "n", "mean"), ("", "1", 5.5), ("", "2", 7.5)][row : row + 1] * beside
        if row > 2 and rng.random() < 0.1:
            lines.append((line(name, x, rng.choice(["", "NA", "k.A.", "lost"])), "skipped"))
            rows.append((x, 0))
        else:
            lines.append((line(name, x, y, *(side[0] if side else ())), "row"))
            points.append((x, y))
            rows.append((x, y))
        if rng.random() < 0.05:
            lines.append(
                rng.choice([("", "blank"), ("# paused", "left out"), ("Paused", "left out")])
            )
    if not start and rng.random() < 0.4:
        lines.append((line(rng.choice(TOTALS), *np.sum(rows, axis=0).tolist()), "left out"))
    if rng.random() < 0.3:
        lines += [("", "blank"), ("Source: our own readings", "left out")]
    return lines, points


def test_every_line_is_a_header_a_row_or_left_out_with_a_reason():
    rng, results = random.Random(0), Counter()
    for _ in range(200):
        lines, points = generated(rng)
        content = "".join(text + "\n" for text, _ in lines)
        outcome = outcome_of(content)
        results[type(outcome.problem)] += 1
        if isinstance(outcome.problem, Ambiguity):
            assert outcome.problem.option == "totals", content
            outcome = outcome_of(content, totals="skip")
        window, reading = outcome.window(1, len(lines)), outcome.reading
        assert [line.role for line in window] == [role for _, role in lines], content
        assert all(line.reason for line in window if line.role in ("skipped", "left out"))
        assert pairs(content, totals="skip") == points
        of = {role: [n.number for n in window if n.role == role] for _, role in lines}
        assert reading.table.lines.tolist() == sorted(of["row"] + of.get("skipped", []))
        listed = [line.number for line in reading.account.above] + reading.account.ignored
        assert (listed, reading.account.skipped) == (of.get("left out", []), of.get("skipped", []))
    assert results[type(None)] >= 195


WIDE = """Site;Day;t;v;code;cost;size
a;2024-01-02;1;2,5;-999;1.200;900 g
b;2024-01-03;2;;4;1,5;1 kg
;2024-01-04;3;7,5;5;2.5;3 kg
Total;;6;10;;;"""


def test_the_whole_table_with_its_gaps():
    whole = outcome_of(WIDE, x="t", y="v").reading.table
    types = [column.type for column in whole.columns]
    assert types == ["text", "date", "number", "number", "number", "text", "text"]
    assert (whole.lines.tolist(), whole["Site"].levels) == ([2, 3, 4], ("a", "b"))
    assert whole["size"].levels == ("900 g", "1 kg", "3 kg")
    expected = {"Site": [0, 1, np.nan], "v": [2.5, np.nan, 7.5], "code": [np.nan, 4, 5]}
    for name, values in expected.items():
        np.testing.assert_array_equal(whole[name].values, values)


def test_only_the_columns_that_are_wanted_are_converted():
    assert [column.type.value for column in table_of(WIDE).columns][:3] == [
        "text",
        "date",
        "number",
    ]
    assert list(read(WIDE, x="t", y="v").table.by_name) == ["t", "v"]
    assert list(read(WIDE, ["site", "5"], x="t", y="v").table.by_name) == ["Site", "t", "v", "code"]
    with pytest.raises(ReadError, match="mixes units"):
        read(WIDE, ["size"], x="t", y="v")


def test_names_are_unique_and_never_empty():
    whole = outcome_of("a,a,,a #2\n1,2,k,4\n2,5,l,1\n4,6,m,3").reading.table
    assert list(whole.by_name) == ["a", "a #2", "Column 3", "a #2 #4"]
    assert whole["a #2"].label == "a"


def test_too_many_cells_ask_for_fewer_columns(monkeypatch):
    monkeypatch.setattr(convert, "MAX_CELLS", 9)
    content = "a,b,c,d\n1,2,3,4\n2,5,1,1\n4,6,7,3"
    assert outcome_of(content).problem.option == "columns"
    assert list(outcome_of(content, columns="1,3-4").reading.table.by_name) == ["a", "c", "d"]


POINTED = "p,q\n7,7\nt,d\ns,m\n1,2\n# 2,4\n3,7\n4,8\nTotal,17"


@pytest.mark.parametrize(
    ("options", "roles"),
    [
        ({"header": "3"}, "llhhrlrrl"),
        ({"header": "3", "lines": "7-"}, "llhhllrrl"),
        ({"header": "3", "lines": "-7"}, "llhhrlrll"),
        ({"header": "no", "lines": "5-"}, "llllrlrrl"),
        ({"header": "3", "keep": (2, 6, 9), "drop": (7,)}, "lrhhrrlrs"),
        ({"header": "5"}, "llllhlrrl"),
    ],
)
def test_pointing(options, roles):
    assert "".join(line.role[0] for line in outcome_of(POINTED, **options).window(1, 99)) == roles


def test_a_file_with_no_table_can_still_be_seen():
    assert [line.cells for line in outcome_of("a;1\nb;2").window(2, 5)] == [["b", "2"]]

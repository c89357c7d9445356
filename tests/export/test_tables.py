import csv
import io
import re

import numpy as np
import pytest

from regress.export.names import file_stem
from regress.export.tables import points_csv, steps_csv
from regress.state.document import Document
from tests.data.reading.helpers import read
from tests.export.examples import (
    BILLS,
    EVERY_RIVAL,
    LABELS,
    LOGGED,
    MEASURED,
    PENDULUM,
    THREE,
    TWO_RUNS,
    noisy,
    subject,
    trained,
)
from tests.scenes import points_of, table_of
from tests.state.documents import table_bits


def rows_of(parts, **dialect):
    text = b"".join(parts).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text, newline=""), **dialect))


def read_back(work):
    return read(b"".join(points_csv(work)))


def test_has_every_row_with_its_prediction_and_residual():
    work = subject("x=1,2,3,4&y=2,2,5,9&exclude=4&xlabel=Time%20(s)&ylabel=Mass%20(g)")
    assert rows_of(points_csv(work)) == [
        ["Time (s)", "Mass (g)", "predicted (g)", "residual (g)", "excluded (1 of 4)"],
        ["1", "2", "1.5", "0.5", "0"],
        ["2", "2", "3.0", "-1.0", "0"],
        ["3", "5", "4.5", "0.5", "0"],
        ["4", "9", "6.0", "3.0", "1"],
    ]


def test_keeps_every_digit_across_parts():
    work = noisy(25_001)
    points = work.document.points
    x, y, predicted, residual, _ = np.array(rows_of(points_csv(work))[1:], dtype=float).T
    assert (x == points.x).all()
    assert (y == points.y).all()
    assert predicted == pytest.approx(np.polyval(np.polyfit(x, y, 1), x), rel=1e-12)
    assert (residual == y - predicted).all()


@pytest.mark.parametrize(
    ("day", "text"),
    [
        (19780, "2024-02-27"),
        (-25567.5, "1899-12-31 12:00:00"),
        (19780 + 1.25 / 86400, "2024-02-27 00:00:01.250"),
        (19780.123456789, "2024-02-27 02:57:46.666570"),
    ],
)
def test_dates_are_dates(day, text):
    work = subject(table=table_of([day, 20000, 20003], [1, 2, 4]), xtype="date")
    assert rows_of(points_csv(work))[1][0] == text
    data = read_back(work)
    assert Document.of(data).xtype == "date"
    assert points_of(data).x == pytest.approx(work.document.points.x, abs=1e-10, rel=0)


def test_days_beyond_the_calendar_stay_numbers():
    heading, first, *_ = rows_of(points_csv(subject("x=1e9,2,3&y=2,2,5", xtype="date")))
    assert (heading[0], first[0]) == ("x (days since 1970-01-01)", "1000000000")


@pytest.mark.parametrize(
    "link",
    [
        "data=penguins",
        "data=outlier&exclude=5",
        f"{MEASURED}&exclude=2,3",
        EVERY_RIVAL,
        f"{THREE}&view=guess",
        f"{THREE}&xlabel=y&ylabel=x",
        f"{THREE}&xlabel=id&ylabel=2020",
        f"{THREE}&xlabel=1&ylabel=2",
        f"{THREE}&xlabel=predicted&ylabel=excluded",
        f"{THREE}&xlabel=%3D1%2B1&ylabel=-log%20p",
        "x=1,2,3,4,5&y=1,-999,2,3,1.234",
        "x=1,2,3,6&y=2,3,5,10",
        "x=20240101,20240102,20240105&y=1,2,4",
        "x=45001,45002,45005&y=1,2,4&xlabel=Date",
        "x=1e-150,3e-150,4e-150&y=1e150,-1e149,3e149",
        "x=2,2,2&y=1,2,4",
    ],
)
def test_reads_back_as_the_same_work(link):
    document = subject(link).document
    data = read_back(subject(link))
    assert table_bits(data.table) == table_bits(document.table)
    assert (Document.of(data).xlabel, Document.of(data).ylabel) == (
        document.xlabel or "x",
        document.ylabel or "y",
    )
    assert Document.of(data).xtype == "number"


@pytest.mark.parametrize("label", [*LABELS, "+1", "-1", "@a", "\t=1", " ＝1", "a;=1", 'a (; "-1)'])
def test_no_label_becomes_a_formula(label):
    work = subject(xlabel=label, ylabel=label)
    for separator in ",;\t":
        rows = rows_of(points_csv(work), delimiter=separator)
        assert len(rows) == 4
        assert not [cell for cell in rows[0] if re.match(r'[\s"]*[=+\-@＝]', cell)]
    assert points_of(read_back(work)).y.tolist() == [2, 2, 5]


def test_a_hidden_answer_leaves_only_your_line():
    heading, first, *_ = rows_of(points_csv(subject(f"{THREE}&view=guess&m=1&b=2")))
    assert heading == ["x", "y", "predicted by your line", "residual by your line", "excluded"]
    assert first == ["1", "2", "3", "-1", "0"]


def test_a_formula_comes_beside_its_columns_and_is_what_is_predicted():
    heading, first, *_ = rows_of(points_csv(subject(PENDULUM)))
    assert heading[:4] == ["L (m)", "T (s)", "uncertainty (s)", "T² (s²)"]
    assert heading[4:] == ["uncertainty in T² (s²)", "predicted (s²)", "residual (s²)", "excluded"]
    assert list(map(float, first[:5])) == pytest.approx([0.2, 0.9, 0.02, 0.81, 0.036])
    assert float(first[5]) + float(first[6]) == pytest.approx(0.81)


def test_says_why_a_row_is_left_out():
    rows = rows_of(points_csv(subject(f"{LOGGED}&yformula=ln(y)")))
    assert [row[-2] for row in (rows[1], rows[3], rows[7])] == [
        "that a formula cannot take",
        "fitted",
        "outside the range",
    ]
    assert rows[1][2] == rows[1][4] == ""


def test_carries_only_the_columns_and_rows_that_are_used():
    heading, *rows = rows_of(points_csv(subject(BILLS)))
    assert [name.split(" (")[0] for name in heading] == [
        *("Bill length", "Bill depth", "Species", "Body mass", "Sex"),
        *("predicted", "residual", "row", "excluded"),
    ]
    assert (len(rows), rows[0][2], rows[3][-2]) == (333, "Adelie", "5")


def test_each_group_predicts_its_own_rows():
    heading, *rows = rows_of(points_csv(subject(TWO_RUNS)))
    assert heading[-3:-1] == ["predicted by its group", "residual by its group"]
    x, y, own = np.array([(row[0], row[1], row[-3]) for row in rows[5:]], dtype=float).T
    assert own == pytest.approx(np.polyval(np.polyfit(x, y, 1), x))


def test_names_rows_only_when_asked():
    assert b"Alaska" not in b"".join(points_csv(subject("data=states")))
    assert b"Alaska" in b"".join(points_csv(subject("data=states", {"row_names": True})))


def test_a_text_cell_stays_one_cell_of_text():
    link = "x=1,2,3,4&y=2,2,5,4&col.g=%3D1%2B1,a%2C%22b,%3D1%2B1,a%2C%22b&also=g"
    assert [row[2] for row in rows_of(points_csv(subject(link)))[1:3]] == ["'=1+1", 'a,"b']


def test_both_uncertainties_read_back():
    work = subject(f"{MEASURED}&sigmax=1,2,3,4,5,6&xlabel=Time%20(s)&ylabel=Mass%20(g)")
    points, expected = points_of(read_back(work)), work.document.points
    assert (points.sigma == expected.sigma).all()
    assert (points.sigma_x == expected.sigma_x).all()


def test_descent_steps_match_the_textbook_update():
    work = trained("x=1,2,3,9&y=2,2,5,0&exclude=4&rate=0.01&steps=12000&exact=1", 12_000)
    heading, *rows = rows_of(steps_csv(work))
    assert heading[:4] == ["step", "m", "b", "MSE (n = 3; 1 left out)"]
    assert [row[0] for row in rows] == [str(step) for step in range(12_001)]
    x, y, m, b = np.array([1, 2, 3]), np.array([2, 2, 5]), 0, 0
    for row in rows[:50]:
        miss = m * x + b - y
        by_m, by_b = 2 * np.mean(miss * x), 2 * np.mean(miss)
        assert list(map(float, row[1:])) == pytest.approx([m, b, np.mean(miss**2), by_m, by_b])
        m, b = m - 0.01 * by_m, b - 0.01 * by_b


@pytest.mark.parametrize(
    ("title", "stem"),
    [
        ("../a: b\\c?", "a-b-c"),
        ("温度 तापमान", "温度-तापमान"),
        ("?", "regress"),
        ("", "y-against-x"),
    ],
)
def test_file_names_are_safe(title, stem):
    assert file_stem(subject(title=title).document) == stem

"""Rows that are worked out from the points, and points that only look so."""

import numpy as np
import pytest
from scipy import stats

from regress.data.reading.problems import Ambiguity
from regress.data.reading.raw import RawTable
from regress.state.document import Document
from tests.data.reading.helpers import outcome_of, pairs, read, workbook

X, Y = [1, 2, 3, 4, 5, 6], [2.3, 4.1, 6.6, 8.2, 10.9, 12.4]
POINTS = list(zip(X, Y, strict=True))


def both(figure):
    return figure(X), figure(Y)


def linest(x, y):
    fit, n = stats.linregress(x, y), len(x)
    total, r2 = n * np.var(y), fit.rvalue**2
    return [
        (fit.slope, fit.intercept),
        (fit.stderr, fit.intercept_stderr),
        (r2, np.sqrt(total * (1 - r2) / (n - 2))),
        ((fit.slope / fit.stderr) ** 2, n - 2),
        (total * r2, total * (1 - r2)),
    ]


def text_of(rows, decimals=9):
    def cell(value):
        return value if isinstance(value, str) else f"{round(value, decimals):.12g}"

    return "\n".join(",".join(map(cell, row)) for row in rows)


def asked(text):
    """How many points each answer leaves."""
    with pytest.raises(Ambiguity) as question:
        read(text)
    assert question.value.option == "totals"
    return [len(pairs(text, totals=answer)) for answer in question.value.answers]


FOOTERS = {
    "LINEST": linest(X, Y),
    "slope and intercept": linest(X, Y)[:1],
    "intercept and slope": [linest(X, Y)[0][::-1]],
    "sums": [both(np.sum)],
    "means": [both(np.mean)],
    "SDs": [both(stats.tstd)],
    "means and SDs": [both(np.mean), both(np.std)],
    "a whole summary": [both(f) for f in (len, np.sum, np.mean, np.median, stats.sem, min, max)],
    "in two parts": [both(np.sum), (), *linest(X, Y)[:2]],
    "under names": [("m", "b"), linest(X, Y)[0]],
}


@pytest.mark.parametrize("decimals", [2, 9])
@pytest.mark.parametrize("footer", FOOTERS.values(), ids=FOOTERS)
def test_results_after_a_blank_row_are_left_out_and_listed(footer, decimals):
    reading = read(text_of([("a", "b"), *POINTS, (), *footer], decimals))
    assert Document.of(reading).points.used.y.tolist() == Y
    assert (len(reading.account.ignored), reading.account.skipped) == (
        len([*filter(None, footer)]),
        [],
    )


def test_in_a_workbook_and_across_the_page():
    assert pairs(workbook(One=[*POINTS, (), *linest(X, Y)])) == POINTS
    assert asked(text_of([("x", *X, sum(X)), ("y", *Y, sum(Y))])) == [6, 7]


@pytest.mark.parametrize("name", ["LINEST", "means and SDs"])
def test_several_results_need_no_blank_row(name):
    assert pairs(text_of(POINTS + FOOTERS[name], 3)) == POINTS


@pytest.mark.parametrize("name", ["sums", "means", "SDs", "slope and intercept"])
def test_one_result_with_no_blank_row_is_asked_about(name):
    assert asked(text_of(POINTS + FOOTERS[name], 2)) == [6, 7]


def test_a_mean_with_more_digits_than_the_points_is_asked_about():
    assert asked("4,7\n4,9\n1,13\n1,10\n5,0\n3,7.8") == [5, 6]


def test_naming_the_last_line_settles_it_too():
    text = text_of(POINTS + FOOTERS["sums"])
    assert [len(pairs(text, lines=lines)) for lines in ("1-6", "1-7")] == [6, 7]


@pytest.mark.parametrize(
    "footer",
    [[(2.2, 0.5)], [(0.47, 0.9), (0.99, 12)], [(21, 40)], [both(np.sum), (53.5, 52.4)]],
    ids=["roughly the line", "of some other fit", "one sum is stale", "sums and more"],
)
def test_other_numbers_set_apart_are_asked_about(footer):
    assert asked(text_of([*POINTS, (), *footer])) == [6, 6 + len(footer)]


def test_a_row_without_the_name_that_the_others_have_is_set_apart():
    rows = [(name, *point) for name, point in zip("pqrstu", POINTS, strict=True)]
    assert pairs(text_of([("k", "a", "b"), *rows, ("", *both(np.mean))], 2)) == POINTS


def test_above_the_table_too():
    assert pairs(text_of([*FOOTERS["slope and intercept"], (), *POINTS], 2)) == POINTS
    rows = [(name, *point) for name, point in zip("pqrstu", POINTS, strict=True)]
    assert pairs(text_of([("k", "a", "b"), ("World", *both(np.sum)), *rows])) == POINTS


def test_a_sum_under_a_long_table():
    rows = [(n % 97, n % 13) for n in range(30_000)]
    assert asked(text_of([*rows, np.sum(rows, axis=0).tolist()])) == [30_000, 30_001]


@pytest.mark.parametrize(
    "rows",
    [
        [*POINTS[:3], (), *POINTS[3:]],
        [*POINTS, (), (7, 50)],
        [*POINTS, (), (1, 2.1), (2, 4.4)],
        [*POINTS, (), (100, 207)],
        [*POINTS, (0, 0)],
        [*POINTS, POINTS[0]],
        [*POINTS, POINTS[-1]],
        [(1, 1), (10, 2), (100, 3), (), (1000, 4)],
        [(1, 1), (2, 4), (3, 9), (4, 16), (), (5, 25), (6, 36)],
        [(1, 2), (2, 4), (4, 8), (5, 10), (3, 6)],
        [(2**n, 3 * 2**n + n % 2) for n in range(14)],
        [(2**n, 3 * 2**n + n % 2) for n in range(14, 0, -1)],
        [row for point in POINTS for row in (point, ())],
    ],
)
def test_points_that_only_come_last_load_at_once(rows):
    assert pairs(text_of(rows)) == [row for row in rows if row]


@pytest.mark.parametrize(
    "text",
    [
        "13,31 15,34 9,21 8,19 3,7 1,2",
        "6,6 8,7 9,11 7,6 4,4 1,2 8,8",
        "1,3  2,6.2 4,12.1 8,23.8 16,47.9 32,91.7 64,179.7 128,374 256,781.4 512,1670.4",
        "2,6  4,11.8 6,17.6 10,29 7,21 9,26.3",
        "7,7 10,9 9,10  3,2",
        "7,6 1,0 3,2 2,1  1,1",
        "1,1 2,0 3,3  4,3 5,6 6,4",
        "0,0 10,0.2 20,0.4 30,0.6 40,0.9  100,2.1",
    ],
)
def test_points_that_agree_with_a_figure_by_chance_are_never_dropped_unasked(text):
    assert len(pairs(text.replace(" ", "\n"), totals="keep")) == len(text.split())


@pytest.mark.parametrize(
    "text",
    [
        "1,2 2,4 3,6 4,8  1,3 2,4 3,7 4,8",
        "1,2.1 2,4 3,6.2 4,8  1,12 2,14.3 3,17 4,18",
        "1,3 9,31.7 10,36.1 11,39.7 12,42.9 13,46",
        "1,3.2 2,6.1 4,12.5  8,23.2 16,49.4 32,97.4  64,208.4 128,355.8 256,738  512,1493.7",
    ],
)
def test_repeated_trials_and_series_load_at_once(text):
    assert len(pairs(text.replace(" ", "\n"))) == len(text.split())


def test_ordinary_data_with_a_blank_row_keeps_every_point_and_is_seldom_asked_about():
    rng, questions = np.random.default_rng(0), 0
    for _ in range(400):
        n, decimals = rng.integers(5, 25), rng.integers(0, 3)
        x = np.arange(1.0, n + 1) if rng.random() < 0.5 else rng.uniform(0, 20, n)
        y = rng.normal(0, 2) * x + rng.normal(10, rng.choice([0.3, 3]), n)
        rows = list(zip(x.tolist(), y.tolist(), strict=True))
        rows.insert(rng.integers(1, n), ())
        try:
            assert len(pairs(text_of([("x", "y"), *rows], decimals))) == n
        except Ambiguity:
            questions += 1
    assert questions <= 4


def named(*rows, heading="Name"):
    others = [("Ada", 10, 52), ("Bo", 14, 61), ("Cy", 22, 75), ("Di", 30, 98)]
    before, after = (rows, ()) if rows[0][0] == "first" else ((), rows)
    return text_of([(heading, "a", "b"), *before[1:], *others, *after])


@pytest.mark.parametrize(
    "row",
    [
        ("Max", 12, 55),
        ("Max", 30, 60),
        ("Max", 45, 120),
        ("Min", 25, 80),
        ("Total", 35, 90),
        ("Total", 5, 40),
        ("SD", 7, 5),
        ("Average", 28, 60),
    ],
)
def test_a_name_that_is_not_what_it_says_is_a_point(row):
    assert pairs(named(row))[-1] == pairs(named(("first",), row))[0] == row[1:]


@pytest.mark.parametrize(
    "row",
    [
        ("Maximum", 30, 98),
        ("Min:", 10, 52),
        ("Total", 76, 286),
        ("Total", 76, 70),
        ("Total:", 18, 70),
        ("Average", 19, 71.5),
        ("Class average", 19, 72),
        ("Mean", 17, 60),
        ("SD", 8.87, 20),
        ("Standard deviation", 8.87, 20),
    ],
)
def test_one_that_is_is_left_out(row):
    for text in (named(row), named(("first",), row)):
        assert (len(pairs(text)), len(read(text).account.ignored)) == (4, 1)


def test_a_lone_min_or_max_may_be_someone_who_ties():
    assert asked(named(("Max", 30, 98))) == asked(named(("first",), ("Min", 10, 52))) == [4, 5]
    assert len(pairs(named(("Min", 10, 52), ("Max", 30, 98)))) == 4


def test_a_long_run_of_labels_does_not_cost_a_pass_each(monkeypatch):
    passes, rows_with = [], RawTable.rows_with
    monkeypatch.setattr(RawTable, "rows_with", lambda *given: passes.append(1) or rows_with(*given))
    rows = [(f"Model {n} Max", n % 7, n % 11) for n in range(500)]
    assert len(pairs(named(*rows), totals="keep")) == 504
    assert 0 < len(passes) < 5


def test_max_counts_towards_the_total_below_him():
    assert pairs(named(("Max", 12, 55), ("Total", 88, 341)))[4:] == [(12, 55)]
    assert pairs(named(("Min", 25, 80), ("Max", 12, 55)))[4:] == [(25, 80), (12, 55)]


def test_a_total_of_rates_or_of_more_rows_is_asked_about():
    assert asked(named(("Total", 18, 70))) == asked(named(("Total", 200, 900))) == [4, 5]
    assert asked(named(("first",), ("Total", 200, 900))) == [4, 5]


def test_a_category_is_not_a_total():
    assert len(pairs("k,a,b\nPoor,1,2\nGood,2,9\nGreat,3,8\nAverage,7,5")) == 4
    assert len(pairs("k,a,b\nShell,1,2\nTotal,2,9\nBP,3,8")) == 3


def test_subtotals_and_their_total_under_one_word():
    text = "k,a,b\np,1,2\nq,2,9\nTotal,3,11\nr,3,8\ns,5,1\nTotal,8,9\nTotal,11,20"
    assert pairs(text) == [(1, 2), (2, 9), (3, 8), (5, 1)]


@pytest.mark.parametrize("doses", [[1, 2, 3, 4, 5], [1, 2, 4, 8, 16], [1, 3, 9, 27]])
@pytest.mark.parametrize("arms", [2, 3, 4])
@pytest.mark.parametrize("base", [2, 1013])
def test_no_arm_of_an_experiment_is_taken_for_subtotals(doses, arms, base):
    rng, names = np.random.default_rng(0), ["control", "low", "high", "sham"][:arms]
    rows = [(dose, round(base + rng.random(), 2), name) for dose in doses for name in names]
    lines = ["dose,response,arm", *(",".join(map(str, row)) for row in rows)]
    assert pairs("\n".join(lines)) == [row[:2] for row in rows]


def test_subtotals_of_small_counts_beside_a_rate():
    rng, lines = np.random.default_rng(0), ["item,rate,count"]
    for _ in range(40):
        rates, counts = rng.random(3).round(3), rng.geometric(0.3, 3)
        lines += [f"part,{rate},{count}" for rate, count in zip(rates, counts, strict=True)]
        lines.append(f"Zwischensumme,{rates.mean():.3f},{counts.sum()}")
    assert len(pairs("\n".join(lines))) == 120


@pytest.mark.parametrize("names", ["ABCDE", "12345"])
@pytest.mark.parametrize("word", ["Std {}", "Std. {}", "Standard {}"])
def test_calibration_standards_are_points(word, names):
    rows = [(word.format(name), n, 0.203 * n) for n, name in enumerate(names, 1)]
    for table in ([("Blank", 0, 0.007), *rows], [*rows, ("Blank", 0, 0.007)]):
        assert len(pairs(text_of([("Sample", "Conc", "Abs"), *table]))) == 6


def test_a_standard_with_no_reading_is_skipped():
    account = read("k,c,a\nBlank,0,0.002\nStd 1,2,0.12\nStd 2,4,0.25\nStd 3,6,n/a").account
    assert (account.skipped, account.ignored) == ([5], [])


CLASS = [("Name", "Hours", "Score"), ("Ann", 4, 59), ("Bob", 4, 67), ("Cy", 6, 69), ("Di", 2, 57)]


@pytest.mark.parametrize(
    "footer",
    [
        [("Max value", 6, 69), ("Min value", 2, 57)],
        [("Maximum score", 6, 69)],
        [("Max", "", 69)],
        [("Class average", "", 63)],
        [("Class median", 4, 63)],
        [("Mean", 4, 63), ("SD", 1.63, 5.89), ("SEM", 0.82, 2.94)],
        [("Sample count", 4, 4)],
    ],
)
def test_a_label_may_have_other_words(footer):
    assert len(read(text_of(CLASS + footer)).table) == 4


def test_people_and_settings_are_not_summaries():
    assert len(pairs(text_of([*CLASS, ("Dev", 7, 88)]))) == 5
    assert len(pairs("Speed,V,rpm\nMinimum,3,900\nLow,5,1500\nHigh,9,2800\nMaximum,12,3600")) == 4
    assert asked(text_of([*CLASS, ("Max W.", 6, 69)])) == [4, 5]


@pytest.mark.parametrize("label", ["Razem", "Σ", "Итого"])
def test_both_sums_under_any_label(label):
    rows = zip("pqrstu", X, [2.1, 3.9, 6.2, 7.8, 10.1, 12.2], strict=True)
    assert len(pairs(text_of([("k", "a", "b"), *rows, (label, 21, 42.3)]))) == 6


@pytest.mark.parametrize("label", ["Mean", "Average", "Mean {}"])
def test_the_means_of_groups_are_asked_about(label):
    rows = [("A", 1, 2), ("A", 2, 4.2), ("A", 3, 6.1), (label.format("A"), 2, 4.1)]
    rows += [("B", 4, 8), ("B", 5, 10.3), ("B", 6, 12), (label.format("B"), 5, 10.1)]
    assert asked(text_of([("g", "x", "y"), *rows])) == [6, 8]


def test_a_footer_may_begin_with_the_extremes():
    rows = [(1, 2.56), (2, 3.95), (3, 6.41), (4, 7.98), (5, 8.98)]
    assert pairs(text_of([*rows, (), rows[0], rows[-1], (3, 5.976)])) == rows


def test_a_point_near_the_mean_is_not_dropped_with_it():
    x, y = [2, 3, 11, 7, 4, 7, 11, 11, 1, 6], [52, 63, 78, 70, 62, 74, 90, 87, 56, 70]
    rows = [*zip("bcdfghjklm", x, y, strict=True), ("Media", 6.3, 70.2)]
    assert asked(text_of([("k", "a", "b"), *rows]))[1] == 11


def test_a_fit_noted_beneath_generated_points_is_never_fitted_unasked():
    rng, left_out = np.random.default_rng(0), 0
    for _ in range(150):
        x = np.sort(rng.uniform(0, 500, rng.integers(5, 20))).round(2)
        y = (rng.normal(0, 2) * x + rng.normal(10, 20, len(x))).round(2)
        text = text_of([*zip(x, y, strict=True), (), linest(x, y)[0]], 3)
        assert len(pairs(text, totals="skip")) == len(x)
        left_out += outcome_of(text).problem is None
    assert left_out > 140


def test_a_labelled_figure_may_be_zero():
    rows = [*zip("bcdfg", [0, 1, 2, 5, 10], [0, 0.028, 0.04, 0.11, 0.201], strict=True)]
    assert len(pairs(text_of([("k", "x", "y"), *rows, ("Min", 0, 0), ("Max", 10, 0.201)]))) == 5


def test_labelled_figures_of_rows_that_are_shown_rounded():
    rng = np.random.default_rng(0)
    for words in ["Minimum Maximum", "Average", "Min Max Average"] * 20:
        exact = rng.normal(50, 9, (6, 2))
        rows = [(name, *row) for name, row in zip("bcdfgh", exact.round(1), strict=True)]
        figures = {"Min": exact.min(axis=0), "Max": exact.max(axis=0), "Ave": exact.mean(axis=0)}
        footer = [(word, *figures[word[:3]]) for word in words.split()]
        assert len(pairs(text_of([("k", "x", "y"), *rows, *footer], 2))) == 6


def test_small_whole_numbers_at_the_end_of_a_dilution_series_are_points():
    rng, x = np.random.default_rng(0), np.array([100, 50, 20, 10, 5, 2, 1, 0])
    for _ in range(100):
        y = np.rint(2 * x + rng.normal(2, 2, 8))
        assert len(pairs(text_of([("k", "x", "y"), *zip("bcdfghjk", x, y, strict=True)]))) == 8

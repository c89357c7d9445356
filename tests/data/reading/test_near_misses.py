"""Cells and rows that look like something else, and would give a wrong number if taken for it."""

from datetime import date

import pytest

from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.text.splitters import Spaced
from regress.state.document import Document
from tests.data.reading.helpers import column, labels, pairs, read


def days(*dates):
    return [(date(*parts) - date(1970, 1, 1)).days for parts in dates]


@pytest.mark.parametrize("cell", ["{}-year", "{} 1/2", "Jan {0} to {0}", "{} × 103"])
def test_a_column_of_other_things_is_refused_by_example(cell):
    text = "a\tb\n" + "".join(f"{cell.format(row)}\t{row + 4}\n" for row in (1, 2, 3))
    with pytest.raises(ReadError, match=f"“{cell.format(2)}” is not read as a number"):
        read(text)


@pytest.mark.parametrize("separator", ["\t", " ", ", "])
@pytest.mark.parametrize("power", [" x 10-3", " × 10^-3", " × 10⁻³", "x10-3"])
def test_a_power_of_ten_stays_with_its_number(separator, power):
    text = "".join(f"{row}{separator}{row}.5{power}\n" for row in (1, 2, 3))
    assert pairs(text) == [(1, 0.0015), (2, 0.0025), (3, 0.0035)]


@pytest.mark.parametrize(
    "text",
    [
        "Week,Height\nWeek 1,-2.5\nWeek 2,4\nWeek 10,7",
        "Day 1\t-2.5\nDay 2\t4\nDay 10\t7",
        "1\t-2.50(4)\n2\t4.00(12)\n10\t7.0(1)",
        "$x$ & $y$ \\\\\n1 & $-2.5$ \\\\\n2 & 4 \\\\\n10 & 7 \\\\",
        '"a" "b"\n"4" 1 -2.5\n"7" 2 4\n"12" 10 7',
        '"a"\t"b"\n"9"\t1\t-2.5\n"3"\t2\t4\n"5"\t10\t7',
        ",a,b\n9,1,-2.5\n3,2,4\n5,10,7",
    ],
)
def test_counted_words_uncertainties_latex_and_row_names(text):
    assert pairs(text) == [(1, -2.5), (2, 4), (10, 7)]


@pytest.mark.parametrize("first", ["1..5 2", "l.5 2", "<1 2", "1 < 0.5", "1 1/2 3"])
def test_a_slip_in_the_first_row_is_skipped_and_names_nothing(first):
    reading = read(f"{first}\n2 4\n3 6\n4 9")
    assert (reading.account.skipped, Document.of(reading).xlabel) == ([1], "")
    assert Document.of(reading).points.used.y.tolist() == [4, 6, 9]


def test_a_short_first_row_does_not_hide_the_header():
    text = "a b c\n1 2\n2 4 1\n3 6 5\n4 9 2"
    assert (labels(text), read(text).account.skipped) == (("a", "b"), [2])


def test_ditto_marks_in_the_first_column_swallow_no_row():
    text = 'x,y\n1,2\n",2.2\n2,4\n",4.1\n3,6'
    assert (pairs(text), read(text).account.skipped) == ([(1, 2), (2, 4), (3, 6)], [3, 5])


def test_many_bad_cells_do_not_swap_the_axes():
    assert pairs("c,a\n0,<0.01\n1,0.12\n2,0.25\n3,>2\n4,high") == [(1, 0.12), (2, 0.25)]


def test_spaces_do_not_cut_a_number_short():
    with pytest.raises(ReadError, match="mixes units"):
        read("1990 900 million\n2000 1.2 billion\n2010 2 billion")
    with pytest.raises(Ambiguity, match="a space in it"):
        read("Year Sales\n2019 950\n2020 1 200\n2021 1 450")


def test_a_header_that_looks_like_a_measurement_is_asked_about():
    text = "450nm,600nm\n0.1,0.2\n0.3,0.5\n0.4,0.9"
    with pytest.raises(Ambiguity) as asked:
        read(text)
    assert asked.value.option == "header"
    assert labels(text, header="yes") == ("450nm", "600nm")
    assert pairs(text, header="no")[0] == (450, 600)


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Hours studied Exam score", ("Hours studied", "Exam score")),
        ("hours studied exam score", ("hours studied", "exam score")),
        ("Number of cats Mice", ("Number of cats", "Mice")),
    ],
)
def test_names_of_several_words(header, names):
    assert labels(f"{header}\n1 2\n2 4\n3 7") == names


def test_a_percent_sign_can_begin_a_name():
    assert labels("% sugar,rate\n1,2\n2,4\n3,7") == ("% sugar", "rate")


def test_two_digit_years_make_one_run():
    assert column("1/15/65", "1/15/68", "1/15/71") == days(
        (1965, 1, 15), (1968, 1, 15), (1971, 1, 15)
    )
    decades = range(1940, 2020, 10)
    assert column(*(f"Jan-{year % 100:02}" for year in decades)) == days(
        *((year, 1, 1) for year in decades)
    )
    assert column("Jan-70", "Jan-24") == days((1970, 1, 1), (2024, 1, 1))
    assert column("Jan-25", "Jan-35") == days((2025, 1, 1), (2035, 1, 1))
    assert column("Jan 1970", "Jan 2065") == days((1970, 1, 1), (2065, 1, 1))


def test_a_twelve_hour_log_goes_on_past_noon():
    assert column("11:30", "12:00", "12:30", "1:00", "1:30") == [11.5, 12, 12.5, 13, 13.5]
    assert column("9:00", "9:30", "10:00", "3:30") == [9, 9.5, 10, 3.5]
    assert column("4:00", "8:00", "12:00", "4:00", "8:00") == [4, 8, 12, 4, 8]


def test_a_long_line_is_split_a_few_times_and_not_once_for_each_cell(monkeypatch):
    splits, split = [], Spaced.rows
    monkeypatch.setattr(Spaced, "rows", lambda self, lines: splits.append(1) or split(self, lines))
    assert len(pairs("the cat sat 3 times on 4 mats " * 300)) == 1
    assert len(splits) < 30
    with pytest.raises(ReadError, match="16,384 columns"):
        read("a 1 " * 9000)

"""Dates with the month's name, whose parts stand a space apart as the columns do."""

from datetime import datetime

import pytest

from regress.data.reading.problems import Ambiguity, ReadError
from tests.data.reading.helpers import labels, pairs, read

WHEN = [datetime(2023, 12, 30, 9), datetime(2024, 1, 3, 14, 30), datetime(2024, 2, 29, 18)]
VALUES = [1.5, 12, 7]


def text_of(form, separator=" ", header=""):
    dates = (when.strftime(form).replace(" 0", " ").lstrip("0") for when in WHEN)
    return header + "".join(f"{d}{separator}{v}\n" for d, v in zip(dates, VALUES, strict=True))


def expected(form):
    def days(when):
        when = when if "%M" in form else when.replace(hour=0, minute=0)
        when = when if "%d" in form or "%e" in form else when.replace(day=1)
        return (when - datetime(1970, 1, 1)).total_seconds() / 86_400

    return [(pytest.approx(days(w), abs=1e-9), v) for w, v in zip(WHEN, VALUES, strict=True)]


@pytest.mark.parametrize("header", ["", "Date Level\n", "Date Water level\n"])
@pytest.mark.parametrize(
    "form",
    [
        "%d %b %Y",
        "%b %d, %Y",
        "%b %d %Y",
        "%B %dth, %Y",
        "%d. %B %Y",
        "%Y %b %d",
        "%b %Y",
        "%Y %b",
        "%d %b %y",
        "%a %d %b %Y",
        "%A, %B %d, %Y",
        "%d %b %Y %H:%M",
        "%b %d, %Y, %I:%M %p",
        "%Y-%m-%d %H:%M:%S UTC",
        "%a %b %e %H:%M:%S %Y",
    ],
)
def test_with_a_year(form, header):
    text = text_of(form, header=header)
    assert pairs(text) == expected(form)


@pytest.mark.parametrize("separator", [" ", "   ", "\t", ","])
@pytest.mark.parametrize("form", ["%b %d", "%d %b", "%d-%b", "%b %e %H:%M:%S", "%a %B %d"])
def test_without_one_the_year_is_asked_for(form, separator):
    text = text_of(form, separator)
    with pytest.raises(Ambiguity, match="line 1 has no year") as question:
        read(text)
    assert question.value.option == "year"
    assert pairs(text, year="2023") == expected(form)


def test_a_list_that_runs_backwards_or_in_no_order():
    assert [x for x, _ in pairs("Jan 2 5\nJan 1 6\nDec 31 4", year="1970")] == [1, 0, -1]
    assert [x for x, _ in pairs("Feb 1 5\nNov 1 6\nDec 1 4", year="1970")] == [31, 304, 334]
    with pytest.raises(ReadError, match="a year such as"):
        read("Jan 2 5\nJan 3 6", year="24")


def test_a_comma_in_a_date_without_quotes():
    assert pairs(text_of("%b %d, %Y", ",", "Date,Level\n")) == expected("%d")


def test_one_month_is_not_a_counted_word():
    assert pairs("Jan 30,1.5\nJan 31,2", year="1970") == [(29, 1.5), (30, 2)]


@pytest.mark.parametrize(
    ("header", "form"),
    [("Month Day", "%b %d"), ("Day Month Year", "%d %b %Y"), ("Date Time", "%Y-%m-%d %H:%M")],
)
def test_a_name_for_each_part(header, form):
    text = text_of(form, header=f"{header} Level\n")
    assert (labels(text, year="2023"), pairs(text, year="2023")) == (
        (header, "Level"),
        expected(form),
    )


def test_a_number_beside_a_month_stays_a_number():
    rows = "Jan 12 1.5\nFeb 15 2.5\nMar 20 3\n"
    points = [(12, 1.5), (15, 2.5), (20, 3)]
    assert pairs("Month Temp Rain\n" + rows) == pairs(rows, year="none") == points
    assert pairs("month a b\n1 Jan 12 1.5\n2 Feb 15 2.5\n3 Mar 20 3") == points
    assert pairs("Year Month a b\n2024 Jan 12 1.5\n2024 Feb 15 2.5", x="a") == points[:2]
    assert pairs("Jan 45 1.5\nFeb 15 2.5\nMar 60 3")[0] == (45, 1.5)
    assert pairs("Month Sales Cost\nJan 1850 5\nFeb 2010 7\nMar 1920 6")[0] == (1850, 5)


def test_amounts_beside_a_run_of_months_are_not_years():
    rows = "Jan 2000 1500\nFeb 2100 1600\nMar 2150 1800"
    expected = [(2000, 1500), (2100, 1600), (2150, 1800)]
    assert pairs(rows) == pairs("Month Sales Cost\n" + rows) == expected
    wider = "Month Temp Sales Cost\nJan 5 2000 3\nFeb 8 2100 4\nMar 12 2150 7"
    assert pairs(wider) == [(5, 2000), (8, 2100), (12, 2150)]


def test_people_named_after_months_are_not_dates():
    rows = "May 12 2012 150\nJan 13 2011 155\nApril 11 2013 147\nBob 14 2010 160"
    people = [(12, 150), (13, 155), (11, 147), (14, 160)]
    assert pairs("Name Age Born Height\n" + rows, y="Height") == people
    assert pairs(text_of("%b %d %Y", header="Observed Peak Flow Rate\n")) == expected("%b %d %Y")


def test_months_of_several_sites_need_not_be_in_order():
    rows = "Jan 1970 12\nFeb 1970 15\nJan 1970 14\nMar 1970 22"
    for text in (rows, "Month Year Count\n" + rows):
        assert [x for x, _ in pairs(text)] == [0, 31, 0, 59]


def test_a_column_called_day_makes_no_years():
    assert pairs("Month Sales Day\nJan 2100 3\nFeb 1900 4\nMar 2050 5")[0] == (2100, 3)


def test_in_spanish():
    assert pairs("5 de enero de 1970 12\n2 de febrero de 1970 15") == [(4, 12), (32, 15)]

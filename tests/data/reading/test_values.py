"""Numbers, dates and times as people write them; and the rows that lack them."""

from datetime import UTC, datetime

import pytest

from regress.data.reading.problems import Ambiguity, ReadError
from regress.state.document import Document
from tests.data.reading.helpers import column, labels, outcome_of, pairs, read


def days(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp() / 86_400


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(cell, 1234.5) for cell in ("1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1’234.5")],
        *[(cell, -12.5) for cell in ("−12.5", "–12,5", "(12.5)", "12.5-", "-$12.50", "$(12.50)")],
        *[(cell, 1500) for cell in ("1.5e3", "1,5E+03", "1.5D3", "1.5×10³", "1.5 x 10^3")],
        *[(cell, 13) for cell in ("13%", "+13 %", "£13", "13 €", "CHF 13", "13 kg", "13°C", "13.")],
        *[(cell, 12) for cell in ("12*", "12[a]", "'12", '="12"', "１２", "١٢", "12 ± 0.5")],
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("$1,234", 1234),
        ("0,125", 0.125),
        ("-.18", -0.18),
        ("2.5×10⁻³", 0.0025),
        ("0.1234567890123456789", 0.1234567890123456789),
    ],
)
def test_one_number(cell, value):
    assert column(cell, cell, cell) == [value] * 3


@pytest.mark.parametrize(
    "cell",
    [
        "NA",
        "nan",
        "inf",
        "#DIV/0!",
        "-",
        "<0.5",
        "about 3",
        "1O",
        "1.2.3",
        "1_0",
        "3-4",
        "1/2",
        "2×11^3",
    ],
)
def test_what_is_not_a_number_is_skipped_and_named(cell):
    reading = read(f"a\tb\n1\t1\n{cell}\t2\n3\t4\n5\t4")
    assert Document.of(reading).points.used.x.tolist() == [1, 3, 5]
    assert reading.account.skipped == [3]
    assert cell in reading.account.window(3, 1)[0].reason


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("1,234", "2,5"), [1.234, 2.5]),
        (("1,234", "2.5"), [1234, 2.5]),
        (("1,234", "1,000,000"), [1234, 1e6]),
        (("1.234", "2,5"), [1234, 2.5]),
        (("1,234", "0,987"), [1.234, 0.987]),
        (("1.234", "2.345"), [1.234, 2.345]),
        (("1.5", "2,5"), [1.5, 2.5]),
    ],
)
def test_the_column_settles_its_decimal_mark(cells, values):
    assert column(*cells) == values


def test_other_columns_settle_it_too():
    assert pairs("a;b;c\n1,234;1;0,5\n2,345;2;7")[0] == (1.234, 1)
    assert pairs("a;b\n1.234;0,5\n2.345;7")[0] == (1234, 0.5)


def test_one_cell_far_down_settles_it():
    rows = ["1,234\t1"] * 60_000
    rows[31_111] = "1,5\t1"
    assert pairs("\n".join(rows))[0] == (1.234, 1)


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [
        ("1,234\t1\n2,345\t2", 1234, 1.234),
        ('"1,234",1\n950,2', 1234, 1.234),
        ("1.234;1\n2.345;2", 1.234, 1234),
        ("1.200\t1\n950\t2", 1.2, 1200),
    ],
)
def test_an_open_decimal_mark_is_asked_about(text, point, comma):
    with pytest.raises(Ambiguity, match="in line 1") as question:
        read(text)
    assert question.value.option == "decimal"
    for (answer, meaning), value in zip(
        question.value.answers.items(), (point, comma), strict=True
    ):
        assert pairs(text, decimal=answer)[0][0] == value
        assert meaning.endswith(f" {value}")


def test_a_unit_in_the_cells_goes_to_the_label():
    assert labels("Price,Share\n$5,10%\n$7,12%") == ("Price ($)", "Share (%)")
    assert labels("5 kg,1\n7 kg,2") == ("x (kg)", "")
    assert column("1 hour", "2 hours", "3") == [1, 2, 3]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("v", ("900 g", "1.2 kg")),
        ("v", ("$5", "€6")),
        ("v", ("900", "1.2k")),
        ("v (g)", ("9", "2 kg")),
    ],
)
def test_mixed_units_are_refused(name, cells):
    with pytest.raises(ReadError, match=r"mixes units.*line 3"):
        column(*cells, name=name)


@pytest.mark.parametrize(
    "cell",
    [
        *["2024-02-27", "2024/2/27", "2024.02.27", "20240227", "27/02/2024", "2/27/24", "27.2.24"],
        *["27 Feb 2024", "27-Feb-24", "Feb 27, 2024", "27FEB2024", "27. Februar 2024"],
        *["Tuesday, February 27th, 2024", "27 de febrero de 2024", "2024年2月27日", "27-02-2024"],
    ],
)
def test_one_date(cell):
    reading = read(f"when\tw\n{cell}\t1\n{cell}\t2")
    assert Document.of(reading).points.used.x[0] == days(2024, 2, 27)
    assert Document.of(reading).xtype == "date"


@pytest.mark.parametrize(
    ("cell", "fields"),
    [
        ("2024-02-27 14:30", (2024, 2, 27, 14, 30)),
        ("2024-02-27T14:30:15.250Z", (2024, 2, 27, 14, 30, 15, 250_000)),
        ("2024-02-27T14:30:00-05:30", (2024, 2, 27, 20)),
        ("2/27/2024 12:05 AM", (2024, 2, 27, 0, 5)),
        ("2/27/2024, 2:30:00\u202fPM", (2024, 2, 27, 14, 30)),
        ("202402271430", (2024, 2, 27, 14, 30)),
        ("2024-02", (2024, 2, 1)),
        ("Feb-24", (2024, 2, 1)),
        ("März 1999", (1999, 3, 1)),
        ("2024Q3", (2024, 7, 1)),
        ("31/12/69", (1969, 12, 31)),
    ],
)
def test_dates_with_more_or_less_detail(cell, fields):
    assert column(cell, cell)[0] == pytest.approx(days(*fields), abs=1e-10)


def test_an_open_date_order_is_asked_about():
    with pytest.raises(Ambiguity) as question:
        column("01/01/2025", "03/04/2025")
    assert "“03/04/2025” in line 3" in str(question.value)
    assert question.value.answers == {
        "dmy": "it means 3 April 2025",
        "mdy": "it means 4 March 2025",
    }
    assert column("03/04/2025", "01/01/2025", date_order="mdy")[0] == days(2025, 3, 4)


def test_the_file_settles_its_date_order():
    assert column("03/04/2025", "13/04/2025")[0] == days(2025, 4, 3)
    assert column("03/04/2025", "04/13/2025")[0] == days(2025, 3, 4)
    assert column("03.04.2025", "04.05.2025")[0] == days(2025, 4, 3)
    text = "from,to,n\n03/04/2025,13/04/2025,1\n04/04/2025,14/04/2025,2"
    assert pairs(text)[0] == (days(2025, 4, 3), 1)


def test_an_impossible_date_is_skipped():
    assert read("2023-02-28,1\n2023-02-29,2\n2023-03-01,3").account.skipped == [2]


def test_numbers_are_dates_only_when_all_are():
    assert column("20240227", "20241327") == [20240227, 20241327]
    assert column("1700000000", "1700000001", name="Time") == [1700000000, 1700000001]
    assert column("45349", "45350") == [45349, 45350]
    assert column("45349", "45350", name="Date")[0] == days(2024, 2, 27)


def test_school_years_are_not_months():
    assert column("2001-02", "2002-03", "2012-13") == [days(y, 1, 1) for y in (2001, 2002, 2012)]


def test_a_date_takes_the_time_beside_it_and_is_x_wherever_it_stands():
    text = "Date,Time,T\n2024-02-27,06:00,1\n2024-02-27,18:00,2"
    assert pairs(text) == [(days(2024, 2, 27, 6), 1), (days(2024, 2, 27, 18), 2)]
    assert pairs("5,2024-02-27\n6,2024-02-28")[0] == (days(2024, 2, 27), 5)
    assert pairs("2024-02-27 06:00 1\n2024-02-27 18:00 2")[0] == (days(2024, 2, 27, 6), 1)


def test_times_without_dates():
    assert column("9:30", "12:15 am", "2:45 PM") == [9.5, 0.25, 14.75]
    assert column("23:30", "23:45", "00:15") == [23.5, 23.75, 24.25]
    assert column("00:00:01", "00:01:30.5") == [1, 90.5]
    assert column("45:00", "1:30:00") == [0.75, 1.5]
    assert labels("Lap,n\n4:30.0,1\n4:45.0,2")[0] == "Lap (min)"


def test_gaps_are_dropped_in_pairs():
    reading = read("x,y\n1,2\n2,\n3,7\n,4\n5,9")
    assert pairs("x,y\n1,2\n2,\n3,7\n,4\n5,9") == [(1, 2), (3, 7), (5, 9)]
    assert reading.account.skipped == [3, 5]
    assert [line.reason for line in reading.account.window(3, 3)[::2]] == [
        "“y” is empty",
        "“x” is empty",
    ]


@pytest.mark.parametrize("row", ["abc,2", "1,", ",1", "NA,NA", "1,?"])
@pytest.mark.parametrize("place", [1, 2, 4])
def test_a_flawed_row_is_counted_wherever_it_is(row, place):
    lines = ["x,y", "1,2", "2,5", "3,7"]
    lines.insert(place, row)
    assert read("\n".join(lines)).account.skipped == [place + 1]
    assert labels("\n".join(lines)) == ("x", "y")


def test_line_numbers_survive_line_breaks_in_cells():
    assert read('x,y,n\n1,2,"a\nb\nc"\n2,,\n3,4,\n4,4,').account.skipped == [5]


def test_a_code_far_outside_is_missing_unless_kept():
    text = "x,y\n1,2.5\n2,-999\n3,4\n4,5"
    assert read(text).account.skipped == [3]
    assert read(text).codes == read(text, keep_codes=True).codes == (("y", -999, 1),)
    assert pairs(text, keep_codes=True)[1] == (2, -999)


@pytest.mark.parametrize(
    "cells",
    [
        (-999, -1500, 300, 2000),
        (999, 1012, 1013, 1011),
        (999, 199, 349, 499),
        (-99, -20, 0, 35, 60),
    ],
)
def test_a_code_among_its_like_is_a_number(cells):
    assert column(*cells) == list(cells)


def test_uncertainties():
    text = "x,y,s\n1,2,0.1\n2,4,\n3,5,0.3"
    assert Document.of(read(text)).points.used.sigma is None
    assert Document.of(read(text, sigma="s")).points.used.sigma.tolist() == [0.1, 0.3]
    assert read(text, sigma="s").account.skipped == [3]
    with pytest.raises(ReadError, match=r"greater than 0\. Here “0” in line 2"):
        read(text.replace("0.1", "0"), sigma="s")


def test_our_own_export_is_taken_at_its_word():
    text = (
        "y,'=id,uncertainty,predicted,residual,excluded (1 of 4)\n"
        "20240227,1,0.5,0,0,0\n20240228,-999,0.5,0,0,1\n20240229,2,0.5,0,0,0\n20240301,3,1,0,0,0"
    )
    table = outcome_of(text).reading.table
    assert pairs(text)[1] == (20240228, -999)
    assert table.excluded.tolist() == [False, True, False, False]
    assert table["=id"].sigma.tolist() == [0.5, 0.5, 0.5, 1]
    assert [column.label for column in table.columns] == ["y", "=id"]

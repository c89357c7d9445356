"""The same three points, written in every way that we know of."""

import pytest

from regress.data.reading.problems import Ambiguity, ReadError
from regress.state.document import Document
from tests.data.reading.helpers import labels, pairs, read, table_of

POINTS = [(1, 2.5), (2, -4), (30, 6.25)]
ROWS = "1,2.5\n2,-4\n30,6.25\n"

UNNAMED = {
    "commas": ROWS,
    "no last line end": ROWS.strip(),
    "tabs": "1\t2.5\n2\t-4\n30\t6.25",
    "spaces": "1 2.5\n2 -4\n30 6.25",
    "lined up": "   1   2.50\n   2  -4.00\n  30   6.25",
    "no-break spaces": "1\u00a0\u00a02.5\n2\u00a0-4\n30\u00a06.25",
    "semicolons and decimal commas": "1;2,5\n2;-4\n30;6,25",
    "tabs and decimal commas": "1,0\t2,5\n2,0\t-4,0\n30,0\t6,25",
    "spaces and decimal commas": "1,0 2,5\n2,0 -4,0\n30,0 6,25",
    "comma and space": "1, 2.5\n2, -4\n30, 6.25",
    "quoted decimal commas": '1,"2,5"\n2,-4\n30,"6,25"',
    "full-width": "１，２.５\n2，－4\n30，6.25",
    "tabs as needed": "1\t\t2.5\n2\t\t-4\n30\t6.25",
    "a slip of the separator": "1,2.5\n2 -4\n30,6.25",
    "double spaced": ROWS.replace("\n", "\r\r\n"),
    "blank lines": "\n\n1,2.5\n \n2,-4\n,\n30,6.25\n\n",
    "a title": "My results\n" + ROWS,
    "a year as the title": "2024\n\n" + ROWS,
    "comments": "# one, 1, 2\n1,2.5\n#7,7\n2,-4\n// 8,8\n30,6.25",
    "remarks": "1,2.5 # first\n2,-4\n30,6.25  # day 9",
    "a semicolon after each": "1,2.5;\n2,-4;\n30,6.25;",
    "colons": "1: 2.5\n2: -4\n30: 6.25",
    "a fence": f"```csv\n{ROWS}```",
    "bullets": "- 1, 2.5\n- 2, -4\n- 30, 6.25",
    "a numbered list": "1. 1, 2.5\n2. 2, -4\n3. 30, 6.25",
    "pairs": "(1, 2.5), (2, -4), (30, 6.25)",
    "pairs on lines": "(1,2.5)\n(2,−4)\n(30,6.25)",
    "pairs in a sentence": "Fit the points (1, 2.5), (2, -4) and (30, 6.25).",
    "named pairs": "A = (1, 2.5)\nB = (2, -4)\nC = (30, 6.25)",
    "numbered pairs": "1. (1, 2.5)\n2. (2, -4)\n3. (30, 6.25)",
    "German pairs": "P1(1|2,5) P2(2|-4) P3(30|6,25)",
    "French pairs": "(1 ; 2,5) (2 ; -4) (30 ; 6,25)",
    "a pair that lost a bracket": "(1, 2.5), (2, -4, (30, 6.25)",
    "nested lists": "[[1, 2.5], [2, -4], [30, 6.25]]",
    "a numpy array": "[[ 1.    2.5 ]\n [ 2.   -4.  ]\n [30.    6.25]]",
    "a MATLAB matrix": "[1 2.5; 2 -4; 30 6.25]",
    "pairs on one line": "1,2.5 2,-4 30,6.25",
    "Mathematica": "{{1, 2.5}, {2, -4}, {30, 6.25}}",
    "MATLAB printed": ">> A\n\nA =\n\n    1    2.5\n    2   -4\n   30    6.25\n",
    "MATLAB's common factor": "A =\n\n   1.0e+03 *\n\n 0.001 0.0025\n 0.002 -0.004\n 0.03 0.00625",
    "an R matrix": "     [,1]  [,2]\n[1,]    1  2.50\n[2,]    2 -4.00\n[3,]   30  6.25",
    "two rows": "1,2,30\n2.5,-4,6.25",
    "two rows with spaces": "1 2 30\n2.5 -4 6.25",
    "two lists": "[1, 2, 30]\n[2.5, -4, 6.25]",
}

NAMED = {
    "header": "a,b\n" + ROWS,
    "byte-order mark": "\ufeffa,b\n" + ROWS,
    "old Mac line ends": ("a,b\n" + ROWS).replace("\n", "\r"),
    "all quoted": '"a","b"\n"1","2.5"\n"2","-4"\n"30","6.25"',
    "a row for units, with none": "a,b\n-,-\n" + ROWS,
    "a gap under the header": "a,b\n\n" + ROWS,
    "Excel's separator line": "sep=;\na;b\n1;2,5\n2;-4\n30;6,25",
    "trailing separators": "a,b,\n1,2.5,\n2,-4,\n30,6.25,\n,,\n,,",
    "titles with commas": "Results, by day\nRate,100\nExported by,me\na,b\n" + ROWS,
    "a table of details first": "lat,lon\n52.5,13.4\n\na,b\n" + ROWS,
    "the size first": "3,2\na,b\n" + ROWS,
    "a commented header": "# Some words\n# a b\n1 2.5\n2 -4\n30 6.25",
    "a commented header with commas": "#a,b\n" + ROWS,
    "a repeated header": "a,b\n1,2.5\n2,-4\n\na,b\n30,6.25",
    "a footer": "a,b\n" + ROWS + "\nSource: survey of 2019, page 4\n(3 rows)",
    "a total": "k,a,b\np,1,2.5\nq,2,-4\nr,30,6.25\nTotal,33,4.75",
    "a total first": "k,a,b\nTotal,33,4.75\np,1,2.5\nq,2,-4\nr,30,6.25",
    "statistics": "k,a,b\np,1,2.5\nq,2,-4\nr,30,6.25\nAverage,11,1.58\nStd dev,16.5,5.2",
    "subtotals": "k,a,b\np,1,2.5\nq,2,-4\nNorth total,3,-1.5\nr,30,6.25\nGrand total,33,4.75",
    "a total under x": "a,b\n" + ROWS + "Total,4.75",
    "Markdown": "| a | b |\n|--:|:-:|\n| 1 | 2.5 |\n| 2 | -4 |\n| **30** | 6.25 |",
    "bare Markdown": "**a** | **b**\n--- | ---\n1 | 2.5\n2 | -4\n30 | 6.25",
    "a box": "+--+--+\n| a | b |\n+---+--+\n| 1 | 2.5 |\n| 2 | -4 |\n| 30 | 6.25 |\n+---+",
    "drawn lines": "┌───┬───┐\n│ a │ b │\n├───┼───┤\n│ 1 │ 2.5 │\n│ 2 │ -4 │\n│ 30 │ 6.25 │",
    "LaTeX": "\\hline\na & b \\\\\n\\hline\n1 & 2.5 \\\\\n2 & -4 \\\\\n30 & 6.25 \\\\ \\hline",
    "underlined": "a    b\n---  ---\n1    2.5\n2    -4\n30   6.25",
    "pandas printed": "    a     b\n0   1  2.50\n1   2 -4.00\n2  30  6.25\n\n[3 rows x 2 columns]",
    "polars printed": "shape: (3, 2)\n┌─────┬──────┐\n│ a   ┆ b    │\n│ --- ┆ ---  │\n"
    "│ i64 ┆ f64  │\n╞═════╪══════╡\n│ 1   ┆ 2.5  │\n│ 2   ┆ -4.0 │\n│ 30  ┆ 6.25 │\n"
    "└─────┴──────┘",
    "polars in Markdown": "| k | a | b |\n| --- | --- | --- |\n| str | u8 | f32 |\n|---|---|---|\n"
    "| p | 1 | 2.5 |\n| q | 2 | -4 |\n| r | 30 | 6.25 |",
    "booktabs": "\\toprule\na & b \\\\\n\\midrule\n1 & 2.5 \\\\\n2 & -4 \\\\\n30 & 6.25 \\\\",
    "Julia": " Row │ a      b\n     │ Int64  Float64\n─────┼─────\n   1 │     1      2.5\n"
    "   2 │     2     -4.0\n   3 │    30     6.25",
    "Stata": "     |  a      b |\n     |-----------|\n  1. |  1    2.5 |\n  2. |  2     -4 |\n"
    "  3. | 30   6.25 |",
    "R's vectors": "> a\n[1]  1  2\n[3] 30\n> b\n[1]  2.50 -4.00  6.25",
    "MATLAB's vectors": "a =\n\n  1\n  2\n 30\n\nb =\n\n   1.0e+02 *\n\n  Columns 1 through 2\n\n"
    " 0.025 -0.04\n\n  Column 3\n\n 0.0625\n",
    "a tibble": "# A tibble: 3 × 2\n      a     b\n  <int> <dbl>\n1     1  2.5 \n2     2 -4   \n"
    "3    30  6.25",
    "DuckDB": "┌───────┬────────┐\n│   a   │   b    │\n│ int32 │ double │\n├───────┼────────┤\n"
    "│     1 │    2.5 │\n│     2 │   -4.0 │\n│    30 │   6.25 │\n└───────┴────────┘",
    "pandas saved": ",a,b\n0,1,2.5\n1,2,-4\n2,30,6.25",
    "R's write.table": '"a" "b"\n"1" 1 2.5\n"2" 2 -4\n"3" 30 6.25',
    "R's with tabs": "a\tb\nFord\t1\t2.5\nFiat\t2\t-4\nKia\t30\t6.25",
    "identifiers": "ID,a,b\n17,1,2.5\n12,2,-4\n40,30,6.25",
    "a constant column": "station,a,b\n7,1,2.5\n7,2,-4\n7,30,6.25",
    "names with spaces": "place a b\nNew York 1 2.5\nRome 2 -4\nRio de Janeiro 30 6.25",
    "names with numbers": "site\ta\tb\nSite 1\t1\t2.5\nSite 2\t2\t-4\nSite 3\t30\t6.25",
    "one rank": "k,a,b\n#1,1,2.5\nq,2,-4\nr,30,6.25",
    "whole lines quoted": '"a,b"\n"1,2.5"\n"2,-4"\n"30,6.25"',
    "ranks": "rank,a,b\n#1,1,2.5\n#2,2,-4\n#3,30,6.25",
    "a line break in a note": 'a,b,note\n1,2.5,"see\n7,8\nabove"\n2,-4,\n30,6.25,',
    "a quote never closed": 'a,b,note\n1,2.5,"oops\n2,-4,\n30,6.25,',
    "inches and ditto marks": 'a,b,note\n1,2.5,5" pipe\n2,-4,"\n30,6.25,"',
    "notes beside the table": "a\tb\t\t\n1\t2.5\t\tslope\n2\t-4\t\t\n30\t6.25\t\t",
    "an empty margin": "\t\t\n\ta\tb\n\t1\t2.5\n\t2\t-4\n\t30\t6.25",
    "rows with names": "a\t1\t2\t30\nb\t2.5\t-4\t6.25",
    "rows with colons": "a: 1, 2, 30\nb: 2.5, -4, 6.25",
    "rows in Markdown": "| a | 1 | 2 | 30 |\n|---|---|---|---|\n| b | 2.5 | -4 | 6.25 |",
    "Python": "import numpy as np\na = np.array([1, 2, 30])\nb = [2.5, -4,\n  6.25]",
    "R": "a <- c(1, 2, 30)\nb <- c(2.5, -4, 6.25)",
    "JSON lists": '{"a": [1, 2, 30], "b": [2.5, -4, 6.25]}',
    "a serial monitor": "a=1 b=2.5\na=2 b=-4\na=30 b=6.25",
    "JSON records": '[{"a": 1, "b": 2.5}, {"a": 2, "b": -4}, {"a": 30, "b": 6.25}]',
}


@pytest.mark.parametrize("text", UNNAMED.values(), ids=UNNAMED)
def test_without_names(text):
    assert pairs(text) == POINTS
    assert labels(text) == ("", "")
    assert not read(text).account.skipped


@pytest.mark.parametrize("text", NAMED.values(), ids=NAMED)
def test_with_names(text):
    assert pairs(text.encode()) == POINTS
    assert labels(text) == ("a", "b")
    assert not read(text).account.skipped


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("Time,Speed\ns,m/s", ("Time (s)", "Speed (m/s)")),
        ("Time,Yield\n[weeks],(bushels)", ("Time (weeks)", "Yield (bushels)")),
        ("Time,Speed\n,m/s", ("Time", "Speed (m/s)")),
        ("T,Q\nDeg C,W/m2\nAvg,Avg", ("T (Deg C)", "Q (W/m2)")),
        ("Time [s],Mass（g）", ("Time [s]", "Mass（g）")),
        ("Details,Values\nYear,CO₂ (ppm)", ("Year", "CO₂ (ppm)")),
        ("Trial one,\nTime,Speed", ("Time", "Speed")),
        ("Before,After\nmean,mean", ("Before", "After")),
        ('"Body\nmass",b', ("Body mass", "b")),
        ("# of items,% sold", ("# of items", "% sold")),
        ("Wavelength,2020", ("Wavelength", "2020")),
        ("2010,2018", ("2010", "2018")),
        ("t,s", ("t", "s")),
    ],
)
def test_headers_become_labels(header, expected):
    assert labels(f"{header}\n{ROWS}") == expected
    assert pairs(f"{header}\n{ROWS}") == POINTS


@pytest.mark.parametrize(
    "text",
    [
        "Time (s) Top speed\n   1        2.5\n   2         -4\n  30       6.25",
        "Time (s)  Top speed\n1 2.5\n2 -4\n30 6.25",
    ],
)
def test_names_with_spaces_above_spaced_numbers(text):
    assert labels(text) == ("Time (s)", "Top speed")


def test_columns_called_x_and_y_are_x_and_y():
    assert pairs("n,Y,X (cm)\n9,2.5,1\n8,-4,2\n7,6.25,30") == POINTS
    assert pairs("y = [2.5, -4, 6.25]\nx = [1, 2, 30]") == POINTS
    assert pairs("x,1,2\ny,3,4") == [(1, 3), (2, 4)]


def test_spaces_between_thousands_under_a_header():
    assert pairs("Year  Sales\n2019  1 200\n2020  1 350") == [(2019, 1200), (2020, 1350)]


def test_a_row_that_is_commented_out_is_reported():
    assert read("1,2\n# 7 7\n3,4").account.ignored == [2]


@pytest.mark.parametrize(
    ("above", "lines"),
    [
        ("a,b\n#0,9\n", [2]),
        ("a,b\n# -1,8\n# too cold\n\n#0,9\n", [2, 3, 5]),
        ("# Run 4\n# a,b\n#0,9\n", [3]),
        ("a,b\n// 0,\n", [2]),
        ("a,b\n# 0,9 (spilt)\n", [2]),
        ("# Taken in 2024\na,b\n", []),
    ],
)
def test_so_are_those_just_above_the_data(above, lines):
    text = above + ROWS
    assert (read(text).account.ignored, labels(text), pairs(text)) == (lines, ("a", "b"), POINTS)


def test_pandas_with_a_name_of_two_words():
    text = "   dose mg  response\n0        1      2.50\n1        2     -4.00\n2       30      6.25"
    assert (pairs(text), labels(text)) == (POINTS, ("dose mg", "response"))


def test_settings_under_an_instruments_table_have_units_of_their_own():
    assert pairs(ROWS + "\nBand width,2 nm\nScan speed,400 nm/min") == POINTS


def test_logs_and_financial_years():
    assert pairs("[10:30] level=2\n[11:00] level=-3") == [(10.5, 2), (11, -3)]
    assert pairs("10:30:00.000 -> 1,2\n11:00:00.000 -> 2,5", x="2", y="3") == [(1, 2), (2, 5)]
    assert pairs("Year,Sales\nFY2020,3\nFY2021,5") == [(2020, 3), (2021, 5)]


def test_named_values_keep_their_units():
    assert labels("t: 1 s, d: 3 m\nt: 2 s, d: 5 m") == ("t (s)", "d (m)")


def test_a_constant_x_is_not_traded_for_y():
    assert pairs("1,5\n1,6\n1,8") == [(1, 5), (1, 6), (1, 8)]


@pytest.mark.parametrize("name", ["Mass (g)", "mass", " MASS（g） ", "3"])
def test_a_column_by_name_or_position(name):
    assert pairs("k,a,Mass (g)\np,1,2.5\nq,2,-4\nr,30,6.25", y=name) == POINTS


def test_a_header_wins_over_a_position():
    assert pairs("k,2,1\np,2.5,1\nq,-4,2\nr,6.25,30", x="1", y="2", header="yes") == POINTS


def test_an_unknown_or_repeated_name_is_refused():
    with pytest.raises(ReadError, match=r"no column “c”.*1 “a”, 2 “b”"):
        read("a,b\n" + ROWS, y="c")
    with pytest.raises(ReadError, match="Columns 1 and 2"):
        read("a,a\n" + ROWS, y="a")


def test_a_gap_in_lined_up_text_does_not_shift_the_row():
    text = "a   b   c\n1   5   9\n2       8\n3   7   6\n4   8   1"
    assert pairs(text, x="a", y="b") == [(1, 5), (3, 7), (4, 8)]
    assert pairs(text, x="a", y="c") == [(1, 9), (2, 8), (3, 6), (4, 1)]


def test_a_gap_that_cannot_be_placed_skips_the_row():
    reading = read("a b c\n1 5 9\n2 8\n3 7 6\n4 8 1")
    assert Document.of(reading).points.used.x.tolist() == [1, 3, 4]
    assert reading.account.skipped == [3]


def test_rows_of_unequal_length_are_refused():
    for text in ("x: 1, 2, 3, 4\ny: 5, 6, 7", "1 2 3 4\n5 6 7"):
        with pytest.raises(ReadError, match="3 values and another has 4"):
            read(text)


def test_the_user_has_the_last_word():
    assert pairs("1,2,3\n4,5,6", series="columns") == [(1, 2), (4, 5)]
    assert pairs("1,2\n4,5", series="rows") == [(1, 4), (2, 5)]
    assert pairs("2010,2018\n" + ROWS, header="no")[0] == (2010, 2018)
    assert pairs("1,2 3\n4,5 6", separator="spaces") == [(1.2, 3), (4.5, 6)]
    assert pairs("9,9\n" + ROWS + "9,9", lines="2-4") == POINTS


def test_only_a_table_with_nothing_to_choose_is_clear():
    assert table_of("k,a,b\np,1,2\nq,3,4").is_clear
    assert not table_of("a,b,c\n1,2,3\n4,5,7\n5,1,1").is_clear


def test_stacked_tables_are_asked_about():
    text = "a,b\n" + ROWS + "\nSecond run\nc,d\n5,6\n7,8\n"
    with pytest.raises(Ambiguity, match="Another table") as question:
        read(text)
    readings = [pairs(text, lines=answer) for answer in question.value.answers]
    assert readings == [POINTS, [(5, 6), (7, 8)], [*POINTS, (5, 6), (7, 8)]]


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,900\n2,1,250\n3,950",
        "x,y\n1,900\n2,1,250\n3,1,450\n4,2,100",
        "x,y\n1,5,2,5\n2,5,4,5\n3,5,6,1",
    ],
)
def test_unquoted_commas_in_numbers_are_never_misread(text):
    with pytest.raises(Ambiguity, match="past the table's 2 columns") as question:
        read(text)
    assert question.value.option == "long_rows"


def test_long_rows_can_be_skipped_or_kept():
    text = "x,y\n1,900\n2,1,250\n3,950"
    assert read(text, long_rows="skip").account.skipped == [3]
    assert pairs(text, long_rows="keep")[1] == (2, 1)

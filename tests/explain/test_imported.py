from regress.data.reading.source import Options
from regress.explain.imported import listed, news
from regress.explain.preview import preview_rows, shown_columns
from tests.data.reading.helpers import read, table_of


def test_a_plain_reading_is_no_news():
    assert news(read("1,2\n3,4"), Options()) == ""


def test_many_skipped_lines_are_listed_as_ranges():
    text = "".join(f"{n},{'' if 3 <= n <= 9 or n == 12 else n}\n" for n in range(1, 21))
    reading = read(text)
    assert news(reading, Options()) == "12 points read. 8 rows skipped (lines 3–9, 12)."
    assert listed("line", reading.skipped, 1) == [
        "Line 3: “Column 2” is empty",
        "Also lines 4–9, 12",
    ]


def test_the_preview_sets_each_row_beside_its_own_point():
    text = "when;cost\n27.02.2024;1.234,5 €\n\n28.02.2024;?\n# note\n29.02.2024;7 €"
    table, reading = table_of(text), read(text)
    rows = preview_rows(table, shown_columns(table, reading.columns), reading)
    assert [(row.line, row.point, row.is_left_out) for row in rows] == [
        (2, ("2024-02-27", "1234.5"), False),
        (4, ("–", "–"), True),
        (5, ("–", "–"), True),
        (6, ("2024-02-29", "7"), False),
    ]

from regress.data.reading.source import Options
from regress.explain.data.imported import listed, news
from tests.data.reading.helpers import read


def test_a_plain_reading_is_no_news():
    assert news(read("1,2\n3,4"), Options()) == ""


def test_many_skipped_lines_are_listed_as_ranges():
    text = "".join(f"{n},{'' if 3 <= n <= 9 or n == 12 else n}\n" for n in range(1, 21))
    reading = read(text)
    assert news(reading, Options()) == "12 points read. 8 rows skipped (lines 3–9, 12)."
    assert listed(reading, reading.account.skipped, 1) == [
        "Line 3: “Column 2” is empty",
        "Also lines 4–9, 12",
    ]

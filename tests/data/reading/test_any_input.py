"""Whatever comes in, the result is the right points or a refusal that names the cause."""

import csv
import gzip
import io
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regress.data.reading.convert import convert
from regress.data.reading.problems import ReadError
from regress.data.reading.source import Options
from regress.data.reading.text import lines
from tests.data.reading.helpers import outcome_of, pairs, read, table_of, workbook
from tests.data.reading.test_layouts import NAMED, UNNAMED

PIECES = [
    *",;\t|& \n\n\n\"'#()[]{}=:-+.e%$€/\\\x00\r²٣",
    *["1", "23", "4.5", "6,7", "1,234", "1e999", "-999", "x", "y", "NA", "Total", "Average", "kg"],
    *[
        "Jan 30",
        "Max",
        "\n\n",
        "2024-02-27",
        "3/4/25",
        "12:30",
        "20240227",
        "99999999999999999999",
        "\ud800",
        "  ",
    ],
]


def points_or_refusal(content):
    """Whether it was read. If so, every line has its account."""
    outcome = outcome_of(content)
    window = outcome.window(1, 1000)
    if outcome.problem:
        assert str(outcome.problem).endswith(".")
        assert "\n" not in str(outcome.problem)
        return False
    reading = outcome.reading
    both = np.array([reading.table[reading.x].values, reading.table[reading.y].values])
    rows = [line.number for line in window if line.role == "row"]
    assert reading.table.lines[np.isfinite(both).all(axis=0)].tolist() == rows != []
    assert all(line.reason for line in window if line.role in ("skipped", "left out"))
    return True


def mutated(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice([*PIECES, ""]) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


def test_damaged_tables():
    rng = random.Random(1)
    texts = [*NAMED.values(), *UNNAMED.values()] * 8
    assert np.mean([points_or_refusal(mutated(text, rng)) for text in texts]) > 0.75


def test_any_small_table_of_extreme_numbers():
    rng, cells = random.Random(3), ["0", "1", "2", "3", "-5", "1e150", "1e-150", "1e308", "", "NA"]
    were_read = 0
    for _ in range(600):
        labels = rng.choice([[""], ["p,", "Total,", "Max,", "Mean,", ","]])
        pool = rng.sample(cells, 3)
        rows = (f"{rng.choice(labels)}{rng.choice(pool)},{rng.choice(pool)}" for _ in range(9))
        text = "\n".join(row if rng.random() < 0.9 else "" for row in rows)
        were_read += points_or_refusal(text)
    assert were_read > 300


def test_damaged_workbooks():
    rng, whole = random.Random(2), workbook(One=[(1, 2), (3, 4)])
    were_read = 0
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[rng.randrange(len(whole))] = rng.randrange(256)
        were_read += points_or_refusal(bytes(damaged))
    assert were_read > 60


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.binary(max_size=60))
def test_anything(content):
    points_or_refusal(content)


sizes = st.floats(1e-150, 1e150) | st.floats(0.001, 98).map(lambda value: round(value, 2))
values = st.tuples(sizes, st.sampled_from([1, -1])).map(lambda drawn: drawn[0] * drawn[1])


@given(
    rows=st.lists(
        st.tuples(values, values, st.text('ab ,;"\n', max_size=6)), min_size=2, max_size=9
    ),
    separator=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_the_csv_module_writes_comes_back_exactly(rows, separator, mark, quoting):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting)
    writer.writerow(["x", "y", "note"])
    writer.writerows([*(repr(v).replace(".", mark) for v in (x, y)), note] for x, y, note in rows)
    found = pairs(file.getvalue(), decimal="point" if mark == "." else "comma", lines="1-999")
    assert found == [(x, y) for x, y, _ in rows]


@pytest.mark.parametrize("size", [1, 20, 100])
def test_the_size_of_a_block_changes_nothing(size, monkeypatch):
    rows = [f"{n};{n * n},5;ok" for n in range(60)]
    rows[7], rows[20], rows[21], rows[40] = "7;;gap", "# 1;2;3", "", '40;1.600,5;"a\nb"'
    monkeypatch.setattr(lines, "CHUNK_SIZE", size)
    text = "\n".join(["x;y;note", *rows, "60;NA;"])
    assert pairs(text) == [(n, n * n + 0.5) for n in range(60) if n not in (7, 20, 21)]
    assert read(text).account.skipped == [9, 63]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n\r\n", "empty"),
        (b"x,y\n", "no rows of numbers"),
        (b"Dear all,\nsee you soon", "no rows of numbers"),
        (b"1\n2\n3", "Only one column"),
        (b"Month,Sales\nJan,1\nFeb,2", "Only one column"),
        (b"%PDF-1.7 1 2", "PDF"),
        (b"\x89PNG\r\n", "picture"),
        (gzip.compress(b"1,2"), "compressed"),
        (random.Random(0).randbytes(5000), "binary"),
        (bytes(100), "zero byte|binary"),
        (b"<!DOCTYPE html><p>404, 1", "web page"),
        (b"1,2\n3,1e200\n4,5", "“1e200” in line 2 is outside"),
        (b"1,2\n3,1e-200\n4,5", "“1e-200” in line 2 is outside"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(ReadError, match=cause):
        read(content)


def test_a_long_read_goes_in_many_rising_steps():
    table = table_of("".join(f"{n},{n % 7}.5\n" for n in range(200_000)))
    progress = list(convert(table, Options()))
    assert len(progress) > 10
    assert progress == sorted(progress)
    assert 0 < progress[0] < progress[-1] <= 1

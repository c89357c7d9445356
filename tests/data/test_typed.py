import pytest
from hypothesis import given
from hypothesis import strategies as st

from regress.data.typed import date_text, exact_text, parse_date, parse_number


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 1.5 ", 1.5),
        ("1,5", 1.5),
        ("0,125", 0.125),
        ("−2", -2),
        ("+.5e+3", 500),
        ("1,234.5", 1234.5),
        ("1,234,567", 1234567),
        ("12 000", 12000),
        ("0e999", 0),
    ],
)
def test_numbers_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type a number"),
        ("1,234", "could be 1234 or 1.234"),
        *[(text, "not a number") for text in ("abc", "nan", "inf", "1_0", "1.2.3", "1,2,3", "--1")],
        *[(text, "1e-150 to 1e150") for text in ("1e151", "1e999", "1e-200", "1e-999")],
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_number(text)


@given(st.floats(1e-150, 1e150), st.sampled_from([1, -1]))
def test_exact_text_reads_back(size, sign):
    assert parse_number(exact_text(sign * size)) == sign * size


@pytest.mark.parametrize(
    ("text", "days"),
    [("1970-01-01", 0), ("2024-02-27", 19780), ("1969-12-31 18:00", -0.25)],
)
def test_dates_count_days(text, days):
    assert (parse_date(text), date_text(days)) == (days, text)

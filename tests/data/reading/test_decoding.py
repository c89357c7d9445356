import pytest

from regress.data.reading.problems import ReadError
from tests.data.reading.helpers import labels, pairs, read

ROWS = "1,2.5\n2,-4\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
NAMES = ["Größe", "l (µm)", "T (°C)", "Cost (€)", "Driver’s age", "año", "Durée", "£", "A (m²)"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_a_tiny_file_with_one_unusual_letter(encoding):
    for name in NAMES:
        assert labels(f"a,{name}\n{ROWS}".encode(encoding)) == ("a", name)


@pytest.mark.parametrize("encoding", UNICODE)
def test_beyond_western_europe(encoding):
    assert pairs("1,2\n2,−4\n".encode(encoding)) == [(1, 2), (2, -4)]
    for names in (("Δt", "Ω"), ("Масса", "Длина"), ("温度", "時間")):
        assert labels(f"{','.join(names)}\n{ROWS}".encode(encoding)) == names


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_encoding_is_judged_by_the_whole_file(encoding):
    text = "a,b,note\n" + f"1,2,{'n' * 500}\n" * 16_000 + "3,4 °C,\n"
    assert labels(text.encode(encoding))[1] == "b (°C)"


def test_colour_codes_and_padding_are_no_part_of_the_table():
    assert labels(f"\x1b[1ma\x1b[0m,b\n{ROWS}".encode()) == ("a", "b")
    assert pairs(ROWS.encode() + bytes(9)) == [(1, 2.5), (2, -4)]


@pytest.mark.parametrize(("name", "encoding"), [("Масса Ѓ", "cp1251"), ("Größe", "mac_roman")])
def test_other_encodings_give_their_numbers_and_by_name_their_labels(name, encoding):
    data = f"{name},b\n{ROWS}".encode(encoding)
    assert pairs(data) == [(1, 2.5), (2, -4)]
    assert labels(data, encoding=encoding)[0] == name


@pytest.mark.parametrize("encoding", ["ascii", "no-such", "base64"])
def test_a_wrong_name_is_refused(encoding):
    with pytest.raises(ReadError, match=encoding) as refusal:
        read(f"é,b\n{ROWS}".encode(), encoding=encoding)
    assert refusal.value.option == "encoding"

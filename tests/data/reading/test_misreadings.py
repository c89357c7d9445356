"""Everyday files that are easy to misread without a word, each in more than one dress."""

import numpy as np
import pytest

from regress.data.reading.cells import NO_VALUE
from regress.data.reading.problems import Ambiguity, ReadError
from tests.data.reading.helpers import column, labels, outcome_of, pairs, read


def text(short):
    return short.replace(" / ", "\n").replace("⇥", "\t")


def fitted(content, **options):
    x, y = np.array(pairs(content, **options)).T
    return len(x), pytest.approx(np.polyfit(x - x[0], y, 1)[0], rel=1e-3)


def asked(content):
    with pytest.raises(Ambiguity) as question:
        read(content)
    return question.value.option


STRETCH = "1,3.0{} / 2,3.9{} / 3,6.2{} / 4,7.8{} / 5,10.1{}"
DECAY = "10⇥0.90⇥0.80⇥0.70 / 20⇥0.81⇥0.72⇥0.61 / 30⇥0.69⇥0.63⇥0.55 / 40⇥0.62⇥0.55⇥0.47"
FILES = [
    ("I,V,note / 1,2,7 / 2,4,1 / 3,6,5", 3, 2),
    ("k,a,b / N total,3,6 / p,1,2 / q,2,4 / S total,7,14 / r,3,6 / s,4,8", 4, 2),
    ("t,v / 1,-9 / 2,0.2 / 3,0.3 / 4,-9 / 5,0.5 / 6,0.6", 4, 0.1),
    ("t,v / 1,1e36 / 2,0.2 / 3,0.3 / 4,1e36 / 5,0.5", 3, 0.1),
    (
        "load,stretch,,, / " + STRETCH.format(",,trial,mean", ",,1,5", ",,2,7", ",,3,8", ",,,"),
        5,
        1.81,
    ),
    ("load,stretch,, / " + STRETCH.format(",trial,mean", ",1,5", ",2,7", ",3,8", ",,"), 5, 1.81),
    (",,,n,m / load,stretch,,1,5 / " + STRETCH.format(",,2,7", ",,3,8", "", "", ""), 5, 1.81),
    ("n,m,,F,s / 1,5,,1,3.0 / 2,7,,2,3.9 / ,,,3,6.2 / ,,,4,7.8 / ,,,5,10.1", 5, 1.81),
    (",,,F,s / n,m,,1,3.0 / 1,5,,2,3.9 / 2,7,,3,6.2 / 3,9,,4,7.8 / ,,,5,10.1", 5, 1.81),
    ("Mode⇥Scans⇥Cell / 2⇥30⇥1 / 1⇥0 / Time⇥400⇥410⇥420 / " + DECAY, 4, -0.0096),
    ("Mode⇥Scans⇥Cell⇥ / 2⇥30⇥1⇥ / 1⇥0⇥⇥ / Zeit⇥400⇥435⇥520 / " + DECAY, 4, -0.0096),
    ("Mode⇥Scans⇥Cell⇥Gain / 2⇥30⇥1⇥4 / Time⇥400⇥410⇥420 / " + DECAY, 4, -0.0096),
    ("a⇥b / 2⇥30 / 1⇥0 / 5⇥5 / 7⇥1 / 3⇥3 / t⇥A⇥B⇥C / " + DECAY, 4, -0.0096),
    ("Some words, and more / " * 500 + "x,y / 1,2 / 2,4 / 3,6", 3, 2),
    (
        "".join(f"Note {n}: checked at 20 degrees / " for n in range(500))
        + "x,y / 1,2 / 2,4 / 3,6",
        3,
        2,
    ),
    ("x;y / 1;2 / 2;4 / 3;6" + " / Ein Satz, der nichts sagt" * 500, 3, 2),
    (
        "t,v / 1,-9.99 / 2,-9.99 / 3,-9.99 / 4,.41 / 5,.52 / 6,.47 / 7,.6 / 8,.66",
        5,
        0.058,
    ),
    ("t;v / 1;-888 / 2;4 / 3;-888 / 4;8 / 5;10 / 6;12", 4, 2),
    (
        'x,y,note / 1,2,ok / 2,4,"approx / 3,6,ok / 4,8,ok / 5,10,pipe 5" / 6,13,ok / 7,14,ok',
        7,
        2.071429,
    ),
    ('n;x;y / ok;1;2 / "ca.;2;4 / ok;3;6 / Rohr 5";4;8 / ok;5;10', 5, 2),
    ("x,y / 10,12 / 20,21 p / 30,33 e / 40,41 / 50,55", 5, 1.06),
    ("x;y / 10;12 / 20;21 b / 30;33 s / 40;41 (p) / 50;55 E", 5, 1.06),
    ("2019⇥2020 / 1200⇥1500 / 1400⇥1800 / 2000⇥2200 / 2500⇥2900", 4, 1.011933),
    ("2015/2016;4 / 2016/2017;7 / 2017/2018;9 / 2018/2019;14", 4, 3.2 / 365.25),
    ("2015–16,4 / 2016–17,7 / 2017–18,9 / 2018–19,14", 4, 3.2 / 365.25),
    ("t,y / -1:30:00,-2 / 6:00:00,13 / 24:00:00,49 / 36:00:00,73", 4, 2),
    ("x,cost / 1,$ -   / 2,$5.00 / 3,$10.00", 3, 5),
    ("x;Kosten / 1;-   € / 2;5,00 € / 3;10,00 €", 3, 5),
]


@pytest.mark.parametrize(("short", "n", "slope"), FILES, ids=[f[0][-50:] for f in FILES])
def test_the_right_line(short, n, slope):
    assert fitted(text(short)) == (n, slope)
    assert not outcome_of(text(short)).problem


def test_tabs_and_spaces_mixed():
    short = 'rank town score dist / 1 ⇥"Ash" ⇥.91 2 / 2 ⇥"Elm Park" ⇥.85 3 / 3 ⇥"Oak" ⇥.80 5 / '
    assert fitted(text(short + '4 ⇥"Yew" ⇥.72 6'), x="dist", y="score") == (4, -0.043)


REGIONS = "R;Pop;Taux / A;3400;5,9 / B;5500;7,2 / C;3300;7,0 / D;6100;8,8 / E;5900;9,0 / F;3900;5,8"


def test_a_total_under_any_label():
    assert fitted(text(REGIONS + " / Total général;28100;7,5")) == (6, 0.0009003)
    for label in ("Ensemble", "Итого", "全国"):
        total = f"{label};28100;7,5"
        assert asked(text(f"{REGIONS} / {total}")) == "totals"
        assert asked(text(REGIONS.replace("Taux", f"Taux / {total}"))) == "totals"
        assert asked(text(f"{REGIONS} / {total} / Moyenne;4683;7,3")) == "totals"


@pytest.mark.parametrize("label", ["Subtotal", "Zwischensumme {}", "Итого", "区{}小计"])
@pytest.mark.parametrize("of_x", [sum, max])
def test_very_many_subtotals(label, of_x):
    rng, lines = np.random.default_rng(0), ["item,a,b"]
    for group in range(2001):
        x, y = [1, 2, 3, 4, 5], rng.integers(1, 30, 5)
        lines += [f"part,{a},{b}" for a, b in zip(x, y, strict=True)]
        lines.append(f"{label.format(group)},{of_x(x)},{sum(y)}")
    reading = read("\n".join(lines))
    assert (len(reading.table), len(reading.account.ignored)) == (10_005, 2001)


def test_subtotals_with_no_word_in_common():
    short = "k,a,b / p,1,5 / q,2,9 / r,4,7 / North,7,21 / s,3,8 / t,5,1 / u,2,2 / South,10,11"
    assert asked(text(short)) == "totals"
    assert len(pairs(text(short), totals="skip")) == 6


@pytest.mark.parametrize("name", ["unit", "Einheit", "yksikkö"])
def test_units_in_the_next_column(name):
    with pytest.raises(ReadError, match=r"mixes units: “mV” in line 2, but “V” in line 4"):
        read(text(f"width,peak,{name} / 1,400,mV / 2,810,mV / 3,1.19,V / 4,1.62,V"))
    assert labels(text("width,peak,unit / 1,400,mV / 2,810,mV"))[1] == "peak (mV)"
    assert labels(text("a,b,state / 1,400,MA / 2,810,MA"))[1] == "b"


def test_one_column_of_decimal_commas():
    content = text("reading / 1,25 / 2,50 / 3,10 / 4,75")
    assert asked(content) == "separator"
    assert asked("1,25\n2,50\n3,05") == asked("Länge\n-1,25\n1.002,50") == "separator"
    assert pairs(content, separator="comma")[0] == (1, 25)
    with pytest.raises(ReadError, match="Only one column"):
        read(content, separator="semicolon")


def test_years_that_may_be_a_point_are_asked_about():
    assert asked(text("1950⇥2000 / 850⇥900 / 1200⇥1300 / 400⇥450")) == "header"
    assert asked(text("1950⇥2000 / 85⇥90 / 120⇥130")) == "header"
    assert asked(text("2019⇥2020 / 2000⇥2100 / 1900⇥1950")) == "header"
    assert len(pairs(text("2019⇥2020 / 2020⇥1500 / 2021⇥1800"))) == 3


@pytest.mark.parametrize(
    "label",
    ["ln[A]", "1/[S]", "Absorbance (595 nm)", "Length (±0.1 cm)", "Height (son)", "# Employees"],
)
def test_a_label_is_as_typed(label):
    assert labels(f"{label},b\n10,2\n20,5\n30,7")[0] == labels(f"a,{label}\n1,2\n2,5")[1] == label


@pytest.mark.parametrize(
    ("short", "expected"),
    [
        ("Drehzahl;Moment / U/min;Nm / 1000;120,5 / 2000;150", ("Drehzahl (U/min)", "Moment (Nm)")),
        ("Время;Длина / с;мм / 1;2 / 2;5", ("Время (с)", "Длина (мм)")),
        ("Zeit;Weg / Sekunden;Meter / 1;2 / 2;5", ("Zeit (Sekunden)", "Weg (Meter)")),
        ("时间,长度 / 秒,米 / 1,2 / 2,5", ("时间 (秒)", "长度 (米)")),
        ("# Run 4 / # time dist / # s m / 1 2 / 2 5", ("time (s)", "dist (m)")),
    ],
)
def test_a_row_of_units(short, expected):
    assert labels(text(short)) == expected


@pytest.mark.parametrize("gaps", ["k.A.;k.A.", "fehlt;fehlt", "defekt;fehlt"])
def test_a_first_row_with_no_numbers(gaps):
    content = text(f"Ort;Zeit;Weg / ;s;m / A;{gaps} / B;1;2,5 / C;2;4")
    assert (read(content).account.skipped, labels(content)) == ([3], ("Zeit (s)", "Weg (m)"))


@pytest.mark.parametrize("cell", ["1e-400", "1E999", "2×10^-400"])
def test_a_size_that_no_float_holds(cell):
    with pytest.raises(ReadError, match="in line 3 is outside"):
        column("1.5", cell, "0")
    assert column("1.5", "0e-400", "0.0E+00") == [1.5, 0, 0]


def test_such_a_size_far_down_is_named_by_its_line():
    with pytest.raises(ReadError, match="in line 70,001 is outside"):
        read("0,1\n" * 70_000 + "1,1e-200\n2,3")


@pytest.mark.parametrize("months", [("Jan", "Feb"), ("März", "April")])
def test_month_names_get_advice(months):
    with pytest.raises(ReadError, match="is a month: add its year"):
        read("Month,Sales\n{},1\n{},2".format(*months))


@pytest.mark.parametrize("more", ["", ",7"])
def test_formulas_with_no_stored_value(more):
    with pytest.raises(ReadError, match="formulas with no stored values"):
        read("a,b,c\n" + "".join(f"{n},{NO_VALUE}{more and f',{n * n}'}\n" for n in range(4)))


def sigmas(short, name=None, **options):
    reading = read(text(short), **options)
    sigma = reading.table[name or reading.y].sigma
    return None if sigma is None else pytest.approx(sigma.tolist())


@pytest.mark.parametrize(
    "short",
    [
        "L⇥T / 0.2⇥0.90 ± 0.02 / 0.4⇥1.50 ± 0.03",
        "0.2 0.90 ± 0.02 / 0.4 1.50 ± 0.03",
        "0,2;0,90+/-0,02 / 0,4;1,50+/-0,03",
        "0.2,0.90(2) / 0.4,1.500(30)",
        "0.2,9.0(2)e-1 / 0.4,(15.0 ± 0.3)e-1",
        "0.2⇥(0.90 ± 0.02) s / 0.4⇥1.50 ± 0.03 s",
        "0.2⇥0.90 V ± 20 mV / 0.4⇥1.50 V ± 30 mV",
        "0.2⇥0.90 ± 2.2222222% / 0.4⇥1.50 ± 2%",
        "0.2⇥0.90⇥±0.02 / 0.4⇥1.50⇥±0.03",
        "L,T,, / 0.2,0.90,±,0.02 / 0.4,1.50,±,0.03",
        "Length,Period,Uncertainty in T (s) / 0.2,0.90,0.02 / 0.4,1.50,0.03",
        "L,T,σ / 0.2,0.90,0.02 / 0.4,1.50,0.03",
        "L,T,error / 0.2,0.90,2.2222222% / 0.4,1.50,2%",
        "L,T,Error (%) / 0.2,0.90,2.2222222 / 0.4,1.50,2",
        "L,Voltage (V),Uncertainty (mV) / 0.2,0.90,20 / 0.4,1.50,30",
        "L,Fehler,T,Fehler / 0.2,0.5,0.90,0.02 / 0.4,0.5,1.50,0.03",
        "L,T,u(T),L_err / 0.2,0.90,0.02,1 / 0.4,1.50,0.03,2",
        "L,T,error in L,σ_T / 0.2,0.90,1,0.02 / 0.4,1.50,2,0.03",
    ],
)
def test_uncertainties_as_labs_write_them(short):
    assert pairs(text(short)) == [(0.2, 0.9), (0.4, 1.5)]
    assert sigmas(short) == [0.02, 0.03]
    assert sigmas(short, sigma="none") is None


def test_an_uncertainty_stays_with_its_column():
    short = "L,σ,T / 1,0.5,3 / 2,0.5,5"
    assert (sigmas(short), sigmas(short, "L")) == (None, [0.5, 0.5])
    assert sigmas(short, x="T", y="L") == [0.5, 0.5]
    assert sigmas(short, sigma="σ") == [0.5, 0.5]
    assert sigmas("a,b,c / 1,2,0.5 / 2,5,1", "a", sigma_x="c") == [0.5, 1]


@pytest.mark.parametrize("label", ["L (±0.1 cm)", "L (cm) (±1 mm)", "L / cm ± 0,1", "L (cm ±0.1)"])
def test_a_headers_uncertainty_is_a_resolution(label):
    length = read(f"t;{label}\n1;2\n2;5").table[label]
    assert (length.sigma.tolist(), length.sigma_is_resolution) == (pytest.approx([0.1, 0.1]), True)


@pytest.mark.parametrize(
    "short",
    ["ε,σ / 1,2 / 2,5", "a,b,error / 1,2,-1 / 2,5,1", "a,b,error rate / 1,2,1 / 2,5,3"],
)
def test_other_columns_are_not_uncertainties(short):
    assert (sigmas(short), pairs(text(short))) == (None, [(1, 2), (2, 5)])


def test_an_uncertainty_that_comes_to_zero_is_named():
    short = "x,y,error / 1,3,2% / 2,0,2% / 3,5,2%"
    with pytest.raises(ReadError, match="“2%” in line 3 comes to 0"):
        read(text(short), sigma="error")
    assert "“2%” in line 3 comes to 0" in read(text(short)).notes[0]
    assert (sigmas(short), len(pairs(text(short)))) == (None, 3)


def test_numbers_that_may_name_their_columns_are_asked_about():
    assert asked(text("10⇥20⇥30 / 1.1⇥2.1⇥3.3 / 1.2⇥2.3⇥3.1 / 1.0⇥2.2⇥3.2")) == "header"
    assert len(pairs(text("100,150,200 / 200,290,410 / 300,460,590 / 400,610,820"))) == 4


def test_spaced_thousands_in_a_csv_file():
    assert pairs(text("t,v / 1 000,12 / 2 000,15")) == [(1000, 12), (2000, 15)]


@pytest.mark.parametrize(("top", "gap"), [("Mass, kg  Len, m", " "), ("# x,y", ";"), ("A, b", ";")])
def test_commas_in_a_first_line_cut_no_decimals(top, gap):
    rows = "".join(f"\n{n},5{gap}{n}00,25" for n in range(1, 8))
    assert pairs(top + rows)[:2] == [(1.5, 100.25), (2.5, 200.25)]


def test_a_column_of_units_that_is_chosen_as_numbers():
    content = text("x,y,unit / 1,400,mV / 2,810,mv / 3,990,mV / 4,1000,5")
    assert pairs(content, x="y", y="unit") == [(1000, 5)]


def test_lines_may_be_counted_from_zero():
    assert labels(text("x,y / 1,2 / 2,4 / 3,7"), lines="0-3") == ("x", "y")

import io
import os
import tracemalloc
import zipfile
from datetime import date, datetime, time, timedelta
from random import Random

import openpyxl
import pytest
import xlwt
from python_calamine import CalamineWorkbook

from regress.data.reading.cells import NO_VALUE
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.workbook import read_sheet
from regress.steps import finish
from tests.data.reading.helpers import labels, pairs, read, table_of, workbook, xls_that_panics

ROWS = [("a", "b"), (1, 2.5), (2, -4), (3, 0.1 + 0.2)]
POINTS = [(1, 2.5), (2, -4), (3, pytest.approx(0.3, rel=1e-15))]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows, manifest=""):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest>{manifest}</manifest:manifest>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def ods_row(*values, repeat=1, times=1):
    cells = "".join(
        f'<table:table-cell table:number-columns-repeated="{times}" office:value-type="float" '
        f'office:value="{value}"/>'
        for value in values
    )
    return f'<table:table-row table:number-rows-repeated="{repeat}">{cells}</table:table-row>'


def ods_time(span, y):
    cell = f'<table:table-cell office:value-type="time" office:time-value="{span}"/>'
    return ods_row(y).replace("><table:table-cell", f">{cell}<table:table-cell")


def xlsx(rows, settings="", strings=""):
    link = '<Relationship Id="a" Type="/worksheet" Target="/xl/one.xml"/>'
    return zipped(
        {
            "xl/workbook.xml": f'<workbook><sheet name="S" r:id="a"/>{settings}</workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
            "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
            "xl/one.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        }
    )


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def text_of(content, sheet=None):
    return "\n".join(finish(read_sheet(content, sheet)).lines)


def with_peak(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_xls():
    book = xlwt.Workbook()
    book.add_sheet("Notes").write(0, 0, "Measured at noon")
    sheet = book.add_sheet("Data")
    sheet.write(1, 1, "Day")
    sheet.write(1, 2, "Größe")
    for row, share in enumerate([0.13, 0.25, None, -1.125], 2):
        sheet.write(row, 1, date(1970, 1, row), xlwt.easyxf(num_format_str="D-MMM"))
        sheet.write(row, 2, share, xlwt.easyxf(num_format_str="0%"))
    book.save(file := io.BytesIO())
    content = file.getvalue()
    assert pairs(content) == [(1, 0.13), (2, 0.25), (4, -1.125)]
    assert labels(content) == ("Day", "Größe")
    assert read(content).account.skipped == [5]
    with pytest.raises(ReadError, match="damaged"):
        read(content[:700])


def test_xlsx_and_ods():
    assert pairs(workbook(One=ROWS)) == POINTS
    assert labels(workbook(One=ROWS)) == ("a", "b")
    assert pairs(ods(ods_row(1, 2.5) + ods_row(2, -4))) == POINTS[:2]


def test_positions_and_row_numbers_are_the_spreadsheets_own():
    rows = [(), ("Title",), *[(None, None, *row) for row in [*ROWS, (4, "#DIV/0!"), (5, 1)]]]
    reading = read(workbook(One=rows), x="3", y="4")
    assert (reading.place, reading.account.skipped) == ("row", [7])


def test_the_first_sheet_with_a_table_or_the_one_asked_for():
    book = workbook(About=[("Read me",)], One=ROWS, Two=[(5, 6), (7, 9)], Empty=[])
    table = table_of(book)
    assert (table.grid.sheet, table.grid.sheets, table.is_clear) == (
        "One",
        ("About", "One", "Two"),
        False,
    )
    assert pairs(book, sheet="two") == pairs(book, sheet="3") == [(5, 6), (7, 9)]
    assert table_of(workbook(One=ROWS, Two=[], Three=[])).is_clear
    with pytest.raises(ReadError, match=r"no sheet “Four”.*“One”"):
        read(book, sheet="Four")


def test_a_cell_gives_its_stored_value():
    book = openpyxl.Workbook()
    for row in [(1, 0.13), (2, 1.234), (3, "2,5")]:
        book.active.append(row)
    book.active["B1"].number_format = "0%"
    book.save(file := io.BytesIO())
    assert pairs(file.getvalue()) == [(1, 0.13), (2, 1.234), (3, 2.5)]


@pytest.mark.parametrize(("text", "large"), [("1,200", "point"), ("1.200", "comma")])
@pytest.mark.parametrize("stored", [950, 2.5, 1.125])
def test_numbers_stored_as_text_can_be_ambiguous(text, large, stored):
    book = workbook(One=[(0.5, text), (2, stored), (3, text)])
    with pytest.raises(Ambiguity, match=f"“{text}” in row 1"):
        read(book)
    small = "comma" if large == "point" else "point"
    assert pairs(book, decimal=large) == [(0.5, 1200), (2, stored), (3, 1200)]
    assert pairs(book, decimal=small) == [(0.5, 1.2), (2, stored), (3, 1.2)]


def test_other_text_cells_settle_the_mark():
    assert pairs(workbook(One=[(1, "1.200"), (2, "2.5")])) == [(1, 1.2), (2, 2.5)]
    assert pairs(workbook(One=[("1,5", "1.200"), (2, 1.125)])) == [(1.5, 1200), (2, 1.125)]


def test_dates_times_and_durations():
    dates = [(date(1970, 1, 3), 1), (datetime(1970, 1, 4, 12), 2)]
    assert pairs(workbook(One=dates)) == [(2, 1), (3.5, 2)]
    times = [(time(1, 30), 1), (timedelta(hours=30, minutes=15), 2)]
    assert pairs(workbook(One=times)) == [(1.5, 1), (30.25, 2)]


def test_text_stays_in_its_cell():
    rows = [("note", '"a', "b\nc"), ("tab\there", 1, 2), ('"', 2, 3)]
    assert labels(workbook(One=rows)) == ('"a', "b c")
    assert pairs(workbook(One=rows)) == [(1, 2), (2, 3)]


def test_damaged_workbooks_and_other_archives():
    for broken in (workbook(One=ROWS)[:-40], b"\xd0\xcf\x11\xe0" + bytes(600)):
        with pytest.raises(ReadError, match="damaged"):
            read(broken)
    with pytest.raises(ReadError, match="ZIP archive or a document"):
        read(zipped({"word/document.xml": "<w/>"}))


def test_an_ods_file_with_a_password():
    with pytest.raises(ReadError, match="password"):
        read(ods("<", manifest="<manifest:encryption-data/>"))


def test_a_panic_in_the_library_prints_nothing(capfd):
    with pytest.raises(BaseException, match="out of") as panic:
        CalamineWorkbook.from_filelike(io.BytesIO(xls_that_panics()))
    assert (panic.typename, "panicked" in capfd.readouterr().err) == ("PanicException", True)
    with pytest.raises(ReadError, match="damaged"):
        read(xls_that_panics())
    os.write(2, b"heard again")
    assert capfd.readouterr().err == "heard again"


def test_a_small_file_that_unpacks_hugely():
    with pytest.raises(ReadError, match="200 MB"):
        read(zipped({"xl/worksheets/sheet1.xml": bytes(201 * 2**20)}))


def test_a_small_file_of_repeated_cells_is_refused_by_its_sheet():
    with pytest.raises(ReadError, match=r"sheet “S”.*100 MB"):
        read(ods(ods_row(1, repeat=1_000_000, times=90)))


def test_a_stray_cell_costs_no_memory_and_blocks_no_other_sheet():
    book = openpyxl.load_workbook(io.BytesIO(workbook(Stray=ROWS, Two=[(5, 6), (7, 9)])))
    book["Stray"]["XFD1048576"] = "note"
    content = saved(book)
    text, peak = with_peak(lambda: text_of(content, "Stray"))
    assert text.split("\n")[1_048_575].split("\t")[16_383] == "note"
    assert peak < 20e6
    assert pairs(content, sheet="Stray") == POINTS
    assert pairs(content, sheet="Two") == [(5, 6), (7, 9)]
    far = ods_row(repeat=1_000_000) + ods_row(1, times=16_000)
    other = f'</table:table><table:table table:name="T">{ods_row(5, 6)}{ods_row(7, 9)}'
    assert pairs(ods(ods_row(1) + far + other), sheet="T") == [(5, 6), (7, 9)]


def test_one_long_shared_string_is_not_copied_whole_into_every_row():
    rows = "".join(
        f'<row><c><v>{n}</v></c><c><v>{2 * n}</v></c><c t="s"><v>0</v></c></row>'
        for n in range(5000)
    )
    content = xlsx(rows, strings=f"<si><t>{'word ' * 6000}</t></si>")
    found, peak = with_peak(lambda: pairs(content))
    assert found == [(n, 2 * n) for n in range(5000)]
    assert peak < 30e6  # the copies would take 150 MB


@pytest.mark.parametrize("code", ["h:mm", "hh:mm:ss", "[h]:mm", "[$-409]h:mm;@"])
def test_times_of_a_day_or_more(code):
    hours = range(6, 42, 6)
    new, old = openpyxl.Workbook(), xlwt.Workbook()
    sheet = old.add_sheet("One")
    for row, hour in enumerate(hours):
        new.active.append((hour / 24, 2 * hour + 1))
        new.active.cell(row + 1, 1).number_format = code
        sheet.write(row, 0, hour / 24, xlwt.easyxf(num_format_str=code))
        sheet.write(row, 1, 2 * hour + 1)
    spans = ods("".join(ods_time(f"PT{hour}H00M00S", 2 * hour + 1) for hour in hours))
    for content in (saved(new), saved(old), spans):
        assert pairs(content) == [(hour, 2 * hour + 1) for hour in hours]


def test_a_long_sheet_is_read_in_steps():
    shares = list(read_sheet(xlsx("<row><c><v>1</v></c></row>" * 9000), "S"))
    assert shares == sorted(shares)
    assert len(shares) > 10


def test_negative_durations():
    book = workbook(One=[(timedelta(hours=-1.5), 1), (timedelta(hours=-30), 2)])
    for content in (book, ods(ods_time("-PT1H30M00S", 1) + ods_time("-P1DT6H", 2))):
        assert text_of(content) == "-1:30:00\t1\n-30:00:00\t2"


def test_errors_are_named_and_formulas_with_no_value_are_marked():
    assert text_of(workbook(One=[(1, "#DIV/0!", "=A1*2")])) == f"1\t#DIV/0!\t{NO_VALUE}"
    row = '<row><c><f>1-1</f><v>0</v></c><c t="str"><f>""</f><v/></c><c><v>0</v></c></row>'
    assert text_of(xlsx(row)) == "0\t\t0"
    assert text_of(xlsx(row, '<calcPr fullCalcOnLoad="1"/>')) == f"{NO_VALUE}\t\t0"
    error = 'office:value-type="float" office:value="0" calcext:value-type="error"'
    cells = f"<table:table-cell {error}><text:p>#N/A</text:p></table:table-cell>"
    cells += '<table:table-cell table:formula="of:=1"/>'
    assert text_of(ods(f"<table:table-row>{cells}</table:table-row>")) == f"#N/A\t{NO_VALUE}"


def test_hidden_rows_are_mentioned():
    book = openpyxl.load_workbook(io.BytesIO(workbook(S=ROWS)))
    for row in (2, 4, 9):  # the last is empty
        book["S"].row_dimensions[row].hidden = True
    filtered = ods_row(1, 2) + ods_row(2, 3).replace("row ", 'row table:visibility="filter" ')
    for content, said in ((saved(book), "2 rows between 2 and 4"), (ods(filtered), "row 2")):
        assert f"hides {said}." in finish(read_sheet(content, "S")).notes[0]


def test_rich_text_prefixes_and_the_1904_calendar():
    runs = "<si><r><rPr><b/></rPr><t>m</t></r><r><t>²</t></r><rPh><t>sound</t></rPh></si>"
    row = '<x:row r="2"><x:c r="B2" t="s"><x:v>0</x:v></x:c><x:c t="inlineStr"><x:is>'
    row += "<x:t>a &amp;_x000D_\nb</x:t></x:is></x:c></x:row>"
    assert text_of(xlsx(row, strings=runs)) == "\n\tm²\ta & b"
    book = openpyxl.Workbook()
    book.epoch = datetime(1904, 1, 1)
    book.active.append([date(2024, 2, 27)])
    assert text_of(saved(book)) == "2024-02-27"


@pytest.mark.parametrize(
    "rows",
    [
        "<row><c><v>1</v></row>",
        '<row><c t="s"><v>7</v></c></row>',
        '<row r="2"><c><v>1</v></c></row><row r="1"><c><v>1</v></c></row>',
        '<row><c r="ZZZZZZ1"><v>1</v></c></row>',
    ],
)
def test_a_damaged_sheet(rows):
    with pytest.raises(ReadError, match="damaged"):
        read(xlsx(rows))


def test_cells_agree_with_python_calamine():
    random = Random(0)
    makers = (
        lambda: random.uniform(-1e6, 1e6),
        lambda: random.randrange(1000),
        lambda: date(1900, 1, 2) + timedelta(random.choice([0, 50, random.randrange(60, 60_000)])),
        lambda: datetime(2000, 1, 1) + timedelta(seconds=random.randrange(10**9)),
        lambda: random.choice(["é", "a<b", True, None]),
    )
    content = workbook(One=[[0, *(random.choice(makers)() for _ in range(30))] for _ in range(200)])
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    lines = ["\t".join(str(cell).removesuffix(".0") for cell in row).rstrip() for row in rows]
    assert text_of(content).split("\n") == lines

"""The rows of xlsx and ods files, parsed a piece at a time.

python-calamine cannot be paused, holds every cell from a sheet's first to its last, and tells
nothing of hidden rows or formulas.
"""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache, reduce
from typing import NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from regress.data.reading.cells import NO_VALUE
from regress.data.reading.source import STORED
from regress.steps import Steps

_CHUNK, _LARGEST_ELEMENT = 2**13, 2**25  # bytes
_LONGEST_CELL = 200  # characters, as for a label
_DAY_CODES = dict.fromkeys([*range(14, 18), 22, *range(27, 37), *range(50, 59)], "d")
_FORMATS = _DAY_CODES | dict.fromkeys([18, 19, 20, 21, 32, 33, 45, 47], "h") | {46: "[h]"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]')
_ESCAPED_SPACE = re.compile("_x000[9AD]_")
_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


class SheetRow(NamedTuple):
    number: int
    cells: list[tuple[int, str]]  # the filled ones, by column from 0
    is_hidden: bool = False
    repeats: int = 1


class Archive:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {m.filename.replace("\\", "/").lower(): m for m in archive.infolist()}
        self.sheets: dict[str, bool] = {}  # whether each is visible
        self.done = 0.0  # of the member being parsed

    def elements(self, name: str, *tags: str) -> Iterator[tuple[list[Element], Element]]:
        """Each whole element with one of these tags, after its ancestors. None is kept."""
        tree, parser = TreeBuilder(), expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = tree.start, tree.end
        parser.CharacterDataHandler = tree.data
        root, member, held = tree.start("", {}), self._members[name.lower()], 0

        def finished(path: list[Element], is_open: bool) -> Iterator[tuple[list[Element], Element]]:
            last = path[-1][-1] if is_open and len(path[-1]) else None
            for child in path[-1]:
                if child.tag.rpartition(":")[2] not in tags:
                    yield from finished([*path, child], child is last)
                elif child is not last:
                    yield path, child
            del path[-1][:-1]

        with self._archive.open(member) as file:
            while chunk := file.read(_CHUNK):
                parser.Parse(chunk)
                self.done, held = file.tell() / member.file_size, held + len(chunk)
                for found in finished([root], True):
                    held = 0
                    yield found
                if held > _LARGEST_ELEMENT:
                    raise ValueError("no row is so long")
        parser.Parse(b"", True)
        yield from finished([root], False)

    def all(self, name: str, tag: str) -> Iterator[Element]:
        if name.lower() in self._members:
            yield from (element for _, element in self.elements(name, tag))


class Xlsx(Archive):
    def open(self) -> Steps[None]:
        links = self.all("xl/_rels/workbook.xml.rels", "Relationship")
        targets, self._parts = {link.get("Id"): link.attrib for link in links}, {}
        self._is_1904 = self._is_stale = False
        for _, item in self.elements("xl/workbook.xml", "sheet", "workbookPr", "calcPr"):
            self._is_1904 |= item.get("date1904") in ("1", "true")
            self._is_stale |= item.get("fullCalcOnLoad") in ("1", "true")
            for link in (targets[value] for key, value in item.items() if key.endswith(":id")):
                if link["Type"].endswith("/worksheet"):
                    name, part = item.attrib["name"], link["Target"].lstrip("/")
                    self._parts[name] = "xl/" + part.removeprefix("xl/")
                    self.sheets[name] = item.get("state", "visible") == "visible"
        codes = _FORMATS | {
            int(item.attrib["numFmtId"]): _LITERAL.sub("", item.get("formatCode", "").lower())
            for items in self.all("xl/styles.xml", "numFmts")
            for item in items
        }
        styles = (style for items in self.all("xl/styles.xml", "cellXfs") for style in items)
        formats = enumerate(codes.get(int(style.get("numFmtId", 0)), "") for style in styles)
        self._times = {str(index): code for index, code in formats if re.search("[dmyhs]", code)}
        self._strings: list[str] = []
        for item in self.all("xl/sharedStrings.xml", "si"):
            self._strings.append(_rich_text(item))
            yield self.done

    def rows(self, name: str) -> Iterator[SheetRow]:
        number = 0
        for _, row in self.elements(self._parts[name], "row"):
            number, column, cells = int(row.get("r", number + 1)), -1, []
            prefix = row.tag.removesuffix("row")
            for cell in row:
                place = cell.get("r")
                column = _column(place.rstrip("0123456789")) if place else column + 1
                if len(cell) and (value := self._value(cell, prefix)):
                    cells.append((column, value))
            yield SheetRow(number, cells, row.get("hidden") in ("1", "true"))

    def _value(self, cell: Element, prefix: str) -> str:
        kind, text = cell.get("t", "n"), cell.findtext(prefix + "v")
        # Scripts store nothing for a formula, or 0 and a request to work it out on opening.
        is_blank = text is None or (kind == "n" and (not text or (text == "0" and self._is_stale)))
        if is_blank and cell.find(prefix + "f") is not None:
            return NO_VALUE
        if kind == "n" and text:
            if code := self._times.get(cell.get("s", "0")):
                return cell_text(self._time(float(text), code))
            is_plain = len(text) < 16 and text[-1].isdigit()  # Excel writes 1.1 with 17 digits
            return text.lower() if is_plain else cell_text(float(text))
        if kind == "inlineStr":
            return _rich_text(cell[-1])
        if kind == "s" and text:
            return self._strings[int(text)]
        return cell_text(text == "1" if kind == "b" else text or "")

    def _time(self, days: float, code: str) -> object:
        if not abs(days) < 2_900_000:  # past the year 9999
            return days
        span = timedelta(milliseconds=round(days * 86_400_000))
        # A clock format may hide a whole date, which no duration is as long as.
        is_clock = re.search("[hs]", code) and not re.search("[dy]", code) and days < 10_000
        if is_clock or "[" in code or days < 1:
            return span
        if self._is_1904:
            return datetime(1904, 1, 1) + span
        return datetime(1899, 12, 30 + (days < 60)) + span  # Excel has a 29 February 1900


class Ods(Archive):
    def open(self) -> Steps[None]:
        hidden = set()
        for path, item in self.elements("content.xml", "table-properties", "table-row"):
            if item.get("table:display") == "false":
                hidden.add(path[-1].get("style:name"))
            elif name := _sheet_name(path):
                self.sheets[name] = path[4].get("table:style-name") not in hidden
            yield self.done

    def rows(self, name: str) -> Iterator[SheetRow]:
        number = 1
        for path, row in self.elements("content.xml", "table-row"):
            column, cells = 0, list[tuple[int, str]]()
            if _sheet_name(path) != name:
                if number > 1:
                    return
                yield SheetRow(0, cells)  # for the sake of progress
                continue
            for cell in row:
                end = column + int(cell.get("table:number-columns-repeated", 1))
                if value := cell_text(_ods_value(cell)):
                    cells += [(place, value) for place in range(column, min(end, 2**14 + 1))]
                column = end
            repeats = int(row.get("table:number-rows-repeated", 1))
            is_hidden = row.get("table:visibility") in ("collapse", "filter")
            yield SheetRow(number, cells, is_hidden, repeats)
            number += repeats


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds()), 3), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(".000")
        return "-" * (value.days < 0) + clock
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if len(text := str(value)) > _LONGEST_CELL:
        text = text[: _LONGEST_CELL - 1] + "…"
    if STORED.fullmatch(text := " ".join(text.split())):
        return "'" + text  # a spreadsheet's own mark for text
    return '"' + text.replace('"', '""') + '"' if '"' in text else text


@cache
def _column(letters: str) -> int:
    return reduce(lambda column, letter: 26 * column + ord(letter) - 64, letters.upper(), 0) - 1


def _rich_text(item: Element) -> str:
    runs = (run for run in item.iter() if not run.tag.endswith("rPh"))  # not how it is pronounced
    texts = (part.text or "" for run in runs for part in run if part.tag.split(":")[-1] == "t")
    return cell_text(_ESCAPED_SPACE.sub(" ", "".join(texts)))


def _sheet_name(path: list[Element]) -> str:
    return path[4].get("table:name", "") if len(path) > 4 else ""


def _ods_value(cell: Element) -> object:
    if (number := cell.get("office:value")) and cell.get("calcext:value-type") != "error":
        return float(number)
    if time := _DURATION.fullmatch(cell.get("office:time-value", "")):
        days, hours, minutes, seconds = (float(part or 0) for part in time.groups()[1:])
        return timedelta(days, seconds, minutes=minutes, hours=hours) * (-1 if time[1] else 1)
    lines = ("".join(line.itertext()) for line in cell if line.tag == "text:p")
    text = cell.get("office:date-value") or cell.get("office:string-value") or " ".join(lines)
    is_unworked = cell.get("table:formula") and not (len(cell) or cell.get("office:value-type"))
    return NO_VALUE if is_unworked else text

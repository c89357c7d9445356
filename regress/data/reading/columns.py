"""A table's columns, and which of them are x and y."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from regress.data.reading.cells import NO_VALUE, VALUES, CellType, cell_type
from regress.data.reading.cells.rows import Row, cell_at
from regress.data.reading.cells.units import is_unit
from regress.data.reading.layout.headers import Header
from regress.data.reading.problems import UNCALCULATED, ReadError, no_table
from regress.data.reading.source import NO_SIGMA, ColumnName, Options
from regress.data.typed import quoted, some_of

_COUNTER = (
    r"(?i)|#|no\.?|nr\.?|id|(?-i:i)|idx|index|row|rownames|obs|unnamed: 0|trial|.*[ _]id"
    r"|(?:row|sample|student|subject) ?(?:id|#|no\.?|number)?"
)
_MOST_ENDINGS = 3  # more than this make codes, such as 12A and 7F


@dataclass(eq=False)
class RawColumn:
    index: int  # of its cells in a line
    name: str  # unique, and never empty
    title: str  # its header, if it has one
    label: str  # the same with its unit
    others: Row  # whatever else stands above it
    type: CellType
    sample: tuple[str, ...]  # its values, from all over the table
    texts: frozenset[str]  # and its other cells
    is_aside: bool = False  # in a shorter table beside the main one
    sigma: "RawColumn | None" = None  # the columns with its uncertainties, units and time of day
    units: "RawColumn | None" = None
    clock: "RawColumn | None" = None

    @property
    def is_used(self) -> bool:
        return bool(self.title) or self.type is not CellType.BLANK

    @property
    def counts_rows(self) -> bool:
        """Row numbers and identifiers are seldom meant as x."""
        if not (re.fullmatch(_COUNTER, self.title) and all(map(str.isdecimal, self.sample))):
            return False
        numbers = [int(cell) for cell in self.sample]
        is_index = self.index == 0 and len(set(numbers)) == len(numbers)  # perhaps since sorted
        return bool(self.title) or is_index or all(a < b for a, b in pairwise(numbers))


def describe(
    headers: list[Header], rows: list[Row], aside: set[int], unwanted: set[int]
) -> tuple[RawColumn, ...]:
    """What stands aside belongs to the table only if it begins where the table does."""
    columns: dict[str, RawColumn] = {}
    for index, (title, label, others) in enumerate(headers):
        cells = [cell_at(row, index) for row in rows]
        types = list(map(cell_type, cells))
        usual = max(VALUES, key=types.count)
        values = tuple(cell for cell, type_ in zip(cells, types, strict=True) if type_ is usual)
        words = {cell for cell, type_ in zip(cells, types, strict=True) if type_ is CellType.TEXT}
        endings = {re.sub(r".*[\d)]|\W", "", cell) for cell in values if usual is CellType.NUMBER}
        are_codes = "" not in endings and len(endings) > _MOST_ENDINGS
        if len(words) > len(values) or (are_codes and not all(map(is_unit, endings))):
            usual = CellType.TEXT
        is_short = index in aside and len(values) + types.count(CellType.TEXT) < 0.9 * len(rows)
        is_level = title or (not is_short and types[:1] == [usual])
        if index in unwanted or (index in aside and not is_level):
            continue
        name = title or f"Column {index + 1}"
        while name in columns:
            name += f" #{index + 1}"
        texts = frozenset(cells) - {"", *values}
        usual = usual if values or words else CellType.BLANK
        columns[name] = RawColumn(index, name, title, label, others, usual, values, texts, is_short)
    return tuple(columns.values())


class Chosen(NamedTuple):
    x: RawColumn
    y: RawColumn
    sigma: RawColumn | None
    sigma_x: RawColumn | None


def is_own_export(columns: Sequence[RawColumn]) -> bool:
    """Regress's own CSV: x, y, perhaps the uncertainty, predictions, and the excluded rows."""
    is_predicted = any(column.name.startswith("predicted") for column in columns[2:])
    return is_predicted and columns[-1].name.startswith("excluded")


def candidates(columns: Sequence[RawColumn]) -> list[RawColumn]:
    """The columns that may well be meant as x or y."""
    if is_own_export(columns):
        return list(columns[:2])
    sigmas = {column.sigma for column in columns}
    found = [column for column in columns if column.type in VALUES and column not in sigmas]
    if len(found) < 2:
        return [column for column in columns if column.sample]
    has_names = any(column.title for column in columns)
    clocks = {column.clock for column in found}
    measured = [c for c in found if c not in clocks and not (has_names and c.counts_rows)]
    return measured if len(measured) >= 2 else found


def choose(columns: Sequence[RawColumn], options: Options) -> Chosen:
    names = {option: getattr(options, option) for option in Chosen._fields}
    x, y, sigma, sigma_x = (
        None if name is None or ("sigma" in key and name == NO_SIGMA) else find(columns, name, key)
        for key, name in names.items()
    )
    free = [c for c in candidates(columns) if c not in (x, y, sigma, sigma_x)]
    if is_own_export(columns) and x is None and y is None:
        x, y = columns[:2]
    x = x or next((c for c in free if bare_name(c.title) == "x"), None)
    y = y or next((c for c in free if bare_name(c.title) == "y"), None)
    free = [c for c in free if c not in (x, y)]
    fullest = max((len(column.sample) for column in free), default=0)
    varied = [c for c in free if len(set(c.sample)) > 1 or c.clock]
    varied = [c for c in varied if 4 * len(c.sample) > fullest and not c.is_aside]
    free = varied if len(varied) >= (x is None) + (y is None) else free
    if x is None and free:
        # The first column, unless a date comes with just one other.
        dates = [column for column in free if column.type in (CellType.DATE, CellType.TIME)]
        x = dates[0] if dates and len(free) - len(dates) < 2 else free[0]
        free.remove(x)
    if x is not None and y is None and free:
        after = x.index
        y = min(free, key=lambda column: (column.type is not CellType.NUMBER, column.index < after))
    for column in (c for c in columns if NO_VALUE in c.texts and not c.sample):
        if column in (x, y) or not y or (options.y is None and column.index < y.index):
            raise ReadError(UNCALCULATED, "y" if y else "")  # it was, or would have been, chosen
    if x is None or y is None:
        raise no_table([[cell for c in columns for cell in (*c.sample[:1], *sorted(c.texts)[:1])]])
    if options.sigma is None and y.sigma is not x:
        sigma = y.sigma
    if options.sigma_x is None and options.sigma != NO_SIGMA and x.sigma not in (y, sigma):
        sigma_x = x.sigma
    return Chosen(x, y, sigma, sigma_x)


def find(columns: Sequence[RawColumn], wanted: ColumnName, option: str) -> RawColumn:
    if isinstance(wanted, int):
        if found := [c for c in columns if c.index == wanted]:
            return found[0]
        wanted = str(wanted + 1)
    key = _key(wanted)
    for found in (
        [c for c in columns if c.title == wanted],
        [c for c in columns if key in (_key(c.name), _key(c.label))],
        [c for c in columns if key == bare_name(c.title)],
        [c for c in columns if key == str(c.index + 1)],
        [c for c in columns if key in map(_key, c.others)],
    ):
        if len(found) == 1:
            return found[0]
        if found:
            positions = " and ".join(str(column.index + 1) for column in found[:4])
            problem = f"Columns {positions} are each called {quoted(wanted)}. Give its position."
            raise ReadError(problem, option)
    raise ReadError(f"There is no column {quoted(wanted)}. There are: {listing(columns)}.", option)


def listing(columns: Sequence[RawColumn]) -> str:
    names = [f"{column.index + 1} {quoted(column.name)}" for column in columns if column.is_used]
    return some_of(names[:12], len(names))


def _key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def bare_name(name: str) -> str:
    """Its key without what follows in brackets, be that a unit or not."""
    return _key(re.sub(r"(?<=\w) ?[(\[（].*[)\]）]$| / .*|^# ", "", name))

"""Columns that only say more about another: its uncertainties, its units or its time of day."""

import re
from collections.abc import Sequence
from itertools import pairwise

from regress.data.reading.cells import VALUES, CellType
from regress.data.reading.cells.numerals import PLUS_MINUS
from regress.data.reading.cells.units import factor_between, is_unit
from regress.data.reading.columns import RawColumn, bare_name

_TIME_OF_DAY = r"(?i)|(?:local |utc )?(?:time|zeit|uhrzeit|heure|hora|ora|tijd)(?: ?\(.*\))?"
_UNIT = r"(?i)unit|einheit|unidad|eenheid|единиц|[单単]位"
_UNCERTAINTY = r"uncert\w*?y|(?:mess)?unsicherheit|incert(?:itude|idumbre|ezz?a)|погрешность"
# These mean other things too, so they count only alone or with the name of another column.
_ERROR = (
    rf"{_UNCERTAINTY}|{PLUS_MINUS}(?! ?\d)|σ|sigma|unc(?:ert)?|err(?:or ?bars?|ore?|eur|o)?|fehler"
    r"|[误誤]差|^u(?=[_(])"
)
_FILLERS = r"\b(?:of|in|on|de|von|std|standard|abs(?:olute)?|rel(?:ative)?|percent(?:age)?)\b|\W"


def link_companions(columns: Sequence[RawColumn]) -> None:
    signed = set()
    for column, after in pairwise(columns):
        if column.type is CellType.DATE and after.type is CellType.TIME:
            is_clock = re.fullmatch(_TIME_OF_DAY, after.title)
            column.clock = after if is_clock and ":" not in "".join(column.sample) else None
        elif column.type is CellType.NUMBER and after.type is CellType.TEXT and _holds_units(after):
            column.units = after
        elif column.texts == {"±"}:
            signed.add(after)
    measured = [column for column in columns if column.type in VALUES]
    by_name = {re.sub(r"[\W_]", "", bare_name(c.title)): c for c in measured if c.title}
    subjects = {c: _subject(c, by_name, c in signed) for c in measured}
    if sum(subject is None for subject in subjects.values()) < 2:
        return  # in a table of strain and σ, that is stress
    before = None
    for column, subject in subjects.items():
        if subject is None:
            before = column
        elif (owner := by_name.get(subject, before)) and owner.type is CellType.NUMBER:
            owner.sigma = owner.sigma or column


def _holds_units(column: RawColumn) -> bool:
    """Unless the header says so, "MA" may be a state: it takes the likes of mV beside V."""
    units = [text for text in sorted(column.texts)[:12] if is_unit(text)]
    if re.search(_UNIT, column.title) or len(units) < len(column.texts):
        return bool(units and re.search(_UNIT, column.title))
    is_unnamed = not column.title and len(units) == 1 and units[0].islower()
    return is_unnamed or any(factor_between(a, b) for a in units for b in units if a != b)


def _subject(column: RawColumn, names: dict[str, RawColumn], is_signed: bool) -> str | None:
    """Of uncertainties, the name of their column, or "" for the one before. Of others, None."""
    name = column.title.casefold()
    if column.type is not CellType.NUMBER or any(cell[0] in "-−" for cell in column.sample):
        return None
    # The brackets of u(T) hold a name, and those of "Error (mV)" a unit.
    for text in (re.sub(r" [(\[/].*", "", name), re.sub(r"[(\[].*", "", name)):
        rest, count = re.subn(_ERROR, " ", text, count=1)
        subject = re.sub(_FILLERS, "", rest.replace("_", " "))
        if count and (not subject or subject in names):
            return subject
    is_signed |= bool(re.match(_UNCERTAINTY, name))
    return "" if is_signed or all(re.match(PLUS_MINUS, cell) for cell in column.sample) else None

"""Each value's uncertainty in the value's own unit, however it was written."""

import re

import numpy as np

from regress.data.reading.cells.numerals import PLUS_MINUS
from regress.data.reading.cells.units import factor_between, is_unit, unit_of
from regress.data.reading.problems import ReadError
from regress.data.reading.values import ColumnReader
from regress.data.table import SIGMA_RULE, bad_sigma
from regress.data.typed import quoted
from regress.stats.arrays import Bools, Floats

IN_HEADER = rf"{PLUS_MINUS} ?(\d*[.,]?\d++(?:[eE]-?\d\d?)?) ?([^\s)\]]*+)"


def uncertainties(owner: ColumnReader, sigmas: ColumnReader | None, rows: Bools) -> Floats:
    """From `sigmas`, or else from a header such as "Length (±0.1 cm)". Only `rows` need one."""
    label = owner.column.label
    own = owner.unit or unit_of(re.sub(rf" ?[(\[]{IN_HEADER}[)\]]|,? ?{IN_HEADER}", "", label))
    if sigmas is None:
        [(size, unit), *_] = re.findall(IN_HEADER, label)
        found = _in_unit(float(size.replace(",", ".")), unit, owner.values, own)
        return np.where(found > 0, found, np.nan)
    if np.isnan(sizes := sigmas.values).all():
        raise ReadError(f"The column {quoted(sigmas.column.name)} holds no numbers.", "sigma")
    header = sigmas.column.label if sigmas.column.label != label else ""
    unit = sigmas.unit or ("%" if re.search(r"%|(?i:percent)", header) else unit_of(header))
    if unit == "" and re.match(r"(?i)rel(?:ative)?\b", header):
        sizes, unit, own = 100 * sizes, "%", ""
    sigmas.check_sizes(found := _in_unit(sizes, unit, owner.values, own), rows)
    for row in np.flatnonzero(rows & bad_sigma(found))[:1]:
        fault = "comes to 0" if sizes[row] > 0 else "is not"
        raise ReadError(f"{SIGMA_RULE} Here {sigmas.cite(row)} {fault}.", "sigma")
    return found


def _in_unit(sigmas: Floats | float, unit: str, values: Floats, own: str) -> Floats:
    """A percentage is of each value, unless the values are percentages themselves."""
    if unit == "%" != own:
        return np.abs(values) * sigmas / 100
    factor = factor_between(unit, own) if is_unit(unit) and is_unit(own) and unit != own else 1
    if factor is None:
        both = f"The uncertainties are in {quoted(unit)}, but their values are in {quoted(own)}."
        raise ReadError(f"{both} Write both in one unit.", "sigma")
    return np.where(np.isnan(values), np.nan, sigmas * factor)

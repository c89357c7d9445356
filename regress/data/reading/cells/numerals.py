"""The ways in which one number is written: −1.234,5 €, ($65,548), 13%, 1.5×10⁻³."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regress.data.units import CURRENCY
from regress.stats.arrays import Floats


class DecimalMark(IntEnum):
    """What a number shows of the file's decimal mark."""

    NONE = 0  # 12
    POINT = 1  # 1.5 and 1,234,567
    COMMA = 2  # 1,5 and 1.234.567
    OPEN_POINT = 3  # 1.234, which may be 1234
    OPEN_COMMA = 4  # 1,234, which may be 1.234


class Numeral(NamedTuple):
    """How to read the cells of one shape. An open mark is read as a decimal mark, for now."""

    digits: slice
    edits: tuple[tuple[str, str], ...]  # replacements that leave what float() understands
    negative: bool
    mark: DecimalMark
    currency: str
    suffix: slice

    def unit(self, cell: str) -> str:
        return self.currency + cell[self.suffix]

    def values(self, cells: list[str]) -> Floats:
        digits = self.digits
        if not digits.stop:  # an accountant's dash
            return np.zeros(len(cells))
        text = "\n".join([cell[digits] for cell in cells])
        for old, new in self.edits:
            text = text.replace(old, new)
        plain = text.split("\n")
        try:
            values = np.array(plain, dtype=np.float64)
        except ValueError:  # the shape of 2×10^3 is also that of 2×11^3
            return np.full(len(cells), np.nan)
        if "e" in text or "E" in text:  # 1e-400 is not 0, but too small
            zeros = np.flatnonzero(values == 0)
            values[[row for row in zeros if plain[row].lstrip("0.")[:1].isdigit()]] = 1e-300
        return -values if self.negative else values


_SUPERSCRIPTS = dict(zip("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789", strict=True))
_NUMERAL = re.compile(
    rf"""
    [\s='"*]*+                                  # a spreadsheet's marks for text; Markdown's bold
    (?:(?:±|\+/-)\ ?)? (?P<before>[-+(]?) (?:(?P<currency>{CURRENCY})\ *+(?P<between>[-+(]?))?
    (?P<digits> 9[9.,]*+ (?:[ ']999(?!9)[9.,]*+)*+ | [.,]9++ )
    (?P<power> (?P<e>[eEdD])[-+]?9++
             | (?P<times>\ ?[x×*·]\ ?99(?:\^|\*\*|(?=[-⁺⁻⁰¹²³⁴-⁹]))) (?:[-+]?9++|[⁺⁻⁰¹²³⁴-⁹]++) )?
    (?P<after> \) | -(?![^\W9_]) )? \ *+        # 3- is negative, but 3-Jan and 3-year are not
    (?P<unit> (?!(?:st|nd|rd|th)\b) (?:[^\W9_]|[°%‰℃℉$€£¥₹₩₽₺¢]) (?:[^\W9_]|[°/·$]){{0,11}}
              (?:\^-?9|(?<=/[ms])9)? \.? )?
    (?P<last>\)?)
    (?:[\s"*†‡]|\[\w{{1,8}}\]|\([a-z]\))*+       # footnote marks
    """,
    re.VERBOSE,
)
_WHOLE = r"9*|9{1,3}(?:[ ']999)+"
_WITH_POINT = re.compile(rf"(?:{_WHOLE}|9{{1,3}}(?:,999)+|9{{1,2}}(?:,99)+,999)(?:\.9*)?")
_WITH_COMMA = re.compile(rf"(?:{_WHOLE}|9{{1,3}}(?:\.999)+)(?:,9+)?")
_ACCOUNTING_ZERO = rf" *+(?:({CURRENCY}) *+-|- *+({CURRENCY})) *+"
PLUS_MINUS = r"(?:±|\+/?-|\\pm)"
_UNCERTAIN = re.compile(
    rf""" \s*+ (?P<open>\()? (?P<value>[^\d(±]*+ \d[^(±]*?) \ *+
    (?: \(?{PLUS_MINUS}\ *+ (?P<sigma>[\d.,]++(?:[eE][-+]?\d++)?)
      | (?<=\d) \((?P<digits>\d\d?|\d[.,]\d)(?=\)) ) (?P<tail>.*)""",
    re.VERBOSE,
)
_SIGNS = {"": False, "+": False, "-": True, "()": True}
_POINT_CURRENCIES = ("$", "US$", "£", "¥", "₹")


def split_uncertainty(cell: str) -> tuple[str, str]:
    """("0.90 V", "0.02 V") from "(0.90 ± 0.02) V", and ("2.31", "0.04") from "2.31(4)"."""
    match = _UNCERTAIN.fullmatch(cell)
    if match is None:
        return cell, ""
    value, sigma = match["value"], match["sigma"] or match["digits"]
    tail = match["tail"].replace(")", "", 1)
    if match["digits"] and sigma.isdigit() and (decimals := re.search(r"([.,])(\d++)$", value)):
        places = len(decimals[2])
        sigma = f"{sigma[:-places] or 0}{decimals[1]}{sigma[-places:].zfill(places)}"
    is_shared = value[-1].isdigit() and (match["open"] or match["digits"] or "%" not in tail)
    return value + tail if is_shared else value, sigma + tail


@lru_cache(maxsize=4096)
def numeral(shape: str) -> Numeral | None:
    match = _NUMERAL.fullmatch(shape)
    if match is None:
        zero = re.fullmatch(_ACCOUNTING_ZERO, shape) if "-" in shape else None
        return zero and Numeral(slice(0), (), False, DecimalMark.NONE, zero[1] or zero[2], slice(0))
    sign = "".join(match[name] or "" for name in ("before", "between", "after", "last"))
    mark = _mark(match)
    if mark is None or sign not in _SIGNS:
        return None
    digits = slice(match.start("digits"), max(match.end("digits"), match.end("power")))
    suffix = slice(*match.span("unit"))
    return Numeral(digits, _edits(match, mark), _SIGNS[sign], mark, match["currency"] or "", suffix)


def _mark(match: re.Match[str]) -> DecimalMark | None:
    digits = match["digits"]
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    if not (point and comma):
        return DecimalMark.POINT if point else DecimalMark.COMMA if comma else None
    if "." not in digits and "," not in digits:
        return DecimalMark.NONE
    if match["currency"] in _POINT_CURRENCIES or match["power"]:
        return DecimalMark.COMMA if match["power"] and "," in digits else DecimalMark.POINT
    return DecimalMark.OPEN_POINT if "." in digits else DecimalMark.OPEN_COMMA


def _edits(match: re.Match[str], mark: DecimalMark) -> tuple[tuple[str, str], ...]:
    edits = [(match["e"], "e")] if match["e"] in ("d", "D") else []  # Fortran's
    if match["times"]:
        edits = [(match["times"].replace("99", "10"), "e"), *_SUPERSCRIPTS.items()]
    thousands = " '" + {DecimalMark.POINT: ",", DecimalMark.COMMA: "."}.get(mark, "")
    edits += [(character, "") for character in thousands if character in match["digits"]]
    return (*edits, (",", "."))

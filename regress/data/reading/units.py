"""Telling a unit from a word."""

import re

CURRENCY = (
    r"(?:[A-Z]{1,2})?\$|[€£¥₹₩₽₺₪₫₱฿¢]|kr\.?|zł|Kč|Fr\.|Rs\.?"
    r"|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|NZD|INR|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR"
)
_SYMBOL = (
    r"[kMGcdmµμunph]?(?:m|g|s|l|L|N|J|W|Wh|V|A|Pa|Hz|Ω|mol|bar|eV|cal)|[kMGT]B|K|°[CFK]?|º[CF]|℃"
    r"|%|‰|(?i:deg(?:rees)? ?[CF]?|sec(?:ond)?s?|min(?:ute)?s?|h|hrs?|hours?|days?|weeks?|months"
    r"|yrs?|years|in|inch(?:es)?|ft|feet|mi|miles|lbs?|oz|mph|kph|rpm|ppm|ppb|psi|atm|db|rad|ohms?"
    r"|met(?:re|er)s|(?:kilo)?grams|volts|amps|dollars|euros|percent|units?|counts)"
)
_TERM = rf"(?:{_SYMBOL}|{CURRENCY})(?:\^?-?[123]|⁻?[¹²³])?"
UNIT = rf"{_TERM}(?:[/·*]{_TERM})*"
_UNIT = re.compile(UNIT)
_BRACKETED = re.compile(r"[(\[（](.*)[)\]）]")
# "1.2k" beside "900" is not 1.2.
MULTIPLIERS = frozenset({"k", "K", "m", "M", "B", "bn", "mn", "thousand", "million", "billion"})


def is_unit(text: str) -> bool:
    return _UNIT.fullmatch(text) is not None


def unbracketed(text: str) -> str:
    match = _BRACKETED.fullmatch(text)
    return match[1].strip() if match else text


def split_unit(label: str) -> tuple[str, str]:
    """("Mass", "g") from "Mass (g)" or "Mass [g]"."""
    match = re.fullmatch(r"(.*\S)\s*[(\[（]([^()\[\]]+)[)\]）]", label)
    return (match[1], match[2].strip()) if match else (label, "")


def with_unit(label: str, unit: str) -> str:
    """The label with a unit in round brackets: its own if it has one."""
    name, own = split_unit(label)
    if own:
        return f"{name} ({own})" if label.endswith(("]", "）")) else label
    return f"{label} ({unit})" if unit and unit not in label.split() else label

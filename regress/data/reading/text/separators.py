"""Which split gives columns of numbers?"""

import re

from regress.data.reading.cells import is_text, is_value
from regress.data.reading.cells.numerals import PLUS_MINUS
from regress.data.reading.cells.rows import Row, count_values, filled
from regress.data.reading.source import NO_YEAR, SEPARATORS, Options
from regress.data.reading.text.spelt_dates import date_pattern
from regress.data.reading.text.splitters import PHRASES, TABS, WORDS, Delimited, Spaced, Splitter

_MARKS = "\t;|,&，；"  # in order of trust: a comma is often part of a cell, and a tab hardly ever
_TRIAL_LINES = 60
_TRIAL_LENGTH = 2000
# As when "1,5 2,5" is cut at its commas. A date and its time are one cell, and so is 3 ± 1.
_RUN_TOGETHER = re.compile(
    rf"(?!.*(?:{PLUS_MINUS}|\d:\d|\d\. \d++\. |年))[-+.\d][^a-zA-Z]*?[\s;][^a-zA-Z]*\d"
)


def choose_splitter(sample: list[str], options: Options) -> Splitter:
    if options.separator and options.separator != "spaces":
        return Delimited(SEPARATORS[options.separator])
    lines = [start for line in sample if re.search(r"\d", start := line[:_TRIAL_LENGTH])]
    trial = lines[: -4 : len(lines) // _TRIAL_LINES + 1] + lines[-4:]
    marks = [] if options.separator else list(filter("".join(trial).__contains__, _MARKS))
    for way in map(Delimited, marks):
        if _is_from_a_spreadsheet(way, trial, sample[0]):
            return way
    merits: dict[Splitter, float] = {way: _merit(way, trial) for way in map(Delimited, marks)}
    if max(merits.values(), default=-1) < 0.8 * len(trial):
        spaced = _best_spaced(trial, [line[:_TRIAL_LENGTH] for line in sample[:20]], options)
        merits[spaced] = _merit(spaced, trial)
    best = max(merits.values())
    return next(way for way, merit in merits.items() if merit > best / 2 or not best)


def _is_from_a_spreadsheet(way: Delimited, lines: list[str], top: str) -> bool:
    """Then a space is part of a cell, as in "1 000", even if that is no number: "10 to 20"."""
    names, *rows = way.rows([top[:_TRIAL_LENGTH], *lines])
    if way != TABS:
        widths = {len(names), *map(len, rows), *map(count_values, rows)}
        return len(widths) == 1 < len(names) and not count_values(names) and ", " not in top
    is_named = len(names) > 1 and top != lines[0]
    is_even = len(set(map(len, rows))) == 1 and (is_named or not _have_spaced_numbers(rows))
    return is_even and all(len(filled(row)) >= 2 and count_values(row) for row in rows)


def _best_spaced(trial: list[str], top: list[str], options: Options) -> Spaced:
    date = date_pattern(top, trial, needs_year=options.year == NO_YEAR)
    words = f"{date}|{WORDS}" if date else WORDS
    ways = [way.fitted_to(trial) for way in (Spaced(PHRASES), Spaced(words), Spaced(words, True))]
    # Under the two names "Year  Sales", "2019  1 200" is two numbers.
    named = len(top[0].split()) if top[0][:1].isalpha() else 0
    counts = {count_values(re.findall(PHRASES, line)) for line in trial}
    if named > 1 and counts == {named} == {len(re.findall(PHRASES, top[0]))}:
        return ways[0]
    return max([*ways[1:], ways[0]] if date else ways, key=lambda way: _merit(way, trial))


def _merit(splitter: Splitter, lines: list[str]) -> float:
    """How many lines come out as two numbers or more, cleanly."""
    rows = [row for row in splitter.rows(lines) if count_values(row) >= 2]
    if isinstance(splitter, Spaced):
        rows = [row for row in rows if len(row) == splitter.width]
    elif splitter.separator in ";|":
        return len(rows)
    elif splitter == TABS:
        # Typists press Tab as often as it takes. A spreadsheet writes one between every two cells.
        ends = {max(index for index, cell in enumerate(row) if cell.strip()) for row in rows}
        if len(ends) > 1 and len(set(map(len, rows))) > 1 == len({len(filled(r)) for r in rows}):
            return 0
        return len(rows) * (0.4 if _have_spaced_numbers(rows) else 1)
    return sum(0.4 if any(_RUN_TOGETHER.fullmatch(c[:40]) for c in filled(r)) else 1 for r in rows)


def _have_spaced_numbers(rows: list[Row]) -> bool:
    """As when a typist has put tabs between some columns, and spaces between others."""
    return all(any(is_text(c) and all(map(is_value, c.split())) for c in row) for row in rows)

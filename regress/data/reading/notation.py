"""Points written as in a textbook or a program, turned into lines of a table."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from regress.data.dataset import MAX_POINTS
from regress.data.reading.decoding import not_a_table
from regress.data.reading.lines import BLOCK_SIZE, rewritten
from regress.data.reading.moments import MONTH_WORD, month_number
from regress.data.reading.source import too_many_rows
from regress.data.reading.steps import LONG_STEP, Steps
from regress.data.reading.units import UNIT

_GLANCE = 4096
_NUMBERS = r"(?:[-+−\d.,;\s]|(?<=\d)[eE]|NA|[Nn]a[Nn]|None|null)"
# x = [1, 2, 3], "x": [1, 2, 3], x <- c(1, 2, 3), x = np.array([1, 2, 3])
_BRACKETED_LIST = re.compile(
    rf"""(?<![^\s{{,;(])["']?(\w[\w .]{{0,60}}?)["']?\ ?(?:=|<-|:)\ ?
    (?:[\w.]{{0,12}}\(\[|c\(|[\[{{(]) ({_NUMBERS}++) [\])}}]""",
    re.VERBOSE,
)
# x: 1, 2, 3
_BARE_LIST = re.compile(rf"([^\W\d][^\n:=,;\t]{{0,60}})[:=]({_NUMBERS}++)")
_PAIR = re.compile(r"[(\[{]\s*+[-+−]?[\d.]++[^()\[\]{}\n]{0,60}?[,;|][^()\[\]{}\n]{1,60}[)\]}]")
_NEGATIVE_AMOUNT = re.compile(r"\(\d{1,3}(?:,\d{3})++(?:\.\d++)?\)|\(\d++,\d\d\)")
_BETWEEN_PAIRS = re.compile(r"[\s,;.]*+(?:[^\W\d][\w. ]*+[=:]?|\d++[.:])?\s*+")
# What can be on every line and is no part of the table, and what to put in its place.
_TRIMMINGS = (
    (r"^ *+(?:[-*•]|\d++[.)]) ++(?=[^\s,;]++[,;] ?\S)", ""),  # a list's bullets
    (r"^([^;\n]++);++ *+$", r"\1"),  # 1, 2;
    (r"^( *+[-+\d.]++): ", r"\1 "),  # 1: 2
    (  # the commas of Jan 30, 2024, 14:00 without quotes
        rf'^([^"\t;\n]{{0,40}}?\b{MONTH_WORD} \d\d?\w{{0,2}}),'
        r"( [12]\d{3})(?:,(?= \d\d?:))?(?=,| \d)",
        r"\1\2",
    ),
)
_QUOTED_LINE = r'^"([^"\n,;\t]*+[,;\t][^"\n]*+)"$'
_REMARK = r"(?<=\d)[ \t]++# .*"
_BARS = "[│┃║┆┊]"
# [[1 2] [3 4]] and [1 2; 3 4]
_MATRIX = re.compile(r"\s*+(?:\w++ ?= ?)?\[[-+\d.,;eE\s\[\]]++")
# 1,2 3,4 5,6
_ONE_LINE = re.compile(r"\s*+(?:[-+\d.]++, ?[-+\d.]++(?:; ?| |\s*+\Z)){2,}+")
# t=1 v=2.5 and {"t": 1, "v": 2.5}
_FIELD = re.compile(
    r"""(?<![\w"'])["']?([^\W\d][\w ()/]{0,40}+)["']? ?[=:] ?"""
    rf"""("[^"\n]*+"|[^\s,;{{}}\[\]]++(?: {UNIT}(?![\w=:]| [=:]))?)"""
)


def as_table(text: str) -> Steps[tuple[str, str]]:
    """The text as a table, and what each of its lines was to the user, such as a "pair"."""
    start = text[:_GLANCE]
    if lists := (yield from _named_lists(text)):
        return lists, "line"
    if _MATRIX.fullmatch(start):
        return (
            yield from _pairs(text.replace(";", "\n") if text.count("[") == 1 else text)
        ), "pair"
    if _ONE_LINE.fullmatch(start) and "\n" not in (line := text.strip()):
        gap = re.compile(r"(?<![,; ])[; ]++")
        return (yield from rewritten(line, partial(gap.sub, "\n"), gap.pattern)), "pair"
    if records := (yield from _records(text)):
        return records, "record"
    if _is_pairs(start):
        return (yield from _pairs(text)), "pair"
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"', start):
        raise not_a_table("JSON")
    for pattern, replacement in _trimmings(start):
        text = yield from rewritten(text, partial(re.compile(pattern, re.M).sub, replacement))
    return text, "line"


def _trimmings(start: str) -> Iterator[tuple[str, str]]:
    """Those that a text needs, to judge by its start."""
    if re.search(_BARS, start):
        yield _BARS, "|"
    lines = [line for line in start.split("\n") if line.strip()][:20]
    if any(re.search(_REMARK, line) and not re.search(r"[a-z].*#", line) for line in lines):
        yield _REMARK, ""
    # A CSV file that was opened as one column and saved again. Its header tells it from "1,5".
    if all(re.match(_QUOTED_LINE, line) for line in lines) and re.match(r'"[^\W\d]', start):
        yield _QUOTED_LINE, r"\1"
    elif body := lines[len(lines) > 2 :]:
        # Week 1, Week 2 and so on, beside just one other column.
        word = body[0].partition(" ")[0]
        is_counted = word.isalpha() and not month_number(word)
        counted = [(rf"^{word} (?=\d{{1,3}}[,;\t][^,;\t\n]*+$)", "")] if is_counted else []
        for pattern, replacement in (*_TRIMMINGS, *counted):
            if all(re.match(pattern, line) for line in body):
                yield pattern, replacement
                break


def _named_lists(text: str) -> Steps[str]:
    """A row for each list, with its name first."""
    if not re.search(r"[=:]|<-", text[:200]) or len(text) > 2**25:
        return ""
    if re.search(r"(?:[=:]|<-) ?[\w.]{0,12}[(\[{]", text[:200]):
        matches = _BRACKETED_LIST.finditer(text)
    elif text.count("\n") < 12:
        matches = filter(None, map(_BARE_LIST.fullmatch, text.split("\n")))
    else:
        return ""
    rows, in_lists = [], 0
    yield LONG_STEP if len(text) > 8 * BLOCK_SIZE else 0
    for match in islice(matches, 7):
        yield 0
        rows.append([match[1].strip(), *_items(match[2])])
        in_lists += len(match[2])
        yield 0
    # Points with names, as in A = (1, 2), are pairs.
    is_series = all(len(row) > 3 for row in rows) or {row[0].lower() for row in rows} == {"x", "y"}
    if 2 <= len(rows) <= 6 and is_series and 2 * in_lists > len(re.findall(r"\d", text[:_GLANCE])):
        return "\n".join("\t".join(row) for row in rows)
    return ""


def _items(items: str) -> list[str]:
    items = items.strip(" \n,;")
    if items.count(",") > 2 * MAX_POINTS:
        raise too_many_rows()
    if ";" in items:
        return [item.strip() for item in items.split(";")]
    if re.search(r"\d\s++[-+−\d]", items):
        return items.split()
    has_decimal_commas = ", " in items and not re.search(r"\.|(?<!\d),\d|,\d++,\d", items)
    return [item.strip() for item in re.split(r",\s" if has_decimal_commas else ",", items)]


def _records(text: str) -> Steps[str]:
    """Rows in which every value comes with its name."""
    end = "}" if text[:_GLANCE].lstrip().startswith(("[", "{")) else "\n"
    first = [_FIELD.findall(record) for record in text[:_GLANCE].split(end)]
    names = [name for name, _ in first[0]]
    alike = sum([name for name, _ in fields] == names for fields in first)
    if len(names) < 2 or alike < 2 or 2 * alike < len(first):
        return ""
    if text.count(end) > MAX_POINTS + 1:
        raise too_many_rows()

    def rows(block: str) -> str:
        records = filter(None, (dict(_FIELD.findall(record)) for record in block.split(end)))
        return "".join("\n" + "\t".join(r.get(name, "NA") for name in names) for r in records)

    return "\t".join(names) + (yield from rewritten(text, rows, end))


def _is_pairs(start: str) -> bool:
    pairs = _PAIR.findall(start)
    is_accounts = re.search('[\t;"]', start) and all(map(_NEGATIVE_AMOUNT.fullmatch, pairs))
    in_pairs, in_all = (len(re.findall(r"\d", text)) for text in ("".join(pairs), start))
    return not is_accounts and in_pairs > 0.6 * in_all


def _pairs(text: str) -> Steps[str]:
    if max(map(text.count, "([{")) > MAX_POINTS + 10:
        raise too_many_rows()
    return (yield from rewritten(text, _between_brackets, r"\n|[,;|][^()\[\]{}\n]{1,60}+[)\]}]"))


def _between_brackets(text: str) -> str:
    """A line for each piece. A pair that has lost one bracket is still a piece."""
    text = re.sub(r"(?m)^ *+\d++[.)] *+(?=[(\[{])", "", text)  # the numbers of a list
    pieces = re.split(r"[()\[\]{}\n]++", text)
    return "".join(piece + "\n" for piece in pieces if not _BETWEEN_PAIRS.fullmatch(piece))

"""Points written as in a textbook or a program, turned into lines of a table."""

import re
from functools import partial
from itertools import islice

from regress.data.reading.decoding import not_a_table
from regress.data.reading.source import check_rows
from regress.data.reading.text.lines import CHUNK_SIZE, rewritten
from regress.data.reading.text.printouts import trimmed, without_console_marks
from regress.data.units import UNIT
from regress.steps import LONG_STEP, Steps, part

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
_END_OF_A_PAIR = r"\n|[,;|][^()\[\]{}\n]{1,60}+[)\]}]"
_NEGATIVE_AMOUNT = re.compile(r"\(\d{1,3}(?:,\d{3})++(?:\.\d++)?\)|\(\d++,\d\d\)")
_BETWEEN_PAIRS = re.compile(r"[\s,;.]*+(?:[^\W\d][\w. ]*+[=:]?|\d++[.:])?\s*+")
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
    text = without_console_marks(text)
    start = text[:_GLANCE]
    if lists := (yield from _named_lists(text)):
        return lists, "line"
    if _MATRIX.fullmatch(start):
        return (yield from _pairs(text.replace(";", "\n") if text.count("[") == 1 else text))
    if _ONE_LINE.fullmatch(start) and "\n" not in (line := text.strip()):
        gap = re.compile(r"(?<![,; ])[; ]++")
        return (yield from rewritten(line, partial(gap.sub, "\n"), gap.pattern)), "pair"
    if records := (yield from _records(text)):
        return records, "record"
    if _is_pairs(start):
        return (yield from _pairs(text))
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"', start):
        raise not_a_table("JSON")
    return (yield from trimmed(text)), "line"


def _named_lists(text: str) -> Steps[str]:
    """A row for each list, with its name first."""
    is_bracketed = re.search(r"(?:[=:]|<-) ?[\w.]{0,12}[(\[{]", text[:200])
    is_bare = re.search(r"[=:]", text[:200]) and text.count("\n") < 12
    if len(text) > 2**25 or not (is_bracketed or is_bare):
        return ""
    yield LONG_STEP if len(text) > 8 * CHUNK_SIZE else 0
    bare = filter(None, map(_BARE_LIST.fullmatch, () if is_bracketed else text.split("\n")))
    matches = _BRACKETED_LIST.finditer(text) if is_bracketed else bare
    lists = [(match[1].strip(), match[2].strip(" \n,;")) for match in islice(matches, 7)]
    in_lists = sum(len(items) + 2 for _, items in lists)
    if not 2 <= len(lists) <= 6 or 2 * in_lists <= len(re.findall(r"\d", text[:_GLANCE])):
        return ""
    rows = []
    for name, items in lists:
        check_rows(items.count(",") // 2)
        gap = _between_items(items[:_GLANCE])
        cells = rewritten(items, partial(re.compile(gap).sub, "\t"), gap)
        rows.append(f"{name}\t" + (yield from part(cells, 0, 0)).replace("\n", " "))
    # Points with names, as in A = (1, 2), are pairs.
    are_long = all(row.count("\t") >= 3 for row in rows)
    return "\n".join(rows) if are_long or {name.lower() for name, _ in lists} == {"x", "y"} else ""


def _between_items(items: str) -> str:
    if ";" in items:
        return r";\s*+"
    if re.search(r"\d\s++[-+−\d]", items):
        return r"\s++"
    has_decimal_commas = ", " in items and not re.search(r"\.|(?<!\d),\d|,\d++,\d", items)
    return r",\s++" if has_decimal_commas else r",\s*+"


def _records(text: str) -> Steps[str]:
    """Rows in which every value comes with its name."""
    end = "}" if text[:_GLANCE].lstrip().startswith(("[", "{")) else "\n"
    first = [_FIELD.findall(record) for record in text[:_GLANCE].split(end)]
    names = [name for name, _ in first[0]]
    alike = sum([name for name, _ in fields] == names for fields in first)
    if len(names) < 2 or alike < 2 or 2 * alike < len(first):
        return ""
    check_rows(text.count(end) - 1)

    def rows(chunk: str) -> str:
        records = filter(None, (dict(_FIELD.findall(record)) for record in chunk.split(end)))
        return "".join("\n" + "\t".join(r.get(name, "NA") for name in names) for r in records)

    return "\t".join(names) + (yield from rewritten(text, rows, end))


def _is_pairs(start: str) -> bool:
    pairs = _PAIR.findall(start)
    is_accounts = re.search('[\t;"]', start) and all(map(_NEGATIVE_AMOUNT.fullmatch, pairs))
    in_pairs, in_all = (len(re.findall(r"\d", text)) for text in ("".join(pairs), start))
    return not is_accounts and in_pairs > 0.6 * in_all


def _pairs(text: str) -> Steps[tuple[str, str]]:
    check_rows(max(map(text.count, "([{")) - 10)
    return (yield from rewritten(text, _between_brackets, _END_OF_A_PAIR)), "pair"


def _between_brackets(text: str) -> str:
    """A line for each piece. A pair that has lost one bracket is still a piece."""
    text = re.sub(r"(?m)^ *+\d++[.)] *+(?=[(\[{])", "", text)  # the numbers of a list
    pieces = re.split(r"[()\[\]{}\n]++", text)
    return "".join(piece + "\n" for piece in pieces if not _BETWEEN_PAIRS.fullmatch(piece))

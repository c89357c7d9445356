"""From a file's bytes to lines of text, or to the name of what it is instead."""

import codecs
import re

from regress.data.reading.problems import ReadError
from regress.data.reading.source import MAX_BYTES
from regress.steps import Steps

ZIP = b"PK\x03\x04"
WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")  # how each kind of file begins
_OTHER_FILES = {
    "a PDF document": (b"%PDF",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"),
    "a database": (b"SQLite format",),
    "a Parquet file": (b"PAR1",),
    "a rich-text document": (b"{\\rtf",),
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|svg|head|meta)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")
# Byte-order marks, the padding of fixed-width exports, page breaks and DOS's end of file.
_INVISIBLE = "\ufeff\x00\x0c\x1a"
_GLANCE = 4096
# A table has too few letters to tell one old code page from another, so only one is on offer.
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_USUAL = "cp1252"
CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "cp950": "Traditional Chinese",
    "cp949": "Korean",
    "mac_roman": "Old Macintosh",
}
ASSUMED = "The file does not name its encoding, and was read as Western European (cp1252)."


def not_a_table(what: str) -> ReadError:
    return ReadError(f"This is {what}, not a table. Use a CSV, text or spreadsheet file.")


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the code page if one had to be assumed."""
    for what, signatures in _OTHER_FILES.items():
        if data.startswith(signatures):
            raise not_a_table(what)
    if encoding is None and data.isascii() and 0 not in data[:_GLANCE]:  # UTF-16 has zero bytes
        return data.decode("ascii"), ""
    if encoding is None:
        import chardet  # slow to load, and a paste never needs it

        found = chardet.detect(data, include_encodings=(*_UNICODE, _USUAL), max_bytes=MAX_BYTES)
        name = codecs.lookup(found["encoding"] or "utf-8").name
        return data.decode(name, "replace"), name if name == _USUAL else ""
    try:
        return data.decode(encoding), ""
    except UnicodeError:
        raise ReadError(f"The file is not valid {encoding} text.", "encoding") from None
    except (LookupError, ValueError):
        raise ReadError(f"“{encoding}” is not a known text encoding.", "encoding") from None


def plain_text(text: str) -> Steps[str]:
    """The text with \\n for every line end, and without what nobody can see."""
    start = text[:_GLANCE]
    if len(_CONTROL.findall(start)) > max(1, len(start) // 50) or set(start) == {"\x00"}:
        raise not_a_table("a binary file")
    if len(re.findall(r"\x00[^\x00]\x00", start)) > len(start) // 8:
        problem = "The text has a zero byte between its letters, as UTF-16 and UTF-32 have."
        raise ReadError(problem, "encoding")
    if _MARKUP.match(start.lstrip("\ufeff")):
        raise not_a_table("a web page or XML document")
    # Two returns come from a program on Windows that converted the line ends twice.
    returns = ["\r\r\n"] * ("\r\r\n" in start) + ["\r\n", "\r"] * ("\r" in text)
    changes = dict.fromkeys([*returns, "\u2028", "\u2029"], "\n") | dict.fromkeys(_INVISIBLE, "")
    for done, (old, new) in enumerate(changes.items()):
        if old[0] in text:
            yield done / len(changes)
            text = text.replace(old, new)
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text

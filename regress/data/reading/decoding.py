"""From a file's bytes to lines of text, or to the name of what it is instead."""

import re
from collections.abc import Iterator

from regress.data.reading.problems import ReadError

ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SIGNATURES = {
    b"%PDF": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed archive",
    b"7z\xbc\xaf": "a compressed archive",
    b"Rar!": "a compressed archive",
    b"SQLite format": "a database",
    b"PAR1": "a Parquet file",
    b"{\\rtf": "a rich-text document",
}
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table|svg|head|meta)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]")
_LINE_ENDS = ("\r\n", "\r", "\u2028", "\u2029")
# Byte-order marks, the padding of fixed-width exports, page breaks and DOS's end of file.
_INVISIBLE = "\ufeff\x00\x0c\x1a"
_GLANCE = 4096


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, _OLE))


def not_a_table(what: str) -> ReadError:
    return ReadError(f"This is {what}, not a table. Use a CSV, text or spreadsheet file.")


class _QuickToSet(bytes):
    """ftfy starts with set(data), which in the browser takes longer than parsing every number.

    These bytes give the same set, without going through those that their start already has.
    """

    def __iter__(self) -> Iterator[int]:
        start = self[:_GLANCE]
        return iter(start + self.translate(None, start))


def decode(data: bytes, encoding: str | None) -> str:
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise not_a_table(what)
    import ftfy  # slow to load, and a paste never needs it

    try:
        return ftfy.guess_bytes(_QuickToSet(data))[0] if encoding is None else data.decode(encoding)
    except UnicodeError:
        # UTF-16 is the only one of ftfy's guesses that can fail.
        raise ReadError(f"The file is not valid {encoding or 'UTF-16'} text.", "encoding") from None
    except (LookupError, ValueError):
        raise ReadError(f"“{encoding}” is not a known text encoding.", "encoding") from None


def plain_text(text: str) -> str:
    """The text with \\n for every line end, and without what nobody can see."""
    _refuse_other_formats(text[:_GLANCE])
    if "\r\r\n" in text[:_GLANCE]:  # from a program on Windows that converted them twice
        text = text.replace("\r\r\n", "\n")
    for end in _LINE_ENDS:
        if end[0] in text:
            text = text.replace(end, "\n")
    for character in _INVISIBLE:
        if character in text:
            text = text.replace(character, "")
    return _COLOUR_CODE.sub("", text) if "\x1b" in text else text


def _refuse_other_formats(start: str) -> None:
    if len(_CONTROL.findall(start)) > max(1, len(start) // 50):
        raise not_a_table("a binary file")
    if len(re.findall(r"\x00[^\x00]\x00", start)) > len(start) // 8:
        raise ReadError(
            "The text has a zero byte between its letters, as UTF-16 and UTF-32 have.", "encoding"
        )
    if start and not start.strip("\x00"):
        raise not_a_table("a binary file")
    if _MARKUP.match(start.lstrip("\ufeff")):
        raise not_a_table("a web page or XML document")

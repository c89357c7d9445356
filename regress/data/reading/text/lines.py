"""A text as numbered lines, kept in chunks: each is one short step of work."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from regress.data.reading.source import MAX_LINES, check_rows
from regress.steps import Steps

CHUNK_SIZE = 2**17  # characters
_SAMPLE_LINES = 240
_SAMPLE_SIZE = 2**17
_CLOSING = re.compile(r'[^"]{0,65536}+".*')  # the rest of a quoted cell, and of its line

_NO_MARKS = bytes(set(range(256)) - set(b'\n\t,;"#/%!eEiI'))
_TWO_NUMBERS = re.compile(r"\d[^\d.]++\d")
# "#N/A" is a spreadsheet's error, not a comment.
COMMENT = re.compile(r"^[ \t]*+(?:#(?!N/A|[A-Z/0]++[!?]|#*+[,;\t])|//|%(?= )|!(?= )).*", re.M)


def uncommented(line: str) -> str:
    rest = line.lstrip().lstrip("#/%!")
    return rest.rjust(len(line)) if COMMENT.match(line) else line


class Chunk(NamedTuple):
    first: int  # the number of its first line
    size: int
    text: str
    marks: bytes  # its separators, quotes and the like, which are far quicker to search

    @classmethod
    def of(cls, first: int, text: str) -> "Chunk":
        marks = text.encode(errors="replace").translate(None, _NO_MARKS) + b"\n"
        return cls(first, marks.count(b"\n"), text, marks)

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


@dataclass(frozen=True)
class Lines:
    chunks: list[Chunk]

    def __len__(self) -> int:
        return sum(chunk.size for chunk in self.chunks)

    def __iter__(self) -> Iterator[str]:
        return (line for chunk in self.chunks for line in chunk.lines)

    def between(self, first: int, last: int) -> "Lines":
        kept = []
        for chunk in self.chunks:
            start, stop = max(first - chunk.first, 0), min(last + 1 - chunk.first, chunk.size)
            if stop - start == chunk.size:
                kept.append(chunk)
            elif start < stop:
                kept.append(Chunk.of(chunk.first + start, "\n".join(chunk.lines[start:stop])))
        return Lines(kept)

    def sample(self) -> list[str]:
        """Enough lines to judge the whole by: from both ends, and those with numbers between."""
        chunks = [chunk for chunk in self.chunks if not chunk.text.isspace()]
        chunks = chunks[: -1 : len(chunks) // 4 + 1] + chunks[-1:]
        sample = []
        for chunk in chunks:
            lines = list(filter(str.strip, chunk.lines))
            count = _SAMPLE_LINES // len(chunks)
            count = min(count, max(4, _SAMPLE_SIZE * len(lines) // (len(chunk.text) + 1)))
            if len(lines) > 2 * count:
                between = lines[count // 2 : -count // 8]
                if not all(map(_TWO_NUMBERS.search, between[:: len(between) // 8 + 1])):
                    between = list(filter(_TWO_NUMBERS.search, between))
                step = 2 * len(between) // count + 1
                lines = lines[: count // 2] + between[::step] + lines[-count // 8 :]
            sample += lines
        return sample


def cut(text: str) -> Steps[Lines]:
    chunks, start, number, end = [], 0, 1, len(text) - text.endswith("\n")
    while start < end:
        stop = max(text.find("\n", start + CHUNK_SIZE, end), 0) or end
        chunks.append(Chunk.of(number, text[start:stop]))
        if chunks[-1].marks.count(b'"') % 2 and (close := _CLOSING.match(text, stop, end)):
            chunks[-1] = Chunk.of(number, text[start : (stop := close.end())])
        start, number = stop + 1, number + chunks[-1].size
        check_rows(number, MAX_LINES)
        yield stop / end
    return Lines(chunks)


def rewritten(text: str, rewrite: Callable[[str], str], after: str = "\n") -> Steps[str]:
    """`rewrite` gets the text in chunks, each of which ends with a match of `after`."""
    pieces, start, boundary = [], 0, re.compile(after)
    while start < len(text):
        end = boundary.search(text, start + CHUNK_SIZE)
        stop = end.end() if end else len(text)
        pieces.append(rewrite(text[start:stop]))
        yield (start := stop) / len(text)
    return "".join(pieces)

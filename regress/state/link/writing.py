"""From a Document to a made link."""

from collections.abc import Iterator

import numpy as np

from regress.state.document import Document
from regress.state.keys import KEYS
from regress.state.link.columns import column_text, columns_of, sample_columns
from regress.state.link.envelope import escaped, sealed
from regress.state.link.packing import PACKED, pack_column, pack_text
from regress.state.link.reading import starting_point
from regress.stats.arrays import SMALLEST, Floats

_MOST_PLAIN_ROWS = 50  # more are always shorter packed
_PLAIN_BONUS = 16  # characters that it is worth to keep a value readable


def link_to(base: str, document: Document, *, embed: bool = False) -> str:
    """The whole address, given the page's own."""
    return f"{base.partition('#')[0]}#{write_link(document, embed=embed)}"


def write_link(document: Document, *, embed: bool = False) -> str:
    """The fragment, without its #."""
    known, columns = sample_columns(document.sample), columns_of(document.points)
    unchanged = bool(known) and all(_same_bits(known[key], columns[key]) for key in "xy")
    parts = ["embed=1"] if embed else []
    if unchanged:
        parts.append(f"data={document.sample}")
        del columns["x"], columns["y"]
    elif document.sample:
        parts.append(f"from={document.sample}")
    parts += (_column(key, column, known.get(key)) for key, column in columns.items())
    defaults = starting_point(document.sample, edited=not unchanged)
    for key, text in changed_settings(document, defaults):
        parts.append(_shorter(key, escaped(text), pack_text(text)))
    return sealed("&".join(parts))


def changed_settings(document: Document, defaults: Document) -> Iterator[tuple[str, str]]:
    for name, key in sorted(KEYS.items()):
        # Compared as text, which tells 0 from -0.
        text = key.kind.write(key.get(document))
        if text != key.kind.write(key.get(defaults)):
            yield name, text


def _same_bits(one: Floats, other: Floats) -> bool:
    return np.array_equal(one.view(np.uint64), other.view(np.uint64))


def _column(key: str, column: Floats, like: Floats | None) -> str:
    packed = pack_column(column, like)
    # Typed numbers stop at SMALLEST, but a file may have brought smaller ones.
    if len(column) > _MOST_PLAIN_ROWS or np.any((column != 0) & (np.abs(column) < SMALLEST)):
        return f"{key}{PACKED}={packed}"
    return _shorter(key, column_text(column), packed)


def _shorter(key: str, plain: str, packed: str) -> str:
    if len(plain) <= len(packed) + _PLAIN_BONUS:
        return f"{key}={plain}"
    return f"{key}{PACKED}={packed}"

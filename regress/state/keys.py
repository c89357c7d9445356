"""The one table of settings by key, which drives links and the page's controls alike."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from functools import reduce
from typing import Any, NamedTuple

from regress.state.document import Document
from regress.state.kinds import Kind


class Key(NamedTuple):
    path: tuple[str, ...]  # attribute names, from the Document down
    kind: Kind
    default: Any

    def get(self, document: Document) -> Any:
        return reduce(getattr, self.path, document)

    def set(self, document: Document, value: Any) -> Document:
        changed: Document = _replaced(document, self.path, value)
        return changed


def _replaced(holder: Any, path: tuple[str, ...], value: Any) -> Any:
    name, rest = path[0], path[1:]
    inner = _replaced(getattr(holder, name), rest, value) if rest else value
    return replace(holder, **{name: inner})


def _keys_in(holder: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, Key]]:
    for member in fields(holder):
        here = (*path, member.name)
        if member.metadata:
            yield member.metadata["key"], Key(here, member.metadata["kind"], member.default)
        elif is_dataclass(member.default_factory):
            yield from _keys_in(member.default_factory, here)


KEYS = dict(_keys_in(Document))

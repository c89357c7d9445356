"""One piece of work as it is stored. Users' autosaves rely on these names: none may change."""

import json
import zlib
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

from regress.data.dataset import Points
from regress.state.document import Document
from regress.state.keys import KEYS
from regress.state.saved.points import StoredPoints

FORMAT = 1
_LOOKING = ("view", "xlim", "ylim", "autolim")  # to look around is not to edit


@dataclass(frozen=True)
class Record:
    settings: dict[str, str]  # as in a link
    points: StoredPoints
    original: StoredPoints | None = None
    id: str = ""
    time: float = 0.0  # of the last change, in seconds since 1970
    scope: str = ""  # which embedded page it belongs to, if any
    preset: int | None = None  # the fingerprint of the link or sample that it began as
    asked: bool = True  # the user chose it in the page, rather than arriving at it
    practice: bool = False  # it began as a lesson's link
    aside: str = ""  # the id of the work that it displaced
    attachment: str = ""  # the blob that holds the imported table

    @cached_property
    def fingerprint(self) -> int:
        settings = {key: text for key, text in self.settings.items() if key not in _LOOKING}
        return zlib.crc32(json.dumps([settings, self.points.to_json()], sort_keys=True).encode())

    @property
    def own(self) -> bool:
        """Whether it is more than an unedited preset."""
        return self.fingerprint != self.preset

    @property
    def resumable(self) -> bool:
        """Whether the bare address may bring it back."""
        return self.own or self.asked

    @property
    def in_the_menu(self) -> bool:
        """Whether a sample, or an empty sheet, would do as well, if it is not edited."""
        plain = not self.settings.keys() & {"title", "task"}
        return plain and ("from" in self.settings or not len(self.points))

    @property
    def point_blobs(self) -> set[str]:
        return {self.points.blob, self.original.blob if self.original else ""} - {""}

    @property
    def blobs(self) -> set[str]:
        return (self.point_blobs | {self.attachment}) - {""}

    @cached_property
    def text(self) -> str:
        data = {member.name: getattr(self, member.name) for member in fields(self)}
        return json.dumps({"format": FORMAT} | data, default=StoredPoints.to_json)

    def document(self, points: Points, original: Points | None) -> tuple[Document, list[str]]:
        """With the keys that could not be read: one of those must not cost the user the rest."""
        document, unread = replace(Document(), points=points, original=original), []
        for name, text in self.settings.items():
            try:
                document = KEYS[name].set(document, KEYS[name].kind.parse(text))
            except (KeyError, ValueError):
                unread.append(name)
        return document, unread


def parse_record(text: str | None) -> Record | None:
    """None for nothing, and for what a newer version or another program stored."""
    try:
        data: dict[str, Any] = json.loads(text or "")
        if data["format"] != FORMAT:
            return None
        known = {member.name: data[member.name] for member in fields(Record) if member.name in data}
        for name in ("points", "original"):
            known[name] = data[name] and StoredPoints.from_json(data[name])
        return Record(**known)
    except (ValueError, KeyError, TypeError):
        return None

"""The work that every tab has stored. Each tab writes only records of its own."""

import os
import time
from collections.abc import Callable

from regress.state.saved.record import Record, parse_record
from regress.state.saved.storage import Blobs, Shelf, StorageError

MOST_RECORDS = 50
MOST_CHARACTERS = 2 * 10**6  # browsers allow about 2.5 million for all the sites of one owner
MOST_BLOB_BYTES = 500 * 10**6
EPOCH = "epoch"  # a random word that lasts until the next erasing

_WORK = "work:"
_BLOB_GRACE = 600  # seconds in which another tab may yet write the record that names a blob


def random_word() -> str:
    return os.urandom(6).hex()


class Archive:
    def __init__(self, shelf: Shelf, blobs: Blobs, clock: Callable[[], float] = time.time) -> None:
        self.blobs, self.clock = blobs, clock
        self._shelf = shelf

    def records(self) -> list[Record]:
        """The latest first."""
        names = (name for name in self._shelf.names() if name.startswith(_WORK))
        records = (parse_record(self._shelf.get(name)) for name in names)
        return sorted(filter(None, records), key=lambda record: -record.time)

    def latest(self, scope: str) -> Record | None:
        return next((r for r in self.records() if r.scope == scope and r.resumable), None)

    def own_work(self) -> list[Record]:
        """Each different piece of work once, the latest first."""
        different: dict[int, Record] = {}
        for record in self.records():
            if record.own:
                different.setdefault(record.fingerprint, record)
        return list(different.values())

    def get(self, id_: str) -> Record | None:
        return parse_record(self._shelf.get(_WORK + id_))

    def holds(self, id_: str) -> bool:
        return self._shelf.get(_WORK + id_) is not None

    def put(self, record: Record) -> None:
        if not self.holds(record.id):
            self._make_room(record)
        self._shelf.put(_WORK + record.id, record.text)

    def remove(self, id_: str) -> None:
        self._shelf.remove(_WORK + id_)

    def blob_name(self, size: int) -> str:
        return f"{int(self.clock())}-{size}-{random_word()}"

    def sweep(self, held: set[str]) -> None:
        """Deletes the blobs that no record names."""
        # Searching the text also spares the blobs of records in a newer format.
        texts = "".join(self._shelf.get(name) or "" for name in self._shelf.names())
        recent = self.clock() - _BLOB_GRACE
        self.blobs.keep_only(
            lambda name: name in held or name in texts or int(name.split("-")[0]) > recent
        )

    def epoch(self) -> str:
        return self._shelf.get(EPOCH) or ""

    def begin_epoch(self) -> None:
        if not self.epoch():
            self._shelf.put(EPOCH, random_word())

    def probe(self) -> StorageError | None:
        """What a first save would run into."""
        try:
            self._shelf.put("probe", " " * 1000)
        except StorageError as error:
            return error
        self._shelf.remove("probe")
        return None

    def erase(self) -> None:
        for name in self._shelf.names():
            self._shelf.remove(name)
        self.blobs.keep_only(lambda _: False)

    def _make_room(self, new: Record) -> None:
        """Past the limits, copies and presets go first, then practice, then the oldest work."""
        records, different = self.records(), {record.id for record in self.own_work()}
        records.sort(key=lambda r: (r.id == new.aside, r.id in different, not r.practice, r.time))
        while records and records[0].id != new.aside and _too_much([new, *records]):
            self.remove(records.pop(0).id)


def _too_much(records: list[Record]) -> bool:
    blobs = set[str]().union(*(record.blobs for record in records))
    return (
        len(records) > MOST_RECORDS
        or sum(len(record.text) for record in records) > MOST_CHARACTERS
        or sum(int(name.split("-")[1]) for name in blobs) > MOST_BLOB_BYTES
    )

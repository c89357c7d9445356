"""Points as they are stored.

A few rows go into the record itself. Many go into a blob, once, and the record says how the
points differ from it. So saving an edit takes a few bytes at any size, and needs no waiting.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from regress.data.dataset import Points
from regress.state.link.columns import columns_of, points_of
from regress.state.link.packing import Unpacker, pack_column

MOST_ROWS = 1_000  # in a record


@dataclass(frozen=True)
class StoredPoints:
    packed: dict[str, str]  # the record's own rows, packed as in a link
    pieces: tuple[range, ...]  # which rows make the points: the blob's count first, then those
    blob: str = ""
    blob_rows: int = 0

    def __len__(self) -> int:
        return sum(map(len, self.pieces))

    @classmethod
    def of(cls, points: Points, put_blob: Callable[[bytes], str]) -> Self:
        pieces = (range(len(points)),)
        if len(points) <= MOST_ROWS:
            return cls(_packed(points), pieces)
        blob = put_blob(b"".join(np.ascontiguousarray(column).data for column in points.columns))
        return cls(_packed(points.take(np.arange(0))), pieces, blob, len(points))

    def edited(self, old: Points, new: Points) -> "StoredPoints | None":
        """Given that this stands for `old`, what stands for `new`. None if too much changed."""
        if not self.blob or len(new) <= MOST_ROWS or len(old.columns) != len(new.columns):
            return None
        head, tail = _shared_ends(old, new)
        rows, fresh = self._rows(), np.arange(head, len(new) - tail)
        if len(rows) + len(fresh) > MOST_ROWS or len(self.pieces) > 2 * MOST_ROWS:
            return None
        first = self.blob_rows + len(rows)
        pieces = (
            *_part(self.pieces, 0, head),
            range(first, first + len(fresh)),
            *_part(self.pieces, len(old) - tail, len(old)),
        )
        packed = _packed(_joined(rows, new.take(fresh)))
        return StoredPoints(packed, tuple(filter(None, pieces)), self.blob, self.blob_rows)

    def points(self, blob: bytes) -> Points:
        rows = self._rows()
        if not self.blob:
            return rows
        columns: list[Any] = []
        for column in rows.columns:
            offset = sum(earlier.nbytes for earlier in columns)
            columns.append(np.frombuffer(blob, column.dtype, self.blob_rows, offset))
        order = np.concatenate([np.arange(piece.start, piece.stop) for piece in self.pieces])
        return _joined(Points(*columns), rows).take(order)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"pieces": [[piece.start, piece.stop] for piece in self.pieces]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        pieces = tuple(range(*ends) for ends in data["pieces"])
        return cls(dict(data["packed"]), pieces, data["blob"], data["blob_rows"])

    def _rows(self) -> Points:
        unpacker = Unpacker(room=10**6)
        columns = {key: unpacker.column(text) for key, text in self.packed.items()}
        return points_of(columns, dates=False)


def _packed(points: Points) -> dict[str, str]:
    return {key: pack_column(column) for key, column in columns_of(points).items()}


def _joined(first: Points, second: Points) -> Points:
    pairs: Iterator[Any] = zip(first.columns, second.columns, strict=True)
    return Points(*(np.concatenate(pair) for pair in pairs))


def _shared_ends(old: Points, new: Points) -> tuple[int, int]:
    """How many rows at the start, and then at the end, are the same bit for bit."""
    head = tail = min(len(old), len(new))
    for before, after in zip(old.columns, new.columns, strict=True):
        if before is not after:
            bits = f"u{before.itemsize}"
            was, now = before.view(bits), after.view(bits)
            head = _leading(was[:head] == now[:head])
            tail = _leading((was[len(was) - tail :] == now[len(now) - tail :])[::-1])
    return head, min(tail, min(len(old), len(new)) - head)


def _leading(same: Any) -> int:
    return len(same) if same.all() else int(same.argmin())


def _part(pieces: tuple[range, ...], start: int, stop: int) -> Iterator[range]:
    """Rows `start` up to `stop` of what the pieces make."""
    for piece in pieces:
        yield piece[max(start, 0) : max(stop, 0)]
        start, stop = start - len(piece), stop - len(piece)

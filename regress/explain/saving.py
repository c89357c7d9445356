"""What the page says about saved work."""

from regress.explain.numbers import count
from regress.state.saved.record import Record
from regress.state.saved.storage import StorageError


def not_saved(failure: StorageError | None) -> str:
    if failure is None:
        return ""
    cause = "This browser’s storage is full" if failure.full else "This browser blocks storage"
    return f"{cause}, so your work is not being saved. Use Share to keep it."


def work_name(record: Record) -> str:
    """Enough to tell one piece of stored work from another."""
    text = record.settings.get
    axes = f"{text('ylabel', 'y')} against {text('xlabel', 'x')}"
    parts = (text("title", axes), text("name"), count(len(record.points), "point"))
    return ", ".join(filter(None, parts))

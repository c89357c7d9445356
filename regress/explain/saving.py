"""What the page says about saved work."""

from regress.explain.numbers import count
from regress.state.saved.record import Record
from regress.state.saved.storage import StorageError


def not_saved(work: StorageError | None, table: StorageError | None) -> str:
    """From what stopped the saving of the work, and of the table that it was imported from."""
    if work:
        return f"{_cause(work)}, so your work is not being saved. Use Share to keep it."
    if table:
        return f"{_cause(table)}: your points are saved, but not the file’s other columns."
    return ""


def _cause(failure: StorageError) -> str:
    return "This browser’s storage is full" if failure.full else "This browser blocks storage"


def work_name(record: Record) -> str:
    """Enough to tell one piece of stored work from another."""
    text = record.settings.get
    axes = f"{text('ylabel', 'y')} against {text('xlabel', 'x')}"
    parts = (text("title", axes), text("name"), count(len(record.points), "point"))
    return ", ".join(filter(None, parts))

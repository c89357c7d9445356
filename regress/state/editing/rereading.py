"""What a Document keeps when its file is read again in another way."""

from dataclasses import replace

import numpy as np

from regress.data.reading.outcome import Outcome
from regress.data.reading.source import Options
from regress.data.table import Table
from regress.model.model import Model
from regress.state.document import Document
from regress.state.editing import edits


def on_its_axes(document: Document, outcome: Outcome) -> Options:
    """The options that choose the columns on show, which may have changed since the import."""
    positions = _positions(outcome)
    x, y = (positions.get(a.column.name) for a in (document.regression.x, document.regression.y))
    chosen = outcome.chosen
    if chosen is None or None in (x, y) or x == y or (x, y) == (chosen.x.index, chosen.y.index):
        return outcome.options
    sigma = outcome.options.sigma if y == chosen.y.index else None
    sigma_x = outcome.options.sigma_x if x == chosen.x.index else None
    return replace(outcome.options, x=x, y=y, sigma=sigma, sigma_x=sigma_x)


def read_again(document: Document, before: Outcome | None, after: Outcome) -> Document:
    """The title stays. So do typed labels and the model, if `before` had the same columns."""
    if after.reading is None:
        return document
    if (kept := _with_its_own_table(document, before, after)) is not None:
        return kept
    fresh = edits.with_data(document, after.reading, locked=True)
    fresh = replace(fresh, title=document.title)
    if before is None or before.reading is None or _cut(before) != _cut(after):
        return fresh
    # A column is known by its position, since another header or encoding changes its name.
    names = {position: name for name, position in _positions(after).items()}
    renamed = {old: names[place] for old, place in _positions(before).items() if place in names}
    table, read, old = fresh.table, before.reading, document.model
    for column in document.table.columns:
        if column.name in renamed and column.label != read.table[column.name].label:
            table = table.with_columns(replace(table[renamed[column.name]], label=column.label))

    x, y = fresh.model.x, fresh.model.y
    has_same_names = all(renamed.get(name) == name for name in read.table.by_name)
    is_same_x = renamed.get(read.x) == x
    if has_same_names:  # so any formula still holds
        x, y = old.x if is_same_x else x, old.y if read.y == y else y
    also = (renamed.get(each, each) for each in old.also)
    model = replace(
        old,
        x=x,
        y=y,
        also=tuple(each for each in also if each not in (x, y)),
        range=old.range if is_same_x and (has_same_names or old.x == read.x) else None,
        skipped_lots=(),
        group=renamed.get(old.group, ""),
        label=renamed.get(old.label, fresh.model.label),
    )
    if fresh.model.weighted != Model.of(read).weighted:  # uncertainties came or went
        model = replace(model, weighted=fresh.model.weighted and not old.lad)
    return replace(fresh, table=table, model=model.within(table))


def drops_changes(document: Document, before: Outcome | None, after: Outcome) -> bool:
    """Whether `read_again` would lose what the user has done to the table."""
    if _with_its_own_table(document, before, after) is not None:
        return False
    as_read = before.reading.table if before and before.reading else document.unedited
    return not _has_same_cells(document.table, as_read)


def _with_its_own_table(
    document: Document, before: Outcome | None, after: Outcome
) -> Document | None:
    """Where the file gives the same cells again, at most the axes change."""
    old, new = before and before.reading, after.reading
    if not (old and new and _has_same_cells(old.table, new.table)):
        return None
    if not {new.x, new.y} <= document.table.by_name.keys():  # its runs have been stacked
        return document if (new.x, new.y) == (old.x, old.y) else None
    axes = (document.regression.x, new.x), (document.regression.y, new.y)
    x, y = (axis.text if axis.column.name == name else name for axis, name in axes)
    return edits.with_axes(document, x, y)


def _has_same_cells(one: Table, other: Table) -> bool:
    headings = [
        [(c.name, c.type, c.levels, len(c.arrays)) for c in t.columns] for t in (one, other)
    ]
    arrays = ([t.excluded, *(a for c in t.columns for a in c.arrays)] for t in (one, other))
    return headings[0] == headings[1] and all(
        a is b or np.array_equal(a, b, equal_nan=True) for a, b in zip(*arrays, strict=True)
    )


def _cut(outcome: Outcome) -> tuple[str, ...]:
    """What decides which cells stand at a position."""
    grid = outcome.grid
    return (grid.sheet, grid.separator, grid.place) if grid else ()


def _positions(outcome: Outcome) -> dict[str, int]:
    if outcome.raw is None or outcome.reading is None:
        return {}
    return {c.name: c.index for c in outcome.raw.columns if c.name in outcome.reading.table.by_name}

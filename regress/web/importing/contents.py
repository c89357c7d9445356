"""Filling in the preview around its grid: menus, questions and the report."""

import js

from regress.data.reading.decoding import CODE_PAGES
from regress.data.reading.outcome import Outcome
from regress.data.reading.problems import Ambiguity
from regress.data.table import MAX_CELLS
from regress.explain.data import imported, preview
from regress.explain.numbers import count
from regress.web.browser import dom

_STORED_VALUES = "A cell gives its stored value: one that shows 13% is 0.13."
_TURNED = "x and y run across the page, so the table is shown turned."


def show_report(outcome: Outcome, replaces_edits: bool) -> None:
    reading, grid = outcome.reading, outcome.grid
    notes = [*imported.codes(reading, outcome.options), *reading.notes] if reading else []
    notes += [_STORED_VALUES] if grid and grid.sheet else []
    notes += [_TURNED] if grid and grid.place == "column" else []
    if replaces_edits:
        notes.append("Using these points drops your changes to the table. Undo brings them back.")
    dom.element("open-notes").replaceChildren(*(dom.create("p", note) for note in notes))
    dom.element("open-codes").hidden = not (reading and reading.codes)
    points = count(reading.points, "point") if reading else ""
    dom.element("open-count").textContent = points
    buttons = [
        dom.create("button", heading, className="link", value=place, title="Show the next")
        for place, (heading, _) in enumerate(imported.left_out(reading) if reading else ())
    ]
    dom.element("open-left-out").replaceChildren(*buttons)


def show_question(question: Ambiguity | None) -> None:
    dom.element("open-question").hidden = question is None
    dom.element("open-asked").textContent = str(question or "")
    buttons = []
    for value, meaning in question.answers.items() if question else ():
        text = meaning[0].upper() + meaning[1:]
        buttons.append(
            dom.create("button", text, name=question.option if question else "", value=value)
        )
    dom.element("open-answers").replaceChildren(*buttons)


def show_code_pages(outcome: Outcome, unfold: bool) -> None:
    """One choice for each different reading of the header."""
    used = outcome.options.encoding or (outcome.grid.encoding if outcome.grid else "")
    samples = preview.code_page_samples(outcome) if used in CODE_PAGES else {}
    by_text: dict[str, str] = {}
    for encoding, text in samples.items():
        if text not in by_text or encoding == used:
            by_text[text] = encoding
    box = dom.element("open-code-pages")
    details = box.closest("details")
    details.hidden, details.open = not by_text, unfold or details.open
    details.firstElementChild.textContent = f"Text read as {CODE_PAGES.get(used, used)}"
    had_focus = box.contains(js.document.activeElement)
    box.replaceChildren()
    for text, encoding in by_text.items():
        parts = dom.create("bdi", text), dom.create("small", CODE_PAGES[encoding])
        box.append(button := dom.create("button", *parts, name="encoding", value=encoding))
        button.setAttribute("aria-pressed", str(encoding == used).lower())
        if had_focus and encoding == used:
            button.focus()


def show_kept_columns(outcome: Outcome) -> None:
    """Offered where the table is too large, or is not all that the file has."""
    columns, raw, box = preview.file_columns(outcome), outcome.raw, dom.element("open-kept")
    is_asked = outcome.problem is not None and outcome.problem.option == "columns"
    is_offered = is_asked or outcome.options.columns or not all(c.is_in_table for c in columns)
    details = box.closest("details")
    details.hidden, details.open = not is_offered or len(columns) < 3, is_asked or details.open
    most = MAX_CELLS // len(raw.lines) if raw and is_asked else len(columns)
    ticked = [column for column in columns if column.is_in_table][:most]
    box.replaceChildren()
    for column in () if details.hidden else columns:
        is_ticked = column.is_in_table and column.position <= ticked[-1].position
        tick = dom.create("input", type="checkbox", value=column.position + 1, checked=is_ticked)
        box.append(dom.create("label", tick, column.label, className="check"))

"""The file as a scrolling grid. Only the lines in sight exist as elements."""

from collections.abc import Awaitable, Callable
from html import escape
from typing import Any

import js

from regress.data.reading.account import FileLine
from regress.data.reading.outcome import Outcome
from regress.explain.data import preview
from regress.explain.data.imported import left_out
from regress.web.browser import dom
from regress.web.browser.dom import Element, Event

_TALLEST = 15_000_000  # pixels; Firefox lays out no element much taller
_LONGEST_CELL = 200
_PAGE_SHARE = 0.42  # of the window's height


class FileGrid:
    """The table sticks in the scrolling box, and the scroll position picks its lines."""

    def __init__(self, change: Callable[..., Awaitable[None]]) -> None:
        self._change = change
        self._box, self._table = dom.element("open-rows"), dom.element("open-grid")
        self._buttons = dom.elements("#open-corrections button")
        self._outcome: Outcome | None = None
        self._columns: list[preview.GridColumn] = []
        self._size = self._count = 0  # lines in the file, and in sight
        self._first, self._selected = 1, 0
        self._scrolled_to, self._place = 0.0, ""
        dom.listen(self._box, "scroll", self._scrolled)
        dom.listen(self._box, "keydown", self._pressed)
        dom.listen(js.window, "resize", self._resized)
        dom.delegate("click", "#open-body tr", lambda row, _: self.select(int(row.dataset.line)))
        dom.delegate("click", "#open-corrections button", self._corrected)

    def clear(self) -> None:
        self._outcome, self._first, self._selected = None, 1, 0
        dom.element("open-body").replaceChildren()

    def show(self, outcome: Outcome) -> None:
        dom.element("open-file-view").hidden = outcome.grid is None
        if outcome.grid is None:
            self.clear()
            return
        is_new = self._outcome is None or self._size != len(outcome.grid.lines)
        self._outcome, self._size = outcome, len(outcome.grid.lines)
        self._place = outcome.grid.place.capitalize()
        self._draw_head(outcome)
        height = dom.element("open-head").getBoundingClientRect().height or 1
        self._count = min(self._size, max(4, int(js.innerHeight * _PAGE_SHARE / height) - 1))
        self._box.style.setProperty("--in-sight", f"{(self._count + 1) * height}px")
        self._box.style.setProperty("--whole", f"{min((self._size + 1) * height, _TALLEST)}px")
        scrollbar = self._box.offsetHeight - self._box.clientHeight  # with the border
        self._box.style.setProperty("--scrollbar", f"{scrollbar}px")
        if is_new:
            raw, self._selected = outcome.raw, 0
            top = min((raw.start, *raw.header)) if raw else 1
            self._first = 1 if top <= self._count // 2 else top - 2
        self._move_to(self._first)

    def select(self, line: int) -> None:
        self._selected = line = min(max(line, 1), self._size)
        self._move_to(min(max(self._first, line - self._count + 1), line))

    def select_left_out(self, button: Element, _: Event) -> None:
        """The next line of the sort that the button counts, going round."""
        if not (self._outcome and self._outcome.reading):
            return
        lines = left_out(self._outcome.reading)[int(button.value)][1]
        line = next((line for line in lines if line > self._selected), lines[0])
        if not self._first <= line < self._first + self._count:
            self._first = line - self._count // 2
        self.select(line)

    def _move_to(self, first: int) -> None:
        hidden = self._size - self._count
        self._first = min(max(first, 1), hidden + 1)
        self._box.scrollTop = self._travel * (self._first - 1) / max(hidden, 1)
        self._scrolled_to = self._box.scrollTop
        self._draw()

    @property
    def _travel(self) -> float:
        return float(max(self._box.scrollHeight - self._box.clientHeight, 1))

    def _resized(self, _: Event) -> None:
        if self._outcome and self._box.offsetParent:
            self.show(self._outcome)

    def _scrolled(self, _: Event) -> None:
        if (top := self._box.scrollTop) != self._scrolled_to:
            self._scrolled_to, share = top, min(max(top / self._travel, 0), 1)
            if (first := 1 + round(share * (self._size - self._count))) != self._first:
                self._first = first
                self._draw()

    def _pressed(self, event: Event) -> None:
        page, whole = self._count - 1, self._size
        steps = {"ArrowDown": 1, "ArrowUp": -1, "PageDown": page, "PageUp": -page}
        if step := (steps | {"End": whole, "Home": -whole}).get(event.key):
            event.preventDefault()
            is_first_press = not self._selected and event.key.startswith("Arrow")
            self.select((self._selected or self._first) + (0 if is_first_press else step))

    def _corrected(self, button: Element, event: Event) -> Any:
        if self._outcome is None or event.detail > 1:  # a second click would undo the first
            return None
        changes = preview.corrections(self._outcome, self._line)[
            self._buttons.index(button)
        ].changes
        return self._change(**changes) if changes else None

    @property
    def _line(self) -> FileLine | None:
        lines = self._outcome.window(self._selected, 1) if self._outcome and self._selected else []
        return lines[0] if lines else None

    def _draw_head(self, outcome: Outcome) -> None:
        every = preview.file_columns(outcome)
        self._columns = preview.shown_columns(every)
        unseen = len(every) - len(self._columns)
        dom.element("open-unseen").textContent = f"Columns not shown: {unseen:,}." * (unseen > 0)
        widths = [max(len(f"{self._size:,}"), len(self._place)), *(c.width for c in self._columns)]
        cells = [f'<th role="columnheader" style="--letters: {widths[0]}">{self._place}</th>']
        for column in self._columns:
            axis = f"<var>{column.axis}</var> " if column.axis else ""
            cells.append(
                f'<th role="columnheader" class="{_style(column)}" title="{escape(column.label)}"'
                f' style="--letters: {column.width}">{axis}{escape(column.label)}</th>'
            )
        cells.append('<th role="columnheader" class="read-as">Read as</th>')
        dom.element("open-head").innerHTML = "".join(cells)
        self._table.style.setProperty("--all-letters", str(sum(widths) + 3 * len(widths)))
        self._box.setAttribute("aria-rowcount", self._size + 1)

    def _draw(self) -> None:
        if (outcome := self._outcome) is None:
            return
        lines = outcome.window(self._first, self._count)
        dom.element("open-body").innerHTML = "".join(self._row(outcome, line) for line in lines)
        if self._first <= self._selected < self._first + self._count:
            self._box.setAttribute("aria-activedescendant", f"open-line-{self._selected}")
        else:
            self._box.removeAttribute("aria-activedescendant")
        said = "To correct the reading, pick a row."
        if line := self._line:
            said = f"{self._place} {line.number:,}. {preview.read_as(line, outcome.reading)}"
        dom.element("open-picked").textContent = said
        for button, fix in zip(self._buttons, preview.corrections(outcome, line), strict=True):
            # Unlike `disabled`, this lets a button that has just been pressed keep the focus.
            button.setAttribute("aria-disabled", "false" if fix.changes else "true")
            button.textContent = fix.text

    def _row(self, outcome: Outcome, line: FileLine) -> str:
        texts = [escape(cell.strip()[:_LONGEST_CELL]) for cell in line.cells]
        if preview.is_note(line):
            span, note = len(self._columns), "".join(texts)
            cells = [f'<td role="gridcell" class="note" colspan="{span}">{note}</td>']
        else:
            texts += [""] * (self._columns[-1].position + 1 - len(texts))
            cells = [
                f'<td role="gridcell" class="{_style(column)}">{texts[column.position]}</td>'
                for column in self._columns
            ]
        is_selected = str(line.number == self._selected).lower()
        number, read = line.number, escape(preview.read_as(line, outcome.reading))
        return (
            f'<tr role="row" id="open-line-{number}" data-line="{number}" data-role="{line.role}"'
            f' aria-rowindex="{number + 1}" aria-selected="{is_selected}">'
            f'<th role="rowheader">{number:,}</th>{"".join(cells)}'
            f'<td role="gridcell" class="read-as" title="{read}">{read}</td></tr>'
        )


def _style(column: preview.GridColumn) -> str:
    return "chosen" if column.axis else "" if column.is_in_table else "outside"

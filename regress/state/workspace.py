"""The user's work as it changes: the history, and the gesture in progress."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from regress.state.document import Document
from regress.state.edits import move_point
from regress.state.history import History
from regress.state.kinds import Span
from regress.state.scene import Held, Scene

_AT_REST = {"held": None, "moving": False, "shifting": False}


class Workspace:
    """Events call the verbs here; whatever draws reads `scene`.

    A gesture calls `preview`, `shift` or `hold` as it goes, then `finish` for one step of undo.
    """

    def __init__(self, document: Document) -> None:
        self.history = History(document)
        self.scene = Scene(document)
        self.on_change: list[Callable[[], None]] = []  # the scene changed
        self.on_commit: list[Callable[[Document], None]] = []  # a step was made, undone or redone
        self.on_open: list[Callable[[Document], None]] = []  # other work took its place
        self._run = ""

    @property
    def document(self) -> Document:
        return self.scene.document

    def begin(self, document: Document) -> None:
        """Start from this Document, with nothing to undo."""
        self.history = History(document)
        self._show(document=document, selected=None, hovered=None)

    def open(self, document: Document) -> None:
        """Put other work in place of this, as one step: a link, a sample, a file."""
        self.commit(document)
        self._show(selected=None, hovered=None)
        for listener in self.on_open:
            listener(document)

    def commit(self, document: Document, *, run: str = "") -> None:
        """One step of undo. Commits in a row that name the same `run` share one step."""
        if document == self.history.present:
            self.cancel()
            return
        self.history.push(document, amend=bool(run) and run == self._run)
        self._arrive(run)

    def preview(self, document: Document) -> None:
        self._show(document=document, moving=True)

    def shift(self, xlim: Span, ylim: Span) -> None:
        """Preview limits that the user chooses."""
        document = replace(self.document, xlim=xlim, ylim=ylim, autolim="")
        self._show(document=document, moving=True, shifting=True)

    def hold(self, row: int, x: float, y: float) -> None:
        self._show(held=Held(row, x, y), selected=row, moving=True)

    def finish(self, *, run: str = "") -> None:
        held = self.scene.held
        self.commit(move_point(self.document, *held) if held else self.document, run=run)

    def cancel(self) -> None:
        self._show(document=self.history.present, **_AT_REST)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def select(self, row: int | None) -> None:
        self._show(selected=row)

    def hover(self, row: int | None) -> None:
        self._show(hovered=row)

    def _travel(self, step: Callable[[], None]) -> None:
        if self.scene.moving:
            self.finish()
        before = self.history.present
        step()
        if self.history.present is not before:
            self._arrive()

    def _arrive(self, run: str = "") -> None:
        self._run = run
        document = self.history.present
        changes: dict[str, Any] = {"document": document, **_AT_REST}
        if len(document.points) != len(self.document.points):  # rows have new numbers
            changes.update(selected=None, hovered=None)
        self._show(**changes)
        for listener in self.on_commit:
            listener(document)

    def _show(self, **changes: Any) -> None:
        if all(getattr(self.scene, name) is value for name, value in changes.items()):
            return
        self.scene = replace(self.scene, **changes)
        for listener in self.on_change:
            listener()

"""From a file or a paste to the points on show, by way of the preview where one is needed."""

import asyncio
import re
import time
from collections.abc import MutableMapping
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import js
from pyodide.ffi import JsException

from regress.data.dataset import Points
from regress.data.reading.attempt import Attempt, attempt, pack, unpack
from regress.data.reading.decoding import is_workbook
from regress.data.reading.problems import ReadError
from regress.data.reading.source import Options, Source, check_size
from regress.explain.imported import brief_report, news
from regress.state import edits
from regress.state.document import Document
from regress.state.link import is_project, read_project
from regress.web import autosave, dom
from regress.web.app import App
from regress.web.importing.dialog import Dialog

_SLICE = 0.04  # seconds of work between chances for the browser to draw and to hear Cancel
_PATIENCE = 0.25  # seconds before progress is shown
# Bytes that take long enough to show progress from the start.
_LARGE_TEXT, _LARGE_WORKBOOK = 2**25, 2**18
_TYPED_LINK = re.compile(r"\s*(?:https?://[^\s#]*)?(#\w+=\S*)\s*")


class Importer:
    def __init__(self, app: App, reports: MutableMapping[Points, str]) -> None:
        self._app, self._workspace, self._reports = app, app.workspace, reports
        self._dialog = Dialog(app.messages, self._change)
        self._attempt: Attempt | None = None  # the one in the preview
        self._is_review = False  # of the table behind the points on show
        self._has_previewed = False
        self._job = 0  # a reading goes on only while it is the latest
        self._kept: tuple[str, Attempt] | None = None  # the last import, by its autosave's name
        self._options: WeakKeyDictionary[Points, Options] = WeakKeyDictionary()  # to follow Undo
        self._in_notice: Points | None = None
        app.action("use-import", self._use)
        app.action("swap-columns", self._swap)
        dom.listen(self._dialog.element, "close", self._closed)
        app.workspace.on_commit.append(self._retire_notice)
        autosave.keeper.on_erase.append(self._forget)

    async def take(self, given: Any) -> None:
        """Text, or a browser's File."""
        self._job += 1
        self._app.messages.clear()
        self._attempt, self._is_review, self._has_previewed = None, False, False
        self._dialog.reset()
        source = Source("", given) if isinstance(given, str) else await _source_of(given)
        if not self._opens_as_work(source):
            await self._read(source, Options())

    async def review(self) -> None:
        self._app.messages.clear()
        keeper, document = autosave.keeper, self._workspace.document
        if self._kept and self._kept[0] == keeper.current.attachment:
            self._attempt = self._kept[1]
            source, options = self._attempt.source, self._attempt.options
        elif stored := await keeper.attachment():
            self._attempt = None
            source, options = unpack(stored)
        else:
            raise ValueError("This browser no longer has the table. Open the file again.")
        self._is_review = self._has_previewed = True
        await self._read(source, self._options.get(document.original or document.points, options))

    def _opens_as_work(self, source: Source) -> bool:
        """A project file, or a link that was pasted instead of followed."""
        content = source.content
        start = content[:2000].encode(errors="replace") if isinstance(content, str) else content
        if is_project(start, source.name):
            whole = content.encode(errors="replace") if isinstance(content, str) else content
            document, notice = read_project(whole)
            self._workspace.open(document)
            if notice:
                self._app.messages.notice(notice)
        elif isinstance(content, str) and (link := _TYPED_LINK.fullmatch(content)):
            js.location.hash = link[1]
        else:
            return False
        self._dialog.close()
        return True

    async def _read(self, source: Source, options: Options) -> None:
        self._job += 1
        try:
            result = await self._run(source, options, self._job)
        except BaseException:
            self._dialog.abandon()
            raise
        if result is None:
            return
        self._attempt = result
        if result.needs_no_look and not self._has_previewed:
            self._use()
        elif result.is_hopeless and not self._has_previewed:
            self._attempt = None
            self._dialog.abandon()
            raise _named(source.name, result.problem)
        else:
            # A question alone does not turn a clear table into one that must be confirmed.
            self._has_previewed |= result.table is None or not result.table.is_clear
            document = self._workspace.document
            changed = document.edited or document.points.excluded_count > 0
            self._dialog.preview(result, replaces_edits=self._is_review and changed)

    async def _run(self, source: Source, options: Options, job: int) -> Attempt | None:
        """None if it was cancelled, or overtaken by another."""
        began = paused = time.monotonic()
        is_packed = isinstance(source.content, bytes) and is_workbook(source.content)
        is_large = len(source.content) > (_LARGE_WORKBOOK if is_packed else _LARGE_TEXT)
        self._dialog.wait()
        if is_large:
            self._dialog.progress(source.name, 0)
        steps = attempt(source, options, self._attempt)
        # Progress is drawn before the first steps, which cannot be divided.
        goes_on = not is_large or await self._pause(job, _SLICE)
        while goes_on:
            try:
                done = next(steps)
            except StopIteration as end:
                result: Attempt = end.value
                return result
            if (now := time.monotonic()) - paused > _SLICE:
                if is_large or now - began > _PATIENCE:
                    self._dialog.progress(source.name, done)
                goes_on = await self._pause(job, 0)
                paused = time.monotonic()
        return None

    async def _pause(self, job: int, seconds: float) -> bool:
        """Lets the browser catch up, and says whether to go on. Closing the dialog cancels."""
        was_open = self._dialog.element.open
        await asyncio.sleep(seconds)
        return job == self._job and (self._dialog.element.open or not was_open)

    async def _change(self, **changes: Any) -> None:
        if self._attempt is None:
            return
        options = replace(self._attempt.options, **changes)
        if options.for_table != self._attempt.options.for_table and "lines" not in changes:
            options = replace(options, x=None, y=None, sigma=None)  # they are other columns now
        if "sheet" in changes:
            options = Options(sheet=options.sheet)
        await self._read(self._attempt.source, options)

    async def _swap(self) -> None:
        x, y = self._dialog.columns
        await self._change(x=y, y=x)

    def _use(self) -> None:
        used = self._attempt
        if used is None or (reading := used.reading) is None:
            return
        points = reading.data.points
        self._reports[points], self._options[points] = brief_report(reading), used.options
        document = edits.with_data(self._workspace.document, reading.data, locked=True)
        self._dialog.close()
        (self._workspace.commit if self._is_review else self._workspace.open)(document)
        autosave.keeper.attach(pack(used.source, used.options))
        self._kept = autosave.keeper.current.attachment, used
        if not self._has_previewed and (said := news(reading, used.options)):
            self._app.messages.notice(said, "Details", self.review)
            self._in_notice = points

    def _retire_notice(self, document: Document) -> None:
        if self._in_notice and self._in_notice is not (document.original or document.points):
            self._app.messages.clear_notice()
            self._in_notice = None

    def _closed(self, _: dom.Event) -> None:
        if not self._dialog.element.open:  # the event comes late
            self._attempt = None

    def _forget(self) -> None:
        self._kept = None


async def _source_of(file: Any) -> Source:
    try:
        check_size(file.size)
        return Source(file.name, (await file.arrayBuffer()).to_bytes())
    except ReadError as problem:
        raise _named(file.name, problem) from None
    except JsException:
        raise ValueError(f"{file.name} could not be opened. It may be a folder.") from None


def _named(name: str, problem: ReadError | None) -> ValueError:
    return ValueError(f"{name or 'Pasted text'}: {problem}")

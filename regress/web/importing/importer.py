"""From a file or a paste to the points on show, by way of the preview where one is needed."""

import gc
import re
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

import js
from pyodide.ffi import JsException

from regress.data.reading.decoding import CODE_PAGES
from regress.data.reading.kept import Kept, pack, unpack
from regress.data.reading.outcome import Outcome, read_file
from regress.data.reading.problems import ReadError
from regress.data.reading.source import Options, Source, check_size
from regress.errors import UserError
from regress.explain.data.imported import news, not_in_the_table
from regress.explain.data.preview import assumption, without_choices
from regress.state.document import Document
from regress.state.editing import edits
from regress.state.editing.rereading import drops_changes, on_its_axes, read_again
from regress.state.link import is_project, read_project
from regress.state.saved.storage import StorageError
from regress.stats.arrays import Indices
from regress.steps import Steps
from regress.web.app import App
from regress.web.browser import dom
from regress.web.browser.storage import WebStorage
from regress.web.importing.dialog import Dialog
from regress.web.importing.pacing import Job, Pacer

_TYPED_LINK = re.compile(r"\s*(?:https?://[^\s#]*)?(#\w+=\S*)\s*")
_CODE_PAGE = "code-page"  # the one that was last picked, in the browser's storage
_TOO_LARGE = "There is not enough memory to read this. Try a file with fewer rows or columns."
_OTHER_COLUMNS = {"separator", "series", "columns"}  # options that change what the columns are


class Importer:
    def __init__(self, app: App) -> None:
        self._app, self._workspace = app, app.workspace
        self._dialog = Dialog(app.messages, self._change)
        self._attempt: Outcome | None = None  # the one in the preview
        self._reviewed: Kept | None = None  # the table behind the points on show, if it is that one
        self._has_previewed = False
        self._pacer = Pacer(self._dialog)
        self._last: tuple[str, Kept, Outcome] | None = None  # by its autosave's name
        self._in_notice: Indices | None = None  # the table's lines, which outlast a new label
        self._on_show: Outcome | None = None  # the reviewed file, as the document has it
        self._storage = WebStorage("localStorage")
        app.action("use-import", self._use)
        app.action("swap-columns", self._dialog.swap)
        app.action("read-afresh", self._read_afresh)
        dom.listen(self._dialog.element, "close", self._closed)
        app.workspace.on_commit.append(self._retire_notice)
        app.autosave.on_erase.append(self._forget)

    async def take(self, given: Any) -> None:
        """Text, or a browser's File."""
        job = self._pacer.begin()
        self._app.messages.clear()
        self._attempt = self._on_show = self._reviewed = None
        self._has_previewed = False
        self._last = None  # storage has that file too, and this one may need its memory
        self._dialog.reset()
        await self._within_memory(self._open(given, job), getattr(given, "name", ""))

    async def _open(self, given: Any, job: Job) -> None:
        source = Source("", given) if isinstance(given, str) else await _source_of(given)
        if self._pacer.is_wanted(job) and not self._opens_as_work(source):
            await self._read(source, Options())

    async def _within_memory(self, work: Awaitable[None], name: str) -> None:
        with suppress(MemoryError):  # its traceback holds all that had been read
            return await work
        self._attempt = self._on_show = self._reviewed = self._last = None
        self._dialog.reset()
        self._dialog.abandon()
        gc.collect()
        raise _named(name, _TOO_LARGE)

    async def review(self) -> None:
        self._app.messages.clear()
        saved = self._app.autosave
        if self._last and self._last[0] == saved.record.attachment:
            _, kept, self._attempt = self._last
        elif stored := await saved.attachment():
            kept, self._attempt = unpack(stored), None
        else:
            raise UserError("This browser no longer has the table. Open the file again.")
        self._reviewed, self._has_previewed, self._on_show = kept, True, None
        self._dialog.reset()
        options = kept.options_for(self._workspace.document.unedited)
        await self._within_memory(self._read(kept.source, options), kept.source.name)

    def _opens_as_work(self, source: Source) -> bool:
        """A project file, or a link that was pasted instead of followed."""
        content = source.content
        start = content[:2000].encode(errors="replace") if isinstance(content, str) else content
        if is_project(start, source.name):
            whole = content.encode(errors="replace") if isinstance(content, str) else content
            document, notice = read_project(whole)
            self._workspace.open(document)
            self._app.autosave.mark_imported()
            if notice:
                self._app.messages.notice(notice)
        elif isinstance(content, str) and (link := _TYPED_LINK.fullmatch(content)):
            js.location.hash = link[1]
        else:
            return False
        self._dialog.close()
        return True

    async def _read(self, source: Source, options: Options) -> None:
        self._dialog.wait()
        try:
            result = await self._pacer.run(self._steps(source, options), source.name)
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
            self._has_previewed |= result.raw is None or not result.raw.is_clear
            document = self._workspace.document
            if self._reviewed and self._on_show is None:
                self._on_show = result
            self._dialog.preview(
                result,
                replaces_edits=bool(self._reviewed)
                and drops_changes(document, self._on_show, result),
                is_new_code_page=not self._storage.get(_CODE_PAGE),
            )

    def _steps(self, source: Source, options: Options) -> Steps[Outcome]:
        """Text that names no encoding is read in the code page that the user last picked."""
        outcome = yield from read_file(source, options, self._attempt)
        if self._reviewed and self._on_show is None:
            shown = on_its_axes(self._workspace.document, outcome)
            return outcome if shown == options else (yield from read_file(source, shown, outcome))
        assumed, picked = outcome.grid and outcome.grid.encoding, self._storage.get(_CODE_PAGE)
        if assumed and not self._attempt and picked != assumed and picked in CODE_PAGES:
            other = yield from read_file(source, replace(options, encoding=picked))
            return other if other.grid else outcome
        return outcome

    async def _change(self, **changes: Any) -> None:
        if self._attempt is None:
            return
        source, options = self._attempt.source, replace(self._attempt.options, **changes)
        changed = {
            name for name in changes if changes[name] != getattr(self._attempt.options, name)
        }
        if "sheet" in changed:
            options = Options(sheet=options.sheet)
        elif changed & _OTHER_COLUMNS:
            options = replace(options, x=None, y=None, sigma=None, sigma_x=None)
        if "encoding" in changed and options.encoding in (None, *CODE_PAGES):
            with suppress(StorageError):
                self._storage.put(_CODE_PAGE, options.encoding or "")
        # A question alone does not turn a clear table into one that must be confirmed.
        question = self._attempt.problem
        self._has_previewed |= not (question and question.option in changes)
        await self._within_memory(self._read(source, options), source.name)

    async def _read_afresh(self) -> None:
        if self._attempt:
            await self._change(**asdict(without_choices(self._attempt.options)))

    def _use(self) -> None:
        used = self._attempt
        if used is None or (reading := used.reading) is None:
            return
        before, reviewed = self._workspace.document, self._reviewed
        self._dialog.close()
        if reviewed:
            self._workspace.commit(read_again(before, self._on_show, used))
            kept = reviewed.read_again(used.options, before.unedited, reading.table)
        else:
            self._workspace.open(edits.with_data(before, reading, locked=True))
            kept = Kept(used.source, used.options)
        kept = replace(kept, left_out=not_in_the_table(reading, used.options))
        self._app.autosave.attach(pack(kept))
        self._last = self._app.autosave.record.attachment, kept, used
        encoding = used.options.encoding or (used.grid.encoding if used.grid else "")
        said = f"{news(reading, used.options)} {assumption(encoding)}".strip()
        if said and not self._has_previewed:
            self._app.messages.notice(said, "Details", self.review)
            dom.element("messages").lastElementChild.classList.add("of-import")
            self._in_notice = reading.table.lines

    def _retire_notice(self, document: Document) -> None:
        if self._in_notice is not None and self._in_notice is not document.unedited.lines:
            self._app.messages.clear_notice()
            self._in_notice = None

    def _closed(self, _: dom.Event) -> None:
        if not self._dialog.element.open:  # the event comes late
            self._attempt = self._on_show = self._reviewed = None
            self._dialog.reset()

    def _forget(self) -> None:
        self._pacer.begin()
        self._attempt = self._on_show = self._reviewed = self._last = None
        self._dialog.close()
        self._dialog.forget()


async def _source_of(file: Any) -> Source:
    try:
        check_size(file.size)
        return Source(file.name, (await file.arrayBuffer()).to_bytes())
    except ReadError as problem:
        raise _named(file.name, problem) from None
    except JsException:
        raise UserError(f"{file.name} could not be opened. It may be a folder.") from None


def _named(name: str, problem: object) -> UserError:
    return UserError(f"{name or 'Pasted text'}: {problem}")

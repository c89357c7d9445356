"""A stand-in for a browser's storage, and tabs that use it."""

import itertools

from regress.state import edits
from regress.state.document import Document
from regress.state.link import read_link
from regress.state.saved.archive import Archive
from regress.state.saved.keeper import Keeper
from regress.state.saved.storage import StorageError
from regress.state.saved.store import Store
from regress.state.workspace import Workspace


def awaited(coroutine):
    """Nothing here really waits, and asyncio.run would clash with Playwright's event loop."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        return end.value
    raise AssertionError("it waited")


class Shelf(dict):
    failure = None

    def put(self, key, text):
        if self.failure:
            raise self.failure
        self[key] = text

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)


class Blobs:
    """Writes wait in `pending` until `finish`, as real ones do for a moment."""

    def __init__(self):
        self.data, self.pending, self.failure = {}, [], None

    def put(self, key, data, done):
        self.pending.append((key, data, done))

    def finish(self):
        while self.pending:
            key, data, done = self.pending.pop(0)
            if not self.failure:
                self.data[key] = data
            done(self.failure)

    async def get(self, key):
        return self.data.get(key)

    def keep_only(self, wanted):
        self.data = {key: data for key, data in self.data.items() if wanted(key)}


class Browser:
    def __init__(self):
        self.local, self.blobs, self.seconds = Shelf(), Blobs(), itertools.count(1_800_000_000)
        self.archive = Archive(self.local, self.blobs, lambda: next(self.seconds))

    def tab(self, fragment="", **options):
        return Tab(self, Shelf(), fragment, **options)

    def refuse(self, *, full):
        self.local.failure = self.blobs.failure = StorageError(full=full)


class Tab:
    def __init__(self, browser, session, fragment, scope="", broken=False):
        self.browser, self.session, self.scope = browser, session, scope
        self.workspace = Workspace(Document())
        self.store = Store(browser.archive, session, scope)
        self.keeper = Keeper(self.workspace, self.store, lambda: None)
        self.notice = awaited(self.keeper.start(read_link(fragment), broken=broken))
        self.store.end_resuming()
        self.settle()

    @property
    def document(self):
        return self.workspace.document

    @property
    def xs(self):
        return self.document.points.x.tolist()

    def settle(self):
        self.keeper.save()
        self.browser.blobs.finish()
        return self

    def commit(self, document):
        self.workspace.commit(document)
        return self.settle()

    def add(self, x):
        return self.commit(edits.add_point(self.document, x, 1))

    def open(self, document):
        self.workspace.open(document)
        return self.settle()

    def follow(self, fragment):
        self.keeper.open_link(read_link(fragment))
        return self.settle()

    def go_back(self):
        awaited(self.keeper.go_back())
        return self.settle()

    def reload(self, fragment="", **options):
        self.keeper.save()
        self.store.hand_over()
        self.browser.blobs.pending.clear()
        return Tab(self.browser, self.session, fragment, self.scope, **options)

    def duplicate(self):
        return Tab(self.browser, Shelf(self.session), "")

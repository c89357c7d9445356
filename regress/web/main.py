"""Starts the page."""

import importlib
import importlib.util

import js

from regress.data.samples import DEFAULT_SAMPLE
from regress.state.document import Document
from regress.state.workspace import Workspace
from regress.web import dom
from regress.web.app import App

_PANELS = (
    "toolbar", "sources", "plot_input", "axes", "table",
    "opening", "exporting", "sharing", "lesson", "saving",
)  # fmt: skip


async def start() -> None:
    app = App(Workspace(Document.of_sample(DEFAULT_SAMPLE)))
    for name in _PANELS:
        if importlib.util.find_spec(f"regress.web.panels.{name}"):
            pending = importlib.import_module(f"regress.web.panels.{name}").install(app)
            if pending is not None:
                await pending
    for node in dom.elements("[data-needs-python]"):
        node.inert = False
    app.first_frame()
    dom.element("start").remove()
    js.document.documentElement.dataset.state = "ready"

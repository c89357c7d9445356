"""Runs a reading on the page's one thread, with pauses to draw progress and to hear Cancel."""

import asyncio
import math
import time
from contextlib import suppress
from typing import NamedTuple, TypeVar

import js

from regress.steps import Steps
from regress.web.browser import dom
from regress.web.importing.dialog import Dialog

T = TypeVar("T")

# In seconds.
_SLICE = 0.04  # of work between pauses
_PATIENCE = 0.25  # before progress is shown; up to twice that for a reading that is nearly done
_LONG = 0.1  # a stretch of work during which someone may well have pressed a key
_LONGEST_FRAME = 0.5


class Job(NamedTuple):
    number: int
    in_dialog: bool  # then closing the dialog cancels it


class Pacer:
    def __init__(self, dialog: Dialog) -> None:
        self._dialog = dialog
        self._latest = 0
        self._drawn = asyncio.Event()
        self._after_frame = dom.Timer(0, self._drawn.set)
        self._frame = dom.callback(lambda _: self._after_frame.restart())
        dom.listen(js.document, "keydown", self._pressed)

    def begin(self) -> Job:
        """Any earlier job stops at its next pause."""
        self._latest += 1
        return Job(self._latest, self._dialog.element.open)

    def is_wanted(self, job: Job) -> bool:
        return job.number == self._latest and (self._dialog.element.open or not job.in_dialog)

    async def run(self, steps: Steps[T], name: str) -> T | None:
        """None if it was cancelled, even during its last step, or overtaken by another."""
        job, done, has_shown = self.begin(), 0.0, False
        began = resumed = time.monotonic()
        while self.is_wanted(job):
            try:
                share = next(steps)
            except StopIteration as end:
                result: T = end.value
                if has_shown or time.monotonic() - resumed > _LONG:
                    await self._next_frame()
                return result if self.is_wanted(job) else None
            now, is_long = time.monotonic(), math.isnan(share)  # see LONG_STEP
            done = done if is_long else share
            if not is_long and now - resumed < _SLICE:
                continue
            if is_long or has_shown or now - began > _PATIENCE * (1 + done):
                is_long |= self._dialog.progress(name, done)
                job, has_shown = job._replace(in_dialog=True), True
            await (self._next_frame() if is_long else asyncio.sleep(0))
            resumed = time.monotonic()
        return None

    async def _next_frame(self) -> None:
        """By then the browser has handled the input that was waiting, and has painted."""
        if js.document.hidden:  # it draws no frames
            return
        self._drawn.clear()
        js.requestAnimationFrame(self._frame)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._drawn.wait(), _LONGEST_FRAME)

    def _pressed(self, event: dom.Event) -> None:
        if getattr(event, "key", "") == "Escape" and not self._dialog.element.open:
            self.begin()

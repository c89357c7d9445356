"""Downloads the libraries that the first screen does not need.

Importing one of their modules works at any time, but blocks the page until it has arrived.
Awaiting `load()` first keeps the page responsive.
"""

import asyncio
import contextlib

import archives
import js
from pyodide.ffi import JsException

_one_at_a_time = asyncio.Lock()


async def load() -> None:
    """Returns once everything has arrived. After a ValueError it can be called again."""
    async with _one_at_a_time:
        missing = [name for name in archives.waiting if name not in archives.downloaded]
        if not all(await asyncio.gather(*map(_download, missing))):
            raise ValueError(archives.NO_DOWNLOAD)


async def load_when_idle() -> None:
    """A failure is not reported, since whatever needs the libraries will ask again."""
    await asyncio.sleep(0.2)
    with contextlib.suppress(ValueError):
        await load()


async def _download(name: str) -> bool:
    try:
        response = await js.fetch(name, priority="low")
        if response.ok:
            archives.downloaded[name] = await response.arrayBuffer()
    except JsException:
        return False
    return bool(response.ok)

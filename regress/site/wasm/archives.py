"""Imports modules from the site's archives. In the page, this is the top-level module `archives`.

An archive holds its bytecode as one `.modules` file, since unpacking and searching hundreds of
small files would take longer than running them. The archives of the first screen are unpacked by
PyScript. Any other is unpacked when one of its modules is first imported.
"""

import importlib
import marshal
import sys
from importlib.machinery import ModuleSpec, SourcelessFileLoader
from pathlib import Path
from typing import Any

HOME = Path(__file__).parent
NO_DOWNLOAD = "Part of Regress could not be downloaded. Check the connection and try again."

bytecode: dict[str, bytes] = {}
"""Unpacked modules, by their path under HOME."""

waiting: dict[str, list[str]] = {}
"""The archives not yet unpacked, each with the names of its modules."""

downloaded: dict[str, Any] = {}
"""Waiting archives that have arrived, as ArrayBuffers. regress.web.extras fills this."""


class Loader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        return bytecode.get(path.removeprefix(f"{HOME}/")) or super().get_data(path)


class Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = _spec(name)
        if spec is None and (archive := _archive_of(name)):
            _unpack(archive)
            return _spec(name)  # None for a compiled extension, which is now an ordinary file.
        return spec


def install() -> None:
    _read_modules()
    waiting.update(marshal.loads((HOME / "archives.index").read_bytes()))
    sys.meta_path.insert(0, Finder)


def _spec(name: str) -> ModuleSpec | None:
    stem = name.replace(".", "/")
    is_package = f"{stem}/__init__.pyc" in bytecode
    if not is_package and f"{stem}.pyc" not in bytecode:
        return None
    origin = f"{HOME}/{stem}/__init__.pyc" if is_package else f"{HOME}/{stem}.pyc"
    spec = ModuleSpec(name, Loader(name, origin), origin=origin)
    spec.has_location = True
    if is_package:
        spec.submodule_search_locations = [f"{HOME}/{stem}"]
    return spec


def _archive_of(module: str) -> str | None:
    return next((archive for archive, names in waiting.items() if module in names), None)


def _read_modules() -> None:
    for path in HOME.glob("*.modules"):
        bytecode.update(marshal.loads(path.read_bytes()))
        path.unlink()


def _unpack(archive: str) -> None:
    import pyodide_js

    buffer = downloaded.pop(archive) if archive in downloaded else _download_now(archive)
    pyodide_js.unpackArchive(buffer, "tar", extractDir=str(HOME))
    del waiting[archive]
    _read_modules()
    importlib.invalidate_caches()


def _download_now(archive: str) -> Any:
    """An import cannot wait, so one that comes before the idle download blocks the page instead.

    A failure is not an ImportError, which a library would take to mean "do without, for good".
    """
    from js import XMLHttpRequest
    from pyodide.ffi import JsException, to_js

    request = XMLHttpRequest.new()
    request.open("GET", archive, False)
    # A blocking request can only return text. In this charset, a character's low byte is the byte.
    request.overrideMimeType("text/plain; charset=x-user-defined")
    try:
        request.send()
    except JsException as error:
        raise ValueError(NO_DOWNLOAD) from error
    if request.status != 200:
        raise ValueError(NO_DOWNLOAD)
    # Unlike "utf-16-le", this codec is built in: nothing here may import from a waiting archive.
    return to_js(request.responseText.encode("utf-16")[2::2])

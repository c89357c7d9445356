"""Starts the page's Python without a browser, and lists the files that it needed in /job/used."""

import importlib
import marshal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pyodide_js
from pyodide.ffi import to_js

HOME = pyodide_js._api.sitePackages
BROWSER_MODULES = ("js", "polyscript", "_pyscript")


class Anything(ModuleType):
    """Stands in for the browser while modules are imported."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: object, **kwargs: object) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())


def unpack(archive: Path) -> None:
    """The call that PyScript makes, so that what it imports is counted too."""
    pyodide_js.unpackArchive(to_js(archive.read_bytes()), "tar", extractDir=HOME)


def start() -> None:
    importlib.import_module("archives").install()
    sys.modules.update({name: Anything(name) for name in BROWSER_MODULES})
    js: Any = sys.modules["js"]
    js.JSON = type("JSON", (), {"stringify": lambda _: "{}"})  # PyScript reads its settings so.
    importlib.import_module("pyscript")
    importlib.import_module("regress.web.main")
    importlib.import_module("regress.plots.rehearsal").rehearse()


def report_an_error() -> None:
    """Reporting one must work even when nothing more can be downloaded."""
    try:
        raise ValueError("rehearsed")
    except ValueError:
        traceback.format_exc()


def main() -> None:
    opened: set[str] = set()
    for archive in sorted(Path("/job").glob("*.tar")):
        unpack(archive)
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    start()
    report_an_error()
    for name in Path("/job/other-modules").read_text().split():
        importlib.import_module(name)
    opened |= {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    used = {path.split(".zip/")[-1].removeprefix(f"{HOME}/") for path in opened}
    Path("/job/used").write_bytes(marshal.dumps(sorted(used), 2))


if __name__ == "__main__":
    main()

"""Starts the page's Python without a browser, and lists the files that it needed in /job/used."""

import importlib
import marshal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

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


def install() -> Path:
    """Does as the page does with its first archives, and gives the folder of their files."""
    sys.path.append("/job")
    archives = importlib.import_module("archives")
    home: Path = archives.HOME
    home.mkdir()
    (home / "everything.tar").write_bytes(Path("/job/everything.tar").read_bytes())
    archives.install()
    return home


def start() -> None:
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
    home = install()
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    start()
    report_an_error()
    for name in Path("/job/other-modules").read_text().split():
        importlib.import_module(name)
    opened |= {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    used = {path.split(".zip/")[-1].removeprefix(f"{home}/") for path in opened}
    Path("/job/used").write_bytes(marshal.dumps(sorted(used), 2))


if __name__ == "__main__":
    main()

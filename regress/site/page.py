"""index.html and the small files around it, rendered from their templates."""

import base64
import hashlib
import json
import tomllib
from typing import Any

import jinja2

from regress.site import first_screen
from regress.site.cache import hashed_name
from regress.site.errors import BuildError
from regress.site.project import ASSETS, TOP, Files
from regress.site.runtime import Runtime


def render(template: str, **values: Any) -> str:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader([TOP, ASSETS]),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    try:
        return templates.get_template(template).render(values)
    except jinja2.TemplateError as error:
        raise BuildError(f"Could not fill in {template}: {error}.") from error


def files(runtime: Runtime, archives: Files) -> Files:
    """The page, and everything that it loads to start. `archives` go by their plain names."""
    site = runtime.files()
    names: dict[str, str] = {}

    def add(name: str, content: bytes) -> None:
        names[name] = hashed_name(name, content)
        site[names[name]] = content

    for name, content in archives.items():
        add(name, content)
    add("interpreter.mjs", _renamed(_interpreter(runtime), names))
    config = (TOP / "pyscript.toml").read_text(encoding="utf-8")
    add("pyscript.toml", _renamed(config, names))
    modules = [name for name in site if name.endswith((".js", ".mjs"))]
    sizes = {name: len(content) for name, content in site.items() if name not in modules}
    add("style.css", _stylesheet().encode())

    script = render("start.js", sizes=sizes, plugins=tomllib.loads(config)["plugins"])
    script = f"{{\n{script}}}"  # A block keeps its names out of the window.
    boot = {
        "script": script,
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "modules": modules,
        "pyscript": f"{runtime.pyscript_folder}/core.js",
        "config": names["pyscript.toml"],
        "stylesheet": names["style.css"],
    }
    site["index.html"] = render("index.html", boot=boot, **first_screen.context()).encode()
    return site | first_screen.files() | _icon()


def _interpreter(runtime: Runtime) -> str:
    # Pyodide's list of 300 packages is of no use to a page that installs none.
    lock = {"info": runtime.lock["info"], "packages": {}}
    return render("interpreter.mjs", pyodide=runtime.pyodide_folder, lock=json.dumps(lock))


def _renamed(text: str, names: dict[str, str]) -> bytes:
    for plain, hashed in names.items():
        text = text.replace(f'"{plain}"', f'"{hashed}"')
    return text.encode()


def _stylesheet() -> str:
    sheets = sorted(ASSETS.glob("*.css"), key=lambda path: (path.name != "base.css", path.name))
    texts = [path.read_text(encoding="utf-8") for path in sheets]
    return "\n".join([first_screen.theme_css(), *texts])


def _icon() -> Files:
    return {path.name: path.read_bytes() for path in ASSETS.glob("icon.*")}

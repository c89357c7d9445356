"""Scenes for tests, written as links."""

from regress.state.link import read_link
from regress.state.scene import Scene


def scene_of(link, **passing):
    return Scene(read_link(link).document, **passing)


def columns(x, y):
    return "&".join(
        f"{name}={','.join(repr(float(value)) for value in values)}"
        for name, values in (("x", x), ("y", y))
    )

"""The table of keys, and the page of docs that lists it."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path

from regress.state.document import Document
from regress.state.keys import KEYS
from regress.state.link.reading import OWN_KEYS

DOCS = Path(__file__).parents[3] / "docs" / "links.md"


def paths(holder=Document, above=()):
    for member in fields(holder):
        if is_dataclass(member.default_factory):
            yield from paths(member.default_factory, (*above, member.name))
        else:
            yield (*above, member.name)


def documented():
    section = DOCS.read_text(encoding="utf-8").partition("## Keys")[2].partition("\n## ")[0]
    for keys, default in re.findall(r"^\| (`.*?) \|(.*?)\|", section, re.MULTILINE):
        for key in re.findall(r"`(\w+)`", keys):
            yield key, default.strip(" `")


def test_every_setting_has_a_key_of_its_own():
    assert {key.path for key in KEYS.values()} == set(paths()) - {("points",), ("original",)}
    assert not KEYS.keys() & {*OWN_KEYS, "v", "c", "end"}
    assert all(re.fullmatch("[a-z]+", name) for name in KEYS)


def test_the_docs_list_every_key_once_with_its_default():
    assert sorted(key for key, _ in documented()) == sorted([*KEYS, *OWN_KEYS])
    defaults = {name: key.kind.write(key.default) for name, key in KEYS.items()}
    assert {key: default for key, default in documented() if key in KEYS} == defaults

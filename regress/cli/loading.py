"""FILE and its options, as a Document."""

import argparse
import sys
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

import numpy as np

from regress.cli.columns import Asked
from regress.cli.options import with_options
from regress.cli.questions import with_questions
from regress.data.reading.convert import convert
from regress.data.reading.decoding import ASSUMED
from regress.data.reading.grid import open_grid
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.raw import find_table
from regress.data.reading.source import MAX_BYTES, Options, Source, check_size
from regress.errors import UserError
from regress.explain.data.imported import choices_made, not_in_the_table, remarks
from regress.model.points import Role
from regress.state.document import Document
from regress.state.keys import KEYS
from regress.state.link import is_project, read_project
from regress.steps import finish

_OTHER_ENCODING = f"{ASSUMED} Use --encoding to name another, such as cp1251."


class Loaded(NamedTuple):
    document: Document
    skipped: int  # rows that lack something that the model needs
    remarks: list[str]
    left_out: tuple[str, ...] = ()  # of the file, for a report

    @property
    def names(self) -> list[str]:
        """Of y and the predictors. Typed points are called x and y, so they go by their labels."""
        regression = self.document.regression
        return [
            each.label or each.text if each.text in ("x", "y") else each.text
            for each in (regression.y, *regression.predictors)
        ]


def load(arguments: argparse.Namespace) -> Loaded:
    content = _content(arguments.file)
    read = _project if is_project(content, arguments.file) else _table
    loaded = read(content, arguments)
    document = with_questions(with_options(loaded.document, arguments), arguments)
    skipped = int(np.count_nonzero(document.regression.roles >= Role.UNDEFINED.value))
    return loaded._replace(document=document, skipped=max(skipped, loaded.skipped))


def _project(content: bytes, arguments: argparse.Namespace) -> Loaded:
    """It has its own model, which the options change."""
    document, notice = read_project(content)
    if arguments.sigma or arguments.sigma_x:
        raise UserError("A project file has its own uncertainties. Change them in the page.")
    given = {"xformula": next(iter(arguments.x), None), "yformula": arguments.y}
    given |= {"also": tuple(arguments.x[1:]) if arguments.x else None, "group": arguments.group}
    for key, value in given.items():
        document = document if value is None else KEYS[key].set(document, value)
    return Loaded(document, 0, [notice] if notice else [])


def _table(content: bytes, arguments: argparse.Namespace) -> Loaded:
    given = {field.name: getattr(arguments, field.name) for field in fields(Options)}
    given["x"] = next(iter(arguments.x), None)
    options = Options(**{name: value for name, value in given.items() if value is not None})
    grid = None
    try:
        grid = finish(open_grid(Source(arguments.file, content), options))
        raw = finish(find_table(grid, options))
        asked = Asked(raw.columns, arguments.x, arguments.y, arguments.group)
        options = asked.options_from(options)
        reading = finish(convert(raw, options, asked.indices))
    except ReadError as problem:
        assumed = [_OTHER_ENCODING] if grid and grid.encoding else []
        raise UserError(" ".join([_with_remedy(problem, arguments), *assumed])) from None
    said = [_OTHER_ENCODING] * bool(grid.encoding) + choices_made(raw, options)
    said += remarks(reading, options)
    if reading.codes and not options.keep_codes:
        said.append("Use --keep-codes to read such codes as numbers.")
    document = Document(reading.table, asked.model_of(reading), locked=True)
    return Loaded(document, len(reading.account.skipped), said, not_in_the_table(reading, options))


def _content(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    path = Path(name)
    with path.open("rb") as file:
        size = path.stat().st_size
        check_size(size)
        return file.read(size or MAX_BYTES + 1)  # a pipe has no size


def _with_remedy(problem: ReadError, arguments: argparse.Namespace) -> str:
    flag = "--" + problem.option.replace("_", "-")
    if isinstance(problem, Ambiguity):
        answers = (f"{flag} {value} ({meaning})" for value, meaning in problem.answers.items())
        return f"{problem} Add {' or '.join(answers)}."
    if not problem.option:
        return str(problem)
    return f"{problem} {'Check' if getattr(arguments, problem.option) else 'Try'} {flag}."

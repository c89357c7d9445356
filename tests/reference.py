"""Public data with known answers. It lies outside the project, so its tests skip without it."""

import json
import os
from pathlib import Path

import pytest

FOLDER = Path(
    os.environ.get("REGRESS_REFERENCE", Path(__file__).parents[2] / "shared" / "reference")
)


def cases(collection, only=None):
    """A (path, expected) parameter for each file of a collection, or one that skips."""
    index = FOLDER / collection / "expected.json"
    if not index.exists():
        reason = f"reference tests left out: the '{collection}' data is not in {FOLDER}"
        return [pytest.param(None, None, marks=pytest.mark.skip(reason=reason))]
    return [
        pytest.param(index.parent / name, expected, id=name)
        for name, expected in json.loads(index.read_text(encoding="utf-8")).items()
        if only is None or Path(name).stem in only
    ]

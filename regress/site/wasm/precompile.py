"""Compiles /job/sources to /job/compiled. Only the page's own Python can make its bytecode."""

import importlib.util
import marshal
from pathlib import Path

# Flags 0 and a blank date and size: there is no source to compare the bytecode with.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def compile_all(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Level 2 leaves out docstrings, which are most of numpy and matplotlib."""
    return {
        f"{name}c": HEADER + marshal.dumps(compile(text, name, "exec", optimize=2))
        for name, text in sources.items()
    }


if __name__ == "__main__":
    compiled = compile_all(marshal.loads(Path("/job/sources").read_bytes()))
    Path("/job/compiled").write_bytes(marshal.dumps(compiled, 2))

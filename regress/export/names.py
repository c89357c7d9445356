"""What exports and their files are called."""

import unicodedata

from regress.explain.names import names, quantity
from regress.state.document import Document

_LONGEST_STEM = 50  # characters: with four bytes each, still within any file system's 255


def title(document: Document) -> str:
    """The user's own, or else one such as "Body mass against flipper length"."""
    y_label = document.ylabel.strip() or "y"
    y_name = y_label[: len(quantity(y_label).name)]  # in the user's own capitals
    return document.title.strip() or f"{y_name} against {names(document).x.name or 'x'}"


def file_stem(document: Document) -> str:
    """The title's letters and digits, in any script."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in title(document).lower())
    return "-".join("".join(kept).split())[:_LONGEST_STEM].rstrip("-") or "regress"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]

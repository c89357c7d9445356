"""Our formulas and users' words, as LaTeX."""

import re
import unicodedata

from regress.export.caption import plain

_GREEK = """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho
varsigma sigma tau upsilon varphi chi psi omega""".split()  # noqa: SIM905
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega".split()  # noqa: SIM905
# What pdfLaTeX knows only as mathematics.
_SYMBOLS = (
    {chr(ord("α") + index): name for index, name in enumerate(_GREEK) if name != "o"}
    | dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _CAPITALS, strict=True))
    | {"±": "pm", "×": "times", "÷": "div", "·": "cdot", "≈": "approx", "≤": "le", "≥": "ge"}
    | {"≠": "ne", "∞": "infty", "∂": "partial", "√": "surd", "∆": "Delta", "′": "prime"}
)
_MATHS = {symbol: f"\\{name} " for symbol, name in _SYMBOLS.items()} | {"−": "-"}
_OURS = {"x̄": r"\bar{x}", "ȳ": r"\bar{y}", "ŷ": r"\hat{y}", "Σ": r"\sum ", "√": r"\sqrt"}
_SCRIPTS = {"^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "_": "₀₁₂₃₄₅₆₇₈₉₊₋"}
_SCRIPT_RUN = "|".join(f"[{letters}]+" for letters in _SCRIPTS.values())

_SPECIAL = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "[": "{[}",  # else it could begin an optional argument
}


def text(words: str) -> str:
    """Whatever the words hold, they come out as words."""
    words = unicodedata.normalize("NFC", plain(words))
    escaped = re.sub(f"{_SCRIPT_RUN}|.", lambda match: _as_text(match[0]), words)
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # pairs would join into dashes and quotes


def _as_text(piece: str) -> str:
    if piece in _MATHS:
        return f"${_MATHS[piece].strip()}$"
    return f"${_script(piece)}$" if re.match(_SCRIPT_RUN, piece) else _SPECIAL.get(piece, piece)


def _script(run: str) -> str:
    mark = "^" if run[0] in _SCRIPTS["^"] else "_"
    return f"{mark}{{{run.translate(str.maketrans(_SCRIPTS[mark], '0123456789+-'))}}}"


def maths(formula: str) -> str:
    """One of our own formulas, for use between dollar signs. It never holds a user's text."""
    formula = re.sub(r" (is undefined, since|is|where) ", r" \\textrm{ \1 } ", formula)
    formula = re.sub(r"[A-Z]{2,}", r"\\mathrm{\g<0>}", formula).replace("ln ", r"\ln ")
    formula = re.sub(r"(?<=\d),(?=\d)", "{,}", formula)
    # A bracket after ^ or √ runs to the end of the formula.
    formula = re.sub(r"([\^√])\((.*)\)$", r"\1{\2}", formula)
    formula = re.sub(r"([\^√])([\d.]+|x)", r"\1{\2}", formula)
    formula = re.sub(_SCRIPT_RUN, lambda match: _script(match[0]), formula)
    for symbol, command in [*_OURS.items(), *_MATHS.items()]:
        formula = formula.replace(symbol, command)
    return " ".join(formula.split())

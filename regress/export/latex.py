"""The result and the worked steps, as a LaTeX document."""

from regress.explain.worked import COLUMNS, Worked
from regress.export import tex
from regress.export.names import capitalised, title
from regress.export.subject import Subject
from regress.export.working import ROUNDING, facts, rows_left_out, working

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx,iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}\fi"""
_STAND_INS = r"""% pdfLaTeX prints ? for a letter that it lacks. For other scripts, use LuaLaTeX or
% XeLaTeX, with fontspec and a font that has them.
\newcommand{\standin}[2]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname\else
  \DeclareUnicodeCharacter{#2}{?}\fi\fi}"""


def as_latex(subject: Subject) -> str:
    work = working(subject)
    paragraphs = [rf"\section*{{{tex.text(title(subject.document))}}}"]
    for model in subject.models:
        heading = rf"\textbf{{{tex.text(capitalised(model.name))}:}} ${tex.maths(model.equation)}$"
        lines = [heading, *(rf"\hspace*{{1em}}{tex.text(detail)}" for detail in model.details)]
        paragraphs.append(" \\\\\n".join(lines))
    paragraphs.append(" \\\\\n".join(map(tex.text, facts(subject))))
    paragraphs += [
        r"\subsection*{Least squares, step by step}",
        _steps(work),
        _table(work),
        ROUNDING,
    ]
    body = "\n\n".join(paragraphs)
    opening = r"\begin{document}" + "\n" + r"\raggedright\setlength{\parskip}{1ex}"
    return "\n".join([_PREAMBLE, *_stand_ins(body), opening, "", body, "", "\\end{document}\n"])


def _stand_ins(body: str) -> list[str]:
    letters = sorted({character for character in body if not character.isascii()})
    declared = [rf"\standin{{{letter}}}{{{ord(letter):04X}}}" for letter in letters]
    return [_STAND_INS, *declared] if declared else []


def _steps(work: Worked) -> str:
    items = (
        " \\\\\n  ".join([rf"\item {step.title}", *(f"${tex.maths(f)}$" for f in step.formulas)])
        for step in work.steps
    )
    return "\n".join([r"\begin{enumerate}", *items, r"\end{enumerate}"])


def _table(work: Worked) -> str:
    def row(name: object, cells: list[str]) -> str:
        return " & ".join([str(name), *(f"${tex.maths(cell)}$" for cell in cells)]) + r" \\"

    lines = [row("Point", list(COLUMNS)), r"\hline"]
    lines += [row(number, cells) for number, cells in enumerate(work.rows, 1)]
    if work.rows_left_out:
        words = rows_left_out(work).replace("…", r"\ldots{}")
        lines.append(rf"\multicolumn{{{len(COLUMNS) + 1}}}{{c}}{{{words}}} \\")
    lines += [r"\hline", row("Sum", work.totals)]
    # As wide as it needs to be, but no wider than the page.
    box = r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"
    columns = "r" * (len(COLUMNS) + 1)
    return "\n".join([box, rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}}"])

"""The Train view's numbers and words."""

import math
from dataclasses import replace
from functools import lru_cache

from regress.explain.descent_steps import (
    loss_text,
    parameter_texts,
    row_text,
    scaling_text,
    step_columns,
    step_rows,
    symbols,
    worked_step,
)
from regress.explain.equation import coefficients, equation
from regress.explain.numbers import count, number
from regress.explain.shown import Shown, Stat
from regress.explain.verdicts import (
    COST_NAMES,
    COST_TITLES,
    Judgement,
    about,
    condition_text,
    judge,
    limit_text,
)
from regress.state.scene import Scene
from regress.state.settings.train import TrainSettings
from regress.state.training import Training
from regress.stats.descent import Descent, safe_rate
from regress.stats.forecast import steps_needed
from regress.stats.line import Line
from regress.stats.ols import LeastSquares
from regress.stats.surface import SCALES, Surface

TABLE_ROWS, TABLE_COLUMNS = 11, 8
_STATS = ("loss", "train-slope", "train-intercept", "rate-limit")
_UNDER_WAY = {
    "idle": Judgement("Ready", "Start lets the line walk downhill. Step takes one step at a time."),
    "running": Judgement("Running", "Each step goes the way that lowers the error fastest."),
    "paused": Judgement("Paused", "The arrow on the surface points downhill, to the next step."),
}


def judgement(training: Training) -> Judgement:
    """Where the run stands, whether or not it has ended."""
    if training.descent is None:
        return Judgement("Nothing to descend", training.problem)
    return _UNDER_WAY.get(training.status) or judge(training.descent, training.first)


def train_summary(scene: Scene, training: Training) -> Shown:
    document, descent, verdict = scene.document, training.descent, judgement(training)
    shown: Shown = {
        "iteration": Stat(training.iteration, f"{training.iteration:,}"),
        "verdict": Stat(training.status, verdict.headline),
        "verdict-reason": verdict.reason,
        "remedy": verdict.remedy.label if verdict.remedy else "",
        "has-remedy": verdict.remedy is not None,
        "play-label": "Pause" if training.playing else "Start",
        "playing": training.playing,
        "has-descent": descent is not None,
        "exact-label": f"Run exactly {count(document.train.steps, 'step')}",
        "cost-name": COST_TITLES[document.train.cost],
    }
    if descent is None:
        words: tuple[str, ...] = ("train-equation", "scaled-line", "scale-in-use", "scale-note")
        words += tuple(f"{scale}-{cell}" for scale in SCALES for cell in ("condition", "steps"))
        return shown | dict.fromkeys(_STATS, Stat()) | dict.fromkeys(words, "")
    surface, line = descent.surface, descent.line(training.index)
    written, data = _written(training, descent)
    slope, intercept = coefficients(written, data)
    return shown | {
        "loss": Stat(float(descent.losses[training.index]), _loss_now(training, descent)),
        "train-slope": Stat(line.slope, slope),
        "train-intercept": Stat(line.intercept, intercept),
        "train-equation": descent_equation(training, descent, document.notation),
        "scaled-line": _scaled_line(descent, training.index),
        "rate-limit": Stat(surface.rate_limit, limit_text(surface, descent.rate)),
        "scale-in-use": f"on {surface.scale} x",
        "scale-note": _scale_note(document.train),
    }


def descent_equation(training: Training, descent: Descent, notation: str) -> str:
    line, data = _written(training, descent)
    return equation(line, notation, data)


def _written(training: Training, descent: Descent) -> tuple[Line, LeastSquares]:
    """The line to print, and the data by which to choose its digits."""
    surface, index = descent.surface, training.index
    # What a converged run has left to go is below the digits shown: it must not read as a term.
    if training.status == "converged":
        return surface.fit, surface.fit
    # A line that is far from the points needs no more digits than its distance from them.
    distance = math.hypot(*surface.tilt_and_lift(*descent.parameters(index)))
    spread = max(surface.fit.sd_y or surface.y_size, distance)
    return descent.line(index), replace(surface.fit, sd_y=spread)


def _loss_now(training: Training, descent: Descent) -> str:
    """The loss of the line as it is printed."""
    surface, converged = descent.surface, training.status == "converged"
    loss = surface.least_loss if converged else float(descent.losses[training.index])
    return loss_text(surface, loss)


def train_sentence(scene: Scene, training: Training) -> str:
    """Descent's line, for the plot's description."""
    line = train_summary(scene, training)["train-equation"]
    return f"At iteration {training.iteration:,}, descent's line is {line}." if line else ""


def progress_text(training: Training, descent: Descent) -> str:
    cost = COST_NAMES[descent.surface.cost]
    return f"Iteration {training.iteration:,}, {cost} {_loss_now(training, descent)}"


def _scaled_line(descent: Descent, index: int) -> str:
    surface = descent.surface
    if surface.scale == "raw":
        return "x is used as it is, so descent works on the slope and the intercept themselves."
    w_text, c_text = parameter_texts(surface, *descent.parameters(index))
    return f"ŷ = wu + c with w = {w_text}, c = {c_text}\nand {scaling_text(surface)}"


def _scale_note(train: TrainSettings) -> str:
    if train.scale != "auto":
        return ""
    if train.rate is None:
        return "Typing a rate switches to raw x, as in a textbook."
    return "A typed rate means raw x, unless you choose a scaling."


@lru_cache(maxsize=1)
def scale_table(surface: Surface, start: Line, rate: float | None) -> Shown:
    """What choosing each scaling would lead to."""
    shown: Shown = {}
    for scale in SCALES:
        other = surface.rescaled(scale)
        used = rate or safe_rate(other)
        diverges = used > other.rate_limit
        shown |= {
            f"{scale}-condition": condition_text(other),
            f"{scale}-steps": "diverges" if diverges else about(steps_needed(other, start, used)),
        }
    at = f"a rate of {number(rate)}" if rate else "a safe rate for each"
    return shown | {"scale-table-note": f"steps at {at}"}


def homework(scene: Scene, training: Training, descent: Descent) -> Shown:
    """The step that led to the line on show, worked out, and the latest steps as a table."""
    notation, index, step = scene.document.notation, training.index, training.iteration
    lines = worked_step(descent, max(index - 1, 0), scene.used.x, scene.used.y, notation)
    shown: Shown = {
        "working-title": f"Step {step:,}" if index else f"Step {step + 1:,}, which comes next"
    }
    for place, line in enumerate(lines):
        shown[f"working-{place}"] = (
            f"{line.name} = {line.formula}\n= {line.filled}\n= {line.result}"
        )

    rows = step_rows(descent, max(index + 1 - TABLE_ROWS, 0), index + 1, first=training.first)
    table = [step_columns(descent, notation), *(row_text(descent, row) for row in rows)]
    for row in range(TABLE_ROWS + 1):
        shown[f"steps-row-{row}"] = row < len(table)
    for row, cells in enumerate(table):
        shown |= {f"steps-{row}-{column}": cell for column, cell in enumerate(cells)}
    return shown | {"steps-scaled": len(table[0]) == TABLE_COLUMNS}


def surface_description(surface: Surface, spot: tuple[float, float], notation: str) -> str:
    w_name, c_name, _ = symbols(surface, notation)

    def place(w: float, c: float) -> str:
        w_text, c_text = parameter_texts(surface, w, c)
        return f"{w_name} = {w_text}, {c_name} = {c_text}"

    round_ = surface.condition < 1.001
    shape = (
        "a round bowl" if round_ else f"a valley with condition number {condition_text(surface)}"
    )
    return (
        f"Contours of {COST_NAMES[surface.cost]} on {surface.scale} x: {shape}, lowest at "
        f"{place(*surface.at(0, 0))}. The line on show is at {place(*spot)}."
    )


def loss_description(training: Training, descent: Descent) -> str:
    surface, losses = descent.surface, descent.losses
    first, now = loss_text(surface, float(losses[0])), _loss_now(training, descent)
    return (
        f"{COST_NAMES[surface.cost]} against iteration: {first} at iteration {training.first:,}"
        + (f", and {now} at iteration {training.iteration:,}" if training.index else "")
        + f". The least possible is {loss_text(surface, surface.least_loss)}."
    )

"""Draws one of everything, so that the site's build can see which modules drawing needs."""

from dataclasses import replace

import numpy as np

from regress.data.dataset import Points
from regress.data.samples import DEFAULT_SAMPLE
from regress.plots.cloud import DENSITY_ABOVE
from regress.plots.fit import fit_picture
from regress.plots.marks import Area, Arrow
from regress.plots.pen import Fill, Stroke
from regress.plots.raster import Raster
from regress.plots.theme import LIGHT
from regress.state.document import Document
from regress.state.edits import set_excluded
from regress.state.scene import Held, Scene
from regress.state.settings.fit import FitSettings


def rehearse() -> None:
    layers = FitSettings(True, True, True, True, True, predict_at=200.0)
    sample = replace(Document.of_sample(DEFAULT_SAMPLE), fit=layers, snap=True)
    x = np.arange(DENSITY_ABOVE + 2.0)
    dense = replace(sample, points=Points.of(x, np.sin(x)), xtype="date", xlabel="日付")
    shapes = Area(x[:3], x[:3] ** 2, Fill("fit")), Arrow(0, 0, 1, 1, Stroke("fit"))
    for document in (sample, dense, replace(dense, points=Points.of(x, x % 2))):
        scene = Scene(set_excluded(document, 0, True), Held(1, 2.0, 3.0), selected=1)
        Raster(400, 300, 1, LIGHT).draw(fit_picture(scene).with_marks(*shapes))

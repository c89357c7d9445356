"""Dragging a point in Fit, beside the display and the stock PyScript page."""

from bench.harness import Row
from bench.harness.clouds import LONE, open_cloud
from bench.harness.frames import Meter, rate_row

SIZES = (30, 1_000, 10_000, 100_000, 1_000_000)


def run(lab):
    stock, kept = lab.stock_frame, lab.kept_stock_frame
    for n in SIZES:
        playground = open_cloud(lab, n)
        meter = Meter(playground.page)
        display, frames = meter.display_rate(), meter.drag(playground.pixel(*LONE))
        yield rate_row(f"{n:,} points", frames, display)
        target = 20 if n == SIZES[0] else None
        yield Row("  cost of a frame", frames.cost, "ms", stock, "stock, 30 points", target)
        if target:
            yield Row("  cost of a frame", frames.cost, "ms", kept, "stock, keeping its figure")

    for n in (30, 1_000, 1_000_000):
        playground = open_cloud(lab, n, pixel_ratio=2)
        meter = Meter(playground.page)
        display = meter.display_rate()
        meter.slow_down(4)
        frames = meter.drag(playground.pixel(*LONE))
        yield rate_row(f"{n:,} points, pixel ratio 2, CPU slowed 4×", frames, display, None)

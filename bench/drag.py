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
        first = n == SIZES[0]
        target = 20 if first else None
        yield Row(
            "  a frame's script", frames.script, "ms", stock.script, "stock, 30 points", target
        )
        yield Row("  with layout and paint", frames.cost, "ms", stock.cost, "stock, 30 points")
        if first:
            yield Row("  with layout and paint", frames.cost, "ms", kept.cost, "stock, one figure")

    for n in (30, 1_000, 1_000_000):
        playground = open_cloud(lab, n, pixel_ratio=2)
        meter = Meter(playground.page)
        display = meter.display_rate()
        meter.slow_down(4)
        frames = meter.drag(playground.pixel(*LONE))
        yield rate_row(f"{n:,} points, pixel ratio 2, CPU slowed 4×", frames, display, None)

"""Dragging one of 300,000 points, beside JavaScript's chart libraries."""

from bench.harness import Row
from bench.harness.clouds import LONE, cloud, open_cloud
from bench.harness.frames import Meter

N = 300_000
PEERS = [
    ("D3 on SVG", "d3.html", 10),
    ("D3, moving marks on a layer", "d3.html#layers", None),
    ("Chart.js", "chartjs.html", 10),
]


def run(lab):
    playground = open_cloud(lab, N)
    ours = Meter(playground.page).drag(playground.pixel(*LONE)).rate
    lab.charts.files["points.bin"] = cloud(N).tobytes()
    for name, address, target in PEERS:
        lab.close_pages()
        page = lab.blank_page()
        page.goto(lab.charts.url + address)
        page.wait_for_selector("html[data-state=ready]", state="attached")
        meter = Meter(page)
        # A short sweep first finds the pace, so that a slow page is not dragged for minutes.
        pace = meter.drag((130, 50), steps=3).rate
        theirs = meter.drag((130, 50)).rate if pace > 10 else pace
        yield Row("Frame rate", ours, "fps", theirs, name, target, more_is_better=True)

"""Reading files"""

import subprocess
import sys
import tracemalloc
from datetime import datetime, timedelta

import numpy as np

from bench.harness import Row
from bench.harness.timing import quickest
from regress.data.reading.outcome import read_file
from regress.data.reading.source import Options, Source
from regress.steps import finish

MILLION = 1_000_000
RUNS = 3
FIRST_FILES = 7  # each in a new browser
LOADTXT = "numpy.loadtxt({!r}, delimiter=',', skiprows=1)"

# From the choice of the file until its points are handed over, which is when the dialog closes.
TIME_AN_IMPORT = """() => {
    const dialog = document.getElementById("open-dialog");
    window.imported = new Promise(done => {
        let began;
        const begin = () => (began = performance.now());
        addEventListener("change", begin, { capture: true, once: true });
        dialog.close = () => {
            const read = performance.now() - began;
            delete dialog.close;
            dialog.close();
            requestAnimationFrame(() => setTimeout(() => done([read, performance.now() - began])));
        };
    });
}"""
# A script added to the running page shares its Python and its numpy.
TIME_LOADTXT = """([text, call]) => new Promise(done => {
    Object.assign(window, { benchText: text, benchDone: done });
    const script = Object.assign(document.createElement("script"), { type: "py" });
    script.textContent = [
        "import js, numpy, pathlib, timeit",
        "pathlib.Path('clean.csv').write_text(js.benchText)",
        `js.benchDone(min(timeit.repeat(lambda: ${call}, number=1, repeat=5)))`,
    ].join("\\n");
    document.body.append(script);
})"""


def clean(rows):
    points = np.random.default_rng(0).normal(50, 10, (rows, 2)).tolist()
    return "x,y\n" + "".join(f"{x:.4f},{y:.4f}\n" for x, y in points)


def messy(rows):
    """A title, day-first times, euros with thousands marks, and a gap in every fiftieth row."""
    start, amounts = datetime(2020, 1, 13), np.random.default_rng(0).normal(5000, 900, rows)
    european = str.maketrans(",.", ".,")
    lines = (
        f"{start + timedelta(minutes=row):%d/%m/%Y %H:%M};"
        + (f"{amount:,.2f} €".translate(european) if row % 50 else "n/a")
        for row, amount in enumerate(amounts.tolist())
    )
    return "Sales\r\n\r\nWhen;Amount\r\n" + "\r\n".join(lines)


def command(*arguments, runs=RUNS):
    return quickest(
        lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True), runs
    )


def read(path):
    assert finish(read_file(Source(path.name, path.read_bytes()), Options())).reading


def peak_megabytes(path):
    tracemalloc.start()
    read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def in_page(page, path, runs):
    """Seconds until the file is read, and until its fit is on the screen."""

    def once():
        page.evaluate(TIME_AN_IMPORT)
        page.locator("input[type=file]").set_input_files(path)
        times = page.evaluate("window.imported")
        page.wait_for_timeout(1000)  # for the autosave
        return [milliseconds / 1000 for milliseconds in times]

    return min(once() for _ in range(runs))


def run(lab):
    files = {}
    for make in (clean, messy):
        for rows in (MILLION // 10, MILLION):
            files[make, rows] = path = lab.folder / f"{make.__name__}-{rows}.csv"
            path.write_bytes(make(rows).encode())
    tidy, untidy = files[clean, MILLION], files[messy, MILLION]

    ours = command("-m", "regress", "fit", tidy, "--json")
    peer = command("-c", "import numpy; " + LOADTXT.format(str(tidy)))
    yield Row("regress fit, 1,000,000 clean rows", ours, "s", peer, "numpy.loadtxt", target=1 / 3)
    peer = quickest(lambda: np.loadtxt(tidy, delimiter=",", skiprows=1))
    ours = quickest(lambda: read(tidy))
    yield Row("  the reading alone", ours, "s", peer, "numpy.loadtxt", target=1 / 3)
    ours = command("-m", "regress", "fit", untidy, runs=1)
    yield Row("regress fit, 1,000,000 messy rows", ours, "s")

    for make, what, unit, measure in (
        (clean, "Time", "s", lambda path: quickest(lambda: read(path))),
        (clean, "Memory", "MB", peak_megabytes),
        (messy, "Time", "s", lambda path: quickest(lambda: read(path), runs=1)),
    ):
        small, large = (measure(files[make, rows]) for rows in (MILLION // 10, MILLION))
        title = f"{what} to read 1,000,000 {make.__name__} rows"
        yield Row(title, large, unit, small, "100,000 rows", target=1 / 12)

    firsts = []
    for _ in range(FIRST_FILES):
        lab.close_pages()
        page = lab.open()
        page.wait_for_timeout(2000)  # Nobody has picked a file sooner, and the page warms up.
        firsts.append(in_page(page, tidy, 1)[0])
    ours, until_shown = in_page(page, tidy, RUNS)
    peer = page.evaluate(TIME_LOADTXT, [tidy.read_text(), LOADTXT.format("clean.csv")])
    yield Row("Page, read 1,000,000 clean rows", ours, "s", peer, "numpy.loadtxt", target=1 / 3)
    yield Row("  until the fit is drawn", until_shown, "s")
    first = float(np.median(firsts))
    yield Row("  as the page's first file", first, "s", peer, "numpy.loadtxt", target=1 / 3)
    yield Row(f"    the slowest of {FIRST_FILES} pages", max(firsts), "s", peer, "numpy.loadtxt")
    yield Row("Page, read 1,000,000 messy rows", in_page(page, untidy, 1)[0], "s")

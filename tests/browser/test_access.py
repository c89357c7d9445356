"""WCAG 2.2 AA as far as a machine can check it: axe-core, narrow screens, and display settings."""

from pathlib import Path

import pytest

from regress.site.runtime import npm_packages

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
VIEWS = [
    "data=penguins&byhand=1&predict=300&exclude=2",
    "x=1&y=2",
    "data=clean-trend&view=guess",
    "data=clean-trend&view=guess&m=1&reveal=1",
    "data=three-points&view=train&rate=0.1&working=1",
    "data=curved&view=compare&poly=1&origin=1&lad=1&flat=1&ytransform=log",
    "data=anscombe-3&view=check&confidence=1",
    "data=cars&view=check&again=1&title=Cars&task=Why%3F",
]
UNFOLD = (
    "open => document.querySelectorAll('main details:not([data-key])').forEach(d => d.open = open)"
)


@pytest.fixture(scope="module")
def axe():
    return (npm_packages(Path(__file__).parent / "axe") / "axe-core" / "axe.min.js").read_text(
        "utf-8"
    )


def violations(page, axe):
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe)
    found = page.evaluate("async tags => (await axe.run({runOnly: tags})).violations", RULES)
    return [f"{rule['id']}: {node['target']}" for rule in found for node in rule["nodes"]]


@pytest.fixture(params=["light", "dark"])
def themed(request, playground):
    playground.page.emulate_media(color_scheme=request.param)
    yield playground
    playground.page.emulate_media(color_scheme="light")


@pytest.fixture
def narrow(playground):
    playground.page.set_viewport_size({"width": 320, "height": 640})
    yield playground
    playground.page.set_viewport_size({"width": 1366, "height": 768})


def each_view(playground):
    for link in VIEWS:
        playground.open(link).page.evaluate(UNFOLD, True)
        playground.settle()
        yield link
        playground.page.evaluate(UNFOLD, False)


def each_dialog(playground):
    page = playground.open("data=three-points").page
    openers = {
        "Share": lambda: playground.press("Share"),
        "Export": lambda: playground.press("Export"),
        "Open": lambda: playground.press("Paste or open data"),
        "Saved": lambda: playground.press("Saved work"),
        "Keys": lambda: playground.press("Keys"),
        "Generator": lambda: (playground.unfold("#points"), playground.press("Generate points…")),
    }
    for name, opener in openers.items():
        opener()
        page.wait_for_selector("dialog[open]")
        yield name
        page.keyboard.press("Escape")


def test_axe_can_find_a_fault(playground, axe):
    page = playground.page
    page.evaluate("document.querySelector('main').append(document.createElement('input'))")
    found = violations(page, axe)
    page.evaluate("document.querySelector('main > input').remove()")
    assert any(fault.startswith("label") for fault in found)


@pytest.mark.parametrize("tour", [each_view, each_dialog])
def test_axe_finds_nothing(themed, axe, tour):
    found = {stop: violations(themed.page, axe) for stop in tour(themed)}
    assert {stop: faults for stop, faults in found.items() if faults} == {}


@pytest.mark.parametrize("tour", [each_view, each_dialog])
def test_nothing_scrolls_sideways_at_320_pixels(narrow, tour):
    excess = """() => Math.max(...[...document.querySelectorAll("html, dialog[open]")]
        .map(box => box.scrollWidth - box.clientWidth))"""
    assert [stop for stop in tour(narrow) if narrow.page.evaluate(excess) > 0] == []


def test_the_projector_setting_enlarges_text_and_plot_and_keeps_clicks_true(playground):
    page = playground.open("x=1,2,3&y=2,2,5&xlim=0,10&ylim=0,10").page
    playground.unfold("#settings")

    def sizes():
        playground.settle()
        margin = page.locator("#data-plot").get_attribute("data-box").split()[0]
        return page.locator("[data-text=equation]").bounding_box()["height"], float(margin)

    before = sizes()
    page.get_by_label("Large, for a projector").check()
    after = sizes()
    playground.click(6, 7)
    hint = playground.text("hint")
    page.get_by_label("Large, for a projector").uncheck()
    assert all(large > 1.25 * small for large, small in zip(after, before, strict=True))
    assert hint == "Point 4 at (6, 7)"

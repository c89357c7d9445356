"""Phones, pens, pixel ratios and colour schemes."""

import pytest

from tests.browser.driver import Playground

ROOMY = "x=1,2,3&y=2,2,5&xlim=0,10&ylim=0,10"


@pytest.fixture(scope="module")
def phone(browser, site_url):
    context = browser.new_context(
        viewport={"width": 390, "height": 700},
        device_scale_factor=3,
        has_touch=True,
        is_mobile=True,
        service_workers="block",
    )
    yield Playground(context.new_page(), site_url).start()
    context.close()


def swipe(playground, *paths):
    """Each path is one finger's start and end, in pixels."""
    device = playground.page.context.new_cdp_session(playground.page)
    for step in range(9):
        fingers = [
            {
                "id": finger,
                "x": a[0] + (b[0] - a[0]) * step / 8,
                "y": a[1] + (b[1] - a[1]) * step / 8,
            }
            for finger, (a, b) in enumerate(paths)
        ]
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        playground.settle()
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    playground.settle()


def test_a_tap_adds_and_a_finger_near_a_point_drags_it(phone):
    phone.open(ROOMY).page.touchscreen.tap(*phone.pixel(8, 8))
    assert phone.stat("n") == 4
    (x, y), (_, lower) = phone.pixel(8, 8), phone.pixel(8, 2)
    swipe(phone, ((x + 18, y), (x + 18, lower)))
    assert phone.text("hint") == "Point 4 at (8, 2)"
    assert phone.page.evaluate("scrollY") == 0


def test_two_fingers_zoom(phone):
    at = phone.open(ROOMY).pixel
    swipe(phone, (at(6, 8), at(5, 8)), (at(8, 8), at(9, 8)))
    assert phone.limits()[0] == pytest.approx([3.5, 8.5], abs=0.1)
    assert phone.stat("n") == 3


def test_a_swipe_beside_the_points_scrolls_and_the_plot_stays_in_sight(phone):
    at = phone.open(ROOMY).pixel
    swipe(phone, (at(8, 1), at(8, 9)))
    assert phone.page.evaluate("scrollY") > 50
    assert (phone.stat("n"), phone.limits()) == (3, ([0, 10], [0, 10]))
    phone.page.locator("#predict-at").scroll_into_view_if_needed()
    assert phone.page.locator("#data-plot").bounding_box()["y"] >= 0


def test_a_pen_drags(playground):
    playground.open(ROOMY)
    device = playground.page.context.new_cdp_session(playground.page)
    for kind, place in [
        ("mousePressed", (3, 5)),
        ("mouseMoved", (3, 8)),
        ("mouseReleased", (3, 8)),
    ]:
        x, y = playground.pixel(*place)
        pen = {"pointerType": "pen", "button": "left", "buttons": 1, "clickCount": 1}
        device.send("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **pen})
    assert playground.stat("slope") == 3


def test_sharp_at_every_pixel_ratio_and_a_click_gives_the_same_point(page, site_url):
    playground = Playground(page, site_url).start()
    device = page.context.new_cdp_session(page)
    for width, ratio in [(1366, 1), (1093, 1.25), (1366, 2), (1000, 3)]:
        screen = {"width": width, "height": 768, "deviceScaleFactor": ratio, "mobile": False}
        device.send("Emulation.setDeviceMetricsOverride", screen)
        playground.open(ROOMY).click(6.5, 4.5)
        assert playground.text("hint") == "Point 4 at (6.5, 4.5)"
        canvas = page.locator("#data-plot")
        assert canvas.evaluate("c => c.width") == pytest.approx(
            canvas.bounding_box()["width"] * ratio, abs=0.1
        )


def test_the_plot_follows_the_colour_scheme(playground):
    corner = "c => [...c.getContext('2d').getImageData(0, 0, 1, 1).data].slice(0, 3).join(', ')"
    papers = set()
    for scheme in ("dark", "light"):
        playground.page.emulate_media(color_scheme=scheme)
        playground.settle()
        paper = playground.page.locator("#view").evaluate("v => getComputedStyle(v).background")
        assert f"rgb({playground.page.locator('#data-plot').evaluate(corner)})" in paper
        papers.add(paper)
    assert len(papers) == 2


def test_in_a_course_site_s_column_the_data_plot_does_not_cover_the_others(new_context, site_url):
    page = new_context(viewport={"width": 760, "height": 560}, service_workers="block").new_page()
    Playground(page, site_url).start("data=cars&view=train&embed=1")
    page.locator("#working > summary").focus()
    plot, losses = (page.locator(part).bounding_box() for part in ("#main-plot", "#train-surface"))
    assert plot["y"] + plot["height"] <= losses["y"]

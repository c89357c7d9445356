"""Files as agencies, spreadsheets and loggers really write them."""

import pytest

from regress import ols
from regress.state.document import Document
from tests.data.reading.helpers import read
from tests.reference import cases


@pytest.mark.parametrize(("path", "expected"), cases("exports"))
def test_exports(path, expected):
    for case in (expected, *expected.get("also", ())):
        keep_codes = case.get("what", "").startswith("WRONG")
        by_position = {axis: str(case[f"{axis}_index"] + 1) for axis in "xy"}
        by_name = {axis: case[axis] for axis in "xy" if not case[axis].startswith("Unnamed")}
        for columns in (by_position, by_position | by_name):
            reading = read(path.read_bytes(), keep_codes=keep_codes, **columns)
            points = Document.of(reading).points.used
            fit = ols(points.x, points.y)
            assert (fit.n, len(reading.account.skipped)) == (
                case["n"],
                case["data_rows"] - case["n"],
            )
            assert [points.x[0], points.y[0]] == pytest.approx(case["first_point"], rel=1e-14)
            assert [points.x[-1], points.y[-1]] == pytest.approx(case["last_point"], rel=1e-14)
            for name in ("slope", "intercept", "r2"):
                assert getattr(fit, name) == pytest.approx(case[name], rel=1e-9)
            assert reading.y == case["y"]


@pytest.mark.parametrize(("path", "expected"), cases("nist", only={"Norris"}))
def test_a_table_below_sixty_lines_of_results(path, expected):
    points = Document.of(read(path.read_bytes())).points.used
    assert (len(points), points.x[0], points.y[0]) == (36, 0.2, 0.1)

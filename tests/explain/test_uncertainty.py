import re

import numpy as np
import pytest

from regress.explain.uncertainty import plus_minus


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (1.5, 0.866, "1.50 ± 0.87"),
        (-5780.83, 305.8, "−5780 ± 310"),
        (49686.2, 1518, "49,700 ± 1,500"),
        (2.0, 0.0996, "2.00 ± 0.10"),
        (-0.0001, 0.5, "0.00 ± 0.50"),
        (0.0, 1.87, "0.0 ± 1.9"),
        (0.00022, 0.0000424, "0.000220 ± 0.000042"),
        (-1.234e-7, 4.1e-9, "(−1.234 ± 0.041)×10⁻⁷"),
        (3e148, 2.2e149, "(0.3 ± 2.2)×10¹⁴⁹"),
    ],
)
def test_rounds_as_a_lab_report_would(value, error, text):
    assert plus_minus(value, error) == text


def test_reads_back_to_within_a_twentieth_of_the_error_at_any_size():
    random = np.random.default_rng(1)
    plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",()")
    for _ in range(3000):
        value = random.normal() * 10.0 ** random.choice([random.integers(-8, 15), -290, 290])
        error = abs(value) * 10 ** random.uniform(-13, 3)
        parts = re.split(" ± |×10", plus_minus(value, error).translate(plain))
        middle, margin = (float(f"{part}e{[*parts, 0][2]}") for part in parts[:2])
        assert abs(middle - value) <= 0.0501 * margin + 1e-15 * abs(value)
        assert margin == pytest.approx(error, rel=0.051, abs=0)

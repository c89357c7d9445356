"""Numbers such as −999 that stand for "no measurement"."""

import numpy as np

from regress.stats.arrays import Floats

_NINES = (999, 999.9, 999.99, 9999, 9999.9, 9999.99, 99999, 99999.9, 999999, 9999999)
CODES = (*_NINES, *(-code for code in (*_NINES, 99, 99.9, 99.99, 999.25, 32768)))


def missing_codes(numbers: Floats) -> list[float]:
    """The usual codes that lie so far outside the rest that they cannot be measurements."""
    low, high = np.fmin.reduce(numbers), np.fmax.reduce(numbers)
    # A code that is far outside is also at one end, so most columns need no further look.
    if not any(end in CODES for end in (low, high)):
        return []
    found = [code for code in CODES if low <= code <= high and (numbers == code).any()]
    others = np.sort(numbers[~np.isnan(numbers)])
    for code in found:
        others = others[others != code]
    return [code for code in found if _is_far(code, others, int((numbers == code).sum()))]


def _is_far(code: float, others: Floats, repeats: int) -> bool:
    if len(others) < (2 if code <= -999 else 3 if code > 0 else 4):
        return False
    low, high = others[0], others[-1]
    if code > 0:  # 999 is a likely enough price or pressure
        return bool(code > 10 * max(abs(low), abs(high), high - low))
    gap = low - code
    if low < 0:
        return bool(gap > 3 * (high - low) and code < 3 * low)
    # Among values that are never negative, less distance is enough.
    middle_half = others[3 * len(others) // 4] - others[len(others) // 4]
    return bool(gap > 1.5 * middle_half) or (repeats >= 3 and code <= -999)

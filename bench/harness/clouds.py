"""The points that every page is given: a noisy line, and one lone point to take hold of."""

import numpy as np

from tests.browser.driver import Playground

LONE = (1.0, 22.0)


def cloud(n):
    random = np.random.default_rng(n)
    x = random.uniform(0, 10, n)
    points = np.column_stack([x, 2 * x + random.uniform(-3, 3, n)]).round(4)
    points[0] = LONE
    return points


def cloud_file(lab, n):
    path = lab.folder / f"cloud-{n}.csv"
    if not path.exists():
        np.savetxt(path, cloud(n), "%.4f", ",", header="x,y", comments="")
    return path


def open_cloud(lab, n, pixel_ratio=1):
    """Regress with n points from a file, unlocked."""
    path = cloud_file(lab, n)
    lab.close_pages()
    page = lab.open(pixel_ratio=pixel_ratio)
    page.set_input_files("input[type=file]", path)
    page.wait_for_selector(f'[data-stat=n][data-value="{n}"]', state="attached")
    page.get_by_role("checkbox", name="Edit points").check()
    page.wait_for_timeout(1500)  # The autosave of the import is not part of what follows.
    return Playground(page, lab.site.url)

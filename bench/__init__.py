"""The benchmark. Each module here has a `run(lab)` that yields rows; see harness/."""

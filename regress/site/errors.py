"""The one error that building and serving raise."""


class BuildError(Exception):
    """Something the user can put right. The message is one sentence that says how."""

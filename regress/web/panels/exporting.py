"""The Export button. The dialog's code is imported when it is first pressed."""

from functools import cache
from typing import TYPE_CHECKING

from regress.web.app import App

if TYPE_CHECKING:
    from regress.web.export_dialog import ExportDialog


def install(app: App) -> None:
    @cache
    def dialog() -> "ExportDialog":
        from regress.web.export_dialog import ExportDialog

        return ExportDialog(app)

    app.action("export", lambda: dialog().open())

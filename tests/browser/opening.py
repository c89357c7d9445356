"""Handing the page a table, and waiting for what it makes of it."""

from playwright.sync_api import expect

PATIENT = {"timeout": 60_000}


def pick(app, content, name="data.csv"):
    content = content if isinstance(content, bytes) else content.encode()
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    app.page.locator("input[type=file]").set_input_files(file)


def paste(app, text):
    app.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    app.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    app.page.keyboard.press("ControlOrMeta+V")


def shows(app, **stats):
    for name, value in stats.items():
        stat = app.page.locator(f"[data-stat={name}]")
        expect(stat).to_have_attribute("data-value", str(value), **PATIENT)


def dialog(app):
    return app.page.get_by_role("dialog", name="Your own data")

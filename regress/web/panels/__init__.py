"""Parts of the page that every view shares. `web.main` makes each one once."""

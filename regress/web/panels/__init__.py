"""Parts of the page that every view shares. Each module's `install(app)` brings one to life."""

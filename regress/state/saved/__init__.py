"""The autosave: what is stored in the browser, and which work comes back when."""

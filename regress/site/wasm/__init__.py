"""Code that the builder hands to Pyodide: under Node at build time, and in the page."""

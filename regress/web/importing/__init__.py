"""The page's side of reading a table. It is loaded when the first one arrives."""

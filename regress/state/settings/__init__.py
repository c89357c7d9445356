"""Each view's part of the Document."""

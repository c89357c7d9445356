"""The Document, the edits on it, its history and its link format."""

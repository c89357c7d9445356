"""Figures, tables and scripts, as bytes."""

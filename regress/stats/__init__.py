"""The mathematics, on numpy alone."""

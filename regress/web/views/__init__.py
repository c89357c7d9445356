"""One module for each view. Each has a View subclass named after it, and loads on first use."""

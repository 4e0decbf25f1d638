"""A model of Python's import system, built by reading source files without running them."""

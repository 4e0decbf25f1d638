"""Reads the modules in this process, for the probe of a live notebook."""

"""Probes of the interpreter itself: its version, start-up, search path and standard library."""

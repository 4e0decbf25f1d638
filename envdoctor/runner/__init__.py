"""Runs commands and imports in child processes, and finds out how they failed."""

"""Cleans a log, and finds what failed in it."""

"""Checks that installed files are complete, do not overlap, and suit the platform."""

"""Searches for a cure by diagnosis and by experiment, and makes it minimal."""

"""Predicts what the system's dynamic loader does with each compiled module."""

"""Saves an environment's facts to a file, loads them again, and compares two environments."""

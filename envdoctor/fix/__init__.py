"""Tries remedies in a throw-away copy of the environment."""

"""Tries remedies in a temporary copy of the environment, searches for a cure, and applies it."""

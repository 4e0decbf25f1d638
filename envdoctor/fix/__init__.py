"""Tests whether remedies work, in a temporary copy of the environment."""

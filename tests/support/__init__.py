"""Helpers for all tests: they create venvs, compile libraries and run the envdoctor command."""

"""Reads a Python environment: its interpreter, installed distributions and their requirements."""

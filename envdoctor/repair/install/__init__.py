"""Resolves versions with uv, and installs them with uv or conda."""

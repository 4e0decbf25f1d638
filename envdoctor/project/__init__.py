"""The user's project: its requirements files, pyproject.toml and lock files, read and edited."""

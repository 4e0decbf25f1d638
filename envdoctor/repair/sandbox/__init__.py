"""A temporary copy of an environment, and running a command in it."""

"""The facts that come from a log or from a watched run, and not from the environment."""

"""The steps that all commands share: gather the facts of an environment, and evaluate the rules."""

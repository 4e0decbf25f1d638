"""Whether what is installed is whole, belongs together and fits the interpreter."""

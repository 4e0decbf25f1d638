"""The command line. It parses the arguments, calls `Doctor`, and writes the result."""

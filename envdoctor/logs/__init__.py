"""Parses a log into a `Failure`. `sources` reads the input, and `parse` joins the other steps."""

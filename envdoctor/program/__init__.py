"""Follows a program through its source, and through the packages that it uses, running nothing."""

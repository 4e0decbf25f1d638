"""The actions that a remedy can take, and their commands for each installer, shell and system."""

"""Probes of the installed packages: their versions, files, requirements and imports."""

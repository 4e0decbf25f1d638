"""Probes of the machine: its operating system, limits, mounts, compilers and other tools."""

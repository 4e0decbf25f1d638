"""Probes of the machine: its system, limits, mounts, compilers and other tools."""

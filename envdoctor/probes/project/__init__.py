"""Probes of the project that the environment belongs to."""

"""Probes for what goes wrong when compiled modules load their shared libraries."""

"""Probes gather facts. Each module declares the facts of one subject, and the probe for them."""

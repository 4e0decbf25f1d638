"""Probes of the GPUs, their driver and toolkit, and the packages that were built for them."""

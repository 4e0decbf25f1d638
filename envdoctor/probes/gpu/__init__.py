"""Probes of the GPUs, their driver, the CUDA toolkit, and the packages built for CUDA or ROCm."""

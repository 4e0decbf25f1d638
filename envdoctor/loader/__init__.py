"""Predicts how the system's dynamic loader would load each compiled module, without loading it.

The modules in this folder work for any binary format. A subfolder holds the code for one format,
and implements the protocols in `interface.py`.
"""

"""Reads ELF files, and models glibc's dynamic loader."""

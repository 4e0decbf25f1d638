"""Access to files, child processes and the cache that is safe on a broken machine."""

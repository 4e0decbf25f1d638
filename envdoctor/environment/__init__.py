"""The examined environment: its interpreter, installed distributions and their requirements."""

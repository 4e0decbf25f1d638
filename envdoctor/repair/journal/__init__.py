"""The lock, the backup and the journal, with which a repair can be taken back."""

"""What is computed from records, caught up from the change log."""

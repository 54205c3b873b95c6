"""Learning, applying and checking extraction rules."""

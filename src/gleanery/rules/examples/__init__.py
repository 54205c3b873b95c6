"""Correcting a rule by example: from a value that the user sees, to a column for every record."""

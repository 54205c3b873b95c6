"""Importing: rows from the readers, stored as sources of a collection."""

"""Exporting a collection as a file or a DataFrame."""

"""Filtering, sorting and aggregating a collection, over a column store of typed values."""

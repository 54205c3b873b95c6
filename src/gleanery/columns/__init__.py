"""A collection's columns: schema matching across its sources, and each column's type."""

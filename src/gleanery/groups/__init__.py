"""A collection's stored groups of duplicates: keeping them current, and correcting them."""

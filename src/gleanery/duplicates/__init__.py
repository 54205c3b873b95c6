"""Which records say the same thing. Similarity proposes; only facts that agree join."""

from gleanery.duplicates.rows import group_duplicates

__all__ = ["group_duplicates"]

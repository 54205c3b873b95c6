"""The index, queries, interests and feeds."""

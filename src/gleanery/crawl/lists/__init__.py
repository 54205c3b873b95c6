"""List crawls: a list from its first page to its last, and its records' detail pages."""

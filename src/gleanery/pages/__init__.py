"""Parsed pages, their addresses and their content."""

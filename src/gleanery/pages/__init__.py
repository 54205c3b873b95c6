"""Parsed pages, their URLs and their content."""

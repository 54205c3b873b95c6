"""Folding and segmenting text, vocabularies and place names."""

"""Noticing that a site was redesigned, and repairing its rule."""

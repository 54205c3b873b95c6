"""Refreshing collections on a schedule."""

"""Dask nodes, and work shared among them by spare capacity."""

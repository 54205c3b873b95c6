"""Lining up the columns of sources with different layouts."""

from __future__ import annotations

from gleanery.store.catalog import Collection
from gleanery.store.database import Store


def line_up(store: Store, collection: Collection) -> None:
    """Join the columns that surely mean the same."""

"""Keeping a collection's groups of duplicates in step with its records."""

from __future__ import annotations

from gleanery.columns.facts import StandardFacts
from gleanery.progress import Progress
from gleanery.store import groups, vocabulary
from gleanery.store.consumer import Consumer

# Raise this whenever the same record would get another signature.
_METHOD = 6


class Grouping(Consumer):
    name = "groups"
    changes = ("added", "edited", "derived")
    upstream = StandardFacts

    def run(self, progress: Progress) -> None:
        # Every search comes through here, and few need the dictionaries that grouping loads.
        from gleanery.groups.grouper import Grouper

        Grouper(self.store, self.collection).catch_up(self, progress, screen=True)

    def version(self) -> str:
        chosen = groups.chosen_columns(self.store, self.collection.id)
        return f"method {_METHOD}, vocabulary {vocabulary.version(self.store)}, columns {chosen}"

    def backlog(self) -> int:
        if not self.collection.groupable:
            return 0
        return super().backlog() + groups.count_dirty(self.store, self.collection.id)

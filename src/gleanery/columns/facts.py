"""Keeping records' standard facts, and their columns, up to date."""

from __future__ import annotations

from xxhash import xxh3_64_hexdigest

from gleanery.columns.keywords import Keywords
from gleanery.facts.domain import own_files
from gleanery.progress import Progress
from gleanery.store.consumer import Consumer

_METHOD = 3
"""Raise it whenever the same record would get other facts, as when a built-in domain changes."""


class StandardFacts(Consumer):
    name = "facts"
    changes = ("added", "edited")
    upstream = Keywords

    def version(self) -> str:
        own = [(path.stem, text) for path, text in own_files(self.store.origin).items()]
        return f"method {_METHOD}, domains {xxh3_64_hexdigest(ascii(own).encode())}"

    def backlog(self) -> int:
        return super().backlog() if self.collection.groupable else 0

    def run(self, progress: Progress) -> None:
        # Every search comes through here, and few need the patterns that this compiles.
        from gleanery.columns.fact_derivation import Derivation

        Derivation(self).run(progress)

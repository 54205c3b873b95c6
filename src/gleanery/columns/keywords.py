"""Keeping each page's `keywords` cell up to date."""

from __future__ import annotations

from gleanery.progress import Progress
from gleanery.store import vocabulary
from gleanery.store.consumer import Consumer


class Keywords(Consumer):
    """Gives keywords to pages that are new or changed."""

    name = "keywords"
    changes = ("added", "edited")

    def version(self) -> str:
        return str(vocabulary.version(self.store))

    def backlog(self) -> int:
        return super().backlog() if self.collection.kind == "pages" else 0

    def run(self, progress: Progress) -> None:
        # Every export comes through here, and few need the text pipeline that this loads.
        from gleanery.columns.keyword_choice import choose_keywords

        choose_keywords(self, progress)

"""The workspace's calls for groups of duplicates."""

from __future__ import annotations

from collections.abc import Sequence

from gleanery.groups.results import Group, Groups, Proposals
from gleanery.workspace.base import WorkspaceBase, listed


class Duplicates(WorkspaceBase):
    def duplicates(self, name: str, *, limit: int | None = None, offset: int = 0) -> Groups:
        """Return a collection's groups, the largest first, each with the reason for it."""
        from gleanery.groups import review

        collection = review.grouped(self._collection(name))
        return review.listed(self._store, collection, limit, offset, self._progress)

    def group_of(self, record_id: int) -> Group:
        """Return a record's group, which holds only itself when it has no duplicates."""
        from gleanery.groups import review

        return review.group_of(self._store, record_id, self._progress)

    def look_alikes(self, name: str, *, limit: int | None = None, offset: int = 0) -> Proposals:
        """Propose records that may describe one thing in different words. Nothing is joined."""
        from gleanery.groups import review

        collection = review.grouped(self._collection(name))
        return review.proposed(self._store, collection, limit, offset, self._progress)

    def split_duplicates(self, record_ids: Sequence[int]) -> None:
        """Take each of these records out of its group, and keep it out of any other."""
        from gleanery.groups import review

        collection = review.collection_of(self._store, record_ids)
        review.split(self._store, collection, record_ids, self._progress)

    def dismiss_look_alikes(self, record_ids: Sequence[int]) -> None:
        """Say that these records are all different things, never to be proposed together again."""
        from gleanery.groups import review

        collection = review.collection_of(self._store, record_ids)
        review.dismiss(self._store, collection, record_ids, self._progress)

    def join_duplicates(self, record_ids: Sequence[int], *, apart: Sequence[int] = ()) -> Group:
        """Make one lasting group of these records and of the groups that they are in.

        `apart` is the rest of a proposal: records that are never to be proposed with these again.
        """
        from gleanery.groups import review

        collection = review.collection_of(self._store, [*record_ids, *apart])
        review.join(self._store, collection, record_ids, apart, self._progress)
        return self.group_of(record_ids[0])

    def regroup(self, record_ids: Sequence[int]) -> None:
        """Forget any split, join or dismissal of these records, so that facts decide again."""
        from gleanery.groups import review

        collection = review.collection_of(self._store, record_ids)
        review.forget(self._store, collection, record_ids, self._progress)

    def group_by(self, name: str, columns: Sequence[str]) -> None:
        """Name the columns that count when records are compared. With none, they are chosen."""
        from gleanery.groups import review

        collection = review.grouped(self._collection(name))
        review.choose(self._store, collection, listed(columns), self._progress)

"""The workspace's call for a record's standard facts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.columns.stored_facts import RecordFacts


class Facts(WorkspaceBase):
    def facts(self, record_id: int) -> RecordFacts:
        """Return a record's standard facts, with their passages, and its related records."""
        from gleanery.columns.stored_facts import record_facts

        return record_facts(self._store, self.collection_of(record_id), record_id, self._progress)

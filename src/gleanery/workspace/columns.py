"""The workspace's calls for a collection's columns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gleanery.store import columns
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.columns.edit import ColumnMap, ColumnReport
    from gleanery.values.value_type import Written


class Columns(WorkspaceBase):
    def columns(self, name: str) -> ColumnMap:
        """Return a collection's columns, with their types and their names in each source."""
        from gleanery.columns import edit
        from gleanery.table.column_notes import with_notes

        store, collection = self._store, self._with_facts(self._collection(name))
        return with_notes(store, collection, edit.column_map(store, collection), self._progress)

    def join_columns(self, name: str, column: str, other: str) -> None:
        """Make `other` part of `column`, for good. No source may fill both."""
        from gleanery.columns import edit

        edit.join(self._store, self._collection(name).id, column, other)

    def split_column(self, name: str, column: str, source: str) -> str:
        """Take some sources' cells out of a column, for good, and return their new column's name.

        `source` is what those sources call the column, or a part of their URL or path.
        """
        from gleanery.columns import edit

        return edit.split(self._store, self._collection(name).id, column, source)

    def rename_column(self, name: str, column: str, new_name: str) -> None:
        """Rename a collection's column. Each source keeps its own name for it."""
        store, collection = self._store, self._collection(name).id
        columns.rename(store, collection, columns.get(store, collection, column), new_name)

    def hide_column(self, name: str, column: str, *, hidden: bool = True) -> None:
        """Leave a column out of tables, searches and exports, or bring it back. Its cells stay."""
        from gleanery.columns import edit

        edit.hide(self._store, self._collection(name), column, hidden=hidden)

    def set_column_type(self, name: str, column: str, written: Written) -> ColumnReport:
        """Say what a column's cells do not show, and return what it then holds.

        That is the order of its dates ("dmy", "mdy", "ymd", or "my" for Jan-25), whether years of
        two digits are "past" or "future", its "decimal-comma" or "decimal-point", or that it is
        "text", a "number" or a "date". "auto" takes it all back. What fits no cell is refused.
        """
        from gleanery.columns import edit

        return edit.set_type(self._store, self._collection(name).id, column, written)

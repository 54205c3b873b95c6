"""Showing and editing a collection's columns."""

from typing import Annotated

from pydantic import Field

from gleanery.columns.edit import ColumnMap
from gleanery.values.value_type import Written
from gleanery.web.api.routing import Body, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Columns"])


class ColumnEdit(Body):
    column: Text
    name: Text | None = None
    hidden: bool | None = None
    written: Written | None = None
    join: Annotated[Text | None, Field(description="Another column to make part of this.")] = None
    split: Annotated[Text | None, Field(description="A source to take out of this.")] = None


@router.get("/collections/{name}/columns")
def list_columns(context: Context, name: str) -> ColumnMap:
    return context.workspace.columns(name)


@router.patch("/collections/{name}/columns")
def edit_column(context: Context, name: str, edit: ColumnEdit) -> None:
    workspace = context.workspace
    if edit.hidden is not None:
        workspace.hide_column(name, edit.column, hidden=edit.hidden)
    if edit.written:
        workspace.set_column_type(name, edit.column, edit.written)
    if edit.join:
        workspace.join_columns(name, edit.column, edit.join)
    if edit.split:
        workspace.split_column(name, edit.column, edit.split)
    if edit.name not in (None, edit.column):
        workspace.rename_column(name, edit.column, edit.name or "")

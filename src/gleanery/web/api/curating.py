"""Putting a collection right: its columns, rules, duplicates and vocabulary."""

from typing import Annotated

from fastapi import UploadFile
from pydantic import Field

from gleanery.groups.results import Group, Groups, Proposals
from gleanery.text.vocabulary import Term
from gleanery.values.infer import Written
from gleanery.web.api.routing import MAX_UPLOAD, Body, Count, Limit, LongText, Router, Text, saved
from gleanery.web.app_state import Context
from gleanery.workspace.columns import ColumnMap
from gleanery.workspace.rules import RuleVersion
from gleanery.workspace.vocabulary import TermsRead

router = Router(tags=["Columns, rules, duplicates and vocabulary"])


class ColumnEdit(Body):
    column: Text
    name: Text | None = None
    hidden: bool | None = None
    written: Written | None = None
    join: Annotated[Text | None, Field(description="Another column to make part of this.")] = None
    split: Annotated[Text | None, Field(description="A source to take out of this.")] = None


class RuleEdit(Body):
    toml: LongText
    source: Text | None = None


class RuleReturn(Body):
    version: Count | None = None
    source: Text | None = None


class Records(Body):
    records: Annotated[list[Count], Field(min_length=1, max_length=1000)]


class NewTerm(Body):
    name: Text
    variants: list[Text] = []
    narrower: list[Text] = []
    english: Text = ""


@router.get("/collections/{name}/columns")
def list_columns(here: Context, name: str) -> ColumnMap:
    return here.workspace.columns(name)


@router.patch("/collections/{name}/columns")
def edit_column(here: Context, name: str, edit: ColumnEdit) -> None:
    workspace = here.workspace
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


@router.get("/collections/{name}/rules")
def list_rules(here: Context, name: str) -> list[RuleVersion]:
    return here.workspace.rules(name)


@router.put("/collections/{name}/rules")
def set_rule(here: Context, name: str, edit: RuleEdit) -> RuleVersion:
    return here.workspace.set_rule(name, edit.toml, source=edit.source)


@router.post("/collections/{name}/rules/revert")
def revert_rule(here: Context, name: str, back: RuleReturn) -> RuleVersion:
    return here.workspace.revert_rule(name, back.version, source=back.source)


@router.get("/collections/{name}/duplicates")
def list_duplicates(here: Context, name: str, offset: Count = 0, limit: Limit = 20) -> Groups:
    return here.workspace.duplicates(name, limit=limit, offset=offset)


@router.get("/collections/{name}/look-alikes")
def list_look_alikes(here: Context, name: str, offset: Count = 0, limit: Limit = 20) -> Proposals:
    return here.workspace.look_alikes(name, limit=limit, offset=offset)


@router.get("/records/{record}/group")
def get_group(here: Context, record: Count) -> Group:
    return here.workspace.group_of(record)


@router.post("/duplicates/split")
def split_duplicates(here: Context, chosen: Records) -> None:
    here.workspace.split_duplicates(chosen.records)


@router.post("/duplicates/join")
def join_duplicates(here: Context, chosen: Records) -> Group:
    return here.workspace.join_duplicates(chosen.records)


@router.get("/vocabulary")
def list_terms(here: Context, containing: Text = "", built_in: bool = True) -> list[Term]:
    return here.workspace.vocabulary(containing, built_in=built_in)


@router.put("/vocabulary")
def set_term(here: Context, term: NewTerm) -> Term:
    return here.workspace.add_term(
        term.name, term.variants, narrower=term.narrower, english=term.english, replace=True
    )


@router.delete("/vocabulary")
def remove_term(here: Context, name: Text) -> None:
    here.workspace.remove_terms([name])


@router.post("/vocabulary/imports", max_body_size=MAX_UPLOAD)
def import_terms(here: Context, files: UploadFile) -> TermsRead:
    """Add the terms of a CSV, XLSX or Solr synonyms file."""
    with saved(here.workspace.path, [files]) as (path,):
        return here.workspace.import_terms(path)

"""The workspace's vocabulary of terms and their variants."""

from typing import Annotated

from fastapi import Form, UploadFile
from msgspec.structs import replace
from pydantic import Field

from gleanery.text.vocabulary import Term, key
from gleanery.web.api.routing import MAX_UPLOAD, Body, Router, Text, saved
from gleanery.web.app_state import AppState, Context
from gleanery.workspace.vocabulary import TermsRead

router = Router(tags=["Vocabulary"])


class NewTerm(Body):
    name: Text
    variants: list[Text] = []
    narrower: list[Text] = []
    english: Text = ""
    kind: Text = ""


class TermEdit(NewTerm):
    was: Annotated[Text, Field(description="Its name until now, if that was another.")] = ""


@router.get("/vocabulary")
def list_terms(context: Context, containing: Text = "", built_in: bool = True) -> list[Term]:
    return context.workspace.vocabulary(containing, built_in=built_in)


@router.post("/vocabulary")
def add_term(context: Context, term: NewTerm) -> Term:
    """Add a term, or more names to one."""
    return context.workspace.add_term(**term.model_dump(include=set(NewTerm.model_fields)))


@router.put("/vocabulary")
def set_term(context: Context, term: TermEdit) -> Term:
    """Give a term just these names."""
    if not (term.was or own_term(context, term.name)):
        return add_term(context, term)
    return context.workspace.edit_term(
        term.was or term.name,
        term.name,
        term.variants,
        narrower=term.narrower,
        english=term.english,
    )


@router.delete("/vocabulary")
def remove_term(context: Context, name: Text) -> None:
    context.workspace.remove_terms([name])


@router.post("/vocabulary/imports", max_body_size=MAX_UPLOAD)
def import_terms(
    context: Context, files: UploadFile, dry_run: Annotated[bool, Form()] = False
) -> TermsRead:
    """Add the terms of a CSV, XLSX or Solr synonyms file."""
    with saved(context.workspace.path, [files]) as (_, (path,)):
        read = context.workspace.import_terms(path, dry_run=dry_run)
    read.remarks = [replace(remark, file=path.name) for remark in read.remarks]
    return read


def own_term(context: AppState, name: str) -> Term | None:
    own = context.workspace.vocabulary(built_in=False)
    return next((term for term in own if key(term.name) == key(name)), None)

"""The workspace's vocabulary of terms and their variants."""

from fastapi import UploadFile

from gleanery.text.vocabulary import Term
from gleanery.web.api.routing import MAX_UPLOAD, Body, Router, Text, saved
from gleanery.web.app_state import Context
from gleanery.workspace.vocabulary import TermsRead

router = Router(tags=["Vocabulary"])


class NewTerm(Body):
    name: Text
    variants: list[Text] = []
    narrower: list[Text] = []
    english: Text = ""


@router.get("/vocabulary")
def list_terms(context: Context, containing: Text = "", built_in: bool = True) -> list[Term]:
    return context.workspace.vocabulary(containing, built_in=built_in)


@router.put("/vocabulary")
def set_term(context: Context, term: NewTerm) -> Term:
    return context.workspace.add_term(
        term.name, term.variants, narrower=term.narrower, english=term.english, replace=True
    )


@router.delete("/vocabulary")
def remove_term(context: Context, name: Text) -> None:
    context.workspace.remove_terms([name])


@router.post("/vocabulary/imports", max_body_size=MAX_UPLOAD)
def import_terms(context: Context, files: UploadFile) -> TermsRead:
    """Add the terms of a CSV, XLSX or Solr synonyms file."""
    with saved(context.workspace.path, [files]) as (path,):
        return context.workspace.import_terms(path)

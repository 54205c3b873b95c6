"""The vocabulary's page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, UploadFile
from fastapi.responses import Response

from gleanery.web.api import vocabulary
from gleanery.web.api.routing import MAX_UPLOAD, Count, Text
from gleanery.web.app_state import Context
from gleanery.web.templating import page

router = APIRouter()


@router.get("/vocabulary")
def term_list(
    request: Request, context: Context, containing: Text = "", edit: Text = "", offset: Count = 0
) -> Response:
    terms, edited = vocabulary.list_terms(context, containing), vocabulary.own_term(context, edit)
    values = {"containing": containing, "terms": terms, "edited": edited, "offset": offset}
    return page(request, "vocabulary", **values)


@router.post("/vocabulary/imports", max_body_size=MAX_UPLOAD)
def imported_terms(
    request: Request, context: Context, files: UploadFile, dry_run: Annotated[bool, Form()] = False
) -> Response:
    read = vocabulary.import_terms(context, files, dry_run)
    return page(request, "imported_terms", read=read, dry_run=dry_run)

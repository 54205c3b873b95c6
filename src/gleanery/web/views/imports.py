"""What came of an upload, as a piece of a page."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request
from fastapi.responses import Response

from gleanery.web.api.imports import Imported
from gleanery.web.api.routing import MAX_UPLOAD
from gleanery.web.templating import page

router = APIRouter()


@router.post("/imports", max_body_size=MAX_UPLOAD)
def imported(
    request: Request, report: Imported, dry_run: Annotated[bool, Form()] = False
) -> Response:
    response = page(request, "imported", report=report, dry_run=dry_run)
    if len(report.collections) == 1:
        (name,) = report.collections
        response.headers["Gleanery-Location"] = f"/collections/{quote(name, safe='')}"
    return response

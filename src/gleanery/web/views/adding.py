"""The page that adds a source."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from gleanery.rules import toml
from gleanery.web.api import adding
from gleanery.web.app_state import Context
from gleanery.web.templating import page

router = APIRouter()


@router.get("/add")
def add(
    request: Request, context: Context, asked: Annotated[adding.PreviewRequest, Query()]
) -> Response:
    preview = adding.preview(context, asked)
    rule = toml.dumps(preview.rule) if preview.rule and preview.records else ""
    name = context.workspace.name_for(asked.url)
    lists = [one.name for one in context.workspace.collections() if one.kind == "list"]
    return page(request, "add", asked=asked, preview=preview, rule=rule, name=name, lists=lists)

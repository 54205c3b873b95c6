"""The point-and-click screens: adding a source, and correcting one that is watched."""

from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, Response

from gleanery.errors import GleaneryError
from gleanery.rules import toml
from gleanery.rules.edit import gathered_fields
from gleanery.web import page_view
from gleanery.web.api import adding
from gleanery.web.api.routing import Text
from gleanery.web.app_state import Context
from gleanery.web.drafts import Draft, NewDraft, SourceDraft
from gleanery.web.templating import page
from gleanery.web.views.collections import of_collection

router = APIRouter()

# The page holds the login that was pasted into it, and Back must show the draft as it now is.
_UNCACHED = {"Cache-Control": "no-store"}


class _Asked(adding.PreviewRequest):
    draft: Text = ""


@router.get("/add")
def add(request: Request, context: Context, asked: Annotated[_Asked, Query()]) -> Response:
    if not isinstance(draft := context.drafts.find(asked.draft), NewDraft):
        draft = adding.new_draft(context, asked, refuses=False)
    lists = [one.name for one in context.workspace.collections() if one.kind == "list"]
    with draft.lock:
        name = ""
        with suppress(GleaneryError):
            name = adding.name_for(context, draft)
        response = page(request, "add", name=name, lists=lists, **_table(draft))
    response.headers.update(_UNCACHED)
    return response


@router.get("/collections/{name}/rule")
def correct(
    request: Request, context: Context, name: str, source: Text = "", draft: Text = ""
) -> Response:
    versions = context.workspace.rule_versions(name, source=source or None)
    held, problem = context.drafts.find(draft), ""
    if not (
        isinstance(held, SourceDraft)
        and held.name == name
        and held.proposal.version == len(versions)
    ):
        held = SourceDraft(
            name, source or None, context.workspace.rule_editor(name, source=source or None)
        )
        context.drafts.add(held)
        try:
            if held.page is None:
                held.fetch()
        except GleaneryError as error:
            problem = error.message
    with held.lock:
        values = _table(held) | {"versions": versions, "text": toml.dumps(held.proposal.rule)}
        response = of_collection(request, context, name, "rule", problem=problem, **values)
    response.headers.update(_UNCACHED)
    return response


@router.get("/drafts/{key}/page")
def shown_page(context: Context, key: str) -> Response:
    draft = context.drafts.get(key)
    with draft.lock:
        html = draft.view.html().encode(errors="replace")
    return HTMLResponse(html, headers={"Content-Security-Policy": page_view.POLICY, **_UNCACHED})


def _table(draft: Draft) -> dict[str, Any]:
    rows = draft.rows()
    return {
        "draft": draft,
        "count": len(rows),
        "rows": rows[: page_view.ROWS_SHOWN],
        "places": draft.places(),
        "gathered": gathered_fields(draft.rule) if draft.rule else [],
        "page_key": id(draft.page),
    }

"""The pages of patents."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from gleanery.errors import LimitError, NotFoundError, UsageError
from gleanery.patents.analysis.report import sections
from gleanery.patents.options import KINDS, STATUSES
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.web.api import runs
from gleanery.web.api.routing import Count, Text
from gleanery.web.app_state import AppState, Context
from gleanery.web.patents import api
from gleanery.web.patents.api import Chosen
from gleanery.web.templating import language_of, page
from gleanery.web.views.collections import exists

router = APIRouter()

_MISTAKES = (UsageError, NotFoundError, LimitError)
_FETCHABLE = ("patents.not_fetched", "patents.fetch_ended")


@router.get("/patents")
def families(request: Request, context: Context, where: Chosen, offset: Count = 0) -> Response:
    found, plan, mistake = None, None, ""
    if has_families := exists(context, FAMILY_COLLECTION):
        try:
            found, plan = api.list_patents(context, where, offset), api.plan_fetch(context, where)
        except _MISTAKES as error:
            mistake = error.message
    values = {"found": found, "plan": plan, "mistake": mistake, "has_families": has_families}
    values |= _fetching(context)
    return page(request, "patents", statuses=STATUSES, kinds=KINDS, offset=offset, **values)


@router.get("/patents/statistics")
def statistics(
    request: Request,
    context: Context,
    where: Chosen,
    by_name: bool = False,
    individuals: bool = False,
) -> Response:
    try:
        found = api.get_statistics(context, where, by_name, individuals)
    except _MISTAKES:
        # The list says what is wrong, beside the filter that can be put right.
        return RedirectResponse(f"/patents?{request.url.query}", 303)
    shown = sections(found, language_of(request))
    return page(request, "statistics", statistics=found, sections=shown)


@router.get("/patents/document")
def document(request: Request, context: Context, number: Text) -> Response:
    try:
        patent = api.get_patent(context, number)
    except _MISTAKES as error:
        values = {"number": number, "why": error.message, "can_fetch": error.code in _FETCHABLE}
        return page(request, "patent_not_held", **values, **_fetching(context))
    return page(request, "patent", patent=patent, **_fetching(context))


def _fetching(context: AppState) -> dict[str, Any]:
    name = DOCUMENT_COLLECTION
    return {
        "documents": runs.get_collection(context, name) if exists(context, name) else None,
        "problem": context.supervisor.problems.get(name, ""),
        "has_cluster": bool(context.workspace.cluster_address()),
    }

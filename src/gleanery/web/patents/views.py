"""The pages of patents."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.patents.analysis.figures import translated
from gleanery.patents.analysis.report import sections
from gleanery.patents.options import KINDS, STATUSES
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.web.api import runs
from gleanery.web.api.routing import Count, Text
from gleanery.web.app_state import Context
from gleanery.web.patents import api
from gleanery.web.patents.api import Chosen
from gleanery.web.templating import page
from gleanery.web.views.collections import exists

router = APIRouter()


@router.get("/patents")
def families(request: Request, context: Context, where: Chosen, offset: Count = 0) -> Response:
    if not exists(context, FAMILY_COLLECTION):
        return page(request, "patents", found=None)
    found, plan = api.list_patents(context, where, offset), api.plan_fetch(context, where)
    name = DOCUMENT_COLLECTION
    run = next(iter(runs.list_runs(context, name, 1)), None) if exists(context, name) else None
    problem = context.supervisor.problems.get(name, "")
    values = {"plan": plan, "run": run, "problem": problem, "offset": offset}
    return page(request, "patents", found=found, statuses=STATUSES, kinds=KINDS, **values)


@router.get("/patents/statistics")
def statistics(request: Request, context: Context, found: api.Counted) -> Response:
    figures = context.workspace.patent_charts(found)
    return page(
        request,
        "statistics",
        statistics=found,
        sections=sections(found),
        figures=figures,
        translated=translated,
    )


@router.get("/patents/document")
def document(request: Request, context: Context, number: Text) -> Response:
    return page(request, "patent", patent=api.get_patent(context, number))

"""The pages. They read through the API's own functions, and their forms post to the API."""

from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.patents.analysis.figures import translated
from gleanery.patents.analysis.report import sections
from gleanery.patents.options import KINDS, STATUSES
from gleanery.rules import toml
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.table.aggregate import Measure
from gleanery.table.page import ChartChoices
from gleanery.web.api import columns, duplicates, patents, records, rules, runs, search, vocabulary
from gleanery.web.api.patents import Chosen
from gleanery.web.api.records import Where
from gleanery.web.api.routing import Count, Text
from gleanery.web.app_state import AppState, Context
from gleanery.web.templating import page, user_of

router = APIRouter()

_TERMS_SHOWN = 200


@router.get("/")
def home(request: Request, context: Context) -> Response:
    return page(request, "home", collections=runs.list_collections(context))


@router.get("/add")
def add(
    request: Request, context: Context, asked: Annotated[runs.PreviewRequest, Query()]
) -> Response:
    preview = runs.preview(context, asked)
    rule = toml.dumps(preview.rule) if preview.rule and preview.records else ""
    name = context.workspace.name_for(asked.url)
    lists = [one.name for one in context.workspace.collections() if one.kind == "list"]
    return page(request, "add", asked=asked, preview=preview, rule=rule, name=name, lists=lists)


@router.get("/collections/{name}")
def table(
    request: Request,
    context: Context,
    name: str,
    where: Where = [],
    sort: Text = "",
    offset: Count = 0,
    all: bool = False,
) -> Response:
    try:
        shown, mistake = records.list_records(context, name, where, sort, offset, all=all), ""
    except (UsageError, NotFoundError) as error:
        shown, mistake = records.list_records(context, name, limit=0), error.message
    values = {"table": shown, "where": where, "sort": sort, "offset": offset, "mistake": mistake}
    return _of_collection(request, context, name, "table", all=all, **values)


@router.get("/collections/{name}/chart")
def chart(
    request: Request,
    context: Context,
    name: str,
    by: Where = [],
    value: Text | None = None,
    measure: Measure = "mean",
    where: Where = [],
    all: bool = False,
) -> Response:
    choices = ChartChoices.among(records.list_records(context, name, limit=0).columns)
    by = list(filter(None, by)) or [choices.by]
    value = choices.value if value is None else value
    try:
        drawn, mistake = records.chart(context, name, by, value, measure, None, where, all), ""
    except UsageError as error:
        drawn, mistake = None, error.message
    values = {"by": by, "value": value, "measure": measure, "where": where, "mistake": mistake}
    return _of_collection(
        request,
        context,
        name,
        "chart",
        chart=drawn,
        all=all,
        amounts=choices.amounts,
        labels=choices.labels,
        **values,
    )


@router.get("/collections/{name}/runs")
def run_list(request: Request, context: Context, name: str) -> Response:
    problem = context.supervisor.problems.get(name, "")
    if problem and not _exists(context, name):
        return page(request, "problem", message=problem)
    return _of_collection(
        request,
        context,
        name,
        "runs",
        status=runs.get_collection(context, name),
        reports=runs.list_runs(context, name),
        schedule=runs.get_schedule(context, name),
        problem=problem,
    )


@router.get("/collections/{name}/columns")
def column_list(request: Request, context: Context, name: str) -> Response:
    mapping, in_use = columns.list_columns(context, name), []
    with suppress(NotFoundError):
        in_use = rules.list_rules(context, name)
    return _of_collection(request, context, name, "columns", mapping=mapping, rules=in_use)


@router.get("/collections/{name}/duplicates")
def group_list(
    request: Request, context: Context, name: str, similar: bool = False, offset: Count = 0
) -> Response:
    found = (duplicates.list_look_alikes if similar else duplicates.list_duplicates)(
        context, name, offset
    )
    return _of_collection(
        request, context, name, "duplicates", found=found, similar=similar, offset=offset
    )


@router.get("/records/{number}")
def record(request: Request, context: Context, number: Count) -> Response:
    full = records.get_record(context, number)
    is_patent = context.workspace.collection_of(number).kind == "patents"
    group = None if is_patent else duplicates.get_group(context, number)
    return page(request, "record", full=full, group=group)


@router.get("/search")
def search_results(
    request: Request,
    context: Context,
    q: Text = "",
    collection: Text = "",
    sort: Text = "",
    exact: bool = False,
    offset: Count = 0,
) -> Response:
    results, mistake = None, ""
    try:
        if q.strip():
            user = user_of(request)
            results = search.search(context, q, collection, user, sort, exact, True, offset, 20)
    except GleaneryError as error:
        mistake = error.message
    values = {"q": q, "chosen": collection, "sort": sort, "exact": exact, "offset": offset}
    collections = context.workspace.collections()
    return page(
        request, "search", results=results, mistake=mistake, collections=collections, **values
    )


@router.get("/feed")
def feed(request: Request, context: Context) -> Response:
    user = user_of(request)
    profile = search.get_profile(context, user) if user else None
    return page(request, "feed", profile=profile, feed=user and search.get_feed(context, user))


@router.get("/vocabulary")
def term_list(request: Request, context: Context, containing: Text = "") -> Response:
    terms = vocabulary.list_terms(context, containing)
    own = [term for term in terms if not term.built_in]
    built_in = terms[len(own) :]
    values = {"own": own[:_TERMS_SHOWN], "built_in": built_in[:_TERMS_SHOWN], "total": len(terms)}
    return page(request, "vocabulary", containing=containing, **values)


@router.get("/patents")
def families(request: Request, context: Context, where: Chosen, offset: Count = 0) -> Response:
    if not _exists(context, FAMILY_COLLECTION):
        return page(request, "patents", found=None)
    found, plan = patents.list_patents(context, where, offset), patents.plan_fetch(context, where)
    name = DOCUMENT_COLLECTION
    run = next(iter(runs.list_runs(context, name, 1)), None) if _exists(context, name) else None
    problem = context.supervisor.problems.get(name, "")
    values = {"plan": plan, "run": run, "problem": problem, "offset": offset}
    return page(request, "patents", found=found, statuses=STATUSES, kinds=KINDS, **values)


@router.get("/patents/statistics")
def statistics(request: Request, context: Context, found: patents.Counted) -> Response:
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
    return page(request, "patent", patent=patents.get_patent(context, number))


@router.get("/nodes")
def nodes(request: Request, context: Context) -> Response:
    return page(request, "nodes", nodes=runs.list_nodes(context))


def _of_collection(
    request: Request, context: AppState, name: str, tab: str, /, **values: Any
) -> Response:
    last = next(iter(runs.list_runs(context, name, 1)), None)
    is_patents = any((c.name, c.kind) == (name, "patents") for c in context.workspace.collections())
    home = f"/collections/{quote(name, safe='')}"
    values |= {"home": home, "api": f"/api{home}"}
    return page(request, tab, name=name, tab=tab, last=last, is_patents=is_patents, **values)


def _exists(context: AppState, name: str) -> bool:
    return any(one.name == name for one in context.workspace.collections())

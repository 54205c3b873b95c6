"""The pages. They read through the API's own functions, and their forms post to the API."""

from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.patents.filters import STATUSES
from gleanery.rules import toml
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.table.aggregate import Measure
from gleanery.web.api import columns, duplicates, patents, records, rules, runs, search, vocabulary
from gleanery.web.api.patents import Chosen
from gleanery.web.api.records import Where
from gleanery.web.api.routing import Count, Text
from gleanery.web.app_state import AppState, Context
from gleanery.web.templating import page, user_of

router = APIRouter()

_TERMS_SHOWN = 200


@router.get("/")
def home(request: Request, here: Context) -> Response:
    return page(request, "home", collections=runs.list_collections(here))


@router.get("/add")
def add(request: Request, here: Context, look: Annotated[runs.PreviewRequest, Query()]) -> Response:
    preview = runs.preview(here, look)
    rule = toml.dumps(preview.rule) if preview.rule and preview.records else ""
    name = here.workspace.name_for(look.url)
    lists = [one.name for one in here.workspace.collections() if one.kind == "list"]
    return page(request, "add", look=look, preview=preview, rule=rule, name=name, lists=lists)


@router.get("/collections/{name}")
def table(
    request: Request,
    here: Context,
    name: str,
    where: Where = [],
    sort: Text = "",
    offset: Count = 0,
    all: bool = False,
) -> Response:
    try:
        shown, mistake = records.list_records(here, name, where, sort, offset, all=all), ""
    except (UsageError, NotFoundError) as error:
        shown, mistake = records.list_records(here, name, limit=0), error.message
    values = {"table": shown, "where": where, "sort": sort, "offset": offset, "mistake": mistake}
    return _of_collection(request, here, name, "table", all=all, **values)


@router.get("/collections/{name}/chart")
def chart(
    request: Request,
    here: Context,
    name: str,
    by: Where = [],
    value: Text | None = None,
    measure: Measure = "mean",
    where: Where = [],
    all: bool = False,
) -> Response:
    typed = records.list_records(here, name, limit=0).columns
    amounts = [column.name for column in typed if column.kind not in ("text", "date")]
    prices = [column.name for column in typed if column.kind == "money"]
    labels = [column.name for column in typed if column.kind in ("text", "date")]
    by = list(filter(None, by)) or labels[:1] or ["_first_seen"]
    value = next(iter(prices + amounts), "") if value is None else value
    try:
        drawn, mistake = records.chart(here, name, by, value, measure, None, where, all), ""
    except UsageError as error:
        drawn, mistake = None, error.message
    values = {"by": by, "value": value, "measure": measure, "where": where, "mistake": mistake}
    return _of_collection(
        request, here, name, "chart", chart=drawn, all=all, amounts=amounts, labels=labels, **values
    )


@router.get("/collections/{name}/runs")
def run_list(request: Request, here: Context, name: str) -> Response:
    problem = here.runner.problems.get(name, "")
    if problem and not _exists(here, name):
        return page(request, "problem", message=problem)
    return _of_collection(
        request,
        here,
        name,
        "runs",
        status=runs.get_collection(here, name),
        reports=runs.list_runs(here, name),
        schedule=runs.get_schedule(here, name),
        problem=problem,
    )


@router.get("/collections/{name}/columns")
def column_list(request: Request, here: Context, name: str) -> Response:
    mapping, in_use = columns.list_columns(here, name), []
    with suppress(NotFoundError):
        in_use = rules.list_rules(here, name)
    return _of_collection(request, here, name, "columns", mapping=mapping, rules=in_use)


@router.get("/collections/{name}/duplicates")
def group_list(
    request: Request, here: Context, name: str, similar: bool = False, offset: Count = 0
) -> Response:
    found = (duplicates.list_look_alikes if similar else duplicates.list_duplicates)(
        here, name, offset
    )
    return _of_collection(
        request, here, name, "duplicates", found=found, similar=similar, offset=offset
    )


@router.get("/records/{number}")
def record(request: Request, here: Context, number: Count) -> Response:
    full = records.get_record(here, number)
    is_patent = here.workspace.collection_of(number).kind == "patents"
    group = None if is_patent else duplicates.get_group(here, number)
    return page(request, "record", full=full, group=group)


@router.get("/search")
def search_results(
    request: Request,
    here: Context,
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
            results = search.search(here, q, collection, user, sort, exact, True, offset, 20)
    except GleaneryError as error:
        mistake = error.message
    values = {"q": q, "chosen": collection, "sort": sort, "exact": exact, "offset": offset}
    collections = here.workspace.collections()
    return page(
        request, "search", results=results, mistake=mistake, collections=collections, **values
    )


@router.get("/feed")
def feed(request: Request, here: Context) -> Response:
    user = user_of(request)
    profile = search.get_profile(here, user) if user else None
    return page(request, "feed", profile=profile, feed=user and search.get_feed(here, user))


@router.get("/vocabulary")
def term_list(request: Request, here: Context, containing: Text = "") -> Response:
    terms = vocabulary.list_terms(here, containing)
    own = [term for term in terms if not term.built_in]
    built_in = terms[len(own) :]
    values = {"own": own[:_TERMS_SHOWN], "built_in": built_in[:_TERMS_SHOWN], "total": len(terms)}
    return page(request, "vocabulary", containing=containing, **values)


@router.get("/patents")
def families(request: Request, here: Context, where: Chosen, offset: Count = 0) -> Response:
    if not _exists(here, FAMILY_COLLECTION):
        return page(request, "patents", found=None)
    found, plan = patents.list_patents(here, where, offset), patents.plan_fetch(here, where)
    name = DOCUMENT_COLLECTION
    run = next(iter(runs.list_runs(here, name, 1)), None) if _exists(here, name) else None
    problem = here.runner.problems.get(name, "")
    values = {"plan": plan, "run": run, "problem": problem, "offset": offset}
    return page(request, "patents", found=found, statuses=STATUSES, **values)


@router.get("/patents/statistics")
def statistics(request: Request, here: Context, where: Chosen) -> Response:
    found = patents.get_statistics(here, where)
    return page(
        request, "statistics", statistics=found, figures=here.workspace.patent_charts(found)
    )


@router.get("/patents/document")
def document(request: Request, here: Context, number: Text) -> Response:
    return page(request, "patent", patent=patents.get_patent(here, number))


@router.get("/nodes")
def nodes(request: Request, here: Context) -> Response:
    return page(request, "nodes", nodes=runs.list_nodes(here))


def _of_collection(
    request: Request, here: AppState, name: str, tab: str, /, **values: Any
) -> Response:
    last = next(iter(runs.list_runs(here, name, 1)), None)
    is_patents = any((c.name, c.kind) == (name, "patents") for c in here.workspace.collections())
    home = f"/collections/{quote(name, safe='')}"
    values |= {"home": home, "api": f"/api{home}"}
    return page(request, tab, name=name, tab=tab, last=last, is_patents=is_patents, **values)


def _exists(here: AppState, name: str) -> bool:
    return any(one.name == name for one in here.workspace.collections())

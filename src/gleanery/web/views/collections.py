"""A collection's tabs, and a record's page."""

from collections.abc import Container
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request
from fastapi.responses import Response

from gleanery.errors import NotFoundError, UsageError
from gleanery.store.news import Kind
from gleanery.store.runs import KEPT
from gleanery.table.aggregate import Measure
from gleanery.table.page import ChartChoices
from gleanery.web import figures, plugins
from gleanery.web.api import columns, duplicates, news, records, rules, runs
from gleanery.web.api.records import Where
from gleanery.web.api.routing import Count, Limit, Text
from gleanery.web.app_state import AppState, Context
from gleanery.web.templating import page, user_of

router = APIRouter()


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
    seen = context.workspace.news_seen(name, user_of(request) or "")
    names = [one.name for one in context.workspace.collections()]
    values["marks"] = _marks(context, name, [column.name for column in shown.columns])
    return of_collection(request, context, name, "table", all=all, seen=seen, names=names, **values)


@router.get("/collections/{name}/news")
def news_list(
    request: Request,
    context: Context,
    name: str,
    kind: Kind | None = None,
    run: Count | None = None,
    offset: Count = 0,
) -> Response:
    found = news.get_news(context, name, user_of(request) or "", run, offset)
    counts = found.counts
    kind = kind if kind in counts else next(iter(counts), None)
    found.counts = {one: count for one, count in counts.items() if one == kind}
    values = {"found": found, "counts": counts, "kind": kind, "run": run, "offset": offset}
    return of_collection(request, context, name, "news", **values)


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
    limit: Limit = 30,
) -> Response:
    choices = ChartChoices.among(records.list_records(context, name, limit=0).columns)
    by = list(filter(None, by)) or [choices.by]
    value = choices.value if value is None else value
    found, mistake = None, ""
    try:
        found = records.chart(context, name, by, value, measure, None, where, all, limit, True)
    except (UsageError, NotFoundError) as error:
        mistake = error.message
    values = {"by": by, "value": value, "measure": measure, "where": where, "mistake": mistake}
    drawn = {"chart": found, "figure": found and figures.of_chart(found), "choices": choices}
    return of_collection(request, context, name, "chart", all=all, **values, **drawn)


@router.get("/collections/{name}/runs")
def run_list(
    request: Request, context: Context, name: str, run: Count | None = None, offset: Count = 0
) -> Response:
    problem = context.supervisor.problems.get(name, "")
    if problem and not exists(context, name):
        return page(request, "problem", message=problem)
    reports = runs.list_runs(context, name, KEPT)
    opened = next((report for report in reports if report.id == run), None)
    shown = opened or next(iter(reports), None)
    return of_collection(
        request,
        context,
        name,
        "runs",
        status=runs.get_collection(context, name),
        reports=reports,
        opened=opened,
        offset=offset,
        news=shown and news.get_news(context, name, run=run or shown.id, limit=10),
        harvest=shown and figures.harvest(shown.curve),
        schedule=runs.get_schedule(context, name),
        alerts=news.list_alerts(context, name),
        has_cluster=bool(context.workspace.cluster_address()),
        problem=problem,
    )


@router.get("/collections/{name}/source")
def source(request: Request, context: Context, name: str, url: Text) -> Response:
    found = runs.get_source(context, name, url)
    return of_collection(request, context, name, "source", source=found)


@router.get("/collections/{name}/columns")
def column_list(request: Request, context: Context, name: str) -> Response:
    mapping, in_use = columns.list_columns(context, name), []
    with suppress(NotFoundError):
        in_use = rules.list_rules(context, name)
    return of_collection(request, context, name, "columns", mapping=mapping, rules=in_use)


@router.get("/collections/{name}/duplicates")
def group_list(
    request: Request, context: Context, name: str, similar: bool = False, offset: Count = 0
) -> Response:
    found = (duplicates.list_look_alikes if similar else duplicates.list_duplicates)(
        context, name, offset
    )
    names = runs.get_collection(context, name).columns
    values = {"found": found, "similar": similar, "offset": offset, "column_names": names}
    return of_collection(request, context, name, "duplicates", **values)


@router.get("/records/{number}")
def record(request: Request, context: Context, number: Count) -> Response:
    full = records.get_record(context, number)
    collection = context.workspace.collection_of(number)
    group = duplicates.get_group(context, number) if collection.groupable else None
    link = plugins.record_link(collection.kind, full.record.fields)
    facts = records.get_facts(context, number) if collection.groupable else None
    marks = _marks(context, collection.name, full.record.fields)
    return page(request, "record", full=full, group=group, own_page=link, facts=facts, marks=marks)


def _marks(context: AppState, name: str, columns: Container[str]) -> dict[int, bool] | None:
    """Return the marks on a topic's pages, or None for any other collection."""
    is_pages = any(c.name == name and c.kind == "pages" for c in context.workspace.collections())
    return context.workspace.page_marks(name) if is_pages and "score" in columns else None


def of_collection(
    request: Request, context: AppState, name: str, tab: str, /, **values: Any
) -> Response:
    last = next(iter(runs.list_runs(context, name, 1)), None)
    groupable = any(one.name == name and one.groupable for one in context.workspace.collections())
    home = f"/collections/{quote(name, safe='')}"
    values |= {"home": home, "api": f"/api{home}", "problems": context.workspace.problems(name)}
    return page(request, tab, name=name, tab=tab, last=last, groupable=groupable, **values)


def exists(context: AppState, name: str) -> bool:
    return any(one.name == name for one in context.workspace.collections())

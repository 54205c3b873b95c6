"""Choosing patent families, fetching their US text, and their statistics."""

from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from fastapi.responses import Response
from pydantic import Field

from gleanery.background.process import BackgroundJob
from gleanery.export.report import Format
from gleanery.patents.analysis import network_files, report
from gleanery.patents.analysis.results import Statistics, named
from gleanery.patents.fetch_plan import FetchPlan
from gleanery.patents.options import OPTIONS, PatentFilter
from gleanery.patents.queries import Patent, PatentList
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.web.api.routing import Body, Count, Limit, Router, Text, download, exported
from gleanery.web.app_state import Context
from gleanery.web.templating import language_of

router = Router(tags=["Patents"])


async def _chosen(**given: Any) -> PatentFilter:
    parts: dict[str, Any] = {}
    for name, option, repeats in OPTIONS:
        # A form sends its empty boxes too.
        parts[name] = list(filter(None, given[option.name])) if repeats else given[option.name]
    return PatentFilter(**parts)


_chosen.__signature__ = Signature(  # type: ignore[attr-defined]
    [
        Parameter(
            option.name,
            Parameter.KEYWORD_ONLY,
            default=[] if repeats else "",
            annotation=Annotated[list[Text] if repeats else Text, Query(description=option.help)],
        )
        for _, option, repeats in OPTIONS
    ]
)
Chosen = Annotated[PatentFilter, Depends(_chosen)]


class Fetch(Body):
    numbers: Annotated[list[Text], Field(description="Given, these replace the filter.")] = []
    depth: Annotated[int, Field(ge=0, le=5)] = 0
    again: bool = False
    cluster: bool = False


@router.get("/patents")
def list_patents(
    context: Context, where: Chosen, offset: Count = 0, limit: Limit = 50
) -> PatentList:
    return context.workspace.patents(where, limit=limit, offset=offset)


@router.get("/patents/document")
def get_patent(context: Context, number: Text) -> Patent:
    """Claims, and citations in both directions. The number may be in any usual spelling."""
    return context.workspace.patent(number)


@router.get("/patents/fetch")
def plan_fetch(context: Context, where: Chosen) -> FetchPlan:
    return context.workspace.plan_patent_fetch(where)


@router.post("/patents/fetch")
def start_fetch(context: Context, where: Chosen, fetch: Fetch) -> None:
    """Fetch US text in the background, with the server's USPTO_API_KEY."""
    where = PatentFilter(numbers=fetch.numbers) if fetch.numbers else where
    options = {"where": where, "depth": fetch.depth, "again": fetch.again}
    context.supervisor.start(BackgroundJob("fetch", [DOCUMENT_COLLECTION], options, fetch.cluster))


@router.get("/patents/statistics")
def get_statistics(
    context: Context,
    where: Chosen,
    by_name: bool = False,
    individuals: bool = False,
    top: Count = 25,
) -> Statistics:
    """`top` cuts the rankings, unless it is 0."""
    return context.workspace.patent_stats(
        where, top=top or None, by_name=by_name, individuals=individuals
    )


Counted = Annotated[Statistics, Depends(get_statistics)]


@router.get("/patents/report")
def download_report(request: Request, statistics: Counted) -> Response:
    """One HTML file with all the charts."""
    page = report.html(statistics, language_of(request))
    return download("patents.html", lambda file: file.write(page.encode()))


@router.get("/patents/tables/{table}")
def download_table(statistics: Counted, table: str) -> Response:
    """One of the statistics' tables, as CSV."""
    data = report.as_csv(named(statistics.tables, table))
    return download(f"{table}.csv", lambda file: file.write(data))


@router.get("/patents/networks/{network}")
def download_network(statistics: Counted, network: str, format: str = "graphml") -> Response:
    """One of the networks, as graphml, net, clu, vosviewer-map.txt or vosviewer-network.txt."""
    data = named(network_files.WRITERS, format)(named(statistics.networks, network))
    return download(f"{network}.{format}", lambda file: file.write(data))


@router.get("/patents/export")
def export_patents(
    request: Request, context: Context, where: Chosen, format: Format = "xlsx"
) -> Response:
    return exported(
        request,
        # CiteSpace reads only files whose names start so.
        "download_patents.txt" if format == "tagged" else f"{FAMILY_COLLECTION}.{format}",
        lambda file: context.workspace.export(FAMILY_COLLECTION, file, format, patents=where),
    )

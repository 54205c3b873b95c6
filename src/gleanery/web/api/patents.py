"""Choosing patent families, fetching their US text, and their statistics."""

from inspect import Parameter, Signature
from typing import Annotated, Any

from fastapi import Depends, Query
from fastapi.responses import Response
from pydantic import Field

from gleanery.background.process import BackgroundJob
from gleanery.errors import NotFoundError
from gleanery.export.report import Format
from gleanery.patents import network_files, report
from gleanery.patents.fetch_plan import FetchPlan
from gleanery.patents.filters import OPTIONS, PatentFilter
from gleanery.patents.queries import Patent, PatentList
from gleanery.patents.statistics import Statistics
from gleanery.store.patents import DOCUMENT_COLLECTION, FAMILY_COLLECTION
from gleanery.web.api.routing import Body, Count, Limit, Router, Text, download
from gleanery.web.app_state import Context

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
def get_statistics(context: Context, where: Chosen) -> Statistics:
    return context.workspace.patent_stats(where)


@router.get("/patents/report")
def download_report(context: Context, where: Chosen) -> Response:
    """One HTML file with all the charts."""
    page = report.html(get_statistics(context, where))
    return download("patents.html", lambda file: file.write(page.encode()))


@router.get("/patents/networks/{network}")
def download_network(context: Context, where: Chosen, network: str) -> Response:
    """One of the statistics' networks, as GraphML."""
    networks = get_statistics(context, where).networks
    if network not in networks:
        raise NotFoundError("web.no_network", known=list(networks))
    return download(
        f"{network}.graphml", lambda f: f.write(network_files.graphml(networks[network]))
    )


@router.get("/patents/export")
def export_patents(context: Context, where: Chosen, format: Format = "xlsx") -> Response:
    return download(
        f"{FAMILY_COLLECTION}.{format}",
        lambda file: context.workspace.export(FAMILY_COLLECTION, file, format, patents=where),
    )

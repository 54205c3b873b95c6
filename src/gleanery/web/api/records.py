"""Tables, charts, exports and single records."""

from functools import partial
from typing import Annotated

from fastapi import Query, Request
from fastapi.responses import Response
from msgspec import Struct
from pydantic import Field

from gleanery.columns.stored_facts import RecordFacts
from gleanery.errors import NotFoundError
from gleanery.export.report import Format
from gleanery.store.children import FILES
from gleanery.store.records import Event, Record
from gleanery.table.aggregate import Chart, Measure, Step
from gleanery.table.page import TablePage
from gleanery.web.api.routing import Body, Count, Limit, Place, Router, Text, download, exported
from gleanery.web.app_state import Context

router = Router(tags=["Records"])

Where = Annotated[
    list[Text], Query(description="Filters such as price>=3000, origin=成都 or cargo~钢.")
]


class MarkedPages(Body):
    records: Annotated[list[Count], Field(min_length=1, max_length=1000)]
    relevant: bool | None = True
    """None takes the marks away."""


class FullRecord(Struct):
    collection: str
    record: Record
    history: list[Event]
    tables: dict[str, list[dict[str, str]]]
    """Those in its own page, by name."""
    attachments: list[dict[str, str]]


@router.get("/collections/{name}/records")
def list_records(
    context: Context,
    name: str,
    where: Where = [],
    sort: Text = "",
    offset: Count = 0,
    limit: Limit = 50,
    all: bool = False,
) -> TablePage:
    """A page of the table, with one row per group unless `all`. Sort by "column" or "-column"."""
    return context.workspace.table(
        name, where=where, sort=sort, offset=offset, limit=limit, all=all, catch_up=context.waits
    )


@router.get("/collections/{name}/chart")
def chart(
    context: Context,
    name: str,
    by: Annotated[list[Text], Query()],
    value: Text = "",
    measure: Measure = "mean",
    step: Step | None = None,
    where: Where = [],
    all: bool = False,
    limit: Limit = 30,
    largest: bool = False,
) -> Chart:
    """A typed column by other columns or over time; with no `value`, a count of rows."""
    return context.workspace.chart(
        name,
        value or None,
        by=by,
        measure=measure,
        step=step,
        limit=limit,
        largest=largest,
        where=where,
        all=all,
        catch_up=context.waits,
    )


@router.get("/collections/{name}/export")
def export(
    request: Request,
    context: Context,
    name: str,
    format: Format = "xlsx",
    where: Where = [],
    sort: Text = "",
    q: Text = "",
    since: Text = "",
    all: bool = False,
    columns: Annotated[list[Text], Query(description="Only these, in this order: A,B,C.")] = [],
) -> Response:
    """Every row that the filters and the search `q` choose, as a file.

    The header `Gleanery-Folded` says how many duplicates have no line, and `Gleanery-Notes`, as a
    JSON list, how many lines there are and what was cut or could not be read.
    """
    write = partial(
        context.workspace.export,
        name,
        format=format,
        all=all,
        since=since or None,
        where=where,
        sort=sort,
        query=q,
        columns=columns,
    )
    return exported(request, f"{name}.{format}", write)


@router.get("/records/{record}")
def get_record(context: Context, record: Count) -> FullRecord:
    workspace = context.workspace
    name = workspace.collection_of(record).name
    held, files = workspace.record(record), workspace.attachments(record)
    tables = workspace.child_rows(record)
    if files:
        tables.pop(FILES, None)
    return FullRecord(name, held, workspace.history(record), tables, files)


@router.post("/pages/mark")
def mark_pages(context: Context, marked: MarkedPages) -> None:
    """Mark a topic crawl's pages as relevant or not, for its next run to learn from."""
    context.workspace.mark_pages(marked.records, marked.relevant)


@router.get("/records/{record}/facts")
def get_facts(context: Context, record: Count) -> RecordFacts:
    """Its standard facts, each with the passage that states it, and its related records."""
    return context.workspace.facts(record)


@router.get("/records/{record}/attachments/{place}")
def download_attachment(context: Context, record: Count, place: Place) -> Response:
    """The copy that a crawl downloaded."""
    file = next(iter(context.workspace.attachments(record)[place - 1 :]), None)
    if not file or not (path := context.workspace.path / file["path"]).is_file():
        raise NotFoundError("web.not_found")
    name = file["name"].removesuffix(path.suffix) + path.suffix
    return download(name, lambda to: to.write(path.read_bytes()))

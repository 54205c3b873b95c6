"""Adding sources, and running and watching their crawls."""

from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Form, UploadFile
from msgspec import Struct
from pydantic import Field, create_model

from gleanery.background.process import BackgroundJob
from gleanery.crawl.options import CrawlRequest, Option, user_options
from gleanery.crawl.preview import Preview
from gleanery.crawl.searches import starts
from gleanery.crawl.sources import permit_for
from gleanery.crawl.start_urls import checked_url
from gleanery.errors import UsageError
from gleanery.importer.reports import ImportReport
from gleanery.rules import toml
from gleanery.rules.edit import with_names
from gleanery.store.background_jobs import Schedule
from gleanery.store.nodes import NodeStatus
from gleanery.store.runs import Report
from gleanery.store.status import Status
from gleanery.web.api.routing import MAX_UPLOAD, Body, Count, Limit, LongText, Router, Text, saved
from gleanery.web.app_state import Context

router = Router(tags=["Sources and runs"])


class PreviewRequest(Body):
    url: Text = ""
    curl: Annotated[LongText, Field(description="The text of a cURL command.")] = ""
    data: LongText = ""
    form: list[Text] = []
    choice: Annotated[int, Field(ge=1, le=100)] = 1
    render: bool | None = None
    headers: list[LongText] = []
    cookies: Annotated[LongText, Field(description="The text of a cookies.txt file.")] = ""


class _Crawl(Body):
    urls: Annotated[list[Text], Field(max_length=1000)] = []
    name: Text = ""
    mode: Literal["list", "details", "site", "topic"] = "list"
    columns: Annotated[
        dict[Text, Text], Field(description="New names for the rule's columns; '' drops one.")
    ] = {}
    cluster: bool = False


def _field(option: Option, default: Any) -> tuple[Any, Any]:
    # A request must not name the server's files, so it carries their text.
    said = option.help + " Give the file's text." * (option.kind is Path)
    limited = {
        Path: LongText | None,
        list[str]: list[LongText],
        str: Text,
        str | None: LongText | None,
        int: Count,
    }
    kind = (limited | {int | None: Count | None}).get(option.kind, option.kind)
    return kind, Field(default, description=said)


_OPTIONS: dict[str, Any] = {name: _field(option, usual) for name, option, usual in user_options()}
NewCrawl: Any = create_model("NewCrawl", __base__=_Crawl, **_OPTIONS)


class RefreshRequest(Body):
    resume: Annotated[bool, Field(description="Only finish and retry what is left.")] = False
    quick: bool = False
    max_pages: Count | None = None
    cluster: bool = False


class Timing(Body):
    every: Annotated[Text, Field(description="Such as 30m, 1h or 1d; '' for never.")] = ""
    quick: bool = False


class Started(Struct):
    collection: str


@router.get("/collections")
def list_collections(context: Context) -> list[Status]:
    return context.workspace.status()


@router.get("/collections/{name}")
def get_collection(context: Context, name: str) -> Status:
    return context.workspace.status(name)[0]


@router.delete("/collections/{name}")
def delete_collection(context: Context, name: str) -> None:
    context.workspace.drop(name)


@router.post("/preview")
def preview(context: Context, asked: PreviewRequest) -> Preview:
    """Fetch one page and show its list. Nothing is stored."""
    # Anything but a URL would be read as the path of a saved page, and one line as a file's.
    urls = [checked_url(asked.url)] if asked.url or not asked.curl else []
    search: dict[str, Any] = {
        "curl": asked.curl and f"{asked.curl}\n",
        "data": asked.data,
        "form": asked.form,
    }
    permit = permit_for(starts(urls, CrawlRequest.of(search))[0].typed, context.private_hosts)
    return next(
        context.workspace.preview(
            urls,
            choice=asked.choice,
            headers=asked.headers,
            cookies=f"{asked.cookies}\n" if asked.cookies else None,
            render=asked.render,
            permit=permit,
            workspace=context.workspace.path,
            **search,
        )
    )


@router.post("/crawls")
def start_crawl(context: Context, crawl: NewCrawl) -> Started:
    """Start a crawl, which goes on in the background."""
    options = crawl.model_dump(include=set(_OPTIONS), exclude_unset=True)
    if crawl.mode in ("details", "site"):
        options[crawl.mode] = True
    if crawl.mode == "site":
        options.pop("keywords", None)  # The form sends its hidden fields too.
    for name, option, _ in user_options():
        if option.kind is Path and options.get(name):
            options[name] += "\n"
    request = CrawlRequest.of(options)
    if crawl.mode == "topic" and not request.has_topic:
        raise UsageError("crawl.no_keyword")
    if options.pop("rule", None) and not request.walks:
        options["rule"] = toml.dumps(with_names(toml.loads(crawl.rule), crawl.columns))
    name = crawl.name.strip() or context.workspace.name_for("".join(crawl.urls[:1]), **options)
    options |= {"urls": crawl.urls, "private_hosts": context.private_hosts}
    context.supervisor.start(BackgroundJob("crawl", [name], options, crawl.cluster))
    return Started(name)


@router.post("/imports", max_body_size=MAX_UPLOAD)
def import_files(
    context: Context,
    files: list[UploadFile],
    name: Annotated[Text, Form()] = "",
    key: Annotated[list[Text], Form()] = [],
    base_url: Annotated[Text, Form()] = "",
    encoding: Annotated[Text, Form()] = "",
    header_row: Annotated[int | None, Form(ge=1, le=10**6)] = None,
    no_header: Annotated[bool, Form()] = False,
    sheet: Annotated[list[Text], Form()] = [],
    dry_run: Annotated[bool, Form()] = False,
) -> ImportReport:
    """Import tables, JSON, saved pages, documents, patent files or ZIPs: 512 MB at a time."""
    with saved(context.workspace.path, files) as paths:
        return context.workspace.import_files(
            paths,
            name or None,
            key=list(filter(None, key)),
            base_url=base_url,
            processes=1,
            encoding=encoding,
            header_row=header_row,
            no_header=no_header,
            sheet=list(filter(None, sheet)),
            dry_run=dry_run,
        )


@router.get("/collections/{name}/runs")
def list_runs(context: Context, name: str, limit: Limit = 20) -> list[Report]:
    """The newest first. A run under way is among them, with its counts so far."""
    return context.workspace.runs(name, limit)


@router.post("/collections/{name}/runs")
def run_again(context: Context, name: str, again: RefreshRequest) -> Started:
    """Refresh a collection, or resume it."""
    name = get_collection(context, name).name
    context.supervisor.start(
        BackgroundJob("refresh", [name], again.model_dump(exclude={"cluster"}), again.cluster)
    )
    return Started(name)


@router.post("/collections/{name}/stop")
def stop_run(context: Context, name: str) -> None:
    context.supervisor.stop(name)


@router.delete("/collections/{name}/sources")
def stop_watching(context: Context, name: str, url: Text) -> None:
    """Leave a source out of later refreshes. Its records stay."""
    context.workspace.stop_watching(name, url)


@router.post("/collections/{name}/accept")
def accept_collapse(context: Context, name: str, source: Text = "") -> list[str]:
    """Confirm that a list really has lost most of its records."""
    return context.workspace.accept_collapse(name, source=source)


@router.get("/collections/{name}/schedule")
def get_schedule(context: Context, name: str) -> Schedule | None:
    return context.supervisor.schedule(name)


@router.put("/collections/{name}/schedule")
def set_schedule(context: Context, name: str, timing: Timing) -> None:
    context.supervisor.set_schedule(name, timing.every, quick=timing.quick)


@router.get("/nodes")
def list_nodes(context: Context) -> list[NodeStatus]:
    return context.workspace.nodes()

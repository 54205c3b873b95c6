"""Collections, and running and watching their crawls."""

from typing import Annotated

from msgspec import Struct
from pydantic import Field

from gleanery.background.process import BackgroundJob
from gleanery.crawl.logins import pasted_login
from gleanery.crawl.source_settings import SourceSettings
from gleanery.store.background_jobs import Schedule
from gleanery.store.nodes import NodeStatus
from gleanery.store.runs import Report
from gleanery.store.status import Status
from gleanery.web.api.routing import Body, Count, Limit, LongText, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Sources and runs"])


class RefreshRequest(Body):
    resume: Annotated[bool, Field(description="Only finish and retry what is left.")] = False
    quick: bool = False
    max_pages: Count | None = None
    cluster: Annotated[bool | None, Field(description="By default, as the last run.")] = None


class Timing(Body):
    every: Annotated[Text, Field(description="Such as 30m, 1h or 1d; '' for never.")] = ""
    quick: bool = False


class SourceOptions(Body):
    """An option that is left out goes back to its default."""

    details: bool | None = None
    attachments: bool | None = None
    render: bool | None = None
    max_pages: Count | None = None
    delay: float | None = None
    concurrency: Count | None = None
    keywords: list[Text] | None = None
    same_site: bool | None = None


class NewLogin(Body):
    login: Annotated[
        LongText,
        Field(description="A cURL command, a cookies.txt, cookies or headers; '' for none."),
    ] = ""


class RollCall(Struct):
    answered: int
    nodes: list[NodeStatus]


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


@router.get("/collections/{name}/runs")
def list_runs(context: Context, name: str, limit: Limit = 20) -> list[Report]:
    """The newest first. A run under way is among them, with its counts so far."""
    return context.workspace.runs(name, limit)


@router.post("/collections/{name}/runs")
def run_again(context: Context, name: str, again: RefreshRequest) -> Started:
    """Refresh a collection, or resume it."""
    name = get_collection(context, name).name
    options = again.model_dump(exclude={"cluster"})
    cluster = context.supervisor.was_on_cluster(name) if again.cluster is None else again.cluster
    context.supervisor.start(BackgroundJob("refresh", [name], options, cluster))
    return Started(name)


@router.post("/collections/{name}/stop")
def stop_run(context: Context, name: str) -> None:
    context.supervisor.stop(name)


@router.get("/collections/{name}/source")
def get_source(context: Context, name: str, url: Text) -> SourceSettings:
    return context.workspace.source(name, url)


@router.put("/collections/{name}/source/options")
def set_source_options(context: Context, name: str, url: Text, options: SourceOptions) -> None:
    context.workspace.edit_source(name, url, **options.model_dump())


@router.put("/collections/{name}/source/login")
def set_source_login(context: Context, name: str, url: Text, given: NewLogin) -> None:
    context.workspace.edit_source(name, url, **pasted_login(given.login))


@router.delete("/collections/{name}/sources")
def stop_watching(context: Context, name: str, url: Text, records: bool = False) -> None:
    """Leave a source out of later refreshes. Its records stay, unless `records` is true."""
    workspace = context.workspace
    (workspace.remove_source if records else workspace.stop_watching)(name, url)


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


@router.post("/nodes/check")
def check_nodes(context: Context) -> RollCall:
    """Let the nodes that are waiting for a run dial in. It takes a few seconds."""
    context.supervisor.check_nodes()
    nodes = list_nodes(context)
    return RollCall(sum(node.state not in ("left", "lost") for node in nodes), nodes)

"""Collections, and running and watching their crawls."""

from typing import Annotated

from msgspec import Struct
from pydantic import Field

from gleanery.background.process import BackgroundJob
from gleanery.store.background_jobs import Schedule
from gleanery.store.nodes import NodeStatus
from gleanery.store.runs import Report
from gleanery.store.status import Status
from gleanery.web.api.routing import Body, Count, Limit, Router, Text
from gleanery.web.app_state import Context

router = Router(tags=["Sources and runs"])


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

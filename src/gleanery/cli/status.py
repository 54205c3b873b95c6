"""`gleanery status`, `accept` and `drop`."""

from __future__ import annotations

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.cluster import show_nodes
from gleanery.cli.options import DEFAULT_WORKSPACE, JsonOption, WorkspaceOption, opened
from gleanery.cli.output import counted, say, show, show_json, show_table, when

if TYPE_CHECKING:
    from gleanery.store.status import Status

app = typer.Typer()

_FAILURES_IN_OVERVIEW = 5


@app.command()
def status(
    name: Annotated[str | None, typer.Argument(help="Default: every collection.")] = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Show collections, their last runs, the pages that failed, and any nodes."""
    with opened(workspace) as ws:
        found, nodes = ws.status(name), ws.nodes()
    if as_json:
        show_json({"collections": found, "nodes": nodes})
        return
    if name:
        _show_one(found[0])
    elif found:
        _show_all(found)
    else:
        say("This workspace is empty. Fill it with `gleanery crawl` or `gleanery import`.")
    if nodes:
        show("")
        show_nodes(nodes)


@app.command()
def accept(
    name: Annotated[str, typer.Argument(help="The collection.")],
    source: Annotated[
        str, typer.Option(metavar="URL", help="Only the sources whose URL holds this text.")
    ] = "",
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Confirm that a list really has lost most of its records."""
    with opened(workspace) as ws:
        for url in ws.accept_collapse(name, source=source):
            say(f"Accepted the shorter list of {url}.")


@app.command()
def drop(
    name: Annotated[str, typer.Argument(help="The collection.")],
    source: Annotated[
        str | None, typer.Option(metavar="URL", help="Only stop watching this; keep its records.")
    ] = None,
    records: Annotated[
        bool, typer.Option("--records", help="With --source, delete its records too.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Delete a collection, or stop watching one of its sources."""
    with opened(workspace) as ws:
        if source and records:
            if yes or typer.confirm(f"Delete {source} and its records?", abort=True, err=True):
                say(f"Deleted {counted(ws.remove_source(name, source), 'record')}.")
            return
        if source:
            ws.stop_watching(name, source)
            say(f"{name} no longer watches {source}.")
            return
        held = counted(ws.status(name)[0].records, "record")
        if yes or typer.confirm(f"Delete {name} and its {held}?", abort=True, err=True):
            ws.drop(name)
            say(f"Deleted {name}.")


def _show_all(found: list[Status]) -> None:
    rows = [(s.name, f"{s.records:,}", len(s.sources), _last_run(s)) for s in found]
    show_table(("collection", "records", "sources", "last run"), rows)
    for collection in found:
        _show_failures(collection, _FAILURES_IN_OVERVIEW)


def _show_one(found: Status) -> None:
    from gleanery.crawl.summary import headline, verdict_lines

    show(f"{found.name}: {counted(found.records, 'record')}")
    show(f"Columns: {', '.join(found.columns)}")
    if found.last_run:
        show(f"Last run, {_last_run(found)}. {headline(found.last_run)}")
        for line in verdict_lines(found.last_run):
            show(f"  {line}")
    rows = [(s.address, f"{s.records:,}", s.waiting, len(s.failed_pages)) for s in found.sources]
    show("")
    show_table(("source", "records", "pages waiting", "pages failed"), rows)
    _show_failures(found, None)


def _last_run(found: Status) -> str:
    return f"{when(found.last_run.started)}, {found.last_run.status}" if found.last_run else ""


def _show_failures(found: Status, limit: int | None) -> None:
    failed = [page for source in found.sources for page in source.failed_pages]
    if failed:
        show(
            f"\n{found.name}: {counted(len(failed), 'failed page')}, which the next run tries again"
        )
    for page in failed[:limit]:
        show(f"  {page.url} ({page.reason}): {page.message}")
    if limit and len(failed) > limit:
        show(f"  and {len(failed) - limit:,} more: gleanery status {shlex.quote(found.name)}")

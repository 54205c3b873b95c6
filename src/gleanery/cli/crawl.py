"""`gleanery crawl` and `gleanery refresh`."""

from __future__ import annotations

import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from gleanery.cli.common import (
    DEFAULT_WORKSPACE,
    ClusterOption,
    JsonOption,
    ProcessesOption,
    SchedulerOption,
    WorkspaceOption,
    opened,
    say,
    show_json,
)
from gleanery.crawl.options import CONCURRENCY, DELAY, STRATEGIES, Placement
from gleanery.errors import GleaneryError

if TYPE_CHECKING:
    from gleanery.schedule import Notifier
    from gleanery.store.runs import Report
    from gleanery.workspace import Workspace

app = typer.Typer()

NotifyOption = Annotated[
    list[str] | None,
    typer.Option(metavar="URL", help="Send the digest and any failure to this Apprise address."),
]


@app.command()
def crawl(
    urls: Annotated[list[str], typer.Argument(metavar="URL...", help="Each list's first page.")],
    name: Annotated[
        str | None, typer.Option(help="The collection to fill. Default: from the address.")
    ] = None,
    rule: Annotated[
        Path | None, typer.Option(help="Use this rule file instead of learning.")
    ] = None,
    details: Annotated[
        bool, typer.Option("--details", help="Read each record's own page.")
    ] = False,
    render: Annotated[bool, typer.Option("--render", help="Load pages in Chromium.")] = False,
    max_pages: Annotated[int | None, typer.Option(help="Stop after so many requests.")] = None,
    delay: Annotated[float, typer.Option(help="Seconds between requests to a host.")] = DELAY,
    concurrency: Annotated[int, typer.Option(help="Requests at once to a host.")] = CONCURRENCY,
    site: Annotated[bool, typer.Option("--site", help="Walk the whole site.")] = False,
    keyword: Annotated[
        list[str] | None, typer.Option(help="Walk towards pages about this. Repeat it.")
    ] = None,
    topic: Annotated[Path | None, typer.Option(help="Walk towards this file's topic.")] = None,
    same_site: Annotated[
        bool, typer.Option("--same-site", help="Keep a topic crawl to its start sites.")
    ] = False,
    strategy: Annotated[
        str, typer.Option(help=f"How a topic crawl chooses links: {', '.join(STRATEGIES)}.")
    ] = STRATEGIES[0],
    header: Annotated[
        list[str] | None, typer.Option(help='Send "Name: value" to the named sites. Repeat it.')
    ] = None,
    cookies: Annotated[Path | None, typer.Option(help="A cookies.txt file to log in with.")] = None,
    notify: NotifyOption = None,
    cluster: ClusterOption = False,
    scheduler: SchedulerOption = None,
    processes: ProcessesOption = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Follow each list to its end. Run it again to resume or update."""
    notifier = _notifier(notify)
    with opened(workspace, create=True) as ws, _stop_on_signal() as stop:
        report = ws.crawl(
            urls,
            name,
            rule=rule,
            details=details,
            render=render,
            max_pages=max_pages,
            delay=delay,
            concurrency=concurrency,
            site=site,
            keywords=keyword or (),
            topic=topic,
            same_site=same_site,
            strategy=strategy,
            headers=header or (),
            cookies=cookies,
            placement=Placement(cluster, scheduler, processes),
            stop=stop,
        )
        if as_json:
            show_json(report)
        is_first = not (report.unchanged or report.changed)
        is_well = _tell(ws, [report], notifier, digest=not is_first)
    if is_first and report.new and not as_json:
        where = "" if workspace == DEFAULT_WORKSPACE else f" -w {shlex.quote(str(workspace))}"
        output = shlex.quote(f"{report.collection}.xlsx")
        say(f"Next: gleanery export {shlex.quote(report.collection)} -o {output}{where}")
    raise typer.Exit(130 if stop.is_set() else 0 if is_well else 1)


@app.command()
def refresh(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="Default: every collection.")
    ] = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Stop after two known pages of a newest-first list.")
    ] = False,
    max_pages: Annotated[
        int | None, typer.Option(help="Stop each source after so many requests.")
    ] = None,
    every: Annotated[
        str | None, typer.Option(metavar="INTERVAL", help="Keep running: 30m, 1h, 1d.")
    ] = None,
    notify: NotifyOption = None,
    cluster: ClusterOption = False,
    scheduler: SchedulerOption = None,
    processes: ProcessesOption = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
) -> None:
    """Crawl collections again as they were set up, and show what changed."""
    from gleanery.schedule import rounds, seconds_in

    notifier, placement = _notifier(notify), Placement(cluster, scheduler, processes)
    is_well = True
    with opened(workspace) as ws, _stop_on_signal() as stop:
        for _ in rounds(seconds_in(every), stop) if every else [None]:
            reports = ws.refresh(
                names or (), quick=quick, max_pages=max_pages, placement=placement, stop=stop
            )
            if as_json:
                show_json(reports)
            is_well = _tell(ws, reports, notifier, digest=True)
            for user, count in ws.feed_counts().items():
                say(f"{count:,} unread in the feed: gleanery feed --user {shlex.quote(user)}")
    raise typer.Exit(130 if stop.is_set() else 0 if is_well else 1)


def _notifier(urls: list[str] | None) -> Notifier | None:
    from gleanery.schedule import Notifier

    return Notifier(urls) if urls else None


def _tell(
    ws: Workspace, reports: Sequence[Report], notifier: Notifier | None, *, digest: bool
) -> bool:
    """Show and send the reports, and return whether all went well."""
    from gleanery.crawl.summary import summary

    for news in filter(None, map(ws.digest, reports if digest else ())):
        say(f"{news}\n")
    # Failures come last, where they are seen.
    for report in sorted(reports, key=lambda report: not report.ok):
        say(summary(report))
    try:
        if notifier:
            notifier.send(ws, reports)
    except GleaneryError as error:
        say(f"Error: {error}")
        return False
    return all(report.ok for report in reports)


@contextmanager
def _stop_on_signal() -> Iterator[Event]:
    """Have Ctrl-C or a service manager end the run in good order, so that it gives its summary."""
    stop = Event()
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, lambda *_: stop.set()) for number in numbers]
    try:
        yield stop
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)

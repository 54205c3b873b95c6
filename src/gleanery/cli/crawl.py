"""`gleanery crawl` and `gleanery refresh`."""

from __future__ import annotations

import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gleanery.cli.options import (
    DEFAULT_WORKSPACE,
    ClusterOption,
    JsonOption,
    ProcessesOption,
    SchedulerOption,
    WorkspaceOption,
    opened,
)
from gleanery.cli.output import say, show_json
from gleanery.cli.startup import load_aiohttp
from gleanery.crawl.options import Placement, takes_options, user_options
from gleanery.errors import GleaneryError
from gleanery.messages import Message

if TYPE_CHECKING:
    from gleanery.notify import Notifier
    from gleanery.store.runs import Report
    from gleanery.workspace import Workspace

app = typer.Typer()

NotifyOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="URL", help="Send the digest and any failure to this webhook, robot or Apprise URL."
    ),
]


def crawl_flag(name: str) -> Any:
    """Return the flag of one of a crawl's options, which `extract` may take too."""
    option = next(option for each, option, _ in user_options() if each == name)
    flag = option.flag or f"--{name.replace('_', '-')}"
    said = option.help + " Repeat it." * (option.kind == list[str])
    metavar = "FILE" if option.kind is Path else None
    return typer.Option(flag, help=said, metavar=metavar)


@app.command()
@takes_options(lambda name, option: Annotated[option.kind | None, crawl_flag(name)])
def crawl(
    urls: Annotated[
        list[str] | None, typer.Argument(metavar="URL...", help="Each list's first page.")
    ] = None,
    name: Annotated[
        str | None, typer.Option(help="The collection to fill. Default: from the URL.")
    ] = None,
    *,
    notify: NotifyOption = None,
    cluster: ClusterOption = False,
    scheduler: SchedulerOption = None,
    processes: ProcessesOption = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    **options: Any,
) -> None:
    """Follow each list to its end. Run it again to resume or update."""
    notifier = _notifier(notify)
    with opened(workspace, create=True) as ws, _stop_on_signal() as stop:
        placement = _placed(cluster, scheduler, processes)
        report = ws.crawl(urls or (), name, placement=placement, stop=stop, **options)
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

    notifier, placement = _notifier(notify), _placed(cluster, scheduler, processes)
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


def _placed(cluster: bool, scheduler: str | None, processes: int | None) -> Placement:
    if not (cluster or scheduler or processes):  # Then this process fetches the pages itself.
        load_aiohttp()
    return Placement(cluster, scheduler, processes)


def _notifier(urls: list[str] | None) -> Notifier | None:
    if not urls:
        return None
    from gleanery.notify import Notifier

    return Notifier(urls)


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
    is_sent = any(report.status == "interrupted" for report in reports) or sent_alerts(ws)
    try:
        if notifier:
            notifier.send(ws, reports)
    except GleaneryError as error:
        say(Message("cli.error", cause=error))
        return False
    return is_sent and all(report.ok for report in reports)


def sent_alerts(ws: Workspace) -> bool:
    """Send saved searches' new matches, and return whether all went well."""
    if not ws.search_alerts():
        return True
    from gleanery.notify import send_alerts

    try:
        if count := send_alerts(ws):
            say(Message("notify.matches_sent", count=count))
    except GleaneryError as error:
        say(Message("cli.error", cause=error))
        return False
    return True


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

"""One job for a child process, and both ends of the pipes to it.

The child reads one line of JSON, writes a line when it has started and another when it has ended,
and stops in good order when its input closes, as it does when the server dies.
"""

from __future__ import annotations

import logging
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Event
from typing import Any, Literal

from msgspec import Struct, json

from gleanery import errors, logs, messages, plugins
from gleanery.crawl.options import Placement
from gleanery.notify import Notifier, send_alerts
from gleanery.parent import when_input_closes
from gleanery.store.runs import Report
from gleanery.workspace import Workspace

log = logging.getLogger("gleanery.background")  # In the child, __name__ is __main__.

_ENCODING_SECONDS = 5  # Then words have their turn again.
_IDLE_SECONDS = 0.5


class BackgroundJob(Struct, frozen=True):
    kind: Literal["crawl", "refresh", "reread", "fetch", "catch up", "check nodes"]
    names: list[str] = []
    """The collections that it fills."""
    options: dict[str, Any] = {}
    """For the workspace call of that kind."""
    cluster: bool = False
    rereads: bool = False
    """Whether a crawl has edited a rule, whose other sources are then to be read again."""

    def resumed(self) -> BackgroundJob:
        """Return what finishes this job after a restart. It holds none of the user's secrets."""
        if self.kind in ("fetch", "reread"):
            return self
        return BackgroundJob("refresh", self.names, {"resume": True}, self.cluster)


class _Reply(Struct):
    error: str = ""
    message: messages.Text = ""


class JobProcess:
    """The server's end."""

    def __init__(self, folder: Path, job: BackgroundJob) -> None:
        self.job = job
        # -P keeps the working folder's files from being imported.
        command = [sys.executable, "-P", "-m", __name__, str(folder)]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        self._input.write(json.encode(job) + b"\n")
        self._input.flush()

    @property
    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def receive(self) -> None:
        """Wait for the child's next reply, and raise its error if it had one."""
        line = self._output.readline()
        if not line:
            raise errors.GleaneryError("crawl.process_died")
        reply = messages.loads(line, _Reply)
        if reply.error:
            raise getattr(errors, reply.error, errors.GleaneryError)(reply.message)

    def stop(self) -> None:
        with suppress(OSError):
            self._input.close()

    def close(self, timeout: float = 10) -> None:
        self.stop()
        try:
            self._process.wait(timeout)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._output.close()


def _do(workspace: Workspace, job: BackgroundJob, stop: Event) -> None:
    options, placement = job.options, Placement(cluster=job.cluster)
    if job.kind == "crawl":
        report = workspace.crawl(name=job.names[0], placement=placement, stop=stop, **options)
        if report.failed_pages and not any(
            c.name == report.collection for c in workspace.collections()
        ):
            raise errors.GleaneryError(report.failed_pages[0].message)
        _notify(workspace, [report], stop)
        if job.rereads and not stop.is_set():
            _do(workspace, BackgroundJob("reread", job.names), stop)
    elif job.kind == "refresh":
        reports = workspace.refresh(job.names, placement=placement, stop=stop, **options)
        _notify(workspace, reports, stop)
    elif job.kind == "reread":
        _notify(workspace, [*filter(None, [workspace.reread(job.names[0], stop=stop)])], stop)
    elif job.kind == "fetch":
        plugins.fetch(workspace, placement=placement, stop=stop, **options)
        _notify(workspace, [], stop)
    elif job.kind == "check nodes":
        workspace.check_nodes()
    else:
        _keep_up(workspace, stop)


def _notify(workspace: Workspace, reports: list[Report], stop: Event) -> None:
    try:
        for report in reports:
            if report.status == "interrupted":
                workspace.keep_news(report)  # The run that finishes it tells of both.
            elif urls := workspace.alerts(report.collection):
                Notifier(urls, "web").send(workspace, [report])
    finally:
        if not stop.is_set():
            send_alerts(workspace)


def _keep_up(workspace: Workspace, stop: Event) -> None:
    if sys.platform != "win32":
        os.nice(10)
    while not stop.wait(_IDLE_SECONDS):
        for collection in workspace.collections():
            # It may be dropped meanwhile, or the disk be full; a reader then states the lag.
            try:
                workspace.catch_up_table(collection.name)
                workspace.catch_up_search(collection.name, seconds=_ENCODING_SECONDS)
            except errors.GleaneryError:
                log.debug("Could not catch up on %s", collection.name, exc_info=True)


def _main() -> None:
    logs.start()
    # Ctrl-C in the server's terminal reaches this process too, but the server decides.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    job, stop = json.decode(sys.stdin.buffer.readline(), type=BackgroundJob), Event()

    def send(reply: _Reply) -> None:
        with suppress(OSError):
            os.write(sys.stdout.fileno(), f"{messages.dumps(reply)}\n".encode())

    when_input_closes(stop.set)
    send_started = cache(lambda: send(_Reply()))
    try:
        with Workspace(sys.argv[1], progress=lambda *_: send_started()) as workspace:
            _do(workspace, job, stop)
    except errors.GleaneryError as error:
        log.debug("The %s job for %s failed", job.kind, job.names, exc_info=True)
        send(_Reply(type(error).__name__, error.message))
    else:
        send_started()
        send(_Reply())


if __name__ == "__main__":
    _main()

"""Refreshing again and again, and telling someone what each round found."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from threading import Event
from typing import TYPE_CHECKING

from gleanery.crawl.summary import summary
from gleanery.errors import GleaneryError, UsageError, needs_extra
from gleanery.values.dates import read_duration

if TYPE_CHECKING:
    from gleanery.store.runs import Report
    from gleanery.workspace import Workspace


def seconds_in(interval: str) -> float:
    """Read an interval such as "30m", "1h30m" or "2 days"."""
    if (seconds := read_duration(interval) or 0) < 1:
        raise UsageError("values.no_interval", text=interval)
    return seconds


def rounds(seconds: float, stop: Event | None = None) -> Iterator[None]:
    """Yield now, and then each time that the interval has passed, until `stop` is set."""
    stop = stop or Event()
    while not stop.is_set():
        # By the wall clock, in short waits, so that a laptop that slept catches up on waking.
        due = time.time() + seconds
        yield
        while time.time() < due and not stop.wait(min(1, max(0, due - time.time()))):
            pass


class Notifier:
    """Sends digests and failures through Apprise: by e-mail, webhook, WeCom, DingTalk and more."""

    def __init__(self, urls: Sequence[str]) -> None:
        with needs_extra("notify", "--notify"):
            import apprise

        self._apprise = apprise.Apprise()
        for number, url in enumerate(urls, 1):
            if not self._apprise.add(_as_apprise_reads(url)):
                # The address holds a password or a token, so it is not quoted.
                raise UsageError(
                    f"--notify address {number} is not one that Apprise knows. Examples: "
                    "https://host/hook, mailtos://user:password@host, wecombot://KEY, dingtalk://KEY"
                )

    def send(self, workspace: Workspace, reports: Sequence[Report]) -> None:
        """Send one message, unless every site was well and had no news."""
        news = [(report, workspace.digest(report)) for report in reports]
        told = [report for report, digest in news if digest or report.was_repaired or not report.ok]
        if not told:
            return
        failed = sum(sum(report.failures.values()) for report in told)
        title = (
            f"gleanery: {sum(r.new for r in told):,} new, {sum(r.changed for r in told):,} changed"
            + (f", {failed:,} failed" if failed else "")
        )
        # Failures come first, as some services cut a long message short.
        parts = [summary(report) for report in sorted(told, key=lambda report: report.ok)]
        body = "\n\n".join(parts + [digest for _, digest in news if digest])
        kind = "failure" if failed else "info"
        if not self._apprise.notify(body, title, notify_type=kind, body_format="text"):
            for report in told:
                workspace.keep_news(report)
            raise GleaneryError(
                "The notification could not be sent. Check the --notify address, and that its "
                "server is up. The records are stored, and the next digest will list them."
            )


def _as_apprise_reads(url: str) -> str:
    """A plain web address is a webhook that takes JSON, unless Apprise knows its service."""
    import apprise

    if url.startswith(("http://", "https://")) and not apprise.Apprise.instantiate(url):
        return "json" + url.removeprefix("http")
    return url

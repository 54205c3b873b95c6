"""Telling someone what a run found: by webhook, chat robot, e-mail or any service of Apprise."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from itertools import accumulate
from typing import TYPE_CHECKING

from gleanery import logs
from gleanery.crawl.summary import counted, summary
from gleanery.errors import GleaneryError, UsageError, needs_extra
from gleanery.messages import Face, Message, Wording
from gleanery.notify.webhooks import Webhook, robot_at
from gleanery.pages.urls import is_url, resolve

if TYPE_CHECKING:
    from gleanery.search.personal.alerts import Unsent
    from gleanery.store.runs import Report
    from gleanery.workspace import Workspace

log = logging.getLogger(__name__)
logs.redact("apprise")

Send = Callable[[str, str, str], None]
"""Takes a title, a body and a kind ("info" or "failure"), and raises unless they were accepted."""
IN_CHINESE = "#lang=zh"
"""Ends a URL whose messages are to be in Chinese."""
_ROBOT_BYTES = 10_000
"""Of matches in one run: as much as the tightest robot takes without cutting the message."""


class Notifier:
    """Sends digests and failures. Its URLs hold tokens, so messages name them by number."""

    def __init__(self, urls: Sequence[str], face: Face = "cli") -> None:
        self._senders = [
            (_sender(number, url.strip()), _wording(url.strip(), face))
            for number, url in enumerate(urls, 1)
        ]

    def test(self, text: str) -> None:
        for send, say in self._senders:
            send("gleanery", say(text), "info")

    def send(self, workspace: Workspace, reports: Sequence[Report]) -> None:
        """Send one message to each URL, unless every site was well and had no news."""
        told = [r for r in reports if r.was_repaired or not r.ok or workspace.digest(r)]
        if not told:
            return
        failed = sum(sum(report.failures.values()) for report in told)
        new, changed = sum(r.new for r in told), sum(r.changed for r in told)
        counts = counted({"new": new, "changed": changed, "failed": failed or None})
        refusals = []
        for number, (send, say) in enumerate(self._senders, 1):
            title = say(Message("summary.title", counts=counts))
            # Failures come first, as some services cut a long message short.
            parts = [summary(report, say) for report in sorted(told, key=lambda report: report.ok)]
            parts += [workspace.digest(report, say=say) for report in told]
            body = "\n\n".join(filter(None, parts))
            try:
                send(title, body, "failure" if failed else "info")
                log.info("Sent a notification to URL %d", number)
            except GleaneryError as error:
                refusals.append(Message("notify.at_url", number=number, cause=error))
        if refusals:
            for report in told:
                workspace.keep_news(report)
            raise GleaneryError("notify.not_sent", causes=refusals)


def send_alerts(workspace: Workspace) -> int:
    """Send saved searches' new matches to their URLs, and return how many were sent."""
    return workspace.deliver_alerts(_send_matches) if workspace.search_alerts() else 0


def _send_matches(unsent: Unsent) -> int:
    lines = unsent.lines
    if is_url(unsent.url) and robot_at(unsent.url):
        sizes = accumulate(len(line.encode()) + 1 for line in lines)
        lines = lines[: max(1, sum(size <= _ROBOT_BYTES for size in sizes))]
    title = Message("notify.matches", count=len(lines), query=unsent.alert.query[:80])
    later = [Message("notify.more", count=n)] if (n := unsent.total - len(lines)) else []
    send = _sender(unsent.alert.urls.index(unsent.url) + 1, unsent.url)
    say = _wording(unsent.url)
    send(say(title), "\n".join([*lines, *map(say, later)]), "info")
    return len(lines)


def _wording(url: str, face: Face = "cli") -> Wording:
    # Only the web's remedies have a Chinese wording.
    return Wording("web", "zh") if url.endswith(IN_CHINESE) else Wording(face)


def _sender(number: int, url: str) -> Send:
    say, url = _wording(url), url.removesuffix(IN_CHINESE)
    web_url = resolve(url, url) if is_url(url) else None
    if web_url and (robot_at(web_url) or not find_spec("apprise")):
        return Webhook(web_url, say).send
    with needs_extra("notify"):
        from apprise import Apprise

    # Apprise knows the web URLs of some services, such as Slack's, that want their own JSON.
    if not (service := Apprise(url)):
        if web_url:
            return Webhook(web_url, say).send
        raise UsageError("notify.unknown_url", number=number)

    def send(title: str, body: str, kind: str) -> None:
        if not service.notify(body, title, notify_type=kind, body_format="text"):
            raise GleaneryError("notify.not_delivered")

    return send

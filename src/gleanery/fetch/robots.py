"""What a site's robots.txt lets gleanery fetch (RFC 9309)."""

from __future__ import annotations

import re

from protego import Protego

AGENT = "gleanery"
# The least that the RFC has a crawler read; what follows is ignored.
_MOST_BYTES = 500 * 1024

# Protego also reads these misspellings, and a line with no colon.
_AGENT_LINE = re.compile(r"^\s*user[- ]?agent[ \t:]+(\*(?![^\s#])|[\w-]*).*", re.IGNORECASE)


class Robots:
    """The rules of one origin."""

    def __init__(self, body: bytes = b"") -> None:
        if len(body) > _MOST_BYTES:
            # Cut at a line end: a truncated rule would match more URLs than the whole one.
            body = body[:_MOST_BYTES].rpartition(b"\n")[0]
        lines = body.decode("utf-8-sig", "replace").splitlines()
        self._rules = Protego.parse("\n".join(map(_exact_agent, lines)))
        rate = self._rules.request_rate(AGENT)
        self.delay: float = max(
            self._rules.crawl_delay(AGENT) or 0.0, rate.seconds / rate.requests if rate else 0.0
        )
        """The seconds to leave between requests; 0 when the site names none."""
        self.sitemaps: list[str] = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, AGENT)


def _exact_agent(line: str) -> str:
    """A group is ours only by our whole product token. Protego would also match `glean`."""
    if not (match := _AGENT_LINE.match(line)):
        return line
    return f"User-agent: {match[1] if match[1].lower() in (AGENT, '*') else 'other'}"

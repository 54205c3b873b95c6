"""What a site's robots.txt lets gleanery fetch (RFC 9309)."""

from __future__ import annotations

from protego import Protego

AGENT = "gleanery"
# The least that the RFC has a crawler read; what follows is ignored.
_MOST_BYTES = 500 * 1024


class Robots:
    """The rules of one origin."""

    def __init__(self, body: bytes = b"") -> None:
        if len(body) > _MOST_BYTES:
            # Cut at a line end: a truncated rule would match more URLs than the whole one.
            body = body[:_MOST_BYTES].rpartition(b"\n")[0]
        self._rules = Protego.parse(body.decode("utf-8-sig", "replace"))
        rate = self._rules.request_rate(AGENT)
        self.delay: float = max(
            self._rules.crawl_delay(AGENT) or 0.0, rate.seconds / rate.requests if rate else 0.0
        )
        """The seconds to leave between requests; 0 when the site names none."""
        self.sitemaps: list[str] = list(self._rules.sitemaps)

    def allows(self, url: str) -> bool:
        return self._rules.can_fetch(url, AGENT)

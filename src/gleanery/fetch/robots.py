"""What a site's robots.txt lets gleanery fetch (RFC 9309)."""

from __future__ import annotations

from protego import Protego

AGENT = "gleanery"
# The least that the RFC has a crawler read; what follows is ignored.
_MOST_BYTES = 500 * 1024


class Robots:
    """The rules of one origin."""

    def __init__(self, text: str = "", *, unavailable: bool = False) -> None:
        self.unavailable = unavailable
        """The server failed to give its rules, so nothing may be fetched for now."""
        self._rules = Protego.parse(text)
        rate = self._rules.request_rate(AGENT)
        self.delay: float = max(
            self._rules.crawl_delay(AGENT) or 0.0, rate.seconds / rate.requests if rate else 0.0
        )
        """The seconds to leave between requests; 0 when the site names none."""
        self.sitemaps: list[str] = list(self._rules.sitemaps)

    @classmethod
    def from_response(cls, status: int, body: bytes) -> Robots:
        """Read the last answer to a request for /robots.txt, after any redirects."""
        if status >= 500 or status == 429:
            return cls(unavailable=True)
        if not 200 <= status < 300:
            return cls()
        if len(body) > _MOST_BYTES:
            # Half a rule would cover more than the whole one.
            body = body[:_MOST_BYTES].rpartition(b"\n")[0]
        return cls(body.decode("utf-8-sig", "replace"))

    def allows(self, url: str) -> bool:
        return not self.unavailable and self._rules.can_fetch(url, AGENT)

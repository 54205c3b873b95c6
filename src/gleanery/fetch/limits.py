"""How much one page may cost. Past a limit, that page alone is refused."""

from __future__ import annotations

from msgspec import Struct


class Limits(Struct, frozen=True):
    size: int = 50 * 2**20
    """Bytes after decompression. The default is the largest sitemap that the protocol allows."""
    seconds: float = 60
    """For a whole response."""
    silence: float = 15
    """Seconds to wait for a connection, or for the next byte."""
    loads: int = 500
    """How often a rendered list is asked for more rows."""
    unfolding: float = 600
    """Seconds for all of those loads."""

    @property
    def size_in_words(self) -> str:
        return f"{self.size / 2**20:g} MB"

"""The address guard: a site must not steer a crawl into this machine or its private network."""

from __future__ import annotations

import socket
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ada_url
from msgspec import Struct

from gleanery.fetch.failures import failed
from gleanery.pages.urls import origin

# IPv6 ranges whose last 32 bits are an IPv4 address: mapped, compatible, translated and NAT64.
_CARRY_IPV4 = [
    ip_network(net) for net in ("::ffff:0:0/96", "::/96", "::ffff:0:0:0/96", "64:ff9b::/96")
]
# Not public, though some supported releases of `ipaddress` call them global.
_ALSO_PRIVATE = [ip_network(net) for net in ("192.0.0.0/24", "64:ff9b:1::/48", "fec0::/10")]
# Endings that the public DNS never answers (RFC 6761, 6762 and 8375, and common practice).
_LOCAL_NAMES = (".localhost", ".local", ".localdomain", ".internal", ".home.arpa", ".lan", ".corp")


class Endpoint(Struct, frozen=True):
    """A host and port as a browser reads them, so that `0x7f.1` is `127.0.0.1`."""

    scheme: str
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Permit(Struct, frozen=True):
    """The private hosts and ports that a crawl may reach, and the secrets that it may send.

    Make it when the user names the URLs, and keep it, so that a name that was public then
    cannot point at a private address later.
    """

    private: frozenset[str] = frozenset()
    secrets: tuple[tuple[Endpoint, str], ...] = ()
    """Start URLs as typed, each with a site that may be sent the secrets in its query."""

    @classmethod
    def for_named(cls, urls: Iterable[str]) -> Permit:
        """Permit those of the user's own hosts that are private now. It may wait for DNS."""
        named = {endpoint(url) for url in urls}
        return cls(frozenset(str(place) for place in named if all(privacy(place.host))))

    def covers(self, place: Endpoint) -> bool:
        return str(place) in self.private


def endpoint(url: str) -> Endpoint:
    """Return where a URL leads. Raises FetchError unless it is an http(s) URL."""
    try:
        return _endpoint(origin(url))
    except ValueError:
        raise failed("bad URL") from None


@lru_cache(maxsize=4096)
def _endpoint(site: str) -> Endpoint:
    parts = ada_url.URL(site)
    if parts.protocol not in ("http:", "https:"):
        raise ValueError(parts.protocol)
    port = int(parts.port or (443 if parts.protocol == "https:" else 80))
    return Endpoint(parts.protocol[:-1], parts.hostname.strip("[]"), port)


def is_private(address: str) -> bool:
    """Tell whether an IP address is anything but a host of the public internet."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in net for net in _CARRY_IPV4):
            ip = IPv4Address(int(ip) & 0xFFFFFFFF)
        elif ip.sixtofour:
            ip = ip.sixtofour
    return not ip.is_global or ip.is_multicast or any(ip in net for net in _ALSO_PRIVATE)


def privacy(host: str) -> list[bool]:
    """Tell, for each IP address of a host, whether it is private. It may wait for DNS."""
    try:
        return [is_private(host)]
    except ValueError:
        pass
    try:
        answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        # Behind a proxy, often only the proxy can look names up. The name is all there is to judge.
        name = host.rstrip(".")
        return ["." not in name or name.endswith(_LOCAL_NAMES)]
    return [is_private(str(answer[4][0])) for answer in answers]

"""Which proxy, if any, the usual variables or the system's settings name for a host."""

from __future__ import annotations

from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

from yarl import URL

from gleanery.fetch.failures import Failure, FetchError
from gleanery.fetch.guard import Endpoint
from gleanery.messages import Message


class Proxies:
    """The settings as they were when the run began."""

    def __init__(self) -> None:
        self._settings = getproxies()

    def for_endpoint(self, place: Endpoint) -> URL | None:
        setting = self._settings.get(place.scheme) or self._settings.get("all")
        if not setting or proxy_bypass(str(place)) or self._exempts_network(place.host):
            return None
        with suppress(ValueError):
            proxy = URL(setting if "://" in setting else f"http://{setting}")
            if proxy.scheme in ("http", "https") and proxy.host:
                return proxy
        message = Message("fetch.bad_proxy", scheme=place.scheme, variable=place.scheme.upper())
        raise FetchError(Failure("proxy", message))

    def _exempts_network(self, host: str) -> bool:
        """NO_PROXY may hold ranges such as 10.0.0.0/8, which curl reads and urllib does not."""
        for entry in self._settings.get("no", "").split(","):
            with suppress(ValueError):
                if ip_address(host) in ip_network(entry.strip(), strict=False):
                    return True
        return False

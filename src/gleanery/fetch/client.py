"""The HTTP client: one request, one whole response.

Redirects, retries, politeness and cookies are the coordinator's, so that they hold across a
cluster. What must happen at the socket is here: the address guard, proxies and the limits.
"""

from __future__ import annotations

import asyncio
import os
import socket
import ssl
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from string import punctuation
from time import perf_counter
from typing import TYPE_CHECKING, Any, Self
from urllib.parse import quote

import ada_url
import aiohttp
from msgspec.structs import replace
from yarl import URL

from gleanery.fetch.decompress import ACCEPTED, DamagedError, decoded
from gleanery.fetch.failures import FetchError, failed
from gleanery.fetch.guard import Endpoint, Permit, endpoint, is_private, privacy
from gleanery.fetch.limits import Limits
from gleanery.fetch.proxies import Proxies
from gleanery.fetch.response import Response
from gleanery.fetch.robots import AGENT
from gleanery.messages import Message
from gleanery.pages.request import FORM, Request
from gleanery.pages.urls import referer_for
from gleanery.redaction import Mask
from gleanery.version import __version__

if TYPE_CHECKING:
    from gleanery.fetch.browser.session import Browser

USER_AGENT = f"{AGENT}/{__version__}"
_HEADERS = {
    "User-Agent": USER_AGENT,
    "Accept": "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8",
    "Accept-Encoding": ACCEPTED,
}
# aiohttp's default of 8 KB refuses real Content-Security-Policy headers.
_LONGEST_HEADER = 65_536
_SOCKETS = 10_240
_REFUSAL = "refused by the address guard"


class Client:
    """Pools of connections. Use it as `async with Client() as client`."""

    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._proxy_for = lru_cache(maxsize=4096)(Proxies().for_endpoint)
        self._privacy = lru_cache(maxsize=4096)(lambda host, minute: any(privacy(host)))

    async def __aenter__(self) -> Self:
        _allow_more_sockets()
        # Two pools, so that a connection opened under a permit never serves a request without it.
        self._public = self._session(_public_socket)
        self._permitted = self._session(None)
        return self

    async def __aexit__(self, *_: object) -> None:
        if "browser" in vars(self):
            await self.browser.close()
        await self._public.close()
        await self._permitted.close()

    @cached_property
    def browser(self) -> Browser:
        from gleanery.fetch.browser.session import Browser

        return Browser(self.limits, USER_AGENT)

    async def fetch(self, request: Request, headers: Mapping[str, str], permit: Permit) -> Response:
        """Return the response, whatever its status, or raise FetchError.

        Only here does a request hold its URL's secrets; all other code sees placeholders.
        """
        if not (permit.secrets and (mask := _mask_for(permit, endpoint(request.url)))):
            return await self._send(request, headers, permit)
        body = mask.reveal(request.body, quoted=request.content_type.startswith(FORM))
        revealed = replace(request, url=mask.reveal(request.url), body=body)
        headers = {name: mask.reveal(value, quoted=False) for name, value in headers.items()}
        response = await self._send(revealed, headers, permit)
        # A change of length would damage a PDF or an archive.
        is_binary = response.body.startswith(b"%PDF") or b"\0" in response.body[:1024]
        return replace(
            response,
            url=request.url,
            request=request,
            headers={name: mask.hide_text(value) for name, value in response.headers.items()},
            body=response.body if is_binary else mask.hide(response.body),
        )

    async def _send(self, request: Request, headers: Mapping[str, str], permit: Permit) -> Response:
        try:
            # A link is in this form already. With any other spelling, aiohttp and the guard
            # might disagree about the host.
            url = ada_url.normalize_url(request.url)
        except ValueError:
            raise failed("bad URL") from None
        place = endpoint(url)
        proxy = self._proxy_for(place)
        permitted = permit.covers(place)
        if proxy and not permitted and await self._is_private(place.host):
            raise failed("private address", str(place))
        session = self._permitted if permitted or proxy else self._public
        if request.body:
            headers = {"Content-Type": request.content_type, **headers}
        if referer := referer_for(url, request.referer):
            headers = {"Referer": referer, **headers}
        started = perf_counter()
        try:
            reply = await session.request(
                request.method,
                URL(url, encoded=True),
                headers=headers,
                data=request.body.encode() or None,
                proxy=proxy,
                ssl=self._tls if place.scheme == "https" or proxy else True,
                allow_redirects=False,
            )
            async with reply:
                body = await self._body(reply, place)
        except (aiohttp.ClientError, OSError, EOFError, ValueError) as error:
            # The cause is left out, as aiohttp's messages can quote headers and proxy passwords.
            raise self._explain(error, str(place)) from None
        if proxy and reply.status == 407:
            raise failed("proxy", str(place), "HTTP 407")
        return Response(
            request.url,
            reply.status,
            {name.lower(): _text(value) for name, value in reply.headers.items()},
            [_text(value) for value in reply.headers.getall("Set-Cookie", ())],
            body,
            perf_counter() - started,
            request=request,
        )

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        """Python leaves out RSA key exchange, which is all that some old servers have.

        Browsers and curl still offer it, last.
        """
        context = ssl.create_default_context()
        context.set_ciphers("DEFAULT:+kRSA")
        context.set_alpn_protocols(["http/1.1"])
        return context

    async def _is_private(self, host: str) -> bool:
        """Behind a proxy, a look-up may be slow to fail, so each is kept for up to a minute."""
        return await asyncio.to_thread(self._privacy, host, perf_counter() // 60)

    def _session(self, socket_factory: aiohttp.SocketFactoryType | None) -> aiohttp.ClientSession:
        limits = self.limits
        connector = aiohttp.TCPConnector(
            limit=0,
            # The system's resolver, so that the guard and the connection see the same names.
            resolver=aiohttp.ThreadedResolver(),
            ttl_dns_cache=300,
            socket_factory=socket_factory,
        )
        return aiohttp.ClientSession(
            connector=connector,
            headers=_HEADERS,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(
                limits.seconds, sock_connect=limits.silence, sock_read=limits.silence
            ),
            auto_decompress=False,
            max_field_size=_LONGEST_HEADER,
        )

    async def _body(self, reply: aiohttp.ClientResponse, place: Endpoint) -> bytes:
        limit = self.limits.size
        chunks, size = [], 0
        promised = reply.content_length or 0
        while max(size, promised) <= limit and (chunk := await reply.content.readany()):
            chunks.append(chunk)
            size += len(chunk)
        if max(size, promised) <= limit:
            body = b"".join(chunks)
            if body and (codings := reply.headers.getall("Content-Encoding", ())):
                body = decoded(body, ",".join(codings), limit)
            if len(body) <= limit:
                return body
        reply.close()
        raise failed("too large", str(place), self.limits.size_in_words)

    def _explain(self, error: Exception, host: str) -> FetchError:
        match error:
            case aiohttp.ClientHttpProxyError():
                return failed("proxy", host, f"HTTP {error.status}")
            case aiohttp.ClientProxyConnectionError():
                return failed("proxy", host, _cause(error))
            case aiohttp.ClientConnectorCertificateError():
                why = getattr(error.certificate_error, "verify_message", "it does not verify")
                return failed("certificate", host, why)
            case aiohttp.ClientSSLError():
                return failed("tls", host, getattr(error.os_error, "reason", "handshake failed"))
            case aiohttp.ClientConnectorError():
                return _not_connected(error, host)
            case aiohttp.ServerTimeoutError():
                return failed("timeout", host, Message("fetch.silent", seconds=self.limits.silence))
            case TimeoutError():
                return failed("timeout", host, Message("fetch.slow", seconds=self.limits.seconds))
            case aiohttp.ClientPayloadError() | EOFError():
                return failed("cut short", host)
            case aiohttp.ClientResponseError():
                return failed("bad answer", host, Message("fetch.not_http"))
            case DamagedError():
                return failed("bad answer", host, error)
            case ValueError():
                return failed("bad request", host)
        return failed("connection lost", host)


@lru_cache(maxsize=1024)
def _mask_for(permit: Permit, place: Endpoint) -> Mask:
    return Mask(url for site, url in permit.secrets if site == place)


def _allow_more_sockets() -> None:
    """A shell's usual limit of 256 or 1,024 open files is too few for a crawl of many hosts."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _SOCKETS if hard == resource.RLIM_INFINITY else min(_SOCKETS, hard)
        if 0 < soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _public_socket(address: tuple[Any, ...]) -> socket.socket:
    """Check the IP address as the socket is made, so that DNS rebinding cannot get past."""
    family, kind, protocol, _, (ip, *_) = address
    if is_private(ip):
        raise OSError(_REFUSAL)
    return socket.socket(family, kind, protocol)


def _not_connected(error: aiohttp.ClientConnectorError, host: str) -> FetchError:
    if _REFUSAL in str(error.os_error):
        return failed("private address", host)
    if not isinstance(error, aiohttp.ClientConnectorDNSError):
        return failed("unreachable", host, _cause(error))
    if host.startswith((f"{error.host}:", f"[{error.host}]:")):
        return failed("unknown host", host)
    return failed("proxy", host, Message("fetch.unknown_proxy"))


def _cause(error: aiohttp.ClientConnectorError) -> str:
    return os.strerror(error.errno).lower() if error.errno else "no route"


def _text(value: str) -> str:
    """Percent-encode a header that is not UTF-8, as browsers do with a Location in GBK."""
    if value.isascii():
        return value
    raw = value.encode(errors="surrogateescape")
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return quote(raw, safe=punctuation + " ")

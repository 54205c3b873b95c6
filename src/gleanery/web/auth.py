"""Authentication: the token, Host and Origin checks, and the security headers."""

from __future__ import annotations

import secrets
from collections.abc import Collection, MutableMapping
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gleanery.messages import Message
from gleanery.web.templating import problem

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data: blob:; frame-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class AuthMiddleware:
    def __init__(self, app: ASGIApp, token: str, names: Collection[str] | None) -> None:
        """`names` are the server's host names, or None when it is on loopback alone."""
        self._app = app
        self._token = token
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_policy(event: MutableMapping[str, Any]) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                # A site's page is shown under a policy of its own.
                headers.update({n: text for n, text in _HEADERS.items() if n not in headers})
                headers.setdefault("Cache-Control", "no-cache")
            await send(event)

        respond = self._intercept(Request(scope)) or self._app
        return await respond(scope, receive, send_with_policy)

    def _intercept(self, request: Request) -> Response | None:
        """Return a refusal or a redirect, or None to let the request in."""
        headers, host = request.headers, request.headers.get("host", "").lower()
        if not self._is_own(host.rpartition("]")[0][1:] or host.partition(":")[0]):
            return problem(request, 403, Message("web.wrong_host"))
        if headers.get("origin", f"//{host}").lower().partition("//")[2] != host:
            return problem(request, 403, Message("web.other_site"))
        path, query = request.scope["path"], request.query_params
        # Cookies are shared by all of a host's ports, so each server needs its own name.
        cookie = f"gleanery-{(request.scope.get('server') or ('', 0))[1]}"
        if path.startswith("/static/") or self._is_token(headers.get("authorization", "")[7:]):
            return None
        if self._is_token(query.get("token", "")):
            if path.startswith("/api/"):
                return None
            # The token leaves the address bar, and so the browser's history and screenshots.
            rest = urlencode([pair for pair in query.multi_items() if pair[0] != "token"])
            onward = RedirectResponse("/" + path.lstrip("/\\") + (rest and f"?{rest}"), 303)
            onward.set_cookie(cookie, self._token, httponly=True, samesite="lax")
            return onward
        if not self._is_token(request.cookies.get(cookie, "")):
            refusal = problem(request, 401, Message("web.no_token"))
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        # Another site, or another port of this host, may link to the first page and no further.
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/":
            return problem(request, 403, Message("web.other_site"))
        return None

    def _is_token(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self._token.encode())

    def _is_own(self, host: str) -> bool:
        """A name that an attacker points at this machine (DNS rebinding) is not its own."""
        if is_loopback(host) or self._names is None:
            return is_loopback(host)
        try:
            return bool(ip_address(host))
        except ValueError:
            return host in self._names

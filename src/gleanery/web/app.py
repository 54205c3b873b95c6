"""Putting the application together, and serving it."""

from __future__ import annotations

import logging
import os
import secrets
import socket
import sys
from collections.abc import Callable, Collection
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Any

import uvicorn
from fastapi import APIRouter, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from gleanery import errors, logs
from gleanery.background.supervisor import Supervisor
from gleanery.charts.html import STYLE
from gleanery.messages import Message
from gleanery.version import __version__
from gleanery.web import plugins
from gleanery.web.api.routing import MAX_BODY, describe
from gleanery.web.app_state import AppState
from gleanery.web.auth import AuthMiddleware, is_loopback
from gleanery.web.templating import problem
from gleanery.workspace import Workspace

log = logging.getLogger(__name__)

PORT = 8765
# A whole document as a query, or thousands of ticked rows, must fit in a page's URL.
_LONGEST_REQUEST_HEAD = 2**20

_HTTP_CODES = {404: "web.not_found", 413: "web.too_large"}
_FAULT_CODES = {
    "missing": "web.field_missing",
    "extra_forbidden": "web.field_unknown",
    "literal_error": "web.field_choice",
    **dict.fromkeys(("int_parsing", "int_from_float", "int_type"), "web.field_no_number"),
    **dict.fromkeys(("greater_than_equal", "less_than_equal"), "web.field_out_of_range"),
    **dict.fromkeys(("string_too_long", "string_too_short"), "web.field_length"),
}
_STATUSES = {
    errors.NotFoundError: 404,
    errors.BusyError: 409,
    errors.LimitError: 413,
    errors.StorageError: 507,
}


def serve(
    workspace: Workspace,
    ready: Callable[[str], None],
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    public_names: Collection[str] = (),
    private_hosts: Collection[str] = (),
) -> None:
    """Serve a workspace until Ctrl-C. `ready` is given the URL to open, with its token."""
    token = os.environ.get("GLEANERY_TOKEN") or secrets.token_urlsafe(24)
    # Behind a reverse proxy the socket is on loopback, and yet others can visit.
    is_shared = not is_loopback(host) or bool(public_names)
    names = {name.lower() for name in (*public_names, host, socket.gethostname())}
    with _listen(host, port) as listener, Supervisor(workspace.path) as supervisor:
        state = AppState(workspace, supervisor, frozenset(private_hosts) if is_shared else None)
        app = AuthMiddleware(create_app(state), token, names if is_shared else None)
        shown = socket.gethostname() if host in ("0.0.0.0", "::") else host
        shown = f"[{shown}]" if ":" in shown else shown
        ready(f"http://{shown}:{listener.getsockname()[1]}/?token={token}")
        # Each query gives the interpreter up often, and must not wait 5 ms to have it back.
        sys.setswitchinterval(0.0005)
        # An access log would hold the token.
        settings = uvicorn.Config(
            app,
            h11_max_incomplete_event_size=_LONGEST_REQUEST_HEAD,
            log_level="warning",
            access_log=False,
            lifespan="off",
            timeout_graceful_shutdown=3,
        )
        logs.hide([token])
        logs.redact("uvicorn")
        uvicorn.Server(settings).run([listener])


def create_app(state: AppState) -> FastAPI:
    # FastAPI's own documentation pages load their scripts from the internet.
    app = FastAPI(
        title="gleanery",
        version=__version__,
        openapi_url="/api/openapi.json",
        max_body_size=MAX_BODY,
        docs_url=None,
        redoc_url=None,
    )
    app.state.gleanery = state
    for calls, pages in [(_gathered("api"), _gathered("views")), *plugins.routers()]:
        app.include_router(calls, prefix="/api")
        app.include_router(pages, include_in_schema=False)
    app.get("/static/charts.css", include_in_schema=False)(_chart_style)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (errors.GleaneryError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    app.openapi = partial(describe, app.openapi)  # type: ignore[method-assign]
    return app


def _gathered(package: str) -> APIRouter:
    """Join the routers of a package's modules."""
    joined = APIRouter()
    for found in iter_modules([str(Path(__file__).with_name(package))]):
        if router := getattr(
            import_module(f"{__package__}.{package}.{found.name}"), "router", None
        ):
            joined.include_router(router)
    return joined


def _chart_style() -> Response:
    return Response(STYLE, media_type="text/css")


def _explain(request: Request, error: Exception) -> Response:
    log.debug("%s %s failed", request.method, request.url.path, exc_info=error)
    if isinstance(error, HTTPException):
        code = _HTTP_CODES.get(error.status_code, "web.bad_request")
        response = problem(request, error.status_code, Message(code, why=error.detail))
        response.headers.update(error.headers or {})
        return response
    if isinstance(error, RequestValidationError):
        faults = list(map(_fault, error.errors()))
        return problem(request, 422, Message("web.invalid", faults=faults))
    if not isinstance(error, errors.GleaneryError):
        return problem(request, 500, Message("web.internal_error", kind=type(error).__name__))
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
    return problem(request, status, error.message)


def _fault(fault: dict[str, Any]) -> Message:
    """Word what Pydantic found, as its own sentences are in English alone."""
    code = _FAULT_CODES.get(fault["type"], "web.invalid_field")
    return Message(code, field=fault["loc"][-1], limit=[*fault.get("ctx", {}).values()][:1])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, PORT if port is None else port), family=family)
    except OSError as error:
        if port is None:
            return _listen(host, 0)
        raise errors.GleaneryError("web.cannot_listen", host=host, port=port, why=error) from error
    # Connections inherit it. Without it, a page's last packet waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

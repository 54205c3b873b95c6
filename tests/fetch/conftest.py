import asyncio
import socket

import pytest

from gleanery.fetch.client import Client
from gleanery.fetch.failures import FetchError
from gleanery.fetch.guard import Permit
from gleanery.pages.request import Request


@pytest.fixture(autouse=True)
def dns(monkeypatch):
    """The only names that exist, so that no test asks a real name server."""
    names = {"localhost": ["127.0.0.1"], "127.0.0.1": ["127.0.0.1"]}

    def look_up(host, port, *_, **__):
        if host not in names:
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (ip, port)) for ip in names[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return names


@pytest.fixture
def fetch():
    """Return the response, or the failure. The address is permitted unless a permit is given."""

    def run(request, headers=None, permit=None, limits=None):
        request = Request(request) if isinstance(request, str) else request

        async def once():
            async with Client(limits) as client:
                allowed = permit or Permit.for_named([request.url])
                return await client.fetch(request, headers or {}, allowed)

        try:
            return asyncio.run(once())
        except FetchError as error:
            return error.failure

    return run

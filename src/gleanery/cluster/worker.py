"""`gleanery worker`: dial the coordinator, serve its run, and dial again."""

from __future__ import annotations

import asyncio
import gc
import logging
import secrets
import ssl
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address
from threading import Event
from typing import Any

from distributed import Status, Worker
from distributed.comm.addressing import parse_host_port

from gleanery.cluster.credentials import Credentials
from gleanery.cluster.dask_config import HTTP_ON_LOOPBACK, quiet_dask
from gleanery.cluster.node import Node
from gleanery.cluster.protocol import TOPIC, NodeOptions
from gleanery.crawl.event_loop import run_loop
from gleanery.errors import GleaneryError
from gleanery.messages import Message

log = logging.getLogger(__name__)

_REDIAL_SECONDS = 0.25
_CONNECT_SECONDS = 15


def serve(
    credentials: Credentials, options: NodeOptions, say: Callable[[str], None], stop: Event
) -> None:
    async def main() -> None:
        working = asyncio.create_task(_keep_joining(credentials, options, say))
        try:
            while not (stop.is_set() or working.done()):
                await asyncio.wait([working], timeout=0.2)
        finally:
            working.cancel()
            with suppress(asyncio.CancelledError):
                await working

    # Dask's many long-lived objects would be walked again by each full collection.
    gc.freeze()
    with quiet_dask():
        run_loop(main())


async def _keep_joining(
    credentials: Credentials, options: NodeOptions, say: Callable[[str], None]
) -> None:
    # A Dask worker never reconnects, so each run gets a new one.
    while True:
        say(Message("cluster.waiting_for_run", address=credentials.address))
        await _wait_for_coordinator(credentials)
        worker = _new_worker(credentials, options)
        try:
            await worker
        except (OSError, RuntimeError):
            log.debug("Could not join the run", exc_info=True)
            await asyncio.sleep(_REDIAL_SECONDS)  # The run ended as we joined.
            continue
        try:
            worker.http_server.stop()
            say(Message("cluster.joined"))
            await _serve_run(worker, options)
        finally:
            await worker.close(timeout=1)


async def _wait_for_coordinator(credentials: Credentials) -> None:
    """Dask would back off for many seconds between tries, and hide why a handshake failed."""
    host, port = parse_host_port(credentials.address)
    security: Any = credentials.security()
    context = security.get_connection_args("worker")["ssl_context"]
    while True:
        try:
            async with asyncio.timeout(_CONNECT_SECONDS):
                _, writer = await asyncio.open_connection(host, port, ssl=context)
        except ssl.SSLCertVerificationError as error:
            raise GleaneryError(
                "cluster.join_file_revoked", address=credentials.address, why=error.verify_message
            ) from None
        except OSError:
            await asyncio.sleep(_REDIAL_SECONDS)
        else:
            return writer.close()


def _new_worker(credentials: Credentials, options: NodeOptions) -> Any:
    # Nobody dials a node, but Dask tells workers apart by this address, so it must be unique.
    alias = f"{IPv4Address('127.0.0.0') + secrets.randbits(24)}:{1024 + secrets.randbelow(64_000)}"
    return Worker(
        f"tls://{credentials.address}",
        host="tls://127.0.0.1:0",
        protocol="tls://",
        contact_address=f"tls://{alias}",
        name=f"{options.name} {alias}",
        security=credentials.security(),
        # Each batch is a coroutine that takes a slot, but no thread.
        nthreads=2 * sum(options.pools().values()) + 1,
        memory_limit=0,
        death_timeout=_CONNECT_SECONDS,
        extensions={},
        **HTTP_ON_LOOPBACK,
    )


async def _serve_run(worker: Any, options: NodeOptions) -> None:
    node = Node(worker, TOPIC, options)
    async with node.serving():
        # Dask closes the worker when reports go unacknowledged, so a link that is cut is noticed.
        while worker.status == Status.running and not node.refusal:
            await asyncio.sleep(0.1)
    if node.refusal:
        raise GleaneryError("cluster.this_node_turned_away", reason=node.refusal)

"""Several machines on Dask, with work shared by their measured spare capacity.

Dask is an extra and slow to import, so it is loaded only inside these functions.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from threading import Event
from time import monotonic
from typing import TYPE_CHECKING

from gleanery.cluster import settings
from gleanery.cluster.credentials import Credentials, checked_address, issue
from gleanery.cluster.protocol import NodeOptions
from gleanery.errors import NotFoundError, needs_extra

if TYPE_CHECKING:
    from gleanery.crawl.options import Placement
    from gleanery.crawl.orders import Dispatcher
    from gleanery.store.database import Store

__all__ = ["NodeOptions", "address", "call_roll", "dispatcher_for", "set_up", "work"]

_OWN_CREDENTIALS = "cluster.key"
_ROLL_CALL_SECONDS = 4


def set_up(folder: Path, address: str, join_file: Path, listen: str | None = None) -> None:
    """Give a workspace new credentials, and write the join file that matches them."""
    own, for_nodes = issue(checked_address(address), checked_address(listen or address))
    # In this order, a join file that cannot be written revokes nothing.
    for_nodes.save(join_file)
    own.save(folder / _OWN_CREDENTIALS)
    settings.write_example(folder)


def address(folder: Path) -> str:
    """Return where nodes dial a workspace's cluster; "" if it has none."""
    own = folder / _OWN_CREDENTIALS
    return Credentials.load(own).address if own.exists() else ""


def call_roll(dispatcher: Dispatcher) -> None:
    """Listen as a run with no work would, so that the nodes that are waiting dial in."""
    from gleanery.crawl.run import wait_for

    async def listen() -> None:
        async with dispatcher:
            end = monotonic() + _ROLL_CALL_SECONDS
            while monotonic() < end:
                await dispatcher.collect(0.25)

    wait_for(listen, lambda: None)


def dispatcher_for(store: Store, placement: Placement) -> Dispatcher:
    """Return what hands a run's orders to the nodes that `placement` asks for."""
    with needs_extra("cluster"):
        from gleanery.cluster.dispatcher import ClusterDispatcher
        from gleanery.cluster.processes import Processes
        from gleanery.cluster.schedulers import OwnScheduler, SchedulerLink, TeamScheduler

    link: SchedulerLink
    if placement.scheduler:
        link = TeamScheduler(placement.scheduler)
    elif placement.processes:
        link = Processes(placement.processes)
    elif (store.folder / _OWN_CREDENTIALS).exists():
        link = OwnScheduler(Credentials.load(store.folder / _OWN_CREDENTIALS))
    else:
        raise NotFoundError("cluster.not_set_up", folder=store.folder)
    return ClusterDispatcher(store, link, settings.load(store.folder))


def work(
    join_file: Path,
    options: NodeOptions | None = None,
    say: Callable[[str], None] = print,
    stop: Event | None = None,
) -> None:
    """Serve as a node, run after run, until `stop` is set or the coordinator turns it away."""
    with needs_extra("cluster"):
        from gleanery.cluster.worker import serve

    serve(Credentials.load(join_file), options or NodeOptions(), say, stop or Event())

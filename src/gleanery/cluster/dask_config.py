"""Dask with its diagnostics off: they cost CPU, keep messages in memory and open ports."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dask

HTTP_ON_LOOPBACK: dict[str, Any] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
"""Dask opens an HTTP port even without a dashboard. Its owner then stops `http_server`."""

_SETTINGS = {
    "distributed.admin.low-level-log-length": 1,
    "distributed.admin.system-monitor.interval": "1h",
    "distributed.admin.system-monitor.gil.enabled": False,
    "distributed.admin.tick.interval": "1h",
    "distributed.admin.tick.limit": "2h",
    "distributed.comm.offload": False,
    "distributed.scheduler.http.routes": [],
    # The coordinator judges for itself which nodes are dead.
    "distributed.scheduler.worker-ttl": None,
    "distributed.worker.http.routes": [],
    "distributed.worker.profile.enabled": False,
}


@contextmanager
def quiet_dask() -> Iterator[None]:
    """Nodes that come and go are no news here, but Dask logs each with a traceback."""
    levels = {
        logger: logger.level
        for logger in map(
            logging.getLogger, ("distributed", "distributed.client", "tornado.application")
        )
    }
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with dask.config.set(_SETTINGS):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)

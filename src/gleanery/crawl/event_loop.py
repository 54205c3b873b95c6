"""The event loop on which agents run, in a crawl's own process and on a node."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine on a new loop, whatever policy a notebook or Dask has set for the process."""
    if sys.platform == "win32":
        # The selector loop cannot start the browser. Tornado, under Dask, works on both.
        factory = asyncio.ProactorEventLoop
    else:
        from uvloop import new_event_loop as factory
    with asyncio.Runner(loop_factory=factory) as runner:
        return runner.run(main)

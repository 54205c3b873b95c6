"""Starting, stopping, resuming and scheduling a server's runs."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event, RLock, Thread
from typing import Self

from msgspec import json

from gleanery.background.process import BackgroundJob, JobProcess
from gleanery.errors import BusyError, GleaneryError, UsageError
from gleanery.pages.urls import site_of
from gleanery.schedule import seconds_in
from gleanery.store import background_jobs, catalog, runs
from gleanery.store.background_jobs import Schedule
from gleanery.store.database import Store

log = logging.getLogger(__name__)

MOST_RUNS = 8
_SHORTEST_INTERVAL = 60
_LEAVING_SECONDS = 5
_TICK = 0.25


class Supervisor:
    """Runs outlive the browser tab, and go on after a restart unless the user stopped them."""

    def __init__(self, folder: Path) -> None:
        self.problems: dict[str, str] = {}
        """Why a collection's last job could not start or finish."""
        self._store = Store(folder)
        self._children: dict[int, JobProcess] = {}
        self._lock = RLock()
        self._closing = Event()
        self._thread = Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Self:
        self._stack = ExitStack()
        self._stack.callback(self._store.close)
        if not self._stack.enter_context(self._store.lock("serve", wait=1)):
            self._stack.close()
            raise BusyError("crawl.already_served", folder=self._store.folder)
        self._indexer = JobProcess(self._store.folder, BackgroundJob("catch up"))
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()
        for child in self._children.values():
            child.stop()
        self._indexer.close(timeout=0.2)  # Catching up is safe to kill, and may be long.
        for child in self._children.values():
            child.close()
        self._stack.close()

    def start(self, job: BackgroundJob) -> None:
        """Return once the job is under way, or raise what kept it from starting."""
        with self._lock:
            self._reap()
            if len(self._children) >= MOST_RUNS:
                raise BusyError("crawl.too_many_runs", count=MOST_RUNS)
            child = JobProcess(self._store.folder, job)
            try:
                child.receive()
            except GleaneryError:
                child.close()
                raise
            self._children[
                background_jobs.add(self._store, json.encode(job.resumed()).decode())
            ] = child
            for name in job.names:
                self.problems.pop(name, None)

    def check_nodes(self) -> None:
        """Have the waiting nodes dial in, unless a run is listening for them already."""
        # A run that has just ended listens no more, though its process takes a moment to go.
        _wait_while(self._is_cluster_in_use, _LEAVING_SECONDS)
        with self._lock:
            if not self._is_cluster_in_use():
                with closing(JobProcess(self._store.folder, BackgroundJob("check nodes"))) as child:
                    child.receive()

    def _is_cluster_in_use(self) -> bool:
        return any(child.job.cluster for child in list(self._children.values()))

    def was_on_cluster(self, name: str) -> bool:
        """Whether a collection's last run was, as the next then is unless the user says."""
        last = runs.latest(self._store, catalog.get(self._store, name).id, 1)
        return any(report.on_cluster for report in last)

    def wait_for(self, name: str, seconds: float) -> None:
        """Return when no job fills a collection, or after so long."""
        _wait_while(lambda: any(not each.has_ended for each in self._filling(name)), seconds)

    def end_reread(self, name: str) -> None:
        """A further edit starts the reading again, so it need not wait for the last edit's."""
        if any(child.job.kind == "reread" for child in self._filling(name)):
            self.stop(name)

    def stop(self, name: str) -> None:
        """End the run that fills a collection, and wait until it has."""
        collection = catalog.get(self._store, name)
        with self._lock:
            for number, child in list(self._children.items()):
                if collection.name.lower() in map(str.lower, child.job.names):
                    background_jobs.remove(self._store, number)
                    self._children.pop(number).close()
        if catalog.is_being_filled(self._store, collection):
            raise BusyError("crawl.not_our_run")

    def schedule(self, name: str) -> Schedule | None:
        return background_jobs.schedules(self._store).get(catalog.get(self._store, name).name)

    def set_schedule(self, name: str, every: str, *, quick: bool = False) -> None:
        """Refresh a collection at an interval while the server runs; "" for never."""
        collection, schedule = catalog.get(self._store, name), None
        if every:
            if (seconds := seconds_in(every)) < _SHORTEST_INTERVAL:
                raise UsageError("crawl.too_often")
            schedule = Schedule(every, quick, time.time() + seconds)
        background_jobs.set_schedule(self._store, collection.id, schedule)

    def _filling(self, name: str) -> list[JobProcess]:
        with self._lock:
            children = self._children.values()
            return [each for each in children if name.lower() in map(str.lower, each.job.names)]

    def _watch(self) -> None:
        with self._lock:
            for number, text in background_jobs.unfinished(self._store).items():
                self._attempt(json.decode(text, type=BackgroundJob))
                background_jobs.remove(self._store, number)
        while not self._closing.wait(_TICK):
            try:
                self._reap()
                self._start_due()
            except GleaneryError:
                # The disk is full or the database is locked: the next tick tries again.
                log.debug("Could not check the jobs and schedules", exc_info=True)

    def _reap(self) -> None:
        with self._lock:
            for number, child in list(self._children.items()):
                if child.has_ended:
                    background_jobs.remove(self._store, number)
                    del self._children[number]
                    try:
                        child.receive()
                    except GleaneryError as error:
                        self.problems |= dict.fromkeys(child.job.names, error.message)
                    child.close()

    def _start_due(self) -> None:
        """Give each collection a process of its own, so that none can fail or stop another."""
        schedules = background_jobs.schedules(self._store)
        for name, schedule in sorted(schedules.items(), key=lambda pair: pair[1].due):
            if schedule.due > time.time() or self._closing.is_set():
                return
            job = BackgroundJob(
                "refresh", [name], {"quick": schedule.quick}, self.was_on_cluster(name)
            )
            with self._lock:
                if not self._must_wait(job):
                    self.set_schedule(name, schedule.every, quick=schedule.quick)
                    if self._sites(job):  # Its last source may have been removed since.
                        self._attempt(job)

    def _must_wait(self, job: BackgroundJob) -> bool:
        """A process paces only its own requests, and one at a time can listen for the nodes."""
        running, sites = [child.job for child in self._children.values()], self._sites(job)
        return len(running) >= MOST_RUNS or any(
            (job.cluster and other.cluster) or sites & self._sites(other) for other in running
        )

    def _sites(self, job: BackgroundJob) -> set[str]:
        held = filter(None, (catalog.find(self._store, name) for name in job.names))
        sources = (source for one in held for source in catalog.sources(self._store, one.id))
        return {site_of(source.address) for source in sources if source.options}

    def _attempt(self, job: BackgroundJob) -> None:
        try:
            self.start(job)
        except GleaneryError as error:
            self.problems |= dict.fromkeys(job.names, error.message)


def _wait_while(holds: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and holds():
        time.sleep(_TICK / 5)

"""Running jobs from synchronous code: their reports, progress and interruption."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from typing import Any, TypeVar

from gleanery.crawl.coordinator import Coordinator
from gleanery.crawl.event_loop import run_loop
from gleanery.crawl.job import Job, Run
from gleanery.crawl.orders import Dispatcher
from gleanery.messages import Message
from gleanery.progress import Progress
from gleanery.store import runs, tasks
from gleanery.store.records import Reader

log = logging.getLogger(__name__)
T = TypeVar("T")

_REPORT_EVERY = 0.25
_SAMPLE = 10


def run_jobs(
    jobs: Sequence[Job],
    dispatcher: Dispatcher,
    progress: Progress,
    stop: Event | None = None,
    jobless: Sequence[Run] = (),
) -> None:
    """Run jobs side by side, and complete their runs' reports. Hold `catalog.filling`.

    Setting `stop` ends the run early, as Ctrl-C does; Ctrl-C is then raised again. Runs in
    `jobless` are reported too, though none of their sources could start.
    """
    stopping = stop or Event()
    all_runs = list(dict.fromkeys([*(job.run for job in jobs), *jobless]))
    wait_for(lambda: _run(all_runs, jobs, dispatcher, progress, stopping), stopping.set)


def wait_for(main: Callable[[], Coroutine[Any, Any, T]], interrupt: Callable[[], None]) -> T:
    """Run a coroutine in a thread of its own, as a notebook's thread already runs a loop."""
    with ThreadPoolExecutor(1) as thread:
        future = thread.submit(lambda: run_loop(main()))
        try:
            # On Windows, only a wait with a timeout is interrupted by Ctrl-C.
            while not wait([future], timeout=0.2).done:
                pass
        except KeyboardInterrupt:
            interrupt()
            raise
        return future.result()


async def _run(
    all_runs: list[Run],
    jobs: Sequence[Job],
    dispatcher: Dispatcher,
    progress: Progress,
    stop: Event,
) -> None:
    store = all_runs[0].store
    with store.transaction():
        for run in all_runs:
            run.report.started, run.report.on_cluster = time.time(), dispatcher.is_cluster
            runs.begin(store, run.collection.id, run.report)
        for job in jobs:
            log.info("Starting %s for %s", type(job).__name__, job.source.address)
            job.start()
    reported = 0.0

    def tick() -> None:
        nonlocal reported
        if time.monotonic() - reported >= _REPORT_EVERY:
            reported = time.monotonic()
            for run in all_runs:
                run.report.waiting_for = dispatcher.waiting_for
                runs.save(store, run.report)
            _show(all_runs, dispatcher, progress)

    await Coordinator(store, jobs, dispatcher).run(stop, tick)
    with store.transaction():
        for job in jobs:
            job.run.add(job.finish())
            if job.source.options:
                job.run.report.sources.append(job.source_report())
        for run in all_runs:
            run.report.notes += dispatcher.notes
            _conclude(run, [job for job in jobs if job.run is run], interrupted=stop.is_set())


def _show(all_runs: list[Run], dispatcher: Dispatcher, progress: Progress) -> None:
    reports = [run.report for run in all_runs]
    new = sum(report.new for report in reports)
    failed = sum(sum(report.failures.values()) for report in reports)
    activity = dispatcher.waiting_for or Message("crawl.progress", new=new, failed=failed)
    progress(activity, sum(report.pages for report in reports), None)


def _conclude(run: Run, jobs: list[Job], *, interrupted: bool) -> None:
    report = run.report
    is_cut_short = any(tasks.count_waiting(run.store, job.source.id) for job in jobs)
    if is_cut_short and interrupted:
        report.status = "interrupted"
    elif report.failures:
        report.status = "failed"
    else:
        report.status = "stopped" if is_cut_short else "complete"
    reader = Reader(run.store, run.collection.id)
    report.newest = [
        {name: text[:200] for name, text in record.fields.items()}
        for record in reader.new_since(report.started, _SAMPLE)
    ]
    report.changes = reader.events_since(report.started, _SAMPLE)
    report.ended, report.waiting_for = time.time(), ""
    runs.save(run.store, report)
    log.info("Finished: %r", report)

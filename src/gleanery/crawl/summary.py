"""A run's report in words, for the terminal and for notifications."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from gleanery.messages import TERMINAL, Message, Wording
from gleanery.store.runs import Report

_SHOWN_FAILURES = 50
_SHOWN_COMPLETE = 5
_ENDINGS = {"stopped": "summary.stopped", "interrupted": "summary.interrupted"}


def summary(report: Report, say: Wording = TERMINAL) -> str:
    """Say what a run read, found and failed at."""
    return "\n  ".join(map(say, [headline(report), *_details(report, say)]))


def headline(report: Report) -> Message:
    counts = counted(
        {
            "page" if report.pages == 1 else "pages": report.pages,
            "new": report.new,
            "changed": report.changed or None,
            "unchanged": report.unchanged or None,
            "missing": report.missing or None,
            "gone": report.gone or None,
            "repeat" if report.repeats == 1 else "repeats": report.repeats,
            "failed": sum(report.failures.values()),
        }
    )
    if not report.ended:
        return Message("summary.headline_so_far", name=report.collection, counts=counts)
    seconds = report.ended - report.started
    return Message("summary.headline", name=report.collection, counts=counts, seconds=seconds)


def counted(counts: Mapping[str, int | None]) -> list[Message]:
    return [Message("summary.count", count=n, of=of) for of, n in counts.items() if n is not None]


def _details(report: Report, say: Wording) -> Iterator[str]:
    if report.relevant is not None and report.pages:
        yield Message("summary.harvest", rate=report.relevant / report.pages, count=report.relevant)
        points = report.curve[:: -(len(report.curve) // 8 or 1)][::-1]
        rates = [Message("summary.harvest_at", rate=found / n, pages=n) for n, found in points if n]
        yield Message("summary.over_time", rates=rates)
    yield from report.notes
    for outcome, counts in (
        ("Retried", report.retries),
        ("Left out", report.skipped),
        ("Failed", report.failures),
    ):
        if reasons := [Message("summary.reason", why=why, count=n) for why, n in counts.items()]:
            yield Message("summary.reasons", outcome=outcome, reasons=reasons)
    verdicts = {(source.address, source.why) for source in report.sources}
    for page in report.failed_pages[:_SHOWN_FAILURES]:
        if (page.url, page.message) not in verdicts:
            yield f"  {page.url}: {say(page.message)}"
    if (more := sum(report.failures.values()) - _SHOWN_FAILURES) > 0:
        yield f"  {say(Message('summary.more_failures', count=more))}"
    yield from verdict_lines(report, say)
    if report.status in _ENDINGS:
        yield Message(_ENDINGS[report.status])


def verdict_lines(report: Report, say: Wording = TERMINAL) -> Iterator[str]:
    sources = report.sources
    others = [source for source in sources if source.verdict not in ("complete", "")]
    complete = [source for source in sources if source.verdict == "complete"]
    if len(complete) > _SHOWN_COMPLETE:
        yield Message("summary.all_complete", count=len(complete))
        complete = []
    for one in complete + others:
        why = say(one.why).removesuffix(".").removesuffix("。")
        yield Message("summary.verdict", source=one.address, verdict=one.verdict, why=why)

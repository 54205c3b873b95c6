"""A run's report in words, for the terminal and for notifications."""

from __future__ import annotations

from collections.abc import Iterator

from gleanery.store.runs import Report, SourceReport

_SHOWN_FAILURES = 50
_LINE = 140
_ENDINGS = {
    "stopped": "Stopped at the page budget. The same command goes on from here.",
    "interrupted": "Interrupted. Nothing is lost: the same command goes on from here.",
}


def summary(report: Report, *, digest: bool = False) -> str:
    """Say what a run read, found and failed at; with `digest`, show some of what is new."""
    lines = [headline(report), *(f"  {line}" for line in _details(report))]
    if digest:
        lines += [f"  {line}" for line in _digest(report)]
    return "\n".join(lines)


def headline(report: Report) -> str:
    counts = {
        "page" if report.pages == 1 else "pages": report.pages,
        "new": report.new,
        "changed": report.changed or None,
        "unchanged": report.unchanged or None,
        "gone": report.gone or None,
        "repeat" if report.repeats == 1 else "repeats": report.repeats,
        "failed": sum(report.failures.values()),
    }
    told = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count is not None)
    took = f" in {report.ended - report.started:.1f} s" if report.ended else ""
    return f"{report.collection}: {told}{took}."


def _details(report: Report) -> Iterator[str]:
    if report.relevant is not None and report.pages:
        yield f"Return rate: {report.relevant / report.pages:.0%} ({report.relevant:,} relevant)."
        points = report.curve[:: -(len(report.curve) // 8 or 1)][::-1]
        yield "Over time: " + ", ".join(f"{found / n:.0%} at {n:,}" for n, found in points if n)
    yield from (_compared(source) for source in report.sources if source.stated is not None)
    yield from report.notes
    for label, counts in (
        ("Retried", report.retries),
        ("Left out", report.skipped),
        ("Failed", report.failures),
    ):
        if counts:
            yield f"{label}: " + ", ".join(f"{why} ({count:,})" for why, count in counts.items())
    for page in report.failed_pages[:_SHOWN_FAILURES]:
        yield f"  {page.url}: {page.message}"
    if (more := sum(report.failures.values()) - _SHOWN_FAILURES) > 0:
        yield f"  and {more:,} more, which `gleanery status` lists."
    if report.status in _ENDINGS:
        yield _ENDINGS[report.status]


def _compared(source: SourceReport) -> str:
    failed = f"; page {source.failed_page:,} failed" if source.failed_page else ""
    return f"{source.address}: the site says {source.stated:,}; {source.held:,} held{failed}."


def _digest(report: Report) -> Iterator[str]:
    for fields in report.newest:
        yield "+ " + _short(" | ".join(filter(None, fields.values())))
    for event in report.changes:
        changes = "; ".join(f"{name}: {old} → {new}" for name, (old, new) in event.changes.items())
        yield _short(f"~ record {event.record} {changes or 'is ' + event.kind}")
    shown = len(report.newest) + len(report.changes)
    if (more := report.new + report.changed + report.gone - shown) > 0:
        yield f"and {more:,} more: gleanery export {report.collection} --since last"


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LINE else text[: _LINE - 1] + "…"

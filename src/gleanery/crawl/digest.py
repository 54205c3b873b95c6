"""What is new, changed or gone since the user was last told, a line for each record."""

from __future__ import annotations

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from gleanery.messages import TERMINAL, Language, Message, Wording, label
from gleanery.pages.urls import is_url
from gleanery.store import catalog
from gleanery.store.database import Store
from gleanery.store.news import News
from gleanery.store.records import Event, Reader, Record
from gleanery.store.runs import Report
from gleanery.strings import collapse_spaces

# A morning's news from some dozens of sites fits, and so does the message in any mailbox.
MOST_LISTED = 500

_LINE, _LABEL, _LEAD_IN = 160, 60, 15
_MANY_EMPTIED = 5
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|svg|avif)\b", re.IGNORECASE)


def digest(store: Store, report: Report, say: Wording = TERMINAL) -> str:
    """Return the lines under the URL of their source; "" when there is no news."""
    if not report.id or not (collection := catalog.find(store, report.collection)):
        return ""
    reader = Reader(store, collection.id)
    new = reader.new_since(report.since, MOST_LISTED + 1)
    events = reader.events_since(report.since, MOST_LISTED + 1)
    by_source = defaultdict(list)
    for record in new[-MOST_LISTED:]:
        by_source[record.source].append(f"+ {_described(record, _LINE)}")
    records = {record.id: record for record in reader.by_id(event.record for event in events)}
    # What a redesign no longer shows is said once, so that it does not bury the real changes.
    emptied = Counter(
        (records[event.record].source, name)
        for event in (events if report.was_repaired else ())
        for name, (_, now) in event.changes.items()
        if not now
    )
    dropped = defaultdict(list)
    for (source, name), count in emptied.items():
        if count >= _MANY_EMPTIED:
            dropped[source].append(name)
            code = "summary.emptied_or_more" if len(events) > MOST_LISTED else "summary.emptied"
            by_source[source].append(f"~ {say(Message(code, name=name, count=count))}")
    for event in events[:MOST_LISTED]:
        record = records[event.record]
        if happened := _happened(event, dropped[record.source], say.language):
            by_source[record.source].append(f"~ {happened} — {_described(record, _LABEL)}")
    parts = ["\n  ".join([source, *lines]) for source, lines in sorted(by_source.items())]
    if max(len(new), len(events)) > MOST_LISTED:
        parts.append(say(Message("summary.more_news", name=shlex.quote(report.collection))))
    return "\n".join(parts)


def news_lines(news: News) -> Iterator[str]:
    counts = ", ".join(f"{count:,} {kind}" for kind, count in news.counts.items())
    yield f"{news.collection}: {counts}"
    for item in news.items:
        happened = "; ".join(map(_happened, item.events)) or item.kind
        yield f"  #{item.record.id} {happened} — {_described(item.record, _LINE)}"


def _described(record: Record, length: int) -> str:
    """Give a record's words, and then its link in full, so that it can be opened."""
    cells = [cell for cell in record.fields.values() if cell]
    words = " | ".join(cell for cell in cells if not is_url(cell))
    links = (
        cell
        for cell in (record.fields.get("link", ""), *cells)
        if is_url(cell) and " " not in cell and not _PICTURE.search(cell)
    )
    return f"{_short(words, length)} {next(links, '')}".strip()


def _happened(event: Event, dropped: Collection[str] = (), language: Language = "en") -> str:
    changes = (
        f"{name}: {_change(old, new)}"
        for name, (old, new) in event.changes.items()
        if new or name not in dropped
    )
    return "; ".join(changes) if event.changes else label(event.kind, language)


def _change(old: str, new: str) -> str:
    """Show long texts from just before where they differ."""
    texts = [collapse_spaces(old), collapse_spaces(new)]
    differing = (at for at, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
    start = next(differing, min(map(len, texts))) - _LEAD_IN
    if start > _LEAD_IN and max(map(len, texts)) > _LABEL:
        texts = [f"…{text[start:]}" for text in texts]
    return " → ".join(_short(text, _LABEL) for text in texts)


def _short(text: str, length: int) -> str:
    text = collapse_spaces(text)
    return text if len(text) <= length else text[: length - 1] + "…"

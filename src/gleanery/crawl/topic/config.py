"""A topic as the user gives it: keywords on the command line, a TOML file, or both."""

from __future__ import annotations

from math import isfinite
from os.path import expanduser
from pathlib import Path

import msgspec
from msgspec import Struct

from gleanery.crawl.options import CrawlOptions
from gleanery.crawl.start_urls import checked_url
from gleanery.crawl.topic.relevance import THRESHOLD, Example, by_rank, make_centroid
from gleanery.errors import FormatError, LimitError, NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.pages.urls import is_url, site_of
from gleanery.strings import is_file_text
from gleanery.text.pipeline import Pipeline
from gleanery.text.toml import read_toml

MOST_KEYWORDS, MOST_EXAMPLES = 1000, 200
_LARGEST_FILE, _LARGEST_EXAMPLE = 1_000_000, 20_000_000


class _File(Struct, forbid_unknown_fields=True):
    keywords: list[str] | dict[str, float] = []
    examples: list[str] = []
    counter_examples: list[str] = []
    portals: list[str] = []
    threshold: float = THRESHOLD


class Topic(Struct, frozen=True):
    keywords: dict[str, float]
    examples: dict[str, bool]
    """Each example's URL or path, and whether it is on topic."""
    portals: list[str]
    threshold: float


def topic_of(options: CrawlOptions) -> Topic:
    is_text = is_file_text(options.topic)
    label = Message("topic.as_text") if is_text else options.topic
    given = _read(options.topic, is_text) if options.topic else _File()
    if isinstance(given.keywords, list):
        keywords = by_rank([*options.keywords, *given.keywords])
    else:
        top = max([0.0, *given.keywords.values()]) or 1.0
        keywords = dict.fromkeys(options.keywords, top) | given.keywords
    if not all(map(isfinite, keywords.values())):
        raise UsageError("topic.bad_weight", topic=label)
    if not (given.examples or any(weight > 0 for weight in keywords.values())):
        raise UsageError("topic.empty", topic=label)
    if not 0 < given.threshold < 1:
        raise UsageError("topic.bad_threshold", topic=label)
    if is_text and not all(map(is_url, given.examples + given.counter_examples)):
        raise UsageError("crawl.example_not_url")
    folder = Path(options.topic or ".").parent
    examples = {
        checked_url(name) if is_url(name) else _path(folder, name): good
        for names, good in ((given.examples, True), (given.counter_examples, False))
        for name in names
    }
    if len(keywords) > MOST_KEYWORDS or len(examples) > MOST_EXAMPLES:
        raise LimitError("topic.too_many", keywords=MOST_KEYWORDS, examples=MOST_EXAMPLES)
    portals = [site_of(checked_url(portal)) for portal in given.portals]
    return Topic(keywords, examples, portals, given.threshold)


def check_topic(options: CrawlOptions) -> None:
    """Raise the error that a topic would give, before anything is made or fetched."""
    topic = topic_of(options)
    make_centroid(Pipeline(), topic.keywords)
    saved_examples(topic)


def _path(folder: Path, name: str) -> str:
    return str(folder / expanduser(name))  # noqa: PTH111 (Path's own raises for an unknown user)


def saved_examples(topic: Topic) -> dict[str, Example]:
    """Read the examples that are saved pages or text files."""
    return {name: _example(name) for name in topic.examples if not is_url(name)}


def _example(path: str) -> Example:
    page = Page.from_saved(_bytes_of(Path(path), Message("topic.example"), _LARGEST_EXAMPLE))
    main = content(page)
    if "\0" in page.text or page.text.startswith("%PDF-") or not any(map(str.isalpha, main.text)):
        raise FormatError("topic.example_without_text", path=path)
    return main.title, main.meta, main.text


def _read(topic: str, is_text: bool) -> _File:
    path = Message("topic.as_text") if is_text else topic
    data = topic if is_text else _bytes_of(Path(topic), Message("topic.file"), _LARGEST_FILE)
    text = Page.from_saved(data).text
    try:
        return msgspec.convert(read_toml(text), _File, strict=False)
    except msgspec.ValidationError as error:
        raise FormatError("topic.bad_setting", topic=path, cause=error) from None
    except ValueError as error:
        raise FormatError("topic.bad_toml", topic=path, cause=error) from None


def _bytes_of(path: Path, what: str, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise NotFoundError("topic.unreadable", what=what, path=path, cause=why) from None
    if len(data) > limit:
        raise LimitError("topic.too_large", what=what, path=path, most=limit)
    return data

"""Reading addresses and saved pages for a look, with nothing stored: `gleanery extract`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.pages.frames import list_frames
from gleanery.pages.page import Page
from gleanery.pages.urls import origin, resolve
from gleanery.readers.files import InputFile
from gleanery.readers.saved_page import open_page
from gleanery.redaction import redacted
from gleanery.rules.apply import apply
from gleanery.rules.extract import read_listing
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.repair.drift import Baseline, misfit, sketch
from gleanery.rules.rule import Rule

if TYPE_CHECKING:
    from gleanery.fetch.guard import Permit

_FRAMES_TRIED = 3


class RunnerUp(Struct, frozen=True):
    """Another list on the page."""

    choice: int
    count: int
    first: dict[str, str]


class Preview(Struct, frozen=True):
    """What one page lists, or the problem with it."""

    source: str
    records: list[dict[str, str]] = []
    rule: Rule | None = None
    next_url: str | None = None
    total: int | None = None
    """The number of records that the site says the whole list has."""
    runners_up: list[RunnerUp] = []
    problem: str = ""


class Fetching(NamedTuple):
    """How addresses are fetched."""

    headers: Mapping[str, str] | Iterable[str]
    cookies: str | Path | None
    render: bool
    permit: Permit | None


def previews(
    sources: Iterable[str], fetching: Fetching, rule: Rule | None, base_url: str, choice: int
) -> Iterator[Preview]:
    """Yield a preview of each source. Pages of one template are read with one rule."""
    if base_url and not resolve(base_url, base_url):
        raise UsageError(f"--base-url needs a full address, like https://example.org/: {base_url}")
    if rule and choice != 1:
        raise UsageError("A rule already says which list to read. Give --rule or --list, not both.")
    learned: list[tuple[Rule, Baseline]] = []
    for source in sources:
        try:
            for page in _pages(source, fetching, base_url):
                preview = _preview(redacted(source), page, rule or _fitting(learned, page), choice)
                if preview.records:
                    break
        except UsageError:
            raise
        except GleaneryError as error:
            preview = Preview(redacted(source), problem=str(error))
        if preview.rule and preview.records and all(preview.rule != old for old, _ in learned):
            rows = [list(record.values()) for record in preview.records]
            learned.append((preview.rule, sketch(preview.rule, rows, page)))
        yield preview


def _pages(source: str, fetching: Fetching, base_url: str) -> Iterator[Page]:
    """Yield the source's page, then the frames that may hold its list."""
    if "://" not in source:
        yield _saved(Path(source), base_url)
        return
    from gleanery.crawl.single_page import fetch_page
    from gleanery.fetch.guard import Permit

    # A frame's address comes from the site, so it gets no more reach than the user's own.
    options = fetching._replace(permit=fetching.permit or Permit.for_named([source]))
    page = fetch_page(source, **options._asdict())
    yield page
    for url in list_frames(page)[:_FRAMES_TRIED]:
        if origin(url) == origin(resolve(source, source) or url):
            yield fetch_page(url, **options._asdict())
        else:
            yield fetch_page(url, render=options.render, permit=options.permit)


def _saved(path: Path, base_url: str) -> Page:
    if not path.is_file():
        raise NotFoundError("No such file. Give a saved page, or a URL that starts with https://.")
    return open_page(InputFile.at(path), base_url)


def _fitting(learned: list[tuple[Rule, Baseline]], page: Page) -> Rule | None:
    return next(
        (rule for rule, known in learned if not misfit(rule, known, page, apply(rule, page))), None
    )


def _preview(source: str, page: Page, rule: Rule | None, choice: int) -> Preview:
    listing = read_listing(page, rule=rule, choice=1 if rule else choice)
    runners_up = [
        RunnerUp(number, len(rows), dict(zip(other.names, rows[0], strict=True)))
        for number, other in enumerate(listing.runners_up, choice + 1)
        if (rows := apply(other, page))
    ]
    total, problem = (stated_total(page), "") if listing.records else (None, _why_empty(page, rule))
    return Preview(
        source, listing.records, listing.rule, listing.next_url, total, runners_up, problem
    )


def _why_empty(page: Page, rule: Rule | None) -> str:
    if not page.text.strip():
        return "The page is empty."
    if found := obstacle(page):
        return found.message
    if says_empty(page):
        return "The page says that it has no records."
    if rule:
        return "The rule finds no records here. Leave out --rule to learn the page afresh."
    if frames := list_frames(page):
        return f"No list was found, but the page has a frame: {frames[0]}"
    return "No list was found. If scripts build it, add --render."

"""Reading URLs and saved pages for a look, with nothing stored: `gleanery extract`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.frames import list_frames
from gleanery.pages.page import Page
from gleanery.pages.urls import origin, resolve
from gleanery.readers.files import InputFile
from gleanery.readers.saved_page import open_page
from gleanery.redaction import redacted
from gleanery.rules.apply import apply
from gleanery.rules.choose import KnownRule, choose
from gleanery.rules.extract import read_listing
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.totals import stated_total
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
    notes: list[str] = []
    """How the rule of the earlier pages was changed for this one."""


class Fetching(NamedTuple):
    """How URLs are fetched."""

    headers: Mapping[str, str] | Iterable[str]
    cookies: str | Path | None
    render: bool
    permit: Permit | None


def previews(
    sources: Iterable[str], fetching: Fetching, rule: Rule | None, base_url: str, choice: int
) -> Iterator[Preview]:
    """Yield a preview of each source. Pages of one template are read with one rule."""
    if base_url and not resolve(base_url, base_url):
        raise UsageError("preview.bad_base_url", url=base_url)
    if rule and choice != 1:
        raise UsageError("rules.rule_and_choice")
    known: list[KnownRule] = []
    for source in sources:
        try:
            for page in _pages(source, fetching, base_url):
                preview = _preview(redacted(source), page, rule, choice, known)
                if preview.records:
                    break
        except UsageError:
            raise
        except GleaneryError as error:
            preview = Preview(redacted(source), problem=error.message)
        yield preview


def _pages(source: str, fetching: Fetching, base_url: str) -> Iterator[Page]:
    """Yield the source's page, then the frames that may hold its list."""
    if "://" not in source:
        yield _saved(Path(source), base_url)
        return
    from gleanery.crawl.single_page import fetch_page
    from gleanery.fetch.guard import Permit

    # A frame's URL comes from the site, so it gets no more reach than the user's own.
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
        raise NotFoundError("preview.no_file")
    return open_page(InputFile.at(path), base_url)


def _preview(
    source: str, page: Page, rule: Rule | None, choice: int, known: list[KnownRule]
) -> Preview:
    """Read a page as a crawl would after the pages before it, whose rules are in `known`."""
    given, listing, notes = rule, None, []
    if rule is None:
        learn = cache(partial(read_listing, choice=choice))
        if found := choose(page, known, lambda page: learn(page).rule):
            replaced = None if found.action == "repair" else found.known
            known[:] = [
                KnownRule(found.rule, found.baseline),
                *(k for k in known if k is not replaced),
            ]
            rule, notes = found.rule, found.notes
        listing = None if found and found.known else learn(page)
    listing = listing or read_listing(page, rule=rule)
    runners_up = [
        RunnerUp(number, len(rows), dict(zip(other.names, rows[0], strict=True)))
        for number, other in enumerate(listing.runners_up, choice + 1)
        if (rows := apply(other, page))
    ]
    total, problem = (
        (stated_total(page), "") if listing.records else (None, _why_empty(page, given))
    )
    return Preview(
        source,
        listing.records,
        listing.rule,
        listing.next_url,
        total,
        runners_up,
        problem,
        [*notes],
    )


def _why_empty(page: Page, rule: Rule | None) -> str:
    if not page.text.strip():
        return Message("preview.empty_page")
    if found := obstacle(page):
        return found.message
    if says_empty(page):
        return Message("preview.says_empty")
    if rule:
        return Message("preview.rule_finds_nothing")
    if frames := list_frames(page):
        return Message("preview.has_frame", url=frames[0])
    return Message("preview.no_list")

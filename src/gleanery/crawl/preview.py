"""Reading URLs and saved pages for a look, with nothing stored: `gleanery extract`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gleanery.crawl.single_page import Fetching, fetch_page, watch_page
from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.guard import Permit
from gleanery.messages import Message
from gleanery.pages.embedded_json import is_json, is_wrapped
from gleanery.pages.frames import list_frames
from gleanery.pages.page import Page
from gleanery.pages.urls import origin, resolve
from gleanery.readers.files import InputFile
from gleanery.readers.saved_page import open_page
from gleanery.redaction import redacted
from gleanery.rules.apply import apply
from gleanery.rules.choose import KnownRule, choose, follow
from gleanery.rules.extract import read_listing
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.ending import needs_browser
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.rule import Origin, Rule
from gleanery.rules.watching.signs import scripts_do_more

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


def previews(
    sources: Iterable[str], fetching: Fetching, rule: Rule | None, base_url: str, choice: int
) -> Iterator[Preview]:
    """Yield a preview of each source. Pages of one template are read with one rule."""
    if base_url and not resolve(base_url, base_url):
        raise UsageError("preview.bad_base_url", url=base_url)
    if rule and choice != 1:
        raise UsageError("rules.rule_and_choice")
    known: list[KnownRule] = []
    named, is_search = list(sources), any(fetching.search.values())
    if not named and not fetching.search.get("curl"):
        raise UsageError("preview.no_source")
    for given in named or [""]:
        source = fetching.start(given).address if is_search else given
        try:
            pages = (
                [fetch_page(given, fetching)] if is_search else _pages(source, fetching, base_url)
            )
            for page in pages:
                preview = _preview(redacted(source), page, rule, choice, known)
                if (
                    "://" in source
                    and not is_search
                    and _wants_browser(page, preview, rule, fetching.render)
                ):
                    preview = _in_browser(source, preview, fetching, rule, choice)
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
    # A frame's URL comes from the site, so it gets no more reach than the user's own.
    fetching = fetching._replace(permit=fetching.permit or Permit.for_named([source]))
    page = fetch_page(source, fetching)
    yield page
    for url in list_frames(page)[:_FRAMES_TRIED]:
        is_own = origin(url) == origin(resolve(source, source) or url)
        yield fetch_page(url, fetching if is_own else Fetching(permit=fetching.permit))


def _wants_browser(page: Page, preview: Preview, rule: Rule | None, render: bool | None) -> bool:
    if is_json(page) or is_wrapped(page):
        return False
    if render or (rule and (rule.request or rule.browser)):
        return True
    found = preview.rule if preview.records else None
    if needs_browser(page, found, len(preview.records)) == "script shell":
        return True
    rows = [list(record.values()) for record in preview.records]
    is_alone = not (preview.next_url or preview.total)
    return bool(found and not rule and scripts_do_more(page, found, rows, is_alone=is_alone))


def _in_browser(
    source: str, sent: Preview, fetching: Fetching, rule: Rule | None, choice: int
) -> Preview:
    """Read a page as a crawl would once it has watched it. `sent` is how it reads unwatched."""
    if why := why_no_browser(fetching.render):
        return replace(sent, problem=why) if fetching.render or not sent.records else sent
    if not (learned := watch_page(source, fetching, rule)):
        return sent
    drawn = _preview(sent.source, learned.page, None, choice, [])
    if choice > 1 or not (found := learned.rule):
        return drawn
    shown = [(at, column.name) for at, column in enumerate(found.columns) if not column.hidden]
    records = [{name: row[at] for at, name in shown} for row in learned.rows]
    return replace(drawn, records=records, rule=found, problem="", notes=learned.notes)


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
    else:
        found = follow(KnownRule(rule, None, Origin.GIVEN), page)
        rule, notes = found.rule, found.notes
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

"""Reading URLs and saved pages for a look, with nothing stored: `gleanery extract`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from gleanery.crawl.single_page import Fetching, fetch_page, watch_page
from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.fetch.browser.chromium import why_no_browser
from gleanery.fetch.failures import FetchError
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
from gleanery.rules.edit import unlabelled
from gleanery.rules.examples.correct import Corrected, by_example
from gleanery.rules.examples.json_fields import by_cells
from gleanery.rules.examples.spots import Example, Examples, examples_of
from gleanery.rules.extract import read_listing, shown_records
from gleanery.rules.obstacles import obstacle, says_empty
from gleanery.rules.paging.ending import needs_browser
from gleanery.rules.paging.totals import stated_total
from gleanery.rules.rule import Column, Origin, Row, Rule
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


class Look(NamedTuple):
    preview: Preview
    page: Page | None = None
    """As it was sent, or as a browser drew it."""
    cells: Mapping[Column, Sequence[str]] = {}
    """By what each column reads, if the rows are not in the page but in data that it loads."""

    def read(self, rule: Rule) -> list[Row]:
        """Return the rows that another rule would give."""
        if not self.cells:
            return apply(rule, self.page) if self.page else []
        blank = [""] * len(self.preview.records)
        columns = (self.cells.get(unlabelled(column), blank) for column in rule.columns)
        return list(map(list, zip(*columns, strict=True)))

    def by_example(self, examples: Sequence[Example], rule: Rule | None) -> Corrected:
        assert self.page
        if not (self.cells and rule):
            return by_example(self.page, examples, rule)
        rows = list(map(list, zip(*self.cells.values(), strict=True)))
        if not (found := by_cells(rule, list(self.cells), rows, examples, self.page)):
            raise NotFoundError("examples.not_in_data", value=examples[0].value[:80])
        return Corrected(found, [])


def previews(
    sources: Iterable[str],
    fetching: Fetching,
    rule: Rule | None,
    base_url: str,
    choice: int,
    examples: Examples = (),
) -> Iterator[Preview]:
    """Yield a preview of each source. Pages of one template are read with one rule.

    `examples` are from the first source, and the rule that they lead to reads the others.
    """
    named = list(sources)
    if given := examples_of(examples):
        (first,) = looks(named[:1], fetching, rule, base_url, choice)
        preview = _with_examples(first, given, is_chosen=bool(rule) or choice > 1)
        yield preview
        named, rule, choice = named[1:], preview.rule, 1
        if not (named and preview.records):
            return
    yield from (look.preview for look in looks(named, fetching, rule, base_url, choice))


def looks(
    sources: Iterable[str], fetching: Fetching, rule: Rule | None, base_url: str, choice: int
) -> Iterator[Look]:
    """Yield each source's preview, with the page that it is of."""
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
            pages = [_results(given, fetching)] if is_search else _pages(source, fetching, base_url)
            for page in pages:
                if page is None:
                    look = Look(Preview(redacted(source), problem=Message("requests.no_form")))
                else:
                    look = Look(_preview(redacted(source), page, rule, choice, known), page)
                if page is None or (
                    "://" in source and _wants_browser(page, look.preview, rule, fetching.render)
                ):
                    look = _in_browser(given, look, fetching, rule, choice)
                if look.preview.records:
                    break
        except UsageError:
            raise
        except GleaneryError as error:
            look = Look(Preview(redacted(source), problem=error.message))
        yield look


def _with_examples(look: Look, examples: list[Example], *, is_chosen: bool) -> Preview:
    preview, rule = look.preview, look.preview.rule
    if look.page is None:
        return preview
    try:
        is_settled = is_chosen or (rule and (rule.request or rule.browser))
        rule, doubts = look.by_example(examples, rule if is_settled else None)
    except NotFoundError as error:
        return Preview(preview.source, problem=error.message)
    records = shown_records(rule, look.read(rule))
    return replace(preview, records=records, rule=rule, runners_up=[], problem="", notes=[*doubts])


def _results(url: str, fetching: Fetching) -> Page | None:
    """Return the page that a search gives, or None if it takes a browser to send its form."""
    try:
        return fetch_page(url, fetching)
    except FetchError as error:
        if error.failure.reason != "search form" or why_no_browser(fetching.render):
            raise
        if fetch_page(url, fetching._replace(search={})).tree.css_first("script") is None:
            raise
        return None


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
    source: str, sent: Look, fetching: Fetching, rule: Rule | None, choice: int
) -> Look:
    """Read a page as a crawl would once it has watched it. `sent` is how it reads unwatched."""
    if why := why_no_browser(fetching.render):
        is_needed = fetching.render or not sent.preview.records
        return sent._replace(preview=replace(sent.preview, problem=why)) if is_needed else sent
    if not (learned := watch_page(source, fetching, rule)):
        return sent
    drawn = _preview(sent.preview.source, learned.page, None, choice, [])
    if choice > 1 or not (found := learned.rule):
        return Look(drawn, learned.page)
    records = shown_records(found, learned.rows)
    preview = replace(drawn, records=records, rule=found, problem="", notes=learned.notes)
    if found.kind == "html" and apply(found, learned.page):
        return Look(preview, learned.page)
    cells = zip(map(unlabelled, found.columns), zip(*learned.rows, strict=True), strict=False)
    return Look(preview, learned.page, dict(cells))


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

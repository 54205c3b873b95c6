"""One page in, its records out: `gleanery.extract`."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.apply import apply, read_records
from gleanery.rules.doubts import doubts_about
from gleanery.rules.featured import offers
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.rule import Row, Rule

if TYPE_CHECKING:
    from gleanery.rules.examples.spots import Examples


@dataclass(frozen=True)
class Listing:
    """What a page lists."""

    records: list[dict[str, str]]
    """Links are absolute. Empty when the page has no main list."""
    next_url: str | None
    """The next page, whether or not there is a list; None too if it takes a form to get there."""
    rule: Rule | None
    """The rule that read the records, for other pages of the same template."""
    _source: tuple[str, str, str] | None = field(default=None, repr=False, compare=False)
    _choice: int = field(default=1, repr=False, compare=False)
    _doubts: tuple[Message, ...] = field(default=(), repr=False, compare=False)
    """What a second example would settle."""

    @cached_property
    def doubts(self) -> tuple[Message, ...]:
        """What to check in a table that was just learned, or read from examples."""
        if self._source is None or self.rule is None:
            return self._doubts
        page = Page(*self._source)
        return tuple(doubts_about(self.rule, page, read_records(self.rule, page)))

    @cached_property
    def runners_up(self) -> tuple[Rule, ...]:
        """Rules for the lists that ranked after this one. They are learned when first asked for."""
        if self._source is None:
            return ()
        return tuple(filter(None, islice(offers(Page(*self._source)), self._choice, None)))


def extract(
    html: bytes | str,
    url: str = "",
    *,
    rule: Rule | None = None,
    choice: int = 1,
    examples: Examples = (),
) -> Listing:
    """Return the records of a page's main list. Never touches the network.

    `url` is the page's URL, which makes its links absolute. A `rule` from an earlier listing
    is applied instead of learning one. `choice=2` reads the first runner-up, and so on.
    `examples` such as `{"price": "$5"}` each give a column, and also say which list is meant.
    """
    if not isinstance(html, bytes | str):
        raise UsageError("rules.not_a_page", kind=type(html).__name__)
    if not isinstance(rule, Rule | None):
        raise UsageError("rules.not_a_rule", kind=type(rule).__name__)
    return read_listing(Page.from_saved(html, url), rule=rule, choice=choice, examples=examples)


def read_listing(
    page: Page, *, rule: Rule | None = None, choice: int = 1, examples: Examples = ()
) -> Listing:
    """Do as `extract` does, for a page that is already decoded."""
    if choice < 1:
        raise UsageError("rules.choice_under_one", choice=choice)
    if rule and choice > 1:
        raise UsageError("rules.rule_and_choice")
    # The text is kept rather than the page, whose parsed tree is many times larger.
    source = None if rule or examples else (page.text, page.url, page.encoding)
    doubts: list[Message] = []
    if examples:
        from gleanery.rules.examples.correct import by_example
        from gleanery.rules.examples.spots import examples_of

        given = rule or (_chosen(page, choice) if choice > 1 else None)
        rule, doubts = by_example(page, examples_of(examples), given)
    rule = rule or _chosen(page, choice)
    records = shown_records(rule, apply(rule, page)) if rule else []
    request = next_request(page, rule)
    next_url = request.url if request and request.method == "GET" else None
    return Listing(records, next_url, rule, source, choice, tuple(doubts))


def shown_records(rule: Rule, rows: list[Row]) -> list[dict[str, str]]:
    """Return rows by their columns' names, less the hidden columns."""
    shown = [(at, column.name) for at, column in enumerate(rule.columns) if not column.hidden]
    return [{name: row[at] for at, name in shown} for row in rows]


def _chosen(page: Page, choice: int) -> Rule | None:
    rules = list(islice(offers(page), choice))
    if len(rules) < choice:
        raise NotFoundError("rules.no_such_list", choice=choice, last=len(rules))
    return rules[-1]

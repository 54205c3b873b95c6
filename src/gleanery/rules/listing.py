"""One page in, its records out: `gleanery.extract`."""

from __future__ import annotations

from msgspec import Struct

from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.learn import learn
from gleanery.rules.rule import Rule


class Listing(Struct, frozen=True):
    """What a page lists."""

    records: list[dict[str, str]]
    next_url: str | None
    rule: Rule | None
    runners_up: tuple[Rule, ...] = ()


def extract(
    html: bytes | str, url: str = "", *, rule: Rule | None = None, choice: int = 1
) -> Listing:
    """Return the records of a page's main list. Never touches the network."""
    return read_listing(Page.from_saved(html, url), rule=rule, choice=choice)


def read_listing(page: Page, *, rule: Rule | None = None, choice: int = 1) -> Listing:
    """`extract`, for a page that is already decoded."""
    rules = [rule] if rule else learn(page)[choice - 1 :]
    if not rules:
        return Listing([], None, None)
    records = [dict(zip(rules[0].names, row, strict=True)) for row in apply(rules[0], page)]
    return Listing(records, None, rules[0], tuple(rules[1:]))

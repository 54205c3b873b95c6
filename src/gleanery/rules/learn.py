"""Learning a rule for a page's main list, and for the lists that came close."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from gleanery.errors import LimitError
from gleanery.pages.page import Page
from gleanery.rules.build import build
from gleanery.rules.candidates import Candidate
from gleanery.rules.identity import with_identity
from gleanery.rules.json_data import is_json
from gleanery.rules.json_lists import apply_json, learn_json
from gleanery.rules.outline import Outline
from gleanery.rules.paging import next_selector
from gleanery.rules.ranking import measure, ranked
from gleanery.rules.rule import Rule

MOST_OFFERED = 5
_SHELL = 600
"""With fewer bytes of text than this outside its links, a page is left to its scripts to fill."""


def learn(page: Page) -> list[Rule]:
    """Return rules for the page's lists, best first; none when it has no main list."""
    rules = offers(page)
    main = next(rules)
    return [main, *filter(None, rules)] if main else []


def offers(page: Page) -> Iterator[Rule | None]:
    """Yield the main list's rule, or None if there is none; then rules for the other lists.

    Each is learned only when it is asked for.
    """
    return islice(_offers(page), MOST_OFFERED)


def _offers(page: Page) -> Iterator[Rule | None]:
    if is_json(page) or page.tree.body is None:
        yield from _json_rules(page) or [None]
        return
    outline = Outline()
    body = outline.read(page.tree.body)
    candidates, has_list = ranked(measure(page, outline, body))
    shown = _html_rules(page, outline, candidates)
    main = next(shown, None) if has_list else None
    if main:
        yield main
        yield from shown
        yield from _json_rules(page)
    else:
        # An article's script also holds arrays, of its pictures or its sources, but small ones.
        embedded = _json_rules(page)
        is_shell = body.size - body.linked < _SHELL
        if not embedded or not (is_shell or _text_size(embedded[0], page) > body.size):
            yield None
        yield from embedded
        yield from shown


def _html_rules(
    page: Page, outline: Outline, candidates: list[tuple[float, Candidate]]
) -> Iterator[Rule]:
    offered: list[Candidate] = []
    pager = None
    for chance, candidate in candidates:
        if any(candidate.is_field_of(other) for other in offered):
            continue
        try:
            rule = build(candidate, page, outline)
        except LimitError:
            if chance > 0.5:
                raise
            continue  # An unlikely list is no reason to refuse the page.
        if rule:
            offered.append(candidate)
            pager = next_selector(page) if pager is None else pager
            yield replace(rule, confidence=round(chance, 2), next=pager)


def _text_size(rule: Rule, page: Page) -> int:
    cells = {cell for row in apply_json(rule, page) for cell in row}
    return sum(len(cell.encode()) for cell in cells if "//" not in cell[:8])


def _json_rules(page: Page) -> list[Rule]:
    return [with_identity(rule, apply_json(rule, page)) for rule in learn_json(page)]

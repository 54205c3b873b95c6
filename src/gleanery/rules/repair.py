"""Learning a redesigned page afresh, under the column names that it had before."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.drift import Sketch, heading_key
from gleanery.rules.learn import learn
from gleanery.rules.matching import Matching, Side
from gleanery.rules.paging import is_exact, next_request
from gleanery.rules.rule import Column, Row, Rule

_LISTS_TRIED = 3
_SAMPLE = 200
_NOTHING = {"html": ":not(*)", "json": "/-"}


class Repair(Struct, frozen=True):
    """A rule for the new layout, with the old rule's columns first and in their order."""

    rule: Rule
    note: str
    """What was done, for the user."""


class _UnsureError(Exception):
    """One of the page's lists cannot be read under the old names."""


def repair(rule: Rule, sketch: Sketch, known_rows: list[Row], page: Page) -> Repair:
    """Return a rule that reads the old columns from the page, or raise StaleRuleError.

    `known_rows` are stored rows in the order of the rule's columns. They need not be on the page.
    """
    old = Side.of(list(rule.columns), known_rows)
    if len(known_rows) < 3 and len(sketch.columns) == len(rule.columns):
        old = old._replace(profiles=list(sketch.columns))
    old_records = [replace(rule, columns=())] if apply(rule, page) else []
    doubts = []
    for fresh in [*learn(page)[:_LISTS_TRIED], *old_records]:
        try:
            return _adopt(rule, old, sketch, fresh, page)
        except _UnsureError as doubt:
            doubts.append(str(doubt))
    raise StaleRuleError(
        f"The layout of {page.url or 'the page'} has changed, and "
        f"{doubts[0] if doubts else 'it has no list now'}. To go on, save a new rule with "
        "`gleanery extract --save-rule`, give its columns their old names, and crawl with --rule."
    )


def _adopt(rule: Rule, old: Side, sketch: Sketch, fresh: Rule, page: Page) -> Repair:
    # The old columns are candidates too: many still work, and they keep a user's edits.
    kept = [replace(each, name="", heading="") for each in rule.columns if rule.kind == fresh.kind]
    pool = [*fresh.columns, *kept]
    new = Side.of(pool, apply(replace(fresh, columns=tuple(pool)), page)[:_SAMPLE])
    matching = Matching(old, new)
    missing = [at for at in range(len(old.columns)) if at not in matching.pairs]
    _check(rule, old, matching, missing)
    columns = [
        replace(pool[new.first_like(matching.pairs[at])], name=column.name, drifts=column.drifts)
        if at in matching.pairs
        else Column(column.name, _NOTHING[fresh.kind], drifts=column.drifts)
        for at, column in enumerate(rule.columns)
    ]
    # Only a heading that was not there before is new. Anything else, the user may have dropped.
    added = [
        column
        for column in (pool[at] for at in matching.free())
        if column.heading and column.name not in rule.names and sketch.headings
        if heading_key(column.heading) not in sketch.headings
    ]
    repaired = replace(
        fresh,
        columns=(*columns, *added),
        identity=_identity(rule) if added else rule.identity,
        next=rule.next if _keeps_next(rule, fresh, page) else fresh.next,
    )
    return Repair(repaired, _note(rule, matching, missing, added))


def _identity(rule: Rule) -> tuple[str, ...]:
    return rule.identity or tuple(column.name for column in rule.columns if not column.drifts)


def _keeps_next(rule: Rule, fresh: Rule, page: Page) -> bool:
    """A selector that the user chose stays for as long as it leads somewhere."""
    return rule.kind == fresh.kind and is_exact(rule.next) and bool(next_request(page, rule))


def _note(rule: Rule, matching: Matching, missing: list[int], added: list[Column]) -> str:
    means = f"{len(matching.twins)} known records" if matching.twins else "their labels and values"
    note = f"The layout changed. The rule was learned again, and its columns matched by {means}."
    if missing:
        note += f" Not on the page now: {', '.join(rule.names[at] for at in missing)}."
    if added:
        note += f" New: {', '.join(column.name for column in added)}."
    return note


def _check(rule: Rule, old: Side, matching: Matching, missing: list[int]) -> None:
    usual = [at for at, known in enumerate(old.profiles) if known.filled >= 0.5]
    for at in missing:
        name = rule.names[at]
        if at in usual and matching.rivals(at):
            raise _UnsureError(f"it is not certain which column is now {name!r}")
        if at in usual and name in _identity(rule):
            raise _UnsureError(f"the column {name!r}, which tells records apart, is gone")
    if sum(at in usual for at in missing) * 3 > len(usual) or not matching.pairs:
        raise _UnsureError("too few of its columns are like the old ones")

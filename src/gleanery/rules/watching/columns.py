"""A rule that reads from the responses just what the page draws, under the page's own names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.pages.urls import is_url, origin
from gleanery.rules.apply import apply, find_records
from gleanery.rules.learning.identity import is_action, is_own_link, is_row_number
from gleanery.rules.placeholders import fill, names_in
from gleanery.rules.rule import Column, Row, Rule
from gleanery.rules.watching.data_source import DataSource, aligned, records_of
from gleanery.rules.watching.formats import (
    CellFormat,
    Fields,
    format_of,
    frozen_codes,
    tenses,
    time_behind,
)
from gleanery.strings import unique_name
from gleanery.values.patterns import has_digit

LINK = "link"
_LONGEST_CODE = 16

_NAMELESS = re.compile(r"(?:text|value|count|note)(?:_\d+)?")
_NAMES_A_RECORD = re.compile(r"on(?:dbl)?click|href|id|value|data-[\w-]+")
_SPAN_OF_TIME = re.compile(r"\D{0,12}\d+ ?(?:天|小时|分钟|(?:day|hour|minute)s?\b).{0,12}")


class Drawn(NamedTuple):
    """A list as the browser showed it."""

    rule: Rule
    page: Page
    batches: list[list[Row]]
    """Its rows as they came into view."""
    links: list[tuple[Row, str]]
    """Where rows have no link, the URLs that clicking some of them opened."""
    zones: list[str]
    """The time zones that the page is likeliest to show its times in."""


class Taught(NamedTuple):
    rule: Rule
    omitted: list[str]
    """Columns that the page draws by itself, the same in every row."""
    lacks_links: bool
    """Rows open a page when clicked, and their records do not tell its URL."""


def taught_rule(drawn: Drawn, source: DataSource) -> Taught | None:
    """Return the rule for a source's responses, or None if they cannot give some drawn column."""
    records = [record for _, record in source.pairs]
    columns, omitted = [], []
    for at, shown in enumerate(drawn.rule.columns):
        cells = [row[at] for row, _ in source.pairs]
        if column := _column(shown, cells, records, source.rule, drawn):
            columns.append(_named(column, source.rule, drawn.rule))
        elif len(set(cells)) == 1 < len(cells):
            if source.rule.kind == "json" and (column := _steady(shown, cells[0], records)):
                columns.append(column)
            else:
                omitted += [shown.name] * bool(cells[0])
        elif not is_row_number(cells[: len(drawn.batches[0])]):
            return None
    rule = replace(source.rule, columns=tuple(columns), confidence=drawn.rule.confidence)
    rule = with_clicked_link(rule, drawn, [page.page for page in source.pages.values()])
    lacks_links = bool(drawn.links) and len(rule.columns) == len(columns)
    if source.rule.kind == "json":
        written = (column for column in columns if column.selector)
        guards = [each for column in written for each in _guards(column, records, source.rule)]
        rule = _with_raw_fields(_with_columns(rule, guards), source.rule)
    rows = [row for seen in source.pages.values() for row in apply(rule, seen.page)]
    identity = _identity(rule, rows, drawn.rule, source.rule)
    return Taught(replace(rule, identity=identity), omitted, lacks_links)


def _named(column: Column, raw: Rule, drawn: Rule) -> Column:
    """Where the page gives a column no name, its field's says more than "value" does."""
    if raw.kind == "json" and _NAMELESS.fullmatch(column.name):
        taken = {name.casefold() for name in drawn.names}
        for field in raw.columns:
            is_same = field.selector == column.selector and not (column.template or column.labels)
            if is_same and field.name.isidentifier() and field.name.casefold() not in taken:
                return replace(column, name=field.name)
    return column


def with_clicked_link(rule: Rule, drawn: Drawn, pages: Sequence[Page]) -> Rule:
    """Add the column for the URL that a click on a row opens, if its record tells that URL."""
    if not drawn.links:
        return rule
    probe = rule if rule.kind == "json" else _with_attributes(rule, pages[-1])
    records = [record for page in pages for record in records_of(probe, page)]
    places = aligned([row for row, _ in drawn.links], records)
    known = [(drawn.links[row][1], records[at]) for row, at in places.items()]
    if len(known) < min(2, len(drawn.batches[0])):
        return rule
    urls, sources = zip(*known, strict=True)
    name = unique_name(LINK, rule.names.__contains__)
    link = _column(Column(name, "", "href"), urls, sources, probe, drawn)
    if not link or link.labels:
        return rule
    if rule.kind == "json":
        link = replace(link, template=_with_shared_codes(link.template, sources, records))
    if frozen_codes(link.template, sources) != frozen_codes(link.template, [*sources, *records]):
        return rule  # Rows that were not clicked have other codes, and perhaps other links.
    linked = replace(rule, columns=(*rule.columns, link))
    if not _is_key(linked, pages[-1]):
        return rule
    return _with_columns(replace(linked, identity=(name,)), _guards(link, records, probe))


def _guards(column: Column, records: Sequence[Fields], raw: Rule) -> list[Column]:
    """Return a hidden column for each code that the column's template may have taken for text.

    Its only label is the code that was seen, so a row with another has the page watched again.
    """

    def shared(name: str) -> str | None:
        value, *others = {record.get(name, "") for record in records}
        return value if column.attribute and not (others or has_digit(value)) else None

    guards = []
    # A link may also have taken its own word for a field. A month or an id is there by no chance.
    for (field, filters), code in frozen_codes(fill(column.template, shared), records).items():
        read = Column("", field) if raw.kind == "json" else raw.columns[int(field)]
        guard = replace(read, template=f"{{.{filters}}}", labels=((code, code),))
        guards.append(replace(guard, name=f"{column.name}_code", hidden=True, drifts=True))
    return guards


def _with_columns(rule: Rule, more: Sequence[Column]) -> Rule:
    columns = {column.name.casefold(): column for column in rule.columns}
    for column in more:
        name = unique_name(column.name, lambda name: name.casefold() in columns)
        columns[name.casefold()] = replace(column, name=name)
    return replace(rule, columns=tuple(columns.values()))


def _with_shared_codes(template: str, clicked: Sequence[Fields], records: Sequence[Fields]) -> str:
    """A part of a URL that is a code of all clicked rows, and not of all others, is that code."""
    for name, value in clicked[0].items():
        is_shared = value and all(each.get(name) == value for each in clicked)
        if is_shared and any(each.get(name) != value for each in records):
            part = rf"(?<=[/=]){re.escape(value)}(?=[/&?#]|$)"
            template = f"{{{name}}}".join(re.split(part, template))
    return template


def _is_key(rule: Rule, page: Page) -> bool:
    rows = set(map(tuple, apply(rule, page)))
    return is_own_link([row[-1] for row in rows if row[-1]])


def _column(
    shown: Column, cells: Sequence[str], records: Sequence[Fields], raw: Rule, drawn: Drawn
) -> Column | None:
    found: CellFormat | None = None
    if is_link := raw.kind == "json" and any(map(is_url, cells)):
        for name in records[0]:
            hrefs = (record.get(name, "") for record in records)
            if [href and drawn.page.resolve(href) for href in hrefs] == list(cells):
                found = CellFormat(name)
    found = found or (format_of(cells, records, drawn.zones) if any(cells) else None)
    drifts = shown.drifts
    # An age or a countdown is better kept as the time that it counts from.
    is_counted = 2 * sum(bool(_SPAN_OF_TIME.fullmatch(cell)) for cell in cells) > len(cells)
    if (drifts or is_counted) and (found is None or found.labels):
        time = time_behind(cells, records, drawn.zones[0])
        found, drifts = time or found, drifts and not time
    if found is None:
        return None
    if raw.kind == "json":
        # A field that holds a path today may hold a whole URL tomorrow.
        template = found.template.replace(f"{origin(drawn.page.url)}{{", "{")
        read = Column("", found.field, "href" if is_link else "", template=template)
    elif set(names_in(found.template)) <= {found.field}:
        read = raw.columns[int(found.field)]
        template = re.sub(rf"\{{{found.field}(?=[|}}])", "{.", found.template)
        read = replace(read, template=template or read.template * (read.template != "{.}"))
    else:
        return None
    return replace(read, name=shown.name, labels=found.labels, drifts=drifts)


def _steady(shown: Column, cell: str, records: Sequence[Fields]) -> Column | None:
    """Tie a label that all rows show to all the codes that they share: any of them may be why."""
    codes = {
        f"{{{name}}}": value
        for name, value in records[0].items()
        if len(value) <= _LONGEST_CODE and all(record.get(name, "") == value for record in records)
    }
    codes |= {code: found[0] for code, found in tenses(records).items() if len(set(found)) == 1}
    if not cell or not codes or is_action("", cell):
        return None
    template = ",".join(codes)
    return Column(shown.name, "", template=template, labels=((",".join(codes.values()), cell),))


def _with_attributes(rule: Rule, page: Page) -> Rule:
    """Add a column for each attribute in which a record's markup may name it to a script."""
    columns = {}
    for record in find_records(rule, page)[:1]:
        for node in record.traverse():
            for name in filter(_NAMES_A_RECORD.fullmatch, node.attributes):
                selector = ":scope" if node == record else f":scope {node.tag}[{name}]"
                columns[selector, name] = Column("", selector, name, template="{.}")
    return replace(rule, columns=(*rule.columns, *columns.values()))


def _with_raw_fields(rule: Rule, raw: Rule) -> Rule:
    """Keep, out of sight, the fields that the page does not show as they are."""
    shown = {column.selector for column in rule.columns if not (column.template or column.labels)}
    unseen = [
        replace(column, hidden=True, drifts=raw.identity != (column.name,))
        for column in raw.columns
        if column.selector not in shown
    ]
    return _with_columns(rule, unseen)


def _identity(rule: Rule, rows: Sequence[Row], teacher: Rule, raw: Rule) -> tuple[str, ...]:
    """Prefer the record's link, which stays the same however the list is read; then its id."""
    if teacher.identity and set(teacher.identity) <= set(rule.names):
        return teacher.identity
    ids = {column.selector for column in raw.columns if raw.identity == (column.name,)}
    for at, column in sorted(enumerate(rule.columns), key=lambda entry: entry[1].name != LINK):
        cells = [row[at] for row in set(map(tuple, rows))]
        is_id = raw.kind == "json" and column.selector in ids and not column.template
        if (column.name == LINK or is_id) and all(cells) and len(set(cells)) == len(cells):
            return (column.name,)
    return ()


def finalized(rule: Rule, known: Rule | None, url: str) -> Rule:
    """Return a watched rule for the page at `url`, with the names that an earlier rule gave."""
    if rule.request:
        rule = replace(rule, request=replace(rule.request, learned_at=url))
    if known is None:
        return rule

    def reading(column: Column) -> Column:
        return replace(column, name="", labels=(), drifts=False)

    earlier = {reading(column): column for column in known.columns}
    names = {column.name: earlier.get(reading(column), column).name for column in rule.columns}
    columns: dict[str, Column] = {}
    for column in sorted(rule.columns, key=lambda column: reading(column) not in earlier):
        old = earlier.get(reading(column), column)
        labels = tuple((dict(old.labels) | dict(column.labels)).items())
        name = names[column.name] = unique_name(old.name, columns.__contains__)
        columns[name] = replace(old, name=name, labels=labels)
    is_kept = known.identity and set(known.identity) <= columns.keys()
    return replace(
        rule,
        columns=tuple(columns[names[column.name]] for column in rule.columns),
        identity=known.identity if is_kept else tuple(names[name] for name in rule.identity),
        details=known.details,
    )


def unknown_code(rule: Rule, rows: Sequence[Row]) -> str | None:
    """Return the name of a column of labels in which some row has a code that has none."""
    for at, column in enumerate(rule.columns):
        # Beside a template, a shown column's labels are only for its blanks.
        if column.labels and (column.hidden or not (column.template and column.selector)):
            known = {"", *(label for _, label in column.labels)}
            if any(row[at] not in known for row in rows):
                return column.name
    return None

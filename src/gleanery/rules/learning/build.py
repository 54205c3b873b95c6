"""Turning a group of similar elements into a rule."""

from __future__ import annotations

from collections import Counter

from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules.apply import apply
from gleanery.rules.cell_spans import spread
from gleanery.rules.learning.candidates import Candidate
from gleanery.rules.learning.clutter import worth_keeping
from gleanery.rules.learning.column_names import names
from gleanery.rules.learning.columns import ColumnWriter
from gleanery.rules.learning.css import step_for
from gleanery.rules.learning.fields import CandidateField, FieldFinder
from gleanery.rules.learning.header_row import cells, heading_rows, headings
from gleanery.rules.learning.identity import with_identity
from gleanery.rules.learning.labels import WHOLE
from gleanery.rules.learning.non_records import only_records
from gleanery.rules.learning.outline import Element, Outline
from gleanery.rules.learning.record_selector import record_selector
from gleanery.rules.learning.slots import Slot, is_readable
from gleanery.rules.learning.states import with_states
from gleanery.rules.learning.vocabulary import role_of_name
from gleanery.rules.region import Region, around
from gleanery.rules.rule import Rule
from gleanery.values.patterns import kind

_FIRST_SAMPLED = 20
_MOST_SAMPLED = 120


def build(candidate: Candidate, page: Page, outline: Outline) -> Rule | None:
    """Return the rule that reads a candidate's records; None if they hold only decoration."""
    records = [candidate.parts(at) for at in range(len(candidate.records))]
    spans_siblings = candidate.tails is not None
    records, repeated_headings = only_records(records, outline)
    if not records:
        return None
    heads = [parts[0] for parts in records]
    above = heading_rows(heads, outline)
    is_table = heads[0].tag == "tr"
    ignorable = {*above, *repeated_headings} if is_table and above else set()
    selector, step = record_selector(page, heads, ignorable, strict=spans_siblings)

    sample = _sample(records)
    if is_table and not spans_siblings:
        grid = with_spans_spread([*above, *(parts[0] for parts in sample)], outline)
        above, sample = grid[: len(above)], [[row] for row in grid[len(above) :]]
    finder = FieldFinder(page, outline, sample)
    roots = _roots(sample, step)
    fields = [field for root in roots for field in finder.fields(root) + finder.loose_text(root)]
    titles = headings(above)
    fields = with_states(fields, roots[0], finder.record_of, [name for _, name in titles])
    fields = worth_keeping(_with_headings(fields, roots[0], titles))
    if not fields:
        return None
    region = Region([parts[0].node for parts in sample], spans_siblings)
    named = names(fields)
    columns = ColumnWriter(region, list(finder.record_of)).columns({f: named[f] for f in fields})
    rows = [list(row) for row in zip(*(field.values for field in fields), strict=True)]
    plain = Rule(selector, columns, siblings=spans_siblings)
    rule = with_identity(plain, rows)
    if rule.identity and len(sample) < len(records):
        # Two rows outside the sample may share the link.
        link = replace(plain, columns=(columns[plain.names.index(rule.identity[0])],))
        links = [row[0] for row in apply(link, page)]
        if len(set(links)) < len(records):
            rule = with_identity(plain, apply(plain, page))
    # Identity is judged in the page's order, where a link that opens the record is its own.
    by_field = dict(zip(fields, rule.columns, strict=True))
    return replace(rule, columns=tuple(by_field[field] for field in named))


def _sample(records: list[list[Element]]) -> list[list[Element]]:
    """Take the first records, and each later one that holds something those lack."""
    sample = []
    seen = 0
    counts: set[int] = set()
    for at, parts in enumerate(records):
        shape = parts[0].shape | parts[-1].shape
        count = parts[-1].end - parts[0].start
        if at < _FIRST_SAMPLED or shape & ~seen or count not in counts or at == len(records) - 1:
            sample.append(parts)
            seen |= shape
            counts.add(count)
    return sample[:_MOST_SAMPLED]


def with_spans_spread(rows: list[Element], outline: Outline) -> list[Element]:
    """Return the same rows as applying a rule will see them, from a copy of the page."""
    sections = list({row.parent: None for row in rows if row.parent})
    is_grid = any(
        "rowspan" in cell.attributes or cell.attributes.get("colspan", "1") != "1"
        for row in rows
        for cell in row.children
    ) or any(section.node.css_first("[rowspan]") for section in sections)
    if not is_grid:
        return rows
    table = around([row.node for row in rows], siblings=True)
    copy = table.clone()
    twins = dict(zip((node.mem_id for node in table.css("tr")), copy.css("tr"), strict=True))
    copies = [twins[row.node.mem_id] for row in rows]
    for section in {parent.mem_id: parent for row in copies if (parent := row.parent)}.values():
        spread(section)
    return [outline.read(row) for row in copies]


def _roots(sample: list[list[Element]], step: str) -> list[Slot]:
    """Return a slot for the records' first elements, and one for each kind that follows them."""
    following: dict[tuple[str, int], list[tuple[int, Element]]] = {}
    for head, *tail in sample:
        siblings = head.parent.children if head.parent and tail else ()
        first = siblings.index(head) if tail else 0
        seen: Counter[str] = Counter()
        for element in filter(is_readable, tail):
            own = step_for([element])
            distance = siblings.index(element, first) - first
            following.setdefault((own, seen[own]), []).append((distance, element))
            seen[own] += 1
    heads = [parts[0] for parts in sample]
    roots = [Slot(step if following else step_for(heads), heads)]
    for (own, earlier), found in following.items():
        distances = {distance for distance, _ in found}
        if len(distances) == 1:
            path = f"{step}{' + *' * (distances.pop() - 1)} + {own}"
        else:
            path = f"{step} ~ {own}" + f" + {own}" * earlier
        roots.append(Slot(path, [element for _, element in found]))
    return roots


def _with_headings(
    fields: list[CandidateField], root: Slot, titles: list[tuple[str, str]]
) -> list[CandidateField]:
    """Give each column's heading to the fullest text in that column."""
    if not titles:
        return fields
    place_of = {cell: at for row in root.elements for at, cell in enumerate(cells(row))}
    by_place: dict[int, list[CandidateField]] = {}
    for field in fields:
        places = (place_of.get(slot.elements[0]) for slot in field.slots())
        by_place.setdefault(next((at for at in places if at is not None), -1), []).append(field)
    ordered = []
    for at in range(max(len(titles), max(by_place, default=0) + 1)):
        inside = by_place.get(at, [])
        heading, name = titles[at] if at < len(titles) else ("", "")
        texts = [field for field in inside if field.is_text and field.filled]
        # For narrow screens, each cell may repeat its heading.
        echoes = [field for field in texts if set(field.filled) == {heading}]
        if len(echoes) < len(texts):
            inside, texts = ([f for f in some if f not in echoes] for some in (inside, texts))
        if name and not inside and root.elements[0].tag == "tr":
            # Empty all down this page, the column may be filled on the next.
            empty = [row.children[at] for row in root.elements if at < len(row.children)]
            if empty:
                slot = Slot(f"td:nth-child({at + 1})", empty, root)
                # It may be a tick, but an icon that this page shows was judged to be no state.
                column = replace(WHOLE, icon=not any(cell.children for cell in empty))
                inside = texts = [CandidateField(slot, column, [""] * len(root.elements))]
        if name and texts:
            _give_heading(texts, heading, name)
        ordered += inside
    return ordered + by_place.get(-1, [])


def _give_heading(texts: list[CandidateField], heading: str, name: str) -> None:
    """Give a heading to the text that it means, or each half of "Replies / Views" to its own."""
    usual = [f for f in texts if len(f.filled) * 2 > len(f.values) and len(set(f.filled)) > 1]
    halves = [half.strip() for half in name.split("/")]
    wanted = {"date": "date", "count": "number", "price": "price"}.get(role_of_name(name), "")
    main = max(
        texts,
        key=lambda f: (
            len(set(f.filled)) > 1,
            f in usual and kind(f.filled[0]) == wanted,
            len(f.filled),
            f.slot.elements[0].links,
        ),
    )
    if len(halves) == 2 <= len(usual) and all(map(role_of_name, halves)):
        main, *rest = usual
        other = next((f for f in rest if kind(f.filled[0]) != "long"), rest[0])
        name, other.label = halves[0], other.label or halves[1]
    main.label = main.label or name
    main.column = replace(main.column, heading=heading)
    for field in texts:
        field.under = name

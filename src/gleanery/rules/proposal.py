"""A change to a rule that is not saved yet, and what it would do to some pages."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules.compare import compare
from gleanery.rules.details.read import DetailPage
from gleanery.rules.details.templates import read_by_template
from gleanery.rules.edit import detail_readings, renames, unlabelled
from gleanery.rules.extract import shown_records
from gleanery.rules.rule import Column, Row, Rule


class Proposal(Struct, frozen=True):
    """`Workspace.set_rule` saves it."""

    rule: Rule
    version: int
    """The version that it would replace."""
    note: str = ""
    renamed: dict[str, str] = {}
    """The new names of columns that stay themselves."""
    is_written: bool = False
    """A person wrote its selectors, so later pages add no columns to it."""
    records: list[dict[str, str]] = []
    """What it reads on the latest page; or, if only detail fields change, what those read."""
    effects: list[str] = []
    """How the sample pages would be read otherwise, in numbers."""
    warnings: list[str] = []
    """Each column that it would leave empty. It is then saved only by force."""
    doubts: list[str] = []

    def then(self, rule: Rule, note: str, renamed: Mapping[str, str] | None = None) -> Proposal:
        """Return the proposal with one more change in it."""
        step = renames(self.rule, rule) if renamed is None else renamed
        names = {old: step.get(new, new) for old, new in self.renamed.items()}
        names = {old: new for old, new in step.items() if old not in self.renamed.values()} | names
        note = Message("rules.edited") if self.note and self.note != note else note
        return Proposal(rule, self.version, note, names, self.is_written)


def tried(
    proposal: Proposal, old: Rule, pages: Sequence[Page], detail_pages: Sequence[Page]
) -> Proposal:
    """Return a proposal with what it does to these pages, which `old` reads now."""
    new, effects, warnings = proposal.rule, [], []
    compared = [compare(old, new, page) for page in pages]
    pairs = [pair for each in compared for pair in zip(each.earlier, each.rows, strict=True)]
    before = sum(bool(was) for was, _ in pairs) + sum(len(each.lost) for each in compared)
    if pages and not pairs:
        warnings.append(Message("edits.no_records", before=before))
    elif before != len(pairs) or not all(was for was, _ in pairs):
        kept = sum(bool(was) for was, _ in pairs)
        effects.append(Message("edits.records", before=before, after=len(pairs), kept=kept))
    names = [proposal.renamed.get(name, name) for name in old.names]
    place = {name: at for at, name in enumerate(names) if name != old.names[at]}
    place = {name: at for at, name in enumerate(names) if name == old.names[at]} | place
    for at, column in enumerate(new.columns):
        was = old.columns[place[column.name]] if column.name in place else None
        if was and was.name != column.name:
            effects.append(Message("edits.renamed", old=was.name, new=column.name))
        if column.hidden != bool(was and was.hidden):
            effects.append(
                Message("edits.hidden" if column.hidden else "edits.shown", name=column.name)
            )
        if pairs and not (
            was and unlabelled(was) == unlabelled(column) and old.records == new.records
        ):
            cells = [(_cell(row, place.get(column.name)), now[at]) for row, now in pairs]
            # Its last field has moved to a column of its own.
            is_lifted = bool(was and was.parts) and _leaves(old) <= _leaves(new)
            if not is_lifted or any(now for _, now in cells):
                _describe(column.name, cells, was is None, effects, warnings)
    effects += [
        Message("edits.removed", name=column.name)
        for at, column in enumerate(old.columns)
        if not column.hidden and (names[at] not in new.names or place[names[at]] != at)
    ]
    edited = sorted({name for name, _ in detail_readings(new) - detail_readings(old)})
    readings = [[detail_cells(r, page) for r in (old, new)] for page in detail_pages if edited]
    for name in edited:
        cells = [(was.get(name, ""), now.get(name, "")) for was, now in readings]
        if cells and any(name in each.names for each in new.details):
            _describe(name, cells, not any(was for was, _ in cells), effects, warnings)
    records = shown_records(new, compared[0].rows) if compared else []
    if readings and old.columns == new.columns:
        records = [{name: now.get(name, "") for name in edited} for _, now in readings]
    return replace(proposal, records=records, effects=[*effects], warnings=[*warnings])


def detail_cells(rule: Rule, page: Page) -> dict[str, str]:
    """Return what a rule reads on a record's own page."""
    found = read_by_template(rule.details, DetailPage(page))
    return found[1].fields if found else {}


def _leaves(rule: Rule) -> set[Column]:
    return {unlabelled(each) for column in rule.columns for each in column.parts or [column]}


def _cell(row: Row | None, at: int | None) -> str:
    return row[at] if row and at is not None else ""


def _describe(
    name: str,
    cells: list[tuple[str, str]],
    is_new: bool,
    effects: list[Message],
    warnings: list[Message],
) -> None:
    had, filled = (sum(map(bool, side)) for side in zip(*cells, strict=True))
    differing = [(was, now) for was, now in cells if was != now]
    if not filled and (had or is_new):
        warnings.append(Message("edits.emptied", name=name, had=had, count=len(cells)))
    elif is_new:
        effects.append(Message("edits.added", name=name, filled=filled, count=len(cells)))
    elif differing:
        old, new = (cell[:40] for cell in differing[0])
        count = len(cells)
        effects.append(
            Message(
                "edits.corrected", name=name, changed=len(differing), count=count, old=old, new=new
            )
        )

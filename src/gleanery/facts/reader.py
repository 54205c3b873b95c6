"""Reading a record's facts: from its columns, then its tables, then its texts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache, partial
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gleanery.facts import sentences
from gleanery.facts.domain import MARKS, PLACES, Domain, Field, load
from gleanery.facts.labels import UNIT_NOTE, FieldLabels, Found, next_label
from gleanery.facts.revisions import find_revised, is_old
from gleanery.facts.routes import Route, find_route
from gleanery.facts.text import Text, any_of
from gleanery.facts.values import (
    Value,
    is_organisation,
    listed,
    read_value,
    spell_amount,
    spell_date,
)
from gleanery.text.fold import fold
from gleanery.text.places import in_full
from gleanery.values.cells import is_blank, read_cell
from gleanery.values.dates import read_date
from gleanery.values.headings import meaning, plain_name
from gleanery.values.in_text import read_figure
from gleanery.values.lexicon import any_word
from gleanery.values.units import UNITS
from gleanery.values.value_type import TEXT, ValueType

SHORT = 300
"""A text of up to so many characters is a title or a posting, and a longer one a document."""
_MARKED = 2000
_MOST_READ = 60_000
_SHORTEST_TEXT, _LONGEST_FIGURE = 5, 20
_SENTENCES = ("title", "remark", "description")
_has_quantity = re.compile(r"\d ?(?:吨|公斤|方|t\b|kg)").search
_has_amount = re.compile(rf"\d ?{any_word(UNITS)}(?![a-z])").search
_has_number = re.compile("[1-9一二三四五]").search
_SIGNATURE = re.compile(
    r"\n((?![^\n]*(?:招标|咨询|代理|项目管理|交易|采购中心))[^\n:]{4,40})\n[2二][^\n]{7,11}$",
    re.MULTILINE,
)
_says_we = re.compile("我[院校行局厂所]|[我本](?:公?司|单位|中心)[拟现因]").search
_is_link = re.compile(r"(?:https?://|www\.|/)\S*").fullmatch


class Cell(NamedTuple):
    heading: str
    text: str
    value_type: ValueType = TEXT
    """How its column writes dates and amounts, where that is known."""


class Fact(NamedTuple):
    value: str
    cell: int
    """The place of the cell that states it."""
    passage: str
    is_whole: bool = False
    """The cell is headed as this fact, and holds nothing else."""


Facts = dict[str, Fact]
_Finder = Callable[[Text, int], Iterable[Found]]


class DomainReader:
    """Reads records as one domain's."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        ends = next_label(domain)
        self._labels = {name: FieldLabels(f, domain, ends) for name, f in domain.fields.items()}
        self._marks = any_of(domain.marks)
        self._noise = any_of(domain.title_noise)
        self._headings = {name: any_of(f.headings) for name, f in domain.fields.items()}
        self._choices = {
            name: {value: any_of(patterns) for value, patterns in field.choices.items()}
            for name, field in domain.fields.items()
        }
        self.ranks = lru_cache(maxsize=4096)(self._ranks)

    def may_fit(self, cells: Sequence[Cell]) -> bool:
        """A quick test, which spares most records of other kinds a reading."""
        if not self.domain.marks or _is_marked(self._marks, cells):
            return True
        return len({name for cell in cells for name in self.ranks(cell.heading)}) > 1

    def fits(self, cells: Sequence[Cell], facts: Facts) -> bool:
        """Whether a record's facts show it to be one of this domain's."""
        if not self.domain.enough:
            return len(facts) >= min(2, len(self.domain.fields))
        lacking = [set(names) - facts.keys() for names in self.domain.enough]
        return not all(lacking) or ({MARKS} in lacking and _is_marked(self._marks, cells))

    def read(self, cells: Sequence[Cell], read_at: float = 0) -> Facts:
        """Return the facts that some cells state. `read_at` dates a "yesterday" in them."""
        now = datetime.fromtimestamp(read_at) if read_at else datetime.now()
        record = _Record(cells, now)
        fields = self.domain.fields
        # Choices first, as they rule other facts out; goods last, as they are what is left over.
        for name in sorted(fields, key=lambda name: _turn(fields[name])):
            if fact := self._read(record, name):
                record.facts[name] = fact
        return {name: record.facts[name] for name in fields if name in record.facts}

    def name_in(self, title: str) -> str:
        """Return a title less what its site and its kind have added to the name."""
        text = Text(title)
        for _ in range(8):
            if not (found := self._noise.search(text.folded)):
                break
            text = Text(text.written[: found.start()] + text.written[found.end() :])
        return text.written

    def _ranks(self, heading: str) -> dict[str, int]:
        """Return the fields that a heading may stand for, each with the rank of its label."""
        folded, ranks = fold(heading), {}
        for name, labels in self._labels.items():
            field = labels.field
            if (rank := 0 if folded == name else labels.rank_of(heading)) is not None:
                ranks[name] = rank
            elif meaning(folded) in field.meanings:
                ranks[name] = 0
            elif self._headings[name].fullmatch(plain_name(folded)):
                ranks[name] = len(field.labels)
        return ranks

    def _read(self, record: _Record, name: str) -> Fact | None:
        labels = self._labels[name]
        field = labels.field
        if field.type == "unit" and (unit := record.units.get(field.of)):
            return record.facts[field.of]._replace(value=unit, is_whole=False)
        if field.type == "choice" and (fact := self._in_titles(record, name)):
            return fact
        headed = [(at, self.ranks(record.cells[at].heading).get(name)) for at in record.filled]
        known = {*record.facts, *(fact.value for fact in record.facts.values())}
        is_absent = not known.isdisjoint(field.absent_in)
        ranks = list(range(len(field.labels) + 1))
        if known & {*field.last_without} or (field.last_with and not known & {*field.last_with}):
            ranks.remove(len(field.labels) - 1)
        find: _Finder = labels.find_all
        if field.revisable and not known.isdisjoint(self.domain.revisions):
            # A column may hold the old value, which only the text around it shows.
            find = partial(find_revised, labels)
            if fact := next(
                filter(None, (self._in_texts(record, name, r, find) for r in ranks)), None
            ):
                return fact
            headed = [
                (at, rank) for at, rank in headed if not is_old(fold(record.cells[at].heading))
            ]
        if field.several and field.type == "organisation" and (fact := _numbered(record, labels)):
            return fact
        for rank in ranks:
            for at in (at for at, its in headed if its == rank):
                if fact := self._in_cell(record, name, at, rank == len(field.labels)):
                    return fact
            if not is_absent and (fact := self._in_texts(record, name, rank, find)):
                return fact
        return None if is_absent else self._unlabelled(record, name)

    def _in_texts(self, record: _Record, name: str, rank: int, find: _Finder) -> Fact | None:
        for at, text in record.texts if rank < len(self.domain.fields[name].labels) else ():
            # A title's later labels are those of bidders' past projects.
            is_title = self.domain.fields[name].type == "title"
            for found in islice(find(text, rank), 1 if is_title else None):
                if fact := self._fact(record, name, at, text, found):
                    return fact
        return None

    def _in_cell(self, record: _Record, name: str, at: int, is_vague: bool) -> Fact | None:
        cell, labels = record.cells[at], self._labels[name]
        text, kind = record.text(at), labels.field.type
        value: Value | None
        if kind in ("goods", "term") and (record.route(at) or _has_quantity(text.folded)):
            return None  # Under "cargo", a board may give the whole posting.
        if kind == "money" and "元" not in cell.heading + cell.text and record.has_unit_note():
            return None  # The text has it too, under the note that gives its unit.
        if kind in PLACES and len(text.folded) <= SHORT:
            if kind != "place" and find_route(text):
                return None
            known = read_value(text, 0, labels.context(cell.heading)) if kind == "place" else None
            value = known or Value(in_full(text.written), len(text.written))
        else:
            labelled = labels.find(text, 0) if labels.field.labels else None
            value = (
                _typed(cell, labels.field, record.now)
                or read_value(text, 0, labels.context(cell.heading))
                or (labelled and labelled.value)
            )
        if not value or (is_vague and kind == "date" and not _is_stamp(text, value, record.now)):
            return None
        fact = self._fact(record, name, at, text, Found(value, 0))
        passage = f"{cell.heading}: {text.passage(0, value.end)}"
        return fact and fact._replace(passage=passage, is_whole=True)

    def _fact(self, record: _Record, name: str, at: int, text: Text, found: Found) -> Fact | None:
        kind, value = self.domain.fields[name].type, found.value.text
        others = (record.facts.get(other) for other in self.domain.fields[name].differs_from)
        if any(other and other.value == value for other in others):
            return None
        if kind == "title":
            value = self.name_in(value) if self._choice_in(value) else value
            # A bidder's past projects have the same label.
            headed = [
                title for cell, title in record.titles() if cell != at and record.is_title(cell)
            ]
            typed = self._typed_title(record)
            if typed and not any(_overlaps(value, title) for title in [typed[1], *headed]):
                return None
        elif kind == "choice":
            value = self._choice(name, fold(value))
        elif found.value.unit and any(f.of == name for f in self.domain.fields.values()):
            record.units[name] = found.value.unit
        elif found.value.unit:
            return None  # A rate is no total, and this domain has nowhere to say that it is one.
        record.taken.setdefault(at, []).append(found)
        return Fact(value, at, text.passage(found.start, found.value.end)) if value else None

    def _choice(self, name: str, folded: str) -> str:
        choices = self._choices[name].items()
        return next((value for value, shown in choices if shown.search(folded)), "")

    def _choice_in(self, title: str) -> bool:
        return any(self._choice(name, fold(title)) for name in self.domain.typed("choice"))

    def _typed_title(self, record: _Record) -> tuple[int, str] | None:
        """Return the title that says what kind of posting it heads, as no other line does."""
        named = (one for one in record.titles() if self._choice_in(one[1]))
        return next((one for one in named if len(self.name_in(one[1])) > 1), None)

    def _in_titles(self, record: _Record, name: str) -> Fact | None:
        for at, title in record.titles():
            if value := self._choice(name, fold(title)):
                return Fact(value, at, title)
        return None

    def _is_sentence(self, record: _Record, at: int) -> bool:
        """Whether a cell is a short posting or remark, rather than a document or one value."""
        heading, folded = record.cells[at].heading, record.text(at).folded
        if len(folded) > SHORT or (len(folded) < _LONGEST_FIGURE and read_figure(folded)):
            return False
        if self.domain.typed("origin") and record.route(at):
            return True
        return _meaning(heading) in _SENTENCES or bool(_has_amount(folded))

    def _unlabelled(self, record: _Record, name: str) -> Fact | None:
        labels = self._labels[name]
        kind = labels.field.type
        if kind == "title":
            headed = (one for one in record.titles() if record.is_title(one[0]))
            untyped = next(headed, None) if len(record.facts) > 1 else None
            typed = self._typed_title(record)
            # A body may open with a form's name, and repeat the true title further down.
            if typed and untyped and not _overlaps(self.name_in(typed[1]), untyped[1]):
                is_repeated = any(
                    untyped[1] in t.written for at, t in record.texts if at == typed[0]
                )
                typed = None if is_repeated else typed
            at, title = typed or untyped or (0, "")
            return Fact(name, at, title) if (name := self.name_in(title)) else None
        if kind == "organisation":
            return _signatory(record) if labels.field.unlabelled else None
        for at, text in record.texts:
            found = None
            if kind in ("origin", "destination") and (route := record.route(at)):
                start, end, place = route[kind == "destination"]
                found = Found(Value(place, max(end, route[0].end, route[1].end)), start)
                return Fact(place, at, text.passage(min(route).start, found.value.end))
            if not self._is_sentence(record, at):
                continue
            if labels.field.unlabelled:
                found = sentences.only_amount(text, labels)
            elif kind == "term":
                found = sentences.term(text, labels)
            elif kind == "goods" and record.facts:
                found = sentences.goods(text, labels, record.route(at), record.taken.get(at, ()))
            if found:
                return self._fact(record, name, at, text, found)
        return None


def readers(own: Mapping[Path, str] | None = None) -> dict[str, DomainReader]:
    """Return a reader for each domain, in the order in which they are tried."""
    return _readers(tuple((own or {}).items()))


def recognise(cells: Sequence[Cell]) -> tuple[DomainReader, Facts] | None:
    """Return the first built-in domain that a record is of, with its facts."""
    for reader in readers().values():
        if reader.may_fit(cells) and reader.fits(cells, facts := reader.read(cells)):
            return reader, facts
    return None


@lru_cache(maxsize=8)
def _readers(own: tuple[tuple[Path, str], ...]) -> dict[str, DomainReader]:
    return {domain.name: DomainReader(domain) for domain in load(dict(own))}


_ORDER = {"choice": 0, "title": 2, "goods": 2, "unit": 2}


def _turn(field: Field) -> int:
    return _ORDER.get(field.type, 2 if field.last_without else 1)


def _numbered(record: _Record, labels: FieldLabels) -> Fact | None:
    """Return as one fact the organisations that have numbered labels."""
    found: dict[str, Fact] = {}
    for at in record.filled if labels.field.labels else ():
        heading, written, _ = record.cells[at]
        is_numbered = len(written) <= SHORT and _has_number(heading)
        text = _short_text(f"{heading}:{written}") if is_numbered else record.text(at)
        for value, start in labels.numbered(text):
            found.setdefault(value.text, Fact(value.text, at, text.passage(start, value.end)))
    if not found:
        return None
    facts = list(found.values())
    return Fact(listed(list(found)), facts[0].cell, " ".join(fact.passage for fact in facts))


def _signatory(record: _Record) -> Fact | None:
    """Return the organisation that signs a text, if the title or the first sentence is about it."""
    for at, text in record.texts:
        for signed in _SIGNATURE.finditer(text.folded):
            name = text.written[slice(*signed.span(1))]
            openings = [text.written[: signed.start()], *(title for _, title in record.titles())]
            is_own = any(
                one.removeprefix("关于").startswith(name) and not one.startswith(f"{name}受")
                for one in openings
            )
            if is_organisation(signed[1]) and (is_own or _says_we(text.folded)):
                return Fact(name, at, text.passage(*signed.span()))
    return None


class _Record:
    """One record while it is read."""

    def __init__(self, cells: Sequence[Cell], now: datetime) -> None:
        self.cells, self.now = cells, now
        self.filled = [
            at
            for at, cell in enumerate(cells)
            if cell.text and (len(cell.text) > SHORT or not is_blank(cell.text))
            if not _is_link(cell.text)
        ]
        self.texts = [(at, self.text(at)) for at in self.filled if _is_wording(cells[at])]
        self.facts: Facts = {}
        self.units: dict[str, str] = {}
        self.taken: dict[int, list[Found]] = {}
        self._routes: dict[int, Route | None] = {}

    def text(self, at: int) -> Text:
        text = self.cells[at].text
        return _short_text(text) if len(text) <= SHORT else _long_text(text)

    def route(self, at: int) -> Route | None:
        if at not in self._routes:
            self._routes[at] = find_route(self.text(at))
        return self._routes[at]

    def has_unit_note(self) -> bool:
        return any(UNIT_NOTE.search(text.folded) for _, text in self.texts)

    def is_title(self, at: int) -> bool:
        return _meaning(self.cells[at].heading.removesuffix(" (detail)")) == "title"

    def titles(self) -> Iterator[tuple[int, str]]:
        """Yield the cells headed as titles, then other lines, then documents' first lines."""
        # A list may cut short what its detail page gives in full.
        headed = sorted(
            filter(self.is_title, self.filled), key=lambda at: -len(self.cells[at].text)
        )
        texts = sorted(self.texts, key=lambda one: "\n" in one[1].written)
        for at in dict.fromkeys([*headed, *(at for at, _ in texts)]):
            line = self.text(at).written.partition("\n")[0]
            if len(line) <= SHORT // 2 and (at in headed or "。" not in line):
                yield at, line


_short_text = lru_cache(maxsize=4096)(Text)


@lru_cache(maxsize=8)
def _long_text(text: str) -> Text:
    # A notice's contacts and signature are at its end.
    half = _MOST_READ // 2
    return Text(text if len(text) <= _MOST_READ else f"{text[:half]}\n{text[-half:]}")


@lru_cache(maxsize=4096)
def _meaning(heading: str) -> str:
    return meaning(fold(heading))


def _overlaps(name: str, title: str) -> bool:
    """Whether a good part of the pairs of letters in the shorter text are in the other."""
    one, other = (set(pairwise(fold(text))) for text in (name, title))
    return 3 * len(one & other) >= min(len(one), len(other))


def _is_wording(cell: Cell) -> bool:
    return len(cell.text) >= _SHORTEST_TEXT and cell.value_type.kind == "text"


def _is_marked(marks: re.Pattern[str], cells: Iterable[Cell]) -> bool:
    said = (part for cell in cells if cell.text for part in (cell.heading, cell.text[:_MARKED]))
    return any(marks.search(_short_text(part).folded) for part in said)


def _typed(cell: Cell, field: Field, now: datetime) -> Value | None:
    """Read a whole cell as its column does, which knows the order of a date and a bare unit."""
    held, end = replace(cell.value_type, size=1), len(cell.text)  # In the standard unit.
    kind = field.type
    reading = read_cell(cell.text, held, now) if held.kind == kind else None
    if kind == "date" and end <= SHORT:
        moment = reading.low if reading and not reading.is_range else read_date(cell.text, now)
        return Value(spell_date(moment), end) if isinstance(moment, datetime) else None
    if not reading or "/" in (unit := held.unit if reading.unit is None else reading.unit):
        return None
    if reading.is_range:
        return Value(cell.text, end)
    is_told = unit or held.multiplier != 1
    if (
        not isinstance(reading.low, float)
        or reading.low <= 0
        or not (is_told or reading.low >= field.least)
    ):
        return None
    return Value(spell_amount(reading.low, unit), end)


def _is_stamp(text: Text, value: Value, now: datetime) -> bool:
    """Whether a cell under a heading such as "date" can be when its record was published."""
    return value.text[:10] <= f"{now:%Y-%m-%d}" and not re.search("[点至(]", text.folded)

"""What a field is called and what it holds, in terms that compare across sources."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from statistics import median

from gleanery.rules.rule import MAIN_TEXT
from gleanery.text.fold import fold, has_han
from gleanery.text.places import place
from gleanery.text.vocabulary import Vocabulary
from gleanery.values.cells import is_blank, read_cell
from gleanery.values.headings import meaning, plain_name, qualifiers, split_heading
from gleanery.values.infer import infer
from gleanery.values.patterns import PHONE
from gleanery.values.value_type import ValueType

AMOUNTS = ("number", "money", "weight", "length", "volume")

# The names that a rule makes up when the page gives none: those that say nothing, and guesses.
_SAYS_NOTHING = re.compile(r"text|value|number|tags|\w+_\d+|(?:earlier|later)_date")
_GUESSED_TITLE = re.compile(r"title|name|description")
_GUESSED = re.compile(rf"{_GUESSED_TITLE.pattern}|author|category|location|tag")
_NUMBERED = re.compile(r"column \d+")
_PATTERNS = {"link": re.compile(r"(?:https?://|\.{0,2}/)\S+"), "phone": PHONE}
_PROSE = 60
"""A `text` that is longer is a page's main text, and not a column that found no name."""
_MAJORITY = 0.7
"""The share of a field's cells that must be of one kind for the field to hold that kind."""
_COMPARED_LENGTH = 100
_LONGEST_NAME = 30
"""No place or vocabulary term is longer."""


@dataclass(frozen=True, eq=False)
class FieldStats:
    heading: str
    name: str
    """Its plain name, or "" if it has none, or a made-up one."""
    is_guess: bool
    """A rule made the name up, so the values may overrule it."""
    meaning: str
    holds: str
    """A kind of typed value, or place, truck, cargo, phone, link or text; "" if it is empty."""
    value_type: ValueType
    values: list[Hashable]
    """Each sampled row's value in its standard form, or None."""
    qualifiers: frozenset[str]
    """What its heading adds to a meaning, such as "net" or "total"."""
    in_chinese: bool
    """Its cells are."""
    in_loads: bool = False
    """Its table is one of loads, in which a weight or a price is the load's, whatever its name."""

    @cached_property
    def counts(self) -> Counter[Hashable]:
        return Counter(value for value in self.values if value is not None)

    @cached_property
    def typical(self) -> float:
        """The median amount."""
        return median([abs(value) for value in self.values if isinstance(value, float)] or [0])


def describe_fields(
    headings: Sequence[str], sample: Sequence[Sequence[str]], by_rule: bool, vocabulary: Vocabulary
) -> list[FieldStats]:
    """Describe a schema's fields from their headings and a sample of each one's cells."""

    def is_nameless(heading: str, cells: Sequence[str]) -> bool:
        if not by_rule:
            return bool(_NUMBERED.fullmatch(heading))
        prose = ["\n" in cell or len(cell) > _PROSE for cell in cells if cell]
        if heading == MAIN_TEXT and 2 * sum(prose) > len(prose):
            return False
        # A rule calls its likeliest text the title, even if that is one of a few cities.
        no_title = _GUESSED_TITLE.fullmatch(heading) and 2 * len(set(cells)) < len(cells)
        # Of price and price_2, the first is only the first.
        is_one_of_two = {f"{heading}_2", f"earlier_{heading}", f"later_{heading}"} & {*headings}
        return bool(no_title or _SAYS_NOTHING.fullmatch(heading) or is_one_of_two)

    fields = [
        _describe("" if is_nameless(heading, cells) else heading, cells, by_rule, vocabulary)
        for heading, cells in zip(headings, sample, strict=True)
    ]
    return [replace(field, in_loads=True) for field in fields] if _are_loads(fields) else fields


def _are_loads(fields: Sequence[FieldStats]) -> bool:
    """Whether a table has a route, and something to carry or to carry it in."""
    known = {trait for field in fields for trait in (field.meaning, field.holds)}
    ends = sum(f.holds == "place" or f.meaning in ("origin", "destination") for f in fields)
    has_route = ends >= 2 or "route" in known
    return has_route and not known.isdisjoint(("weight", "truck", "cargo"))


def _describe(
    heading: str, cells: Sequence[str], by_rule: bool, vocabulary: Vocabulary
) -> FieldStats:
    value_type = infer(cells, heading)
    now = datetime.now()
    read = {
        cell: _standard(cell, value_type, now, vocabulary)
        for cell in set(cells)
        if not is_blank(cell)
    }
    kinds = Counter(read[cell][0] for cell in cells if cell in read)
    holds = _holds(kinds, value_type)
    name = plain_name(fold(heading))
    meant = meaning(fold(heading), holds)
    if name and (term := vocabulary.find(split_heading(heading).name, in_context=True)):
        # The user's own terms come first; any one of a term's names may be a known heading.
        known = (meaning(fold(other), holds) for other in term.names(in_context=True))
        meant = next(filter(None, known), term.name) if not (meant and term.built_in) else meant
    is_guess = by_rule and bool(_GUESSED.fullmatch(heading))
    values = [read[cell][1] if cell in read else None for cell in cells]
    described = heading, name, is_guess, meant, holds, value_type, values
    return FieldStats(*described, qualifiers(fold(heading)), any(map(has_han, read)))


def _holds(kinds: Counter[str], value_type: ValueType) -> str:
    if value_type.kind != "text" or not kinds:
        return value_type.kind if kinds else ""
    if value_type.doubt and value_type.doubt.choices[0] in ("dmy", "mdy", "past"):
        return "date"
    kind, count = kinds.most_common(1)[0]
    return kind if count >= _MAJORITY * kinds.total() else "text"


def _standard(
    cell: str, value_type: ValueType, now: datetime, vocabulary: Vocabulary
) -> tuple[str, Hashable]:
    """Return the kind of a cell, and what it shares with other spellings of itself."""
    if reading := read_cell(cell, value_type, now):
        value = reading.high if reading.low is None else reading.low
        # Boards differ in whether they show the year and the hour.
        return value_type.kind, (value.month, value.day) if isinstance(value, datetime) else value
    text = fold(cell[:_COMPARED_LENGTH]).strip()
    for kind, pattern in _PATTERNS.items():
        if pattern.fullmatch(text):
            return kind, re.sub(r"\D", "", text) if kind == "phone" else text
    if len(text) > _LONGEST_NAME:
        return "text", text
    if has_han(text) and (named := place(text)):
        return "place", named
    if term := vocabulary.find(text, in_context=True):
        return term.kind if term.kind in ("truck", "cargo") else "text", term.name
    return "figures" if 3 * sum(map(str.isdigit, text)) >= len(text) else "text", text

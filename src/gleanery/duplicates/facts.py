"""One cell as a fact: the kind of thing that it states, and its normalised value."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from gleanery.duplicates.canonical_text import AMOUNTS, ROUTED, Route, canonical_text
from gleanery.duplicates.long_text import LONG, read_prose
from gleanery.duplicates.roles import ColumnRole
from gleanery.duplicates.tokens import Token, Tokeniser
from gleanery.text.fold import fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.places import place
from gleanery.text.words import stem
from gleanery.values.cells import is_blank
from gleanery.values.dates import is_relative
from gleanery.values.in_text import Figure, in_digits, read_day, read_figure, spell
from gleanery.values.lexicon import LEXICON, MONTHS, any_word, either

_LINK_STARTS = ("http://", "https://", "www.", "/")
_MARKS = {name: either(one.marks).search for name, one in LEXICON.domains.items() if one.marks}
_SHORT_ISO = re.compile(r"\d\d-\d\d(?: |$)")
_is_count = re.compile(r"[^\w-]{0,2}[\u4e00-\u9fff :]{0,5}[\d,.]+ ?\D{0,6}").fullmatch
# Also those that name no one day: 14:05, 昨天 14:05, 05/08, and seconds since 1970.
_is_time = re.compile(
    r"\d:\d\d|^(?:\d{1,4}[-/]\d\d?(?:[-/]\d{1,4})?|\d\d?\.\d\d?\.\d{2,4}|\d{8,14})$"
).search
_has_digit = re.compile(r"\d").search
# A title is seldom longer, in UTF-8: 80 Chinese characters, or 40 English words.
_DETAILED_BYTES = 240
_LONGEST_FIGURE = 48
_MOST_REMEMBERED = 50_000
_HEAVIEST_PARCEL = 0.1  # In tonnes.
_is_site_name = re.compile(rf".{any_word(LEXICON.reposts.site_endings)}$").search
# A figure does not keep "about 30" from 30, nor 5 M from 5 m, nor fractions of a second.
_has_words = re.compile(r"[^\W\d]|[~≈]").search
_has_fraction = re.compile(r":\d\d[.,]\d").search
# Normalising would hide the difference from 1 of 1.000, from MW of mW, and from Ab3Xy of aB3xY.
_AS_TYPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}\.\d\d0(?!\d)"
    r"|(?:(?<=\d)|(?<=\d ))(?:[mM][A-Za-z]{1,2}|[kKGT]?[bB])(?![A-Za-z])"
    r"|(?<![A-Za-z\d])(?=[A-Z\d]*[a-z])(?=[a-z\d]*[A-Z])[A-Za-z]+\d[A-Za-z\d]{2,}"
)
_may_be_typed = re.compile(r"\d(?: ?[mMkKGTbB]|(?<=[A-Za-z]\d)|(?<=\.\d)\d0)").search
_LOWER_CASE_PLURAL = re.compile(r"\b[a-z]{3,}s\b")


class Fact(Struct, gc=False):
    """What a cell states. Two cells agree when their values do, and the details that both give."""

    kind: str
    """A figure's kind, or: blank, phone, amount (with no unit), place, route, wording, offer
    (wording with amounts), detailed (wording longer than a title) or prose. Or one that may belong
    to the posting: link, label (under a heading such as id), counter or publisher."""
    value: str = ""
    details: dict[str, str] = {}
    """The year, time or unit, which another cell may leave out."""
    by_domain: dict[str, str] = {}
    """The value in a record about a domain, where that may be another."""
    domains: tuple[str, ...] = ()
    """The domains whose postings its words mark."""
    route: Route | None = None
    day: str = ""
    """The earliest MM-DD that it names, or RELATIVE."""
    sentences: tuple[str, ...] = ()
    is_goods: bool = False
    """It names a category of a routed domain, a volume, or more weight than a parcel has."""
    has_filler: bool = False
    is_posting_time: bool = False
    """Its heading says that it is when the record was posted, and it is a time."""
    figure: str = ""
    """All of a date or an amount that can be read in only one way."""
    form: tuple[object, ...] = ()
    """Which of the above it has, which is all that decides how its record is read."""

    def __post_init__(self) -> None:
        self.form = (self.kind,)


RELATIVE = "~"
"""The day of a text that says "tomorrow". It sorts after every MM-DD."""

BLANK = Fact("blank")
LINK = Fact("link")
"""Any link. Few records need theirs, so it is not kept here."""


def literals(facts: Sequence[Fact], cells: Sequence[str]) -> list[str]:
    """Return cells as typed, but for dates and amounts, which another file may format its way."""
    return [fact.figure or cell.strip() for fact, cell in zip(facts, cells, strict=True)]


class Facts(dict[str, Fact]):
    """One column's facts by cell. Most cells recur, and then cost only this look-up."""

    def __init__(self, read: Callable[[str], Fact]) -> None:
        self._read = read

    def __missing__(self, cell: str) -> Fact:
        return self._read(cell)


class FactReader:
    """Reads cells under one vocabulary, remembering those that it has met lately."""

    def __init__(self, pipeline: Pipeline) -> None:
        self.pipeline = pipeline
        self.tokeniser = Tokeniser(pipeline)
        self._columns: dict[ColumnRole, Facts] = {}
        self._remembered = 0

    def facts_of(self, column: ColumnRole) -> Facts:
        return self._columns.setdefault(column, Facts(partial(self._read, column)))

    def _read(self, column: ColumnRole, cell: str) -> Fact:
        is_link = cell.startswith(_LINK_STARTS) and (cell[0] != "/" or _has_digit(cell))
        if is_link and " " not in cell:
            return Fact("wording", cell) if column.chosen else LINK
        if len(cell) >= LONG:
            return _finished(self._read_long(fold(cell)), cell)
        self._remembered += 1
        if self._remembered % _MOST_REMEMBERED == 0:
            for facts in self._columns.values():
                facts.clear()
        fact = self._columns[column][cell] = self._read_short(column, cell)
        return fact

    def _read_short(self, column: ColumnRole, cell: str) -> Fact:
        text = fold(cell).strip()
        if is_blank(text):
            return BLANK
        if column.role == "posting" and column.meaning != "date fetched":
            return Fact("label", cell.strip())
        if (column.role == "counter" and _is_count(text)) or (
            column.role == "posting" and _is_time(text)
        ):
            return Fact("counter")
        if column.role in ("source", "site") and _is_site_name(text):
            return Fact("publisher", text)
        fact = _read_whole(column, text) if len(text) <= _LONGEST_FIGURE else None
        # A column that drifts shows "3分钟前" at first, and the date itself later.
        if column.drifts and not (fact and fact.day):
            return Fact("counter")
        fact = fact or self._read_text(text, cell)
        if column.role == "posted":
            is_day = fact.kind == "date" or text in LEXICON.reposts.relative_days
            fact.is_posting_time = is_day or fact.kind == "counter" or bool(_is_time(text))
        return _finished(fact, cell)

    def _read_text(self, text: str, cell: str) -> Fact:
        tokens = self.tokeniser.tokens(text)
        kinds = [token.kind for token in tokens]
        plain, by_domain, route = canonical_text(tokens, kinds)
        amounts = AMOUNTS.intersection(kinds)
        if amounts and (route or {"money", "weight"} <= amounts):
            kind = "offer"
        elif route and plain == "→".join(route):
            kind = "route"
        else:
            kind = "detailed" if len(text.encode()) > _DETAILED_BYTES else "wording"
        fact = Fact(kind, plain or text, {}, by_domain, route=route)
        fact.is_goods = "category" in kinds or any(map(_is_goods, tokens))
        fact.has_filler = "filler" in kinds
        if not (route and fact.is_goods):
            fact.domains = tuple([name for name, marks in _MARKS.items() if marks(text)])
        if kind == "offer" and not has_han(text):
            # Places outside China are not known, so "to" is the only sign of a route.
            fact.domains += (ROUTED,) * (fact.is_goods and "to" in kinds)
            for word in _LOWER_CASE_PLURAL.findall(cell):  # A capital may start a name: Williams.
                fact = _in_singular(fact, word) if stem(word) == stem(word[:-1]) else fact
        if "date" in kinds or "relative day" in kinds:
            dates = [token for token in tokens if token.kind == "date"]
            fact.details = {"year": years} if (years := _years(dates)) else {}
            fact.day = min((token.text.strip() for token in dates), default=RELATIVE)
        return fact

    def _read_long(self, text: str) -> Fact:
        sentences, key_facts = read_prose(text, self.tokeniser)
        if not sentences:
            return Fact("wording", text)
        value = "".join([token.text for token in key_facts]) + _years(key_facts) + "¶"
        return Fact("prose", value, sentences=tuple(sentences))


def _is_goods(token: Token) -> bool:
    token = token.senses.get(ROUTED, token)
    if token.kind == "weight":
        return float(token.text.partition("t")[0]) > _HEAVIEST_PARCEL
    return token.kind in ("category", "volume")


def _in_singular(fact: Fact, word: str) -> Fact:
    plural, singular = f" {word} ", f" {word[:-1]} "
    fact.value = fact.value.replace(plural, singular)
    fact.by_domain = {d: value.replace(plural, singular) for d, value in fact.by_domain.items()}
    return fact


def _finished(fact: Fact, cell: str) -> Fact:
    """Finish a fact: add the parts of its cell that must agree as typed, and work out its form."""
    parts = _AS_TYPED.findall(cell) if _may_be_typed(cell) else None  # A quick test first.
    if typed := parts and " ".join([part for part in parts if part.lower() not in MONTHS]):
        fact.value += typed
        fact.by_domain = {domain: value + typed for domain, value in fact.by_domain.items()}
    if typed or (fact.figure and (_has_fraction if fact.day else _has_words)(cell)):
        fact.figure = ""
    empty_in = [domain for domain, value in fact.by_domain.items() if not value]
    flags = fact.is_goods, fact.is_posting_time, not fact.route, not fact.day
    fact.form = fact.kind, fact.domains, *flags, *fact.details, *empty_in
    return fact


def _years(tokens: list[Token]) -> str:
    return " ".join([token.year for token in tokens if token.year])


def _read_whole(column: ColumnRole, text: str) -> Fact | None:
    """Read a cell that is a single place, date, amount or telephone number."""
    if text.endswith(("前", "ago", "刚刚", "just now")) and is_relative(text):
        return Fact("counter")  # It will read differently a minute from now.
    if not _has_digit(text) and not _has_digit(text := in_digits(text)):
        town = None if text.isascii() else place(text)
        return Fact("place", town) if town else None
    if column.role == "phone" and re.fullmatch(r"[\d\W]+", text):
        digits = re.sub(r"\D", "", text)
        return Fact("phone", digits)
    timed = column.role in ("date", "posted")
    figure = (_read_dated(column, text) if timed else None) or read_figure(text)
    if figure is None:
        return None
    if figure.kind == "number" and not figure.unit:
        figure = _under_heading(column, figure, text)
    time = "" if column.role == "posted" else figure.time
    given = {"unit": figure.unit, "year": figure.year, "time": time}
    details = {name: detail for name, detail in given.items() if detail}
    day = figure.value if figure.kind == "date" else ""
    is_goods = figure.kind == "volume" or (
        figure.kind == "weight" and float(figure.value) > _HEAVIEST_PARCEL
    )
    return Fact(figure.kind, figure.value, details, day=day, is_goods=is_goods, figure=repr(figure))


def _read_dated(column: ColumnRole, text: str) -> Figure | None:
    """Read a cell under a date's heading. 05/08 is a date if only one order can be meant."""
    month_first = read_day(text, "mdy")
    # 12-05 is 2025-12-05 cut short, in any language.
    is_month_first = column.is_chinese or _SHORT_ISO.match(text)
    if month_first and (is_month_first or month_first.value[3:] > "12"):
        return month_first
    day_first = read_day(text, "dmy")
    return day_first if month_first in (None, day_first) else None


def _under_heading(column: ColumnRole, number: Figure, text: str) -> Figure:
    """Give a bare number its heading's unit. Elsewhere it may be a code, and 1.10 is not 1.1."""
    if not (column.unit or column.role == "amount"):
        return number
    # "1.2万" under the heading "预算（万元）" has said 万 already.
    value = float(number.value) * (column.multiplier if text[-1].isdigit() else 1)
    if column.unit is None:
        return Figure("amount", spell(value))
    return Figure(column.unit.kind, spell(value * column.unit.scale), column.unit.standard)

"""The words behind headings, blanks, amounts and dates, read from the TOML files in `data/`.

Each language and each domain has a file, and all have the form of `Lexicon`. They are merged:
tables key by key, and lists end to end. So a new language or domain is one more file. Words are in
lower case; "patterns" are regular expressions.
"""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, cast

from msgspec import Struct, convert

AmountKind = Literal["number", "money", "weight", "length", "volume"]
_FIRST_LETTERS = re.compile(r"\W*([^\W\d_\u2e80-\ud7af]{3}|[\u3400-\u9fff]{2})")
_SPACED = "[a-zß-ɏа-яḀ-ỿ]"


class Meaning(Struct):
    """One thing that a heading can stand for, such as the origin of a load."""

    wordings: list[str]
    """Patterns for a whole heading, in Simplified Chinese and with nothing between its words."""
    role: str = ""
    """How such a column counts when records are compared for duplicates."""
    holds: str = ""
    cues: list[str] = []
    """Patterns for a part of a heading, which is enough if the cells are of the kind in `holds`."""


class Measure(Struct):
    """The spellings of a unit that is `scale` times the standard one. The first is its name."""

    kind: AmountKind
    standard: str
    scale: float
    words: list[str]


class Domain(Struct):
    """A field of business, with its vocabulary and the wording of its postings."""

    terms: str = ""
    """A TSV file in `data/`: term, and any of english, variants, in_context, narrower and kind."""
    context: list[str] = []
    """Words that show a text to be about it, so that its terms' `in_context` names count."""
    category: str = ""
    """A kind of term that says what a posting asks for. Those terms are context too."""
    marks: list[str] = []
    """Patterns to search a cell for, which show its record to be one of this domain's postings."""
    routes: bool = False
    """A record with a route may be one of its postings. Only one domain can say so."""
    headings: list[str] = []
    """Meanings of columns that show one of its postings: beside a route between known places if it
    has `routes`, and otherwise beside a link and a time of publication."""
    same_qualifiers: list[str] = []
    """Qualifiers of headings that make no difference in its postings."""
    labels: list[str] = []
    """Words beside facts that their units make plain anyway. A repost may gain or lose them."""
    price_labels: list[str] = []
    """Labels after which a bare number is a price in yuan."""
    chatter: list[str] = []
    """Like labels, but part of names too (诚信物流), so ignored only where they stand alone."""
    particles: str = ""
    """Single characters that are chatter."""
    verbs: str = ""
    """Single characters that are labels before goods and their quantity: the 有 of 有瓷砖11吨."""


class Reposts(Struct):
    """Words that count alike in every domain's postings."""

    fillers: list[str]
    """Courtesies and calls to act, which state nothing."""
    from_words: list[str]
    to_words: list[str]
    negations: list[str]
    """Words that a text gains or loses only when its meaning changes."""
    limits: list[str]
    """Words that qualify the amount after them."""
    bounds: list[str]
    """Words that qualify the amount before them."""
    relative_days: list[str]
    credits: list[str]
    """Patterns for the start of a line that each site adds to the texts that it carries."""
    site_endings: list[str]
    """How the names of sites end."""


class Lexicon(Struct):
    domains: dict[str, Domain]
    reposts: Reposts
    stop_words: list[str]
    query_stop_words: list[str]
    headings: dict[str, Meaning]
    heading_hints: dict[str, list[str]]
    """Patterns to search a heading's words for, by the sort of column that they suggest."""
    qualifiers: dict[str, list[str]]
    """Likewise for words that make two headings of one meaning two facts."""
    blanks: list[str]
    """Patterns for a whole cell that states no value."""
    totals: list[str]
    """Patterns for a word that labels a row of totals."""
    type_names: list[str]
    """Patterns for a cell that names its column's type."""
    phones: list[str]
    currencies: dict[str, list[str]]
    """Each currency's spellings, by the sign that it is shown with. One with capitals, such as
    "Ft", is another word too: it counts only so written, or in a column of money."""
    coarse_currencies: list[str]
    point_currencies: list[str]
    fine_currencies: list[str]
    shared_currencies: list[str]
    measures: list[Measure]
    multipliers: dict[str, float]
    shorthand: dict[str, float]
    """Letters that are multipliers only beside a currency, or where the column shows it."""
    about: list[str]
    """Patterns for what may stand before an amount without changing it."""
    asides: list[str]
    """Likewise after it."""
    remarks: list[str]
    """Patterns for what follows an amount and leaves its value alone, but says something: 含税."""
    per: list[str]
    rates: dict[str, str]
    """Words such as "monthly", with the time unit that they divide by."""
    range_starts: list[str]
    range_words: list[str]
    at_least: list[str]
    """Patterns for a range with one end, in which {} stands for the amount."""
    at_most: list[str]
    months: list[str]
    """Twelve entries for each language, each with one month's spellings between spaces."""
    cell_months: list[str]
    """More of them, which are known in a cell that is a date, and not in running text."""
    weekdays: list[str]
    date_fillers: list[str]
    """Patterns for words in a date that add nothing to it."""
    date_limits: list[str]
    """Patterns for words that make a date a deadline."""
    eras: dict[str, int]
    """The year before each era's first."""
    morning: list[str]
    afternoon: list[str]
    evening: list[str]
    noon: list[str]
    zones: dict[str, str]
    """Hours from UTC, or a name in the tz database. Ambiguous names (CST) are left out."""
    ago: list[str]
    """Patterns in which {} stands for a length of time."""
    hence: list[str]
    now: list[str]
    days_away: dict[str, int]
    counts: dict[str, float]
    """The words that stand for a number in "an hour ago"."""
    time_units: dict[str, list[str]]


def load(paths: Iterable[Path]) -> Lexicon:
    merged: dict[str, Any] = {}
    for path in paths:
        _merge(merged, tomllib.loads(path.read_text(encoding="utf-8")))
    return convert(merged, Lexicon)


def _merge(into: dict[str, Any], more: dict[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, dict):
            _merge(into.setdefault(key, {}), value)
        else:
            into[key] = into.get(key, []) + value if isinstance(value, list) else value


class _LazyPattern:
    """A regular expression that is compiled when first used, since most runs need few of them."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self._source = pattern, flags

    def __getattr__(self, name: str) -> Any:
        found = self.__dict__[name] = getattr(re.compile(*self._source), name)
        return found


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))


def either(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(patterns) or "(?!)")


def around(forms: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for any of some forms, such as "up to {}". `inside` gives their {}."""
    named = (form.format(f"(?P<inside{at}>.+?)") for at, form in enumerate(forms))
    return lazy("|".join(named), re.IGNORECASE)


def inside(forms: re.Pattern[str], text: str) -> str:
    found = forms.fullmatch(text)
    return next(filter(None, found.groupdict().values())) if found else ""


def any_word(words: Iterable[str]) -> str:
    """Return a pattern for the longest of some words, as a trie, so that many cost no more."""
    ordered = sorted(set(words))
    branches = [
        re.escape(first) + any_word(word[1:] for word in group)
        for first, group in groupby(filter(None, ordered), lambda word: word[0])
    ]
    if len(ordered) == 1:
        return "".join(branches)
    return f"(?:{'|'.join(branches)})" + "?" * ("" in ordered)


def opening_test(*tables: object) -> Callable[[str], bool]:
    """Return a quick test that fails for a text whose first word is in none of these tables.

    Most texts with a digit in them are titles, and this turns them away at a tenth of the cost.
    """
    known = repr(tables).lower()

    def may_open(text: str) -> bool:
        if not (first := _FIRST_LETTERS.match(text)):
            return True
        letters = unicodedata.normalize("NFKC", first[1]).lower()
        is_spaced = letters[0] < "\u2e80"
        return letters in known if is_spaced else letters[0] in known and letters[1] in known

    return may_open


def month_numbers(entries: list[str]) -> dict[str, int]:
    return {word: at % 12 + 1 for at, words in enumerate(entries) for word in words.split()}


def whole_words(patterns: Iterable[str]) -> str:
    """Return a pattern for any of these, but not inside a word of a language that has spaces."""
    inside = f"(?<={_SPACED})(?={_SPACED})"
    return f"(?!{inside})(?:{'|'.join(patterns)})(?!{inside})"


FILES = sorted(Path(__file__).with_name("data").glob("*.toml"))
LEXICON = load(FILES)
MONTHS = month_numbers(LEXICON.months)
WEEKDAYS = frozenset(" ".join(LEXICON.weekdays).split())

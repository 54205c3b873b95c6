"""The query language of searches, exports and filters: its terms, and the one parser.

sequence := either+                        all must hold
either   := both (OR both)*
both     := negated (AND negated | NOT negated)*
negated  := NOT negated | near
near     := operand (NEAR/n operand)*
operand  := -? (column:)? (word | prefix* | "phrase" | "phrase"~n | range | (sequence))
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise, product

from msgspec import Struct

from gleanery.errors import LimitError, UsageError
from gleanery.messages import Message
from gleanery.search.query_cleanup import (
    PASTED_WORDS,
    WORD,
    other_syntax,
    respelt,
    without_prose_operators,
)
from gleanery.text.fold import fold
from gleanery.text.query_text import QUOTED, column_term, quote, unquote
from gleanery.values.ranges import Range, read_range

MAX_LENGTH = 50_000
MAX_CONDITIONS = 1000
"""Of all but plain words, as each may be a long look-up."""
MAX_DEPTH = 30
"""Of brackets and NOT, within each other."""
MAX_DISTANCE = 50
DEFAULT_DISTANCE = 15
"""Of a bare NEAR, as in Web of Science."""
SOURCE = "_source"
"""Stands where a column's name would, for the source that a record came from."""

_OPERATOR = r'(?:AND|OR|NOT|NEAR(?:/?\d{1,6})?)(?![^\s()（）"“])'
_COLUMN = r"(?P<column>{quoted}|[^\s:：\"“{stop}]+)[:：](?P<sign>[<>＜＞][=＝]?|[=＝≤≥])?(?=\S)"
_LETTER = r'[^\s"“()（）]'
# Brackets that close within a word are part of it: Ca(OH)2, (meth)acrylate.
_INNER = rf"\({_LETTER}*\)(?!{_OPERATOR})"


def _tokens(stop: str, body: str) -> re.Pattern[str]:
    column = _COLUMN.format(quoted=QUOTED, stop=stop)
    return re.compile(
        rf"(?P<operator>{_OPERATOR})|(?P<minus>-(?=[\w\"“{stop[:2]}]))?(?:{column})?"
        rf"(?:(?P<quoted>{QUOTED})(?:~(?P<distance>\d{{1,6}}))?|{body})"
    )


_PROSE = _tokens("", r'(?P<bare>[^\s"“]+|\S)')
_BRACKETED = _tokens(
    "(（)）",
    rf"(?P<bare>(?:{_INNER})?{_LETTER}(?:{_LETTER}|{_INNER})*|[\"“])|(?P<open>[(（])|(?P<close>[)）])",
)
_SIGNS = str.maketrans({"＜": "<", "＞": ">", "＝": "=", "≤": "<=", "≥": ">="})
# Punctuation may follow the star, but not a figure or a letter: 30*40 is a size.
_STAR = re.compile(r"(?<=[^\W_])\*(?![\w*])")
# Characters of the private use area hold an aliased stretch together as one token.
_JOINED, _PARTED = (
    str.maketrans(" ()", "\ue000\ue001\ue002"),
    str.maketrans("\ue000\ue001\ue002", " ()"),
)
_MARKS = re.compile(r'^-|["“”:：*]')
_CLAUSE_ENDS = ",.;，。；"
_UNPAIRED = re.compile("[\ud800-\udfff]")

Aliases = Mapping[str, Sequence[str]]
"""Stretches of a query that name something which records spell otherwise, with those spellings."""
FindAliases = Callable[[str], Aliases]


class Words(Struct, frozen=True):
    """Words to find, anywhere or in one column. Quoted ones stand together and as written."""

    text: str
    quoted: bool = False
    column: str | None = None


class Prefix(Struct, frozen=True):
    """A word or phrase in which `*` ends some words: `electroly*`, `"carbon captur*"`."""

    text: str
    column: str | None = None


class Near(Struct, frozen=True):
    """Two words, phrases or prefixes in either order, with at most `distance` words between."""

    left: Words | Prefix
    right: Words | Prefix
    distance: int
    column: str | None = None


class Equals(Struct, frozen=True):
    """A column's whole text."""

    column: str
    text: str


class BooleanGroup(Struct, frozen=True):
    """Holds if one atom of each of `wanted` does, and none of `excluded`."""

    wanted: tuple[tuple[Atom, ...], ...] = ()
    excluded: tuple[Atom, ...] = ()

    @property
    def column(self) -> None:
        return None


Atom = Words | Prefix | Near | Equals | Range | BooleanGroup


class Query(Struct, frozen=True):
    """Full matches satisfy one atom of each of `wanted`, and none of `excluded`."""

    text: str
    wanted: Sequence[Sequence[Atom]]
    excluded: Sequence[Atom]
    notes: list[str]
    is_strict: bool = False
    """It says AND, and so has no use for records that hold only some of its words."""

    @property
    def columns(self) -> set[str]:
        """The folded names of the columns that it speaks of."""
        return {atom.column for atom, _ in _leaves(self) if atom.column}

    @property
    def words(self) -> list[Words]:
        """The words that it asks for, rather than excludes."""
        return [atom for atom, wanted in _leaves(self) if wanted and isinstance(atom, Words)]

    @property
    def prefixes(self) -> list[Prefix]:
        return [atom for atom, wanted in _leaves(self) if wanted and isinstance(atom, Prefix)]


def _leaves(group: Query | BooleanGroup, wanted: bool = True) -> Iterator[tuple[Atom, bool]]:
    """Yield each term, and whether holding it counts for a record or against it."""
    signed = [(atom, wanted) for choice in group.wanted for atom in choice]
    for atom, sign in signed + [(atom, not wanted) for atom in group.excluded]:
        if isinstance(atom, BooleanGroup):
            yield from _leaves(atom, sign)
        elif isinstance(atom, Near):
            yield from ((atom.left, sign), (atom.right, sign))
        else:
            yield atom, sign


def parse(text: str, columns: Collection[str], find_aliases: FindAliases | None = None) -> Query:
    """Read a query. `columns` are the folded names that may stand before a colon."""
    if len(text) > MAX_LENGTH:
        raise LimitError("query.too_long", most=MAX_LENGTH, length=len(text))
    text = _UNPAIRED.sub(" ", text).strip()
    parser = _Parser(text, columns, find_aliases(text) if find_aliases else {})
    group = parser.sequence(None, 0)
    if sum(1 for _ in _leaves(group)) > MAX_CONDITIONS:
        raise LimitError("query.too_many", most=MAX_CONDITIONS)
    notes = list(dict.fromkeys(parser.notes))
    return Query(text, group.wanted, group.excluded, notes, parser.is_strict)


def equals_filter(column: str, text: str) -> str:
    """Return the piece of a query that keeps the records whose `column` is exactly `text`."""
    return f"{column_term(column)}:={quote(text)}"


class _Parser:
    """Recursive descent. Each rule takes the column that its brackets stand under."""

    def __init__(self, text: str, columns: Collection[str], aliases: Aliases) -> None:
        self.notes: list[str] = []
        self._aliases = aliases
        self._columns = columns
        for written in aliases:
            text = text.replace(written, written.translate(_JOINED))
        text = without_prose_operators(respelt(text), self.notes)
        if prose := self._as_prose(text):
            text, self._aliases = prose, {}
        else:
            self.notes += other_syntax(text, columns)
        self._ahead = self._tokenize(text)[::-1]
        # Old documents are in capitals, and an AND in a pasted one is only a word.
        self.is_strict = not prose and any(token["operator"] == "AND" for token in self._ahead)

    def _as_prose(self, text: str) -> str | None:
        """Return a pasted text without the marks inside it, or None if it is no such text.

        A claim's -OH or a quoted name is no condition. Conditions stand before or after the text.
        """
        if len(WORD.findall(text)) < PASTED_WORDS:
            return None
        tokens = list(_PROSE.finditer(text))
        plain = [t for t in tokens if t["bare"] and not (t["minus"] or self._column_of(t))]
        plain = [token for token in plain if not token[0].endswith("*")]
        words = sum(len(WORD.findall(t[0])) for t in plain if "\ue000" not in t[0])
        if words < PASTED_WORDS or {t["operator"] for t in tokens} - {None, "AND"}:
            return None
        pieces = []
        for token in tokens:
            is_inside = plain[0].start() <= token.start() <= plain[-1].start()
            is_text = is_inside and not self._column_of(token) and "://" not in token[0]
            if is_text and (token["minus"] or token["quoted"]):
                self.notes.append(Message("query.prose"))
            if token["operator"] or not is_text:
                pieces.append(token[0])
            else:
                pieces.append(_MARKS.sub(" ", token[0]).replace(" -", " "))
        return " ".join(pieces)

    def _tokenize(self, text: str) -> list[re.Match[str]]:
        """Brackets are punctuation unless something depends on how they group."""
        tokens = list(_BRACKETED.finditer(text))
        depths = [0, *accumulate(bool(t["open"]) - bool(t["close"]) for t in tokens)]
        balanced = min(depths) == depths[-1] == 0
        operators = {token["operator"] for token in tokens} - {None}
        if balanced and (operators or any(map(self._opens_marked_group, tokens))):
            return tokens
        if operators - {"AND"}:
            raise UsageError("query.unbalanced")
        if operators:
            self.notes.append(Message("query.stray_bracket"))
        return list(_PROSE.finditer(text))

    def _opens_marked_group(self, token: re.Match[str]) -> bool:
        return bool(token["open"] and (token["minus"] or self._column_of(token)))

    def _column_of(self, token: re.Match[str]) -> str | None:
        column = fold(unquote(token["column"] or ""))
        return column if column in self._columns else None

    def _next(self, part: str) -> str:
        return (self._ahead[-1].groupdict().get(part) or "") if self._ahead else ""

    def _take(self, operator: str) -> str:
        """Consume an operator, and check that it has something to apply to."""
        if not self._next("operator").startswith(operator):
            return ""
        taken = self._ahead.pop()[0]
        if not self._ahead or self._next("close") or self._next("operator") not in ("", "NOT"):
            raise UsageError("query.nothing_after", operator=taken)
        return taken

    def sequence(self, column: str | None, depth: int) -> BooleanGroup:
        parts = []
        while self._ahead and not self._next("close"):
            parts.append(self._either(column, depth))
        return _all_of(parts)

    def _either(self, column: str | None, depth: int) -> BooleanGroup:
        sides = [self._both(column, depth)]
        while self._take("OR"):
            sides.append(self._both(column, depth))
        if len(sides) > 1 and any(len(side) > 1 for side in sides):
            self.notes.append(Message("query.precedence"))
        return _any_of([_all_of(side) for side in sides])

    def _both(self, column: str | None, depth: int) -> list[BooleanGroup]:
        parts = [self._negated(column, depth)]
        while self._take("AND") or self._next("operator") == "NOT":
            parts.append(self._negated(column, depth))
        return parts

    def _negated(self, column: str | None, depth: int) -> BooleanGroup:
        if depth > MAX_DEPTH:
            raise LimitError("query.too_deep", most=MAX_DEPTH)
        if self._take("NOT"):
            return _not(self._negated(column, depth + 1))
        left, links = self._operand(column, depth), []
        while near := self._take("NEAR"):
            right = self._operand(column, depth)
            links.append(_near(left, right, int(near[4:].lstrip("/") or DEFAULT_DISTANCE)))
            left = right
        return _all_of(links) if links else left

    def _operand(self, column: str | None, depth: int) -> BooleanGroup:
        opens = self._next("open")
        token = self._ahead.pop()
        if token["operator"]:
            raise UsageError("query.nothing_before", operator=token[0])
        if opens:
            group = self.sequence(self._column_of(token) or column, depth + 1)
            self._ahead.pop()
            if token["sign"] or group == BooleanGroup():
                raise UsageError("query.empty_brackets")
            if token["column"] and not self._column_of(token):
                group = _all_of([_only(self._unknown_column(token, "")), group])
        elif token["distance"]:
            column = self._column_of(token) or column
            words = [_only(_text(w, True, column)) for w in unquote(token["quoted"]).split()]
            links = [_near(*pair, int(token["distance"])) for pair in pairwise(words)]
            group = _all_of(links or words)
        else:
            group = self._with_aliases(self._term(token, column))
        return _not(group) if token["minus"] else group

    def _with_aliases(self, atom: Atom) -> BooleanGroup:
        if not isinstance(atom, Words):
            return _only(atom)
        text = atom.text.translate(_PARTED)
        if others := self._aliases.get(text.rstrip(_CLAUSE_ENDS)):
            spellings = dict.fromkeys([text.rstrip(_CLAUSE_ENDS), *others])
            return BooleanGroup((tuple(Words(one, True, atom.column) for one in spellings),))
        return _only(Words(text, atom.quoted, atom.column))

    def _term(self, token: re.Match[str], outer_column: str | None) -> Atom:
        quoted = token["quoted"] is not None
        text = unquote(token["quoted"] or token["bare"])
        if not token["column"]:
            return _text(text, quoted, outer_column)
        if text.startswith("//"):  # A URL, whose colon names no column.
            return Words(token[0].removeprefix("-"), quoted=True)
        column, sign = self._column_of(token), (token["sign"] or "").translate(_SIGNS)
        is_whole = sign == "=" or (quoted and not sign)
        span = None if is_whole else read_range(column or "", sign, text)
        if column is None and (sign or span):
            known = sorted(set(self._columns) - {SOURCE}) or "-"
            raise UsageError("query.no_column", name=unquote(token["column"]), columns=known)
        if column is None:
            return self._unknown_column(token, text)
        if span:
            return span
        return Equals(column, text) if sign else _text(text, quoted, column)

    def _unknown_column(self, token: re.Match[str], text: str) -> Words:
        name = unquote(token["column"])
        if name.isidentifier() and len(name) < 20:
            self.notes.append(Message("query.column_as_word", name=name))
        return Words(f"{name} {text}".strip())


def _text(text: str, quoted: bool, column: str | None) -> Words | Prefix:
    if not _STAR.search(text):
        return Words(text, quoted, column)
    return Prefix(" ".join(_STAR.sub("* ", text).split()), column)


def _only(atom: Atom) -> BooleanGroup:
    return BooleanGroup(((atom,),))


def _alternatives(group: BooleanGroup) -> tuple[Atom, ...]:
    return group.wanted[0] if len(group.wanted) == 1 and not group.excluded else (group,)


def _any_of(groups: list[BooleanGroup]) -> BooleanGroup:
    if len(groups) == 1:
        return groups[0]
    return BooleanGroup((tuple(atom for group in groups for atom in _alternatives(group)),))


def _all_of(groups: list[BooleanGroup]) -> BooleanGroup:
    wanted = _join_neighbours(choice for group in groups for choice in group.wanted)
    return BooleanGroup(tuple(wanted), tuple(atom for group in groups for atom in group.excluded))


def _not(group: BooleanGroup) -> BooleanGroup:
    return BooleanGroup(excluded=_alternatives(group))


def _near(left: BooleanGroup, right: BooleanGroup, distance: int) -> BooleanGroup:
    if distance > MAX_DISTANCE:
        raise LimitError("query.too_far", most=MAX_DISTANCE)
    pairs: list[Atom] = []
    for one, other in product(_alternatives(left), _alternatives(right)):
        if not (isinstance(one, Words | Prefix) and isinstance(other, Words | Prefix)):
            raise UsageError("query.near_operand")
        column = one.column or other.column
        pairs.append(Near(_as_phrase(one, column), _as_phrase(other, column), distance, column))
    return BooleanGroup((tuple(pairs),))


def _as_phrase(atom: Words | Prefix, column: str | None) -> Words | Prefix:
    return _text(atom.text, True, column)


def _join_neighbours(wanted: Iterable[tuple[Atom, ...]]) -> list[tuple[Atom, ...]]:
    """Put plain words back together, so that a term of several words is seen whole."""
    joined: list[tuple[Atom, ...]] = []
    for choice in wanted:
        match [*joined[-1:], choice]:
            case [[Words(before, False, None)], [Words(text, False, None)]]:
                joined[-1] = (Words(f"{before} {text}"),)
            case _:
                joined.append(choice)
    return joined

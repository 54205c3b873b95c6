"""Tokenising folded text into figures, places, vocabulary terms and other words."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import chain
from unicodedata import category

from msgspec import Struct
from msgspec.structs import replace

from gleanery.text.fold import HAN, fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.places import place, place_at
from gleanery.text.vocabulary import ALL_DOMAINS, Term
from gleanery.text.words import stem
from gleanery.values.in_text import FIGURE, in_digits, read_figure
from gleanery.values.lexicon import LEXICON

_LETTERS = rf"[^\W\d_{HAN}]"
# A minus that is a sign (-18) or a grade (a-) stays with its word; any other is a dash.
_PIECES = re.compile(
    rf"[{HAN}]+|{FIGURE}|{_LETTERS}+(?:-(?![\w>-]))?|(?<![a-z\d-])-\d+|[-—–=]{{1,4}}>|[^\s,.。、:;!]"
)
_LATIN_WORD = re.compile(f"{_LETTERS}+")
_CHINESE = re.compile(f"[{HAN}]+")
_ARROWS = frozenset("→⇒⟶➔➜➝➞➡⇨")
_DASHES = frozenset("-—–~〜")
_MEANINGFUL_MARKS = frozenset("%#‰")
_CROSSES = frozenset("✗✘❌❎🚫⛔")


class Token(Struct, frozen=True, gc=False):
    """One thing in a text, in its standard spelling."""

    kind: str
    """A figure's kind, or: word, place, category, to, from, dash, negation, limit, bound, relative
    day or filler. In a domain, also label, chatter or verb: see `values.lexicon.Domain`."""
    text: str
    senses: dict[str, Token] = {}
    """How it is read in the domains where it has a sense of its own."""
    year: str = ""


def _token(kind: str, text: str, senses: Mapping[str, str] | None = None) -> Token:
    """Make a token. `senses` gives its kind by domain."""
    # Spaces mean nothing between Chinese characters, but keep "12 3" from reading as "1 23".
    text = text if _CHINESE.fullmatch(text) else f" {text} "
    return Token(kind, text, {name: Token(its, text) for name, its in (senses or {}).items()})


def _listed_words() -> dict[str, Token]:
    senses: dict[str, dict[str, str]] = defaultdict(dict)
    for name, domain in LEXICON.domains.items():
        for kind, words in (("label", domain.labels), ("chatter", domain.chatter)):
            for word in words:
                senses[word][name] = kind
    general = {
        "filler": LEXICON.reposts.fillers,
        "from": LEXICON.reposts.from_words,
        "negation": LEXICON.reposts.negations,
        "limit": LEXICON.reposts.limits,
        "bound": LEXICON.reposts.bounds,
        "relative day": LEXICON.reposts.relative_days,
    }
    return (
        {word: _token("word", word, kinds) for word, kinds in senses.items()}
        | {word: _token(kind, word) for kind, words in general.items() for word in words}
        | dict.fromkeys(LEXICON.reposts.to_words, _TO)
    )


_TO = _token("to", "→")
_LISTED = _listed_words()
_SHORT_WORDS = "".join(domain.particles + domain.verbs for domain in LEXICON.domains.values())
_CATEGORIES = {domain.category for domain in LEXICON.domains.values()} - {""}


class Tokeniser:
    """Splits text by longest match, so that a name is read alike whatever stands beside it."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._read = lru_cache(maxsize=1 << 15)(self._read_piece)

    def tokens(self, folded: str) -> list[Token]:
        if self._pipeline.vocabulary.own and self._mixed_names:
            names, pattern = self._mixed_names
            folded = pattern.sub(lambda match: names[match[0]], folded)
        pieces = _PIECES.findall(folded)
        if self._phrase_starts.isdisjoint(pieces):
            return list(chain.from_iterable(map(self._read, pieces)))
        return list(self._with_phrases(pieces))

    def _with_phrases(self, pieces: list[str]) -> Iterator[Token]:
        """Read pieces among which there may be a name of several Latin words."""
        done = 0
        for start, piece in enumerate(pieces):
            if start < done:
                continue
            if piece in self._phrase_starts:
                for end in range(min(start + self._longest_phrase, len(pieces)), start + 1, -1):
                    if token := self._latin_name(pieces[start:end]):
                        yield token
                        done = end
                        break
            if start >= done:
                yield from self._read(piece)

    def _read_piece(self, piece: str) -> tuple[Token, ...]:
        if _CHINESE.fullmatch(piece):
            digits = in_digits(piece)
            return tuple(self._read_chinese(piece) if digits == piece else self.tokens(digits))
        if _LATIN_WORD.fullmatch(piece):
            return (self._latin_name([piece]) or _token("word", piece),)
        if piece in _ARROWS or (len(piece) > 1 and piece.endswith(">")):
            return (_TO,)
        if len(piece) == 1 and not piece.isalnum():
            return _read_mark(piece)
        if not piece.isdigit() and (figure := read_figure(piece)):
            text = f" {figure.value}{figure.unit} "
            return (Token(figure.kind, text, year=figure.year),)
        return (_token("number" if piece[0].isdigit() else "word", piece),)

    def _latin_name(self, words: list[str]) -> Token | None:
        phrase = " ".join(word for word in words if word != "-")
        if term := self._pipeline.vocabulary.index(ALL_DOMAINS).get(
            " ".join(map(stem, phrase.split()))
        ):
            return self._term(term, phrase) if words[-1] != "-" else None
        return _LISTED.get(phrase)

    def _read_chinese(self, run: str) -> list[Token]:
        tokens: list[Token] = []
        names, longest = self._chinese_names, self._longest_chinese
        unknown = at = 0
        while at < len(run):
            end = min(len(run), at + longest.get(run[at], 0))
            while end > at and run[at:end] not in names:
                end -= 1
            found = place_at(run, at)
            # 从江苏 is "from Jiangsu", though 从江 is a county.
            if found and end == at + 1 and (place_at(run, end) or found)[0] > found[0]:
                found = None
            if found and found[0] > end:
                end, token = found[0], _token("place", found[1])
            elif end > at:
                token = names[run[at:end]]
            else:
                at += 1
                continue
            tokens += _read_unknown(run[unknown:at])
            tokens.append(token)
            unknown = at = end
        return _resolve_chatter(tokens + _read_unknown(run[unknown:]))

    def _term(self, term: Term, written: str) -> Token:
        standard = fold(term.name)
        if term.kind == "filler":
            return _token("filler", written)
        if not term.built_in and (town := place(standard)):
            return _token("place", town)
        if term.built_in and written in _LISTED and _LISTED[written].senses:
            return _token("word", standard, {d: t.kind for d, t in _LISTED[written].senses.items()})
        meant = _token("category" if term.kind in _CATEGORIES else "word", standard)
        if self._pipeline.vocabulary.index().get(" ".join(map(stem, written.split()))) is term:
            return meant
        senses = {domain: meant for domain in ALL_DOMAINS if term.is_meant_in(frozenset({domain}))}
        return Token("word", _token("word", written).text, senses)

    @cached_property
    def _names(self) -> dict[str, Term]:
        terms = self._pipeline.vocabulary.terms
        return {fold(name): term for term in terms for name in term.names(True)}

    @cached_property
    def _chinese_names(self) -> dict[str, Token]:
        return {word: token for word, token in _LISTED.items() if has_han(word)} | {
            name: self._term(term, name)
            for name, term in self._names.items()
            if _CHINESE.fullmatch(name) and (len(name) > 1 or not term.built_in)
        }

    @cached_property
    def _longest_chinese(self) -> dict[str, int]:
        return {name[0]: len(name) for name in sorted(self._chinese_names, key=len)}

    @cached_property
    def _phrases(self) -> list[list[str]]:
        names = (name for name in chain(self._names, _LISTED) if not has_han(name))
        return [pieces for name in names if len(pieces := _PIECES.findall(name)) > 1]

    @cached_property
    def _phrase_starts(self) -> frozenset[str]:
        return frozenset(pieces[0] for pieces in self._phrases)

    @cached_property
    def _longest_phrase(self) -> int:
        return max(map(len, self._phrases))

    @cached_property
    def _mixed_names(self) -> tuple[dict[str, str], re.Pattern[str]] | None:
        """The user's names that span several pieces, such as 304不锈钢, with their standard."""
        names = {
            name: fold(term.name)
            for name, term in self._names.items()
            if not term.built_in
            and not _CHINESE.fullmatch(name)
            and not re.fullmatch("[a-z -]+", name)
        }
        if not names:
            return None
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return names, re.compile(f"(?<![a-z0-9.])(?:{longest_first})(?!(?<=[a-z0-9])[a-z0-9])")


def _read_mark(mark: str) -> tuple[Token, ...]:
    if mark in _DASHES:
        return (_token("dash", "-"),)
    if mark in _CROSSES:
        return (_token("negation", "✗"),)
    kind = category(mark)
    if (kind.startswith(("P", "C")) and mark not in _MEANINGFUL_MARKS) or mark in "|\ufe0f":
        return ()
    # In a posting, emoji and other symbols are decoration.
    return (_token("word", mark, dict.fromkeys(ALL_DOMAINS if kind == "So" else (), "label")),)


def _resolve_chatter(run: list[Token]) -> list[Token]:
    """Chatter is part of a name in a run that has other words, and otherwise says nothing."""
    senses = (sense for token in run if token.senses for sense in token.senses.items())
    for domain in {domain for domain, sense in senses if sense.kind == "chatter"}:
        read = [token.senses.get(domain, token) for token in run]
        kind = "word" if any(token.kind == "word" for token in read) else "label"
        run = [
            replace(token, senses=token.senses | {domain: Token(kind, token.text)})
            if sense.kind == "chatter"
            else token
            for token, sense in zip(run, read, strict=True)
        ]
    return run


def _read_unknown(text: str) -> list[Token]:
    """Read Chinese characters that hold no listed word."""
    if not text:
        return []
    if text[0] not in _SHORT_WORDS:
        return [Token("word", text)]
    domains, kind = LEXICON.domains.items(), "chatter" if text[1:] else "label"
    if senses := {name: kind for name, domain in domains if not text.strip(domain.particles)}:
        return [_token("word", text, senses)]
    if text[1:] and (senses := {name: "verb" for name, one in domains if text[0] in one.verbs}):
        return [_token("word", text[0], senses), _token("word", text[1:])]
    return [_token("word", text)]

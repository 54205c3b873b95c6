"""Terms with their other names: those of the built-in domains, and a user's own on top."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import LimitError, UsageError
from gleanery.strings import collapse_spaces
from gleanery.text.fold import fold
from gleanery.text.words import runs, stems
from gleanery.values.lexicon import FILES, LEXICON

MAX_TERMS = 50_000
MAX_NAME = 100

_LISTED = ("variants", "narrower", "in_context")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")

Domains = frozenset[str]
"""Names of domains, such as those that a text is about."""
NO_DOMAINS: Domains = frozenset()
ALL_DOMAINS: Domains = frozenset(LEXICON.domains)


class Term(Struct, frozen=True):
    """A standard term and the other ways to say it."""

    name: str
    variants: tuple[str, ...] = ()
    """Other names for the same thing."""
    narrower: tuple[str, ...] = ()
    """Kinds of it. They widen a search, and never count as equal to it."""
    english: str = ""
    kind: str = ""
    in_context: tuple[str, ...] = ()
    """Names with another everyday meaning (平板, carrier), which count only in their domain."""
    built_in: bool = False

    def names(self, in_context: bool = False) -> list[str]:
        """Return every name of the term, the standard one first."""
        names = dict.fromkeys([self.name, *self.variants, self.english, *self.in_context])
        return [name for name in names if name and (in_context or name not in self.in_context)]

    def is_meant_in(self, domains: Domains) -> bool:
        """Whether its `in_context` names count in a text about these domains."""
        return not _ambiguous_names(domains).isdisjoint(self.in_context)

    @classmethod
    def checked(
        cls,
        name: str,
        variants: Iterable[str] = (),
        narrower: Iterable[str] = (),
        english: str = "",
        kind: str = "",
    ) -> Term:
        """Make a term of what a user gave, trimmed and without repeats."""
        name, english = collapse_spaces(name), collapse_spaces(english)
        if not name:
            raise UsageError("vocabulary.no_name")
        term = cls(
            name, _others(variants, name), _others(narrower, name), english, fold(kind).strip()
        )
        for given in (*term.names(), *term.narrower):
            if not key(given) or len(given) > MAX_NAME or _CONTROL.search(given):
                raise UsageError("vocabulary.bad_name", name=given[:MAX_NAME], most=MAX_NAME)
        return term

    def without(self, name: str) -> Term:
        """Return the term less one of its other names."""
        return replace(
            self,
            variants=_others(self.variants, name),
            narrower=_others(self.narrower, name),
            english="" if key(self.english) == key(name) else self.english,
        )


class Glossary:
    """A user's terms as they are gathered. Each name belongs to one term."""

    def __init__(self, terms: Iterable[Term] = ()) -> None:
        self.terms: dict[str, Term] = {}
        self._owners: dict[str, str] = {}
        for term in terms:
            self.add(term)

    def add(self, term: Term) -> None:
        """Add a term, or add its names to the term of that name."""
        own = key(term.name)
        for name in term.names():
            if (owner := self._owners.get(key(name), own)) != own:
                raise UsageError(
                    "vocabulary.taken", name=name, owner=self.terms[owner].name, term=term.name
                )
        if len(self.terms) >= MAX_TERMS and own not in self.terms:
            raise LimitError("vocabulary.full", most=MAX_TERMS)
        self.terms[own] = _extended(self.terms.get(own), term)
        self._owners |= dict.fromkeys(map(key, term.names()), own)


def merged(terms: Iterable[Term], more: Iterable[Term]) -> list[Term]:
    """Return a user's terms with some more added."""
    return list(Glossary([*terms, *more]).terms.values())


def _others(names: Iterable[str], name: str) -> tuple[str, ...]:
    """Return the names that are not just another spelling of `name`, or of each other."""
    tidy = [collapse_spaces(other) for other in ([names] if isinstance(names, str) else names)]
    by_key: dict[str, str] = {}
    for other in filter(None, tidy):
        by_key.setdefault(key(other), other)
    by_key.pop(key(name), None)
    return tuple(by_key.values())


@lru_cache(maxsize=4 * MAX_TERMS)
def key(name: str) -> str:
    """Return what all spellings of a name share: its folded stems, joined by spaces."""
    return " ".join(stems(runs(fold(name))))


def built_in_terms() -> tuple[Term, ...]:
    """Return the terms of every domain that comes with gleanery."""
    return tuple(term for domain in LEXICON.domains for term in terms_of(domain))


@cache
def terms_of(domain: str) -> tuple[Term, ...]:
    table = LEXICON.domains[domain].terms
    lines = FILES[0].with_name(table).read_text("utf-8").splitlines() if table else []
    return tuple(
        Term(
            row["term"],
            english=row.get("english", ""),
            kind=row.get("kind", ""),
            built_in=True,
            **{name: tuple(filter(None, row.get(name, "").split("|"))) for name in _LISTED},
        )
        for row in csv.DictReader(lines, delimiter="\t", restval="")
    )


@cache
def short_names(domains: Domains) -> dict[str, Term]:
    """Return terms by the `key` of what their trade calls them: a flatbed truck is a flatbed."""
    found = {}
    for domain in sorted(domains):
        given = LEXICON.domains[domain]
        for term in terms_of(domain):
            for name in term.names() if term.kind == given.category else ():
                kind, _, noun = name.rpartition(" ")
                if kind.isalpha() and noun in given.context:
                    found[key(kind)] = term
    return found


@cache
def _ambiguous_names(domains: Domains) -> frozenset[str]:
    return frozenset(name for d in domains for term in terms_of(d) for name in term.in_context)


@cache
def _context_words(domain: str) -> frozenset[str]:
    given = LEXICON.domains[domain]
    categories = (term for term in terms_of(domain) if term.kind and term.kind == given.category)
    return frozenset(given.context).union(*((term.name, *term.variants) for term in categories))


def domains_of(words: Sequence[str]) -> Domains:
    """Return the domains that folded words are about."""
    return frozenset(d for d in ALL_DOMAINS if not _context_words(d).isdisjoint(words))


class Vocabulary:
    """The built-in terms and `own` ones, which win. `version` changes whenever they do."""

    def __init__(self, own: Iterable[Term] = (), version: int = 0) -> None:
        self.own = tuple(own)
        self.version = version
        self._indexes: dict[Domains, dict[str, Term]] = {}

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """Every term. A user's term replaces a built-in one that shares an unambiguous name."""
        if not self.own:
            return built_in_terms()
        by_name = {key(name): term for term in built_in_terms() for name in term.names()}
        kept = dict.fromkeys(built_in_terms())
        own = []
        for term in self.own:
            # A name that is added with no others is thereby said to have no synonyms.
            for name in term.names() if term.variants or term.english or term.narrower else ():
                if (base := by_name.get(key(name))) and base in kept:
                    del kept[base]
                    term = _extended(base, term)
            own.append(term)
        taken = {key(name) for term in self.own for name in term.names()}
        return (*(_less(term, taken) for term in kept if key(term.name) not in taken), *own)

    def find(self, name: str, in_context: bool = False) -> Term | None:
        """Return the term that goes by `name`. `in_context` admits the ambiguous names too."""
        # Someone who asks for "container" means the noun, though its stem is also "contains".
        english = self._by_english.get(fold(name).removesuffix("s"))
        return self.index(ALL_DOMAINS if in_context else NO_DOMAINS).get(key(name), english)

    def synonyms(self, name: str, in_context: bool = False) -> list[str]:
        """Return the other names of `name`, folded, in both languages; [] if it is no term."""
        term = self.find(name, in_context)
        names = term.names(in_context) if term else []
        return [fold(other) for other in names if key(other) != key(name)]

    def narrower(self, name: str, in_context: bool = False) -> list[str]:
        """Return every name of every kind of `name`, folded, however many levels down."""
        found: dict[str, None] = {}
        term = self.find(name, in_context)
        waiting = list(term.narrower) if term else []
        while waiting:
            word = fold(waiting.pop(0))
            if word not in found:
                found[word] = None
                if kind := self.find(word, in_context):
                    waiting += [*kind.names(in_context), *kind.narrower]
        return list(found)

    def index(self, domains: Domains = NO_DOMAINS) -> dict[str, Term]:
        """Return the terms by the `key` of each name that they have in text about `domains`."""
        if domains not in self._indexes:
            meant = [term for term in self.terms if term.is_meant_in(domains)]
            ambiguous = {key(name): term for term in meant for name in term.in_context}
            sure = {key(name): term for term in self.terms for name in term.names()}
            self._indexes[domains] = ambiguous | sure
        return self._indexes[domains]

    @cached_property
    def _by_english(self) -> dict[str, Term]:
        return {term.english: term for term in self.terms if term.english in term.in_context}


def _less(term: Term, taken: set[str]) -> Term:
    """Return a built-in term without the names that the user has given another meaning."""
    lost = [name for name in term.names(True) if key(name) in taken]
    for name in lost:
        term = replace(term.without(name), in_context=_others(term.in_context, name))
    return term


def _extended(base: Term | None, own: Term) -> Term:
    if base is None:
        return own
    return Term(
        name=own.name,
        variants=_others((base.name, *base.variants, *own.variants), own.name),
        narrower=_others(base.narrower + own.narrower, own.name),
        english=own.english or base.english,
        kind=own.kind or base.kind,
        in_context=tuple(name for name in base.in_context if name not in own.names()),
    )


BUILT_IN = Vocabulary()
"""The vocabulary of a workspace that has added nothing."""

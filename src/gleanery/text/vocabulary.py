"""Terms with their other names: the built-in logistics ones, and a user's own on top."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from gleanery.errors import LimitError, UsageError
from gleanery.text.fold import fold
from gleanery.text.words import runs, stems

MAX_TERMS = 50_000
MAX_NAME = 100

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff]")

# Words that show a text to be about haulage. 物流, 快递 and 运费 do not: every shop uses them.
_HAULAGE_WORDS = frozenset(
    {"吨", "货源", "车源", "货运", "货车", "车型", "车长", "载重", "求车", "找车", "装车", "配货"}
    | {"零担", "配载", "回程车", "freight", "truck", "haulage"}
)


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
    """Names with another everyday meaning (平板, carrier), which count only in haulage text."""
    built_in: bool = False

    def names(self, in_context: bool = False) -> list[str]:
        """Return every name of the term, the standard one first."""
        names = dict.fromkeys([self.name, *self.variants, self.english, *self.in_context])
        return [name for name in names if name and (in_context or name not in self.in_context)]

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
        name, english = " ".join(name.split()), " ".join(english.split())
        if not name:
            raise UsageError("A term needs a name.")
        term = cls(
            name, _others(variants, name), _others(narrower, name), english, fold(kind).strip()
        )
        for given in (*term.names(), *term.narrower):
            if not key(given) or len(given) > MAX_NAME or _CONTROL.search(given):
                raise UsageError(
                    f"{given[:MAX_NAME]!r} cannot be a name. Use up to {MAX_NAME} printable "
                    "characters, with at least one letter or digit."
                )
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
                    f"{name!r} is already a name of {self.terms[owner].name!r}, so it cannot "
                    f"be one of {term.name!r} too. Add to that term, or remove the name from it."
                )
        if len(self.terms) >= MAX_TERMS and own not in self.terms:
            raise LimitError(f"A vocabulary holds at most {MAX_TERMS:,} terms.")
        self.terms[own] = _extended(self.terms.get(own), term)
        self._owners |= dict.fromkeys(map(key, term.names()), own)


def merged(terms: Iterable[Term], more: Iterable[Term]) -> list[Term]:
    """Return a user's terms with some more added."""
    return list(Glossary([*terms, *more]).terms.values())


def _others(names: Iterable[str], name: str) -> tuple[str, ...]:
    """Return the names that are not just another spelling of `name`, or of each other."""
    tidy = [" ".join(other.split()) for other in ([names] if isinstance(names, str) else names)]
    by_key: dict[str, str] = {}
    for other in filter(None, tidy):
        by_key.setdefault(key(other), other)
    by_key.pop(key(name), None)
    return tuple(by_key.values())


@lru_cache(maxsize=4 * MAX_TERMS)
def key(name: str) -> str:
    """Return what all spellings of a name share: its folded stems, joined by spaces."""
    return " ".join(stems(runs(fold(name))))


@cache
def built_in_terms() -> tuple[Term, ...]:
    """Return the logistics terms that come with gleanery."""

    def listed(cell: str) -> tuple[str, ...]:
        return tuple(cell.split("|")) if cell else ()

    with Path(__file__).with_name("logistics.tsv").open(encoding="utf-8", newline="") as file:
        return tuple(
            Term(
                name=row["term"],
                variants=listed(row["variants"]),
                narrower=listed(row["narrower"]),
                english=row["english"],
                kind=row["kind"],
                in_context=listed(row["in_context"]),
                built_in=True,
            )
            for row in csv.DictReader(file, delimiter="\t")
        )


class Vocabulary:
    """The built-in terms and `own` ones, which win. `version` changes whenever they do."""

    def __init__(self, own: Iterable[Term] = (), version: int = 0) -> None:
        self.own = tuple(own)
        self.version = version

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """Every term. An own term that shares a sure name with a built-in one takes it over."""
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
        """Return the term that goes by `name`. `in_context` says that the subject is haulage."""
        # Someone who asks for "container" means the noun, though its stem is also "contains".
        english = self._by_english.get(fold(name).removesuffix("s"))
        return self.index(in_context).get(key(name), english)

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

    def is_haulage(self, words: Sequence[str]) -> bool:
        """Tell whether folded words are about haulage, so that 平板 means a flatbed."""
        return not self._haulage_words.isdisjoint(words)

    def index(self, in_context: bool = False) -> dict[str, Term]:
        """Return the terms by the `key` of each of their names."""
        return self._index_in_context if in_context else self._index

    @cached_property
    def _index(self) -> dict[str, Term]:
        return {key(name): term for term in self.terms for name in term.names()}

    @cached_property
    def _index_in_context(self) -> dict[str, Term]:
        return {key(name): term for term in self.terms for name in term.in_context} | self._index

    @cached_property
    def _by_english(self) -> dict[str, Term]:
        return {term.english: term for term in self.terms if term.english in term.in_context}

    @cached_property
    def _haulage_words(self) -> frozenset[str]:
        trucks = (term for term in built_in_terms() if term.kind == "truck")
        return _HAULAGE_WORDS.union(*((term.name, *term.variants) for term in trucks))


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

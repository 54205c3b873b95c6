"""Who is behind an assignee's name: one company has many spellings and many subsidiaries."""

from __future__ import annotations

import re
from typing import NamedTuple

from gleanery.patents import names
from gleanery.store import patent_filters, vocabulary
from gleanery.store.database import Store
from gleanery.strings import collapse_spaces
from gleanery.text.vocabulary import key

GROUP = " (group)"
"""Follows the commonest name of an owner that is counted with its other names."""


class Owner(NamedTuple):
    name: str
    code: str = ""


class Owners:
    """The owner of each assignee in a workspace.

    Only Derwent's codes of the type C identify a company; the others are made from a name's
    letters, and unrelated firms share them. Plain variants of a name are one name. A term of the
    user's vocabulary gathers names and whole codes.
    """

    def __init__(self, store: Store) -> None:
        pairs = [(name, code) for name, code, _ in patent_filters.assignee_names(store)]
        # The commonest pairs come first, and so give a name its spelling and code, and the reverse.
        spellings: dict[tuple[str, ...], str] = {}
        self.usual = {name: spellings.setdefault(names.words(name), name) for name, _ in pairs}
        """The commonest plain variant of each name."""
        code_of: dict[str, str] = {}
        by_code: dict[str, Owner] = {}
        for name, code in pairs:
            if code:
                code_of.setdefault(self.usual[name], code)
                by_code.setdefault(code, Owner(self.usual[name], code))
        self._owners = {
            (name, code): by_code.get(code or code_of.get(usual, ""), Owner(usual))
            for name, code in pairs
            for usual in [self.usual[name]]
        }
        self._gather(store)

    def _gather(self, store: Store) -> None:
        terms = {
            key(name): Owner(term.name)
            for term in vocabulary.load(store).own
            for name in (*term.narrower, *term.names())
        }
        if terms:
            gathered = {
                owner: terms[known]
                for pair, owner in self._owners.items()
                for known in map(key, filter(None, pair))
                if known in terms
            }
            self._owners = {pair: gathered.get(o, o) for pair, o in self._owners.items()}

    def of(self, name: str, code: str, code_type: str) -> Owner:
        return self._owners.get((name, code if code_type == "C" else ""), Owner(name))

    def matching(self, text: str) -> set[tuple[str, str]]:
        """Return the names and codes that hold these words, and all of an owner so named."""
        wanted = collapse_spaces(text.upper()).removesuffix(GROUP.upper())
        as_typed = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
        as_variant = f" {' '.join(names.words(wanted))} "
        found = {
            (name, code)
            for (name, code), owner in self._owners.items()
            if wanted in (owner.name.upper(), owner.code, code, f"{code}-C")
            or as_typed.search(name.upper())
            or as_variant in f" {' '.join(names.words(name))} "
        }
        return found or {pair for pair in self._owners if wanted in pair[0].upper()}

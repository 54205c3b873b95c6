"""The workspace's calls for its vocabulary."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from gleanery.errors import NotFoundError
from gleanery.readers.remarks import Remark
from gleanery.store import vocabulary
from gleanery.text.fold import fold
from gleanery.text.vocabulary import Term, key, merged
from gleanery.workspace.base import WorkspaceBase, listed


class TermsRead(Struct):
    """What came of reading a vocabulary file."""

    added: int
    changed: int
    unchanged: int
    remarks: list[Remark]


class Vocabularies(WorkspaceBase):
    """Groups, search and topics follow each change by themselves."""

    def vocabulary(self, containing: str = "", *, built_in: bool = True) -> list[Term]:
        """Return the terms, the user's own first; or those with a name that contains some text."""
        wanted = fold(containing).strip()
        terms = [
            term
            for term in vocabulary.load(self._store).terms
            if (built_in or not term.built_in)
            and any(wanted in fold(name) for name in (*term.names(True), *term.narrower))
        ]
        return sorted(terms, key=lambda term: term.built_in)

    def add_term(
        self,
        name: str,
        variants: Sequence[str] = (),
        *,
        narrower: Sequence[str] = (),
        english: str = "",
        kind: str = "",
        replace: bool = False,
    ) -> Term:
        """Add a term, or more names to one. `replace` discards what the user gave it before."""
        term = Term.checked(name, variants, narrower, english, kind)
        with self._store.transaction():
            own = vocabulary.load(self._store).own
            kept = [other for other in own if not (replace and key(other.name) == key(term.name))]
            terms = merged(kept, [term])
            vocabulary.replace(self._store, terms)
        return next(other for other in terms if key(other.name) == key(term.name))

    def import_terms(self, path: str | os.PathLike[str]) -> TermsRead:
        """Add the terms of a CSV, TSV, XLSX or Solr synonyms file. A bad line is reported."""
        from gleanery.importer.vocabulary import read_terms

        remarks: list[Remark] = []
        own = vocabulary.load(self._store).own
        read = read_terms(Path(path), own, remarks.append)
        with self._store.transaction():
            before = {key(term.name): term for term in vocabulary.load(self._store).own}
            after = {key(term.name): term for term in merged(before.values(), read)}
            vocabulary.replace(self._store, after.values())
        named = {key(term.name) for term in read}
        added = len(after) - len(before)
        unchanged = sum(before.get(name) == after[name] for name in named)
        return TermsRead(added, len(named) - added - unchanged, unchanged, remarks)

    def remove_terms(self, names: Sequence[str]) -> None:
        """Remove some of the user's terms or, where a name is only a variant, that variant."""
        with self._store.transaction():
            terms = list(vocabulary.load(self._store).own)
            for name in listed(names):
                rest = [term.without(name) for term in terms if key(term.name) != key(name)]
                if rest == terms:
                    raise NotFoundError(
                        f"{name!r} is not in your own vocabulary, so nothing was removed. A "
                        "built-in name cannot be removed, but adding it by itself parts it from "
                        "its synonyms."
                    )
                terms = rest
            vocabulary.replace(self._store, terms)

    def clear_terms(self) -> int:
        """Remove all of the user's terms, and return how many there were."""
        with self._store.transaction():
            own = vocabulary.load(self._store).own
            vocabulary.replace(self._store, [])
        return len(own)

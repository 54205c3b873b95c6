"""The workspace's calls for its vocabulary."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from gleanery.readers.remarks import Remark
from gleanery.store import vocabulary
from gleanery.text.vocabulary import Term
from gleanery.workspace.base import WorkspaceBase, listed


class TermsRead(Struct):
    """What came of reading a vocabulary file."""

    added: int
    changed: int
    unchanged: int
    remarks: list[Remark]
    terms: list[Term] = []
    """Only in a dry run."""


class Vocabularies(WorkspaceBase):
    """Groups, search and topics follow each change by themselves."""

    def vocabulary(self, containing: str = "", *, built_in: bool = True) -> list[Term]:
        """Return the terms, the user's own first; or those with a name that contains some text."""
        return vocabulary.find(self._store, containing, built_in=built_in)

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
        return vocabulary.add(self._store, term, anew=replace)

    def edit_term(
        self,
        name: str,
        new_name: str,
        variants: Sequence[str] = (),
        *,
        narrower: Sequence[str] = (),
        english: str = "",
    ) -> Term:
        """Give one of the user's terms these names in place of its own. It keeps its kind."""
        term = Term.checked(new_name, variants, narrower, english)
        return vocabulary.edit(self._store, name, term)

    def import_terms(self, path: str | os.PathLike[str], *, dry_run: bool = False) -> TermsRead:
        """Add the terms of a CSV, TSV, XLSX or Solr synonyms file. A bad line is reported.

        `dry_run` adds nothing, and gives the file's terms in `terms`.
        """
        from gleanery.importer.vocabulary import read_terms

        remarks: list[Remark] = []
        own = vocabulary.load(self._store).own
        read = read_terms(Path(path), own, remarks.append)
        counts = vocabulary.merge(self._store, read, dry_run=dry_run)
        return TermsRead(*counts, remarks, read if dry_run else [])

    def remove_terms(self, names: Sequence[str]) -> None:
        """Remove some of the user's terms or, where a name is only a variant, that variant."""
        vocabulary.remove(self._store, listed(names))

    def clear_terms(self) -> int:
        """Remove all of the user's terms, and return how many there were."""
        return vocabulary.clear(self._store)

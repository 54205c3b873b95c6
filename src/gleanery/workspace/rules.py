"""Trying rules on pages, and looking after a collection's rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.rules.rule import Rule, RuleVersion
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from gleanery.crawl.preview import Preview
    from gleanery.fetch.guard import Permit
    from gleanery.rules.examples.spots import Examples
    from gleanery.store.rule_history import RuleHistory


class Rules(WorkspaceBase):
    @staticmethod
    def preview(
        sources: Iterable[str | Path] = (),
        *,
        rule: Rule | None = None,
        base_url: str = "",
        choice: int = 1,
        headers: Mapping[str, str] | Iterable[str] = (),
        cookies: str | Path | None = None,
        render: bool | None = None,
        permit: Permit | None = None,
        workspace: Path | None = None,
        curl: str | Path | None = None,
        data: str | None = None,
        form: Mapping[str, str] | Iterable[str] = (),
        examples: Examples = (),
    ) -> Iterator[Preview]:
        """Yield the records of each URL or saved page. It stores nothing.

        A source that cannot be read, or has no list, gives a preview with a `problem`. The
        logins kept in the folder `workspace` are used.
        """
        from gleanery.crawl.preview import previews
        from gleanery.crawl.single_page import Fetching

        search = {"curl": curl, "data": data, "form": form}
        fetching = Fetching(headers, cookies, render, permit, workspace, search)
        return previews(map(str, sources), fetching, rule, base_url, choice, examples)

    def rules(self, name: str, *, source: str | None = None) -> list[RuleVersion]:
        """Return the rules in use in a collection, each with the sources that share it."""
        return self._rule_history(name, source).in_use()

    def rule_versions(self, name: str, *, source: str | None = None) -> list[RuleVersion]:
        """Return every version of a rule, oldest first. Of several rules, `source` picks one."""
        return self._rule_history(name, source).versions()

    def set_rule(self, name: str, text: str, *, source: str | None = None) -> RuleVersion:
        """Make this TOML the next version of a rule. It applies from the next crawl on."""
        return self._rule_history(name, source).edit(text)

    def revert_rule(
        self, name: str, version: int | None = None, *, source: str | None = None
    ) -> RuleVersion:
        """Bring back an earlier version, by default the one before this, as a new version."""
        return self._rule_history(name, source).revert(version)

    def rename_rule_column(self, name: str, column: str, new_name: str) -> None:
        """Rename a column in a collection and in its rules. Records keep cells and identity."""
        self._rule_history(name).rename_column(column, new_name.strip())

    def drop_rule_column(self, name: str, column: str) -> None:
        """Stop reading and showing a column. Its cells stay stored."""
        self._rule_history(name).drop_column(column)

    def _rule_history(self, name: str, source: str | None = None) -> RuleHistory:
        from gleanery.store.rule_history import RuleHistory

        return RuleHistory(self._store, name, source)

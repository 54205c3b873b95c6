"""Trying rules on pages, and looking after a collection's rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.rules.rule import Rule, RuleVersion
from gleanery.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from threading import Event

    from gleanery.crawl.preview import Preview
    from gleanery.crawl.rule_editor import RuleEditor
    from gleanery.fetch.guard import Permit
    from gleanery.rules.examples.spots import Examples
    from gleanery.rules.proposal import Proposal
    from gleanery.store.rule_history import RuleHistory
    from gleanery.store.runs import Report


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

    def propose_rule(
        self,
        name: str,
        text: str = "",
        *,
        examples: Examples = (),
        url: str = "",
        lift: str = "",
        relearn: bool = False,
        source: str | None = None,
    ) -> Proposal:
        """Work out one change to a rule and try it on recent pages. `set_rule` saves it.

        The change is the rule's new TOML, `examples` (from the page at `url`, if it is given), a
        gathered field to `lift` into a column, or to `relearn` the list.
        """
        return self.rule_editor(name, source=source).propose(text, examples, url, lift, relearn)

    def rule_editor(self, name: str, *, source: str | None = None) -> RuleEditor:
        """Return what `propose_rule` works with, to build one proposal out of several changes."""
        from gleanery.crawl.rule_editor import RuleEditor

        return RuleEditor(self._store, name, source)

    def set_rule(
        self,
        name: str,
        text: str | Proposal,
        *,
        source: str | None = None,
        force: bool = False,
        reread: bool = True,
    ) -> RuleVersion:
        """Make this TOML or proposal the next version of a rule, and correct the records by it.

        One that empties a column is refused without `force`. Unless `reread` is off, the site is
        read again at once; otherwise the next refresh corrects its records.
        """
        proposal = self.propose_rule(name, text, source=source) if isinstance(text, str) else text
        self._rule_history(name, source).edit(proposal, force)
        return self._applied(name, source, reread)

    def revert_rule(
        self,
        name: str,
        version: int | None = None,
        *,
        source: str | None = None,
        reread: bool = True,
    ) -> RuleVersion:
        """Go back to an earlier version, by default one step, and undo what later ones did."""
        self._rule_history(name, source).revert(version)
        return self._applied(name, source, reread)

    def reread(self, name: str, *, stop: Event | None = None) -> Report | None:
        """Read again the sources whose rule was edited. Return None if none waits for that."""
        from gleanery.crawl.agents import Agents
        from gleanery.crawl.launch import Launcher

        return Launcher(self._store, Agents, self._progress, stop).reread(name)

    def rename_rule_column(self, name: str, column: str, new_name: str) -> None:
        """Rename a column in a collection and in its rules. Records keep cells and identity."""
        self._rule_history(name).rename_column(column, new_name.strip())

    def drop_rule_column(self, name: str, column: str) -> None:
        """Hide a column. It is still read, so records keep their identity and their links."""
        self._rule_history(name).drop_column(column)

    def _applied(self, name: str, source: str | None, reread: bool) -> RuleVersion:
        from gleanery.crawl.rereading import apply_edit

        again = partial(self.reread, name) if reread else None
        apply_edit(self._store, self._collection(name), again)
        return self.rule_versions(name, source=source)[-1]

    def _rule_history(self, name: str, source: str | None = None) -> RuleHistory:
        from gleanery.store.rule_history import RuleHistory

        return RuleHistory(self._store, name, source)

"""Working out a change to a stored rule, and trying it on the source's pages before it is saved."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from gleanery.crawl.lists.details import detail_tasks
from gleanery.crawl.rereading import sample_pages
from gleanery.crawl.source_pages import first_page, page_at
from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.pages.page import Page
from gleanery.rules import toml
from gleanery.rules.apply import apply
from gleanery.rules.edit import lifted, with_names
from gleanery.rules.examples.correct import Corrected, by_example
from gleanery.rules.examples.details import by_detail_example
from gleanery.rules.examples.spots import Example, Examples, examples_of
from gleanery.rules.proposal import Proposal, tried
from gleanery.rules.relearn import merged, same_list
from gleanery.rules.rule import Row, Rule
from gleanery.store import columns, edits, records, secrets
from gleanery.store.database import Store
from gleanery.store.rule_history import RuleHistory

_STORED_ROWS, _FETCHED = 500, 2


class RuleEditor:
    """Each method that takes a proposal returns it with one more change, already tried."""

    def __init__(self, store: Store, name: str, source: str | None = None) -> None:
        self._store = store
        self.sources, self._history = RuleHistory(store, name, source).current()
        # The source that the user named is the one whose page they have before them.
        self._sources = sorted(
            self.sources, key=lambda s: (s.address != source, (source or "") not in s.address)
        )
        self.rule = self._history[-1].rule
        self.unchanged = Proposal(self.rule, len(self._history))
        self.example_page: Page | None = None
        """The page on which the last example was found."""
        self._has_fetched = False
        self._fetch_problem: list[str] = []

    @cached_property
    def pages(self) -> list[Page]:
        """Recent pages of the list, the latest first."""
        return sample_pages(self._store, self._sources)

    @cached_property
    def detail_pages(self) -> list[Page]:
        return sample_pages(self._store, self._sources, details=True)

    def propose(
        self, text: str, examples: Examples, url: str, lift: str, relearn: bool
    ) -> Proposal:
        if sum(map(bool, (text, examples, lift, relearn))) > 1:
            raise UsageError("edits.one_change")
        if examples:
            return self.by_example(self.unchanged, examples_of(examples), url)
        if lift:
            return self.lifted(self.unchanged, lift)
        return self.relearned() if relearn else self.written(self.unchanged, text)

    def fetch(self) -> None:
        """Put the site's page as it is now before the kept ones, or raise FetchError."""
        self._has_fetched = True
        if source := next((each for each in self._sources if each.options), None):
            page = first_page(self._store, source, self.rule)
            # After a redesign, the kept pages say nothing of the site.
            others = self.pages if apply(self.rule, page) else ()
            self.pages = [page, *(each for each in others if each.url != page.url)]

    def tried(self, proposal: Proposal, doubts: Sequence[str] = ()) -> Proposal:
        result = tried(proposal, self.rule, self.pages, self.detail_pages)
        if (result.warnings or not self.pages) and proposal.rule != self.rule and self._fetched():
            result = tried(proposal, self.rule, self.pages, self.detail_pages)
        if not self.pages and proposal.rule != self.rule:
            doubts = [*doubts, Message("edits.untried"), *self._fetch_problem]
        return replace(result, doubts=[*doubts])

    def written(self, proposal: Proposal, text: str) -> Proposal:
        rule = toml.loads(text, Message("rules.the_edit"))
        return self.tried(replace(proposal.then(rule, Message("rules.edited")), is_written=True))

    def lifted(self, proposal: Proposal, field: str) -> Proposal:
        rule = lifted(proposal.rule, field)
        return self.tried(proposal.then(rule, Message("edits.lifted", field=field)))

    def relearned(self) -> Proposal:
        self._fetched()
        pages = [page for page in self.pages if apply(self.rule, page)] or self.pages
        if self.rule.request and self.rule.kind == "json":
            raise UsageError("edits.learned_by_watching")
        if not (found := pages and same_list(self.rule, pages)):
            raise NotFoundError("edits.nothing_to_learn", url=self._sources[0].address)
        rule, renamed = merged(self.rule, found, pages, self._stored, self._own_names())
        if replace(rule, identity=rule.key_names, confidence=self.rule.confidence) == self.rule:
            return self.tried(self.unchanged)
        return self.tried(self.unchanged.then(rule, Message("edits.relearned"), renamed))

    def by_example(
        self, proposal: Proposal, examples: Sequence[Example], url: str = ""
    ) -> Proposal:
        """The examples are looked for on the kept pages, and then on the site."""
        examples = [each._replace(name=self._field_name(each.name)) for each in examples]
        rule, missed = proposal.rule, []
        for page, is_detail in self._pages_for(rule, examples, url):
            try:
                if is_detail:
                    corrected = by_detail_example(page, examples, rule, self.detail_pages)
                elif apply(rule, page):
                    corrected = by_example(page, examples, rule)
                else:
                    corrected = self._anew(page, examples)
            except NotFoundError as error:
                missed.append(error)
                continue
            held = self.detail_pages if is_detail else self.pages
            held[:] = [page, *(each for each in held if each is not page)]
            self.example_page = page
            return self.corrected(proposal, corrected, examples)
        codes = ("examples.not_in_list", "examples.not_in_data")
        outside = (error for error in missed if error.message.code in codes)
        raise next(outside, NotFoundError("edits.not_seen", value=examples[0].value[:80]))

    def corrected(
        self, proposal: Proposal, made: Corrected, examples: Sequence[Example]
    ) -> Proposal:
        note = Message("edits.by_example", names=[*dict.fromkeys(each.name for each in examples)])
        return self.tried(proposal.then(made.rule, note), made.doubts)

    def with_list(self, proposal: Proposal, rule: Rule, page: Page) -> Proposal:
        """Read another list, or the same one after a redesign, under the names that still apply."""
        rule, renamed = merged(proposal.rule, rule, [page], self._stored, proposal.rule.names)
        return self.tried(proposal.then(rule, Message("edits.picked"), renamed))

    def _anew(self, page: Page, examples: Sequence[Example]) -> Corrected:
        """After a redesign the examples pick the list, too."""
        found = by_example(page, examples)
        rule, _ = merged(self.rule, found.rule, [page], self._stored, self.rule.names)
        return by_example(page, examples, rule)

    def _pages_for(
        self, rule: Rule, examples: Sequence[Example], url: str
    ) -> Iterator[tuple[Page, bool]]:
        """Yield pages that may show the examples, and whether each is a record's own."""
        source = self._sources[0]
        if url:
            page = page_at(self._store, source, url)
            yield from [(page, False)] * bool(apply(rule, page))
            yield from [(page, True)] * bool(rule.details)
            return
        in_details = {name for each in rule.details for name in each.names} - {*rule.names}
        kept = [
            *((page, False) for page in self.pages),
            *((page, True) for page in self.detail_pages),
        ]
        yield from sorted(kept, key=lambda one: one[1] != (examples[0].name in in_details))
        if self._fetched():
            yield self.pages[0], False
        # A record that holds the value tells which page shows it.
        holders = edits.records_holding(
            self._store, source.id, self._slots, examples[0].value, _FETCHED
        )
        urls = [(each, False) for each, _ in holders]
        if rule.details:
            rows = [row for _, row in holders] + self._stored[:_FETCHED]
            urls += [
                (task.request.url, True) for task in detail_tasks(self.rule, rows, [0] * len(rows))
            ]
        for each, is_detail in dict.fromkeys(urls if source.options else ()):
            with suppress(GleaneryError):
                page = page_at(self._store, source, each)
                yield from [(page, is_detail)] * bool(is_detail or apply(rule, page))

    def _fetched(self) -> bool:
        """Fetch the first page once, and tell whether that gave one."""
        before = self.pages
        try:
            if not self._has_fetched:
                self.fetch()
        except GleaneryError as error:
            self._fetch_problem.append(error.message)
        return self.pages is not before

    @cached_property
    def _fields(self) -> list[columns.Field]:
        source = self._sources[0]
        return [f for f in columns.fields(self._store, source.collection) if f.source == source.id]

    @cached_property
    def _labels(self) -> dict[str, str]:
        """What the collection calls each of the rule's fields."""
        held = columns.columns(self._store, self._sources[0].collection, hidden=True)
        names = {column.id: column.name for column in held}
        return {field.name: names[field.column] for field in self._fields}

    @cached_property
    def _slots(self) -> list[int]:
        slots = {field.name: field.slot for field in self._fields}
        return [slots.get(name, -1) for name in self.rule.names]

    @cached_property
    def _stored(self) -> list[Row]:
        return records.recent_cells(self._store, self._sources[0].id, self._slots, _STORED_ROWS)

    def as_shown(self) -> Rule:
        """Return the rule with the names, and the hidden columns, that its collection has."""
        held = columns.columns(self._store, self._sources[0].collection)
        shown = {column.name for column in held}
        labels = {name: self._labels.get(name, name) for name in self.rule.names}
        try:
            rule = with_names(
                self.rule, {name: label for name, label in labels.items() if name != label}
            )
            return with_names(
                rule,
                {
                    labels[name]: ""
                    for name in labels
                    if name in self._labels and labels[name] not in shown
                },
            )
        except UsageError:
            return self.rule

    def login(self) -> dict[str, Any]:
        """Return the options of a crawl that give it the source's login."""
        own = secrets.load(self._store, self._sources[0].id)
        headers = [f"{name}: {value}" for name, value in own.headers.items()]
        return {"headers": headers, "cookies": own.cookies_file}

    def _field_name(self, label: str) -> str:
        return next((name for name, each in self._labels.items() if each == label), label)

    def _own_names(self) -> set[str]:
        """Return the names that the user chose, in an edit or for the collection's columns."""
        by_user = edits.edited_versions(self._store, self._sources[0].id)
        own = {name for name, label in self._labels.items() if name != label}
        for number, (before, after) in enumerate(
            zip(self._history, self._history[1:], strict=False), 2
        ):
            code = getattr(after.note, "code", "")
            if code not in ("edits.relearned", "rules.reverted") and (
                number in by_user or not code
            ):
                own.update(
                    c.name
                    for c in after.rule.columns
                    if c not in before.rule.columns and not c.hidden
                )
        return own

"""Which of the labels that a template's first pages lacked become columns."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from gleanery.rules.details.pairs import label_in
from gleanery.rules.details.read import Reading
from gleanery.rules.rule import DetailRule

_RECENT, _SHARE = 100, 0.1
"""A label in running text is a column once two, and this share, of so many pages have it."""
_MOST_HELD = 100_000


class NewLabels:
    """For one template. It holds the values of labels with no column, in case they get one."""

    def __init__(self) -> None:
        self._values: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._held = 0
        self._recent: dict[int, set[str]] = {}
        self._votes: Counter[str] = Counter()

    def confirmed(self, rule: DetailRule, record: int, reading: Reading) -> list[str]:
        """Return the labels that this page, with those before it, shows to be columns."""
        said = (*reading.fields.values(), *reading.spare.values())
        # Records that share a page give it one vote.
        if (page := hash(frozenset(filter(None, said)))) not in self._recent:
            self._recent[page] = reading.likely
            self._votes.update(reading.likely)
        if len(self._recent) > _RECENT:
            self._votes.subtract(self._recent.pop(next(iter(self._recent))))
        least = max(2, _SHARE * len(self._recent))
        offered = reading.plain | {name for name in reading.likely if self._votes[name] >= least}
        confirmed = list(_unknown(rule, reading, offered)) if offered else []
        if self._held > _MOST_HELD:
            self._values.clear()
            self._held, self._votes = 0, +self._votes
        for name, text in reading.spare.items():
            if name not in confirmed:
                self._values[name].append((record, text))
        self._held += len(reading.spare)
        return confirmed

    def take(self, name: str) -> list[tuple[int, str]]:
        """Return, and forget, the earlier records that have a label, with its values."""
        return self._values.pop(name, [])


def _unknown(rule: DetailRule, reading: Reading, offered: set[str]) -> Iterator[str]:
    met = {name.casefold() for name in (*rule.ignored, *rule.names)}
    said = reading.spare | reading.fields
    # A label that this page has once, and others repeat, already has a column by its section.
    held = {(label_in(name), said[name]) for name in rule.labels if said.get(name)}
    for name, text in reading.spare.items():
        if name in offered and name.casefold() not in met and (name, text) not in held:
            met.add(name.casefold())
            yield name

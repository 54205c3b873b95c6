"""Which of the labels that a template's first pages lacked become columns."""

from __future__ import annotations

from gleanery.rules.details.pairs import qualified
from gleanery.rules.details.read import Reading
from gleanery.rules.rule import DetailRule

_NEAR = 50
"""A label in running text is a column once two records this close together have it."""
_MOST_HELD = 100_000


class NewLabels:
    """Holds the values of labels that have no column, to fill one in if they get it."""

    def __init__(self) -> None:
        self._values: dict[str, list[tuple[int, str]]] = {}
        self._last_vote: dict[str, int] = {}
        self._count = 0

    def confirmed(self, rule: DetailRule, record: int, reading: Reading) -> list[str]:
        """Return the labels that this page, with those before it, shows to be columns."""
        if not reading.spare:
            return []
        if self._count > _MOST_HELD:
            self._values, self._last_vote, self._count = {}, {}, 0
        known, confirmed = set(rule.names), []
        met = {name.casefold() for name in (*rule.ignored, *known)}
        said = reading.spare | reading.fields
        for name, text in reading.spare.items():
            if name.casefold() in met:
                continue
            # The page has once a label that others repeat, and it has a column by its section.
            is_held = any(k.endswith(qualified("", name)) and said.get(k) == text for k in known)
            is_seconded = name in self._last_vote and abs(record - self._last_vote[name]) < _NEAR
            if not is_held and (name in reading.plain or (name in reading.likely and is_seconded)):
                confirmed.append(name)
                met.add(name.casefold())
                continue
            if name in reading.likely and not is_held:
                self._last_vote[name] = record
            self._values.setdefault(name, []).append((record, text))
            self._count += 1
        return confirmed

    def take(self, name: str) -> list[tuple[int, str]]:
        """Return, and forget, the earlier records that have a label, with its values."""
        return self._values.pop(name, [])

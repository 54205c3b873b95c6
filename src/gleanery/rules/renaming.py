"""Following a rule's classes through a rebuild of the site that renames them all.

A class is known by where it is used: the tags above its elements, and those just below.
"""

from __future__ import annotations

import re
from collections import defaultdict

from msgspec.structs import replace
from xxhash import xxh32_intdigest

from gleanery.pages.page import Page
from gleanery.rules.css import escape
from gleanery.rules.rule import Rule

Footprint = frozenset[int]

_NAME = re.compile(r"[.#][^\W\d][\w-]*")
_MOST_ELEMENTS = 20_000


def footprints(rule: Rule, page: Page) -> dict[str, Footprint]:
    """Return the footprint of each class and id in the rule that no other one could pass for."""
    selectors = [rule.records, *(f"{column.selector} {column.without}" for column in rule.columns)]
    uses = _Uses(page)
    names = uses.footprints.keys() & set(_NAME.findall(" ".join(selectors)))
    return {
        name: uses.footprints[name]
        for name in sorted(names)
        if uses.only_fit(name, uses.footprints[name])
    }


def with_new_names(rule: Rule, known: dict[str, Footprint], page: Page) -> Rule:
    """Put in a rule's selectors the names that have surely taken the place of vanished ones."""
    uses = _Uses(page)
    gone = known.keys() - uses.footprints.keys()
    new = {name: heir for name in gone if (heir := uses.only_fit(name, known[name]))}

    def renamed(selector: str) -> str:
        return _NAME.sub(lambda name: new.get(name[0], name[0]), selector)

    columns = tuple(
        replace(column, selector=renamed(column.selector), without=renamed(column.without))
        for column in rule.columns
    )
    return replace(rule, records=renamed(rule.records), columns=columns)


class _Uses:
    """Where a page uses each class (as `.name`) and id (as `#name`)."""

    def __init__(self, page: Page) -> None:
        places: dict[str, set[int]] = defaultdict(set)
        self._elements: dict[str, list[int]] = defaultdict(list)
        paths: dict[int, int] = {}
        for node in page.tree.css("*")[:_MOST_ELEMENTS]:
            above = paths.get(node.parent.mem_id, 0) if node.parent else 0
            path = paths[node.mem_id] = xxh32_intdigest((node.tag or "").encode(), above)
            names = [f".{name}" for name in (node.attrs.get("class") or "").split()]
            names += [f"#{node.id}"] if node.id else []
            below = " ".join(sorted({child.tag or "" for child in node.iter()})) if names else ""
            for name in names:
                places[name] |= {path, xxh32_intdigest(below.encode(), path)}
                self._elements[name].append(node.mem_id)
        self.footprints = {name: frozenset(found) for name, found in places.items()}

    def only_fit(self, name: str, wanted: Footprint) -> str | None:
        """Return the selector of the one class, or the one id, that has this footprint."""
        fits = {
            other: len(wanted & theirs) / len(wanted | theirs)
            for other, theirs in self.footprints.items()
            if other[0] == name[0] and wanted & theirs
        }
        best = max(fits, key=fits.__getitem__, default=None)
        if best is None or fits[best] < 0.5:
            return None
        # Names on the very same elements are as good as each other.
        close = (other for other, fit in fits.items() if fit > fits[best] - 0.15)
        is_alone = all(self._elements[other] == self._elements[best] for other in close)
        return best[0] + escape(best[1:]) if is_alone else None

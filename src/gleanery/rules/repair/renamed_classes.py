"""Following a rule's classes through a rebuild of the site that renames them all.

A class is known by where it is used: the tags above its elements and just below, their attributes,
and the kind of text that they hold.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from itertools import chain

from msgspec.structs import replace
from selectolax.lexbor import LexborNode
from xxhash import xxh32_intdigest

from gleanery.pages.page import Page
from gleanery.rules.learning.css import escape
from gleanery.rules.repair.value_stats import family, shape
from gleanery.rules.rule import Column, Rule

Footprint = frozenset[int]

_NAME = re.compile(r"[.#][^\W\d][\w-]*")
_MOST_ELEMENTS = 20_000
_SAMPLED = 8
_LONG = 100
_USUAL = 0.6
"""A footprint has the features of this share of the elements."""
_LEAST_FIT, _CLEAR_LEAD = 0.4, 0.15


def footprints(rule: Rule, page: Page) -> dict[str, Footprint]:
    """Return the footprint of each class and id in the rule that no other one could pass for.

    Names in the same places get an empty one, since a name that already existed is no renaming.
    """
    columns = [each for column in rule.columns for each in column.parts or (column,)]
    selectors = [rule.records, *(f"{column.selector} {column.without}" for column in columns)]
    uses = _Uses(page)
    names = uses.footprints.keys() & set(_NAME.findall(" ".join(selectors)))
    ours = {name: uses.footprints[name] for name in sorted(names)}
    ours = {name: found for name, found in ours.items() if uses.only_fit(name, found)}
    places = Footprint().union(*ours.values())
    return {name: Footprint() for name, found in uses.footprints.items() if found & places} | ours


def with_new_names(rule: Rule, known: dict[str, Footprint], page: Page) -> Rule:
    """Put in a rule's selectors the names that have surely taken the place of vanished ones."""
    uses = _Uses(page)
    gone = [name for name in known if known[name] and name not in uses.footprints]
    for name in known:
        uses.footprints.pop(name, None)
    successors = {name: uses.only_fit(name, known[name]) for name in gone}
    # Of two columns that are built alike, one may be gone, and the other is not both.
    new = {
        name: successor
        for name, successor in successors.items()
        if successor
        and all(known[name] == known[other] for other in gone if successors[other] == successor)
    }

    def renamed(selector: str) -> str:
        return _NAME.sub(lambda name: new.get(name[0], name[0]), selector)

    def followed(columns: tuple[Column, ...]) -> tuple[Column, ...]:
        return tuple(
            replace(
                c, selector=renamed(c.selector), without=renamed(c.without), parts=followed(c.parts)
            )
            for c in columns
        )

    return replace(rule, records=renamed(rule.records), columns=followed(rule.columns))


def _features(node: LexborNode) -> set[str]:
    text, tags = node.text(strip=True), [child.tag or "" for child in node.iter()]
    return {
        f"holds {sorted(set(tags))}",
        f"holds many {len(tags) > 4}",
        f"has {sorted(node.attributes)} {len((node.attrs.get('class') or '').split())}",
        f"kind {family(text)}",
        f"shape {shape(text[:_LONG])}",
        f"starts {text[:3]}",
    }


class _Uses:
    """Where a page uses each class (as `.name`) and id (as `#name`)."""

    def __init__(self, page: Page) -> None:
        samples: dict[tuple[str, int], list[set[str]]] = defaultdict(list)
        self._elements: dict[str, list[int]] = defaultdict(list)
        paths: dict[int, int] = {}
        for node in page.tree.css("*")[:_MOST_ELEMENTS]:
            above = paths.get(node.parent.mem_id, 0) if node.parent else 0
            path = paths[node.mem_id] = xxh32_intdigest((node.tag or "").encode(), above)
            names = [f".{name}" for name in (node.attrs.get("class") or "").split()]
            features = None
            for name in [*names, f"#{node.id}"] if node.id else names:
                self._elements[name].append(node.mem_id)
                if len(samples[name, path]) < _SAMPLED:
                    samples[name, path].append(features := features or _features(node))
        self.footprints: dict[str, Footprint] = defaultdict(Footprint)
        for (name, path), found in samples.items():
            counts = Counter(chain.from_iterable(found))
            usual = [feature for feature in counts if counts[feature] > _USUAL * len(found)]
            # The text of a single element belongs to its page, not to the template.
            usual = [
                feature
                for feature in usual
                if len(found) > 1 or feature.startswith(("holds", "has"))
            ]
            usual.append("several" if len(found) > 1 else "one")
            self.footprints[name] |= {path, *(xxh32_intdigest(t.encode(), path) for t in usual)}

    def only_fit(self, name: str, wanted: Footprint) -> str | None:
        """Return the selector of the one class, or the one id, that has this footprint."""
        fits = {
            other: len(wanted & theirs) / len(wanted | theirs)
            for other, theirs in self.footprints.items()
            if other[0] == name[0] and wanted & theirs
        }
        best = max(fits, key=fits.__getitem__, default=None)
        if best is None or fits[best] < _LEAST_FIT:
            return None
        # Names on the very same elements are as good as each other.
        close = (other for other, fit in fits.items() if fit > fits[best] - _CLEAR_LEAD)
        is_alone = all(self._elements[other] == self._elements[best] for other in close)
        return best[0] + escape(best[1:]) if is_alone else None

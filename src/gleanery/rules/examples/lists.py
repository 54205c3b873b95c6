"""Finding the list that some examples are from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.errors import LimitError
from gleanery.rules.examples.spots import Example
from gleanery.rules.examples.table import Finders, Table
from gleanery.rules.featured import finished
from gleanery.rules.learning import learn
from gleanery.rules.learning.build import build
from gleanery.rules.learning.candidates import Candidate, candidates
from gleanery.rules.learning.outline import Element, Outline, shape_similarity
from gleanery.rules.learning.ranking import measure, ranked
from gleanery.rules.learning.selectors import upwards
from gleanery.rules.paging.next_page import next_selector
from gleanery.rules.rule import Rule

_MOST_BUILT = 8
_ALIKE = 0.3
"""The similarity of shapes at which a sibling of an example's record is a record too."""


def list_with(finders: Finders, examples: Sequence[Example]) -> Table | None:
    """Return the likeliest list of those whose records show the most examples."""
    best, most = None, (0, 0)
    for rule in _rules(finders, examples):
        table = Table(rule, finders)
        found = [table.spots(example) for example in examples]
        together = max(Counter(at for each in found for at in each).values(), default=0)
        # Examples from different records meet in any block that is large enough.
        if best and 2 * len(table.records) + 2 < len(best.records):
            together = min(together, most[1])
        if (fit := (sum(map(bool, found)), together)) > most:
            best, most = table, fit
        if most[1] >= len({example.name for example in examples}) and most[0] == len(examples):
            break
    return best


def list_around(finders: Finders, element: LexborNode, but: Rule | None) -> Table | None:
    """Return the likeliest list with a clicked element in a record, if it can be not `but`."""
    same = None
    known = [record.html for record in Table(but, finders).records] if but else []
    for rule in _rules(finders, [], element):
        if (table := Table(rule, finders)).has(element):
            if [record.html for record in table.records] != known:
                return table
            same = same or table
    return same


def _rules(
    finders: Finders, examples: Sequence[Example], element: LexborNode | None = None
) -> Iterator[Rule]:
    """Yield the lists that learning offers, and then any others around the examples."""
    page = finders.page
    for at, rule in enumerate(learn.offers(page)):
        if rule and rule.kind == "html":
            # Its user has pointed at the list, so only its table can still be wrong.
            yield finished(replace(rule, confidence=1), page, is_main=not at)
    if page.tree.body is None:
        return
    outline = Outline()
    body = outline.read(page.tree.body)
    nodes = [[spot.node for spot in finders.spots(example)] for example in examples]
    holders = [
        {outer.mem_id for node in some for outer in upwards(node)}
        for some in [*filter(None, nodes), *([[element]] if element else [])]
    ]

    def held(candidate: Candidate) -> int:
        own = {each.node.mem_id for each in candidate.elements()}
        return sum(not own.isdisjoint(each) for each in holders)

    likely = [candidate for _, candidate in ranked(measure(page, outline, body))[0]]
    rest = sorted(candidates(body), key=lambda candidate: -len(candidate.records))
    groups = sorted(filter(held, [*likely, *rest]), key=lambda candidate: -held(candidate))
    for candidate in [*groups[:_MOST_BUILT], *islice(_with_siblings(body, holders), 2)]:
        with suppress(LimitError):
            if rule := build(candidate, page, outline):
                yield replace(rule, next=next_selector(page))


def _with_siblings(body: Element, holders: list[set[int]]) -> Iterator[Candidate]:
    """Yield groups that learning passed over, such as a list with a tiny share of the text."""
    around = [e for e in body.tree() if all(e.node.mem_id in each for each in holders)]
    for element in reversed(around if holders else []):
        siblings = element.parent.children if element.parent else ()
        alike = [
            other
            for other in siblings
            if other.tag == element.tag and shape_similarity(other.shape, element.shape) >= _ALIKE
        ]
        if len(alike) > 1 and element.tag not in ("td", "th"):
            yield Candidate(alike, sum(other.size for other in alike), None)

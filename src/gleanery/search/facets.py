"""How a search's full matches divide among the values of a column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from gleanery.search.documents import is_link, value_of, value_term
from gleanery.search.query import SOURCE, equals_filter
from gleanery.search.query_builder import Matcher
from gleanery.search.results import FacetValue
from gleanery.search.searcher import CollectionSearcher
from gleanery.text.fold import fold

_VALUES, _CHOSEN = 10, 5
# A column is offered as a facet if its cells are this short, and at most this share are distinct.
_LONGEST, _MOST_DISTINCT = 40, 0.7


def facets(matchers: Sequence[Matcher], names: Sequence[str]) -> dict[str, list[FacetValue]]:
    """Return the commonest values of each named column."""
    found = {}
    for name in names:
        counts: Counter[str] = Counter()
        for matcher in matchers:
            column = matcher.searcher.columns.get(fold(name))
            if column is None or matcher.full is None:
                continue
            prefix = value_term(column, "")
            # Across collections, a value's count is right only if none of them is cut short.
            terms = matcher.searcher.snapshot.index.terms_with_prefix(
                "values", prefix, matcher.full, _VALUES if len(matchers) == 1 else None
            )
            counts.update({value_of(term): count for term, count in terms if count})
        found[name] = [
            FacetValue(value, count, equals_filter(name, value))
            for value, count in counts.most_common(_VALUES)
        ]
    return found


def worth_counting(searchers: Sequence[CollectionSearcher]) -> list[str]:
    """Choose the columns whose short texts repeat most, and the source."""
    variety: dict[str, float] = {}
    for searcher in searchers:
        records = searcher.reader.by_id(searcher.snapshot.ids(searcher.snapshot.sample))
        for name in searcher.reader.names:
            cells = [text for record in records if (text := record.fields[name])]
            distinct = set(cells)
            labels = all(len(text) <= _LONGEST and not is_link(text) for text in distinct)
            is_text = searcher.value_type(fold(name)).kind == "text"
            if labels and is_text and 1 < len(distinct) <= len(cells) * _MOST_DISTINCT:
                variety[name] = len(distinct) / len(cells)
    return [*sorted(variety, key=variety.__getitem__)[:_CHOSEN], SOURCE]

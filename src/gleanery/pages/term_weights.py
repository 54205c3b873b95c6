"""How much each term of a page weighs, by where it stands."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from heapq import nlargest

ANCHOR_WEIGHT = 49
"""What a link's text adds to the page that it points to: as much as a top heading."""

KEYWORDS = 4


def weights(
    marked: Mapping[int, str], anchors: Iterable[str], split: Callable[[str], Iterable[str]]
) -> Counter[str]:
    """Add up (9 - level)² for each occurrence: 64 in the title, down to 1 in plain text."""
    weighed = [(text, (9 - level) ** 2) for level, text in marked.items()]
    weighed += [(text, ANCHOR_WEIGHT) for text in anchors]
    total: Counter[str] = Counter()
    for text, weight in weighed:
        for term, count in Counter(split(text)).items():
            total[term] += count * weight
    return total


def idf(holding: int, total: int) -> float:
    """Return BM25's inverse document frequency of a term that `holding` of `total` texts hold."""
    return math.log(1 + (max(total - holding, 0) + 0.5) / (holding + 0.5))


def keywords(weighed: Mapping[str, int], holding: Mapping[str, int], pages: int) -> list[str]:
    """Return a page's heaviest terms after IDF, given how many of `pages` hold each term."""
    return nlargest(KEYWORDS, weighed, key=lambda t: weighed[t] * idf(holding.get(t, 1), pages))

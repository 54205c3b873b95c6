"""What a topic is about, and how close a page comes to it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import exp, hypot, log, log1p, sqrt
from statistics import median

from msgspec import Struct

from gleanery.crawl.topic.weights import SCALE
from gleanery.errors import UsageError
from gleanery.store.state import Centroid, Keyword
from gleanery.text.fold import fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import ALL_DOMAINS
from gleanery.text.words import stem

THRESHOLD = 0.6
MAX_ADJUSTMENT = 1.5
"""The most that the classifier may add to a score's log odds, or take from them."""
NO_CLOSENESS = log(SCALE.floor)
"""That of a page with no keyword."""

_TITLE, _META = 3, 2  # How many times a term counts there.
_OPENING = 50  # A page's first terms say what it is about, so they count like its description.
_LONGEST = 50_000  # Characters of a body that are scored.
_PIVOT = 50  # Added to a page's length, or one keyword in three words would be a perfect match.
_RANK_DECAY = 0.25  # In a plain list, the tenth keyword weighs two thirds of the first.
_COUNTER_WEIGHT = -0.5  # Rocchio's weight for the counter-examples.
_EXAMPLE_TERMS, _COUNTER_TERMS = 20, 10
_SHOWN_TERMS = 8
_ENDING = "(?:e|s|es|y|ies|ed|ing|ers?|ic|al|ical)?"
_INFLECTED = re.compile(r"(?<=[a-z]{3})(?:ies|es|(?<!s)s|e|y)$")


class Zones(Struct, frozen=True):
    """A page's terms by zone."""

    title: list[str]
    meta: list[str]
    body: list[str]

    @classmethod
    def of(cls, pipeline: Pipeline, title: str, meta: str, text: str) -> Zones:
        return cls(*(pipeline.terms(part[:_LONGEST]) for part in (title, meta, text)))

    @property
    def opening(self) -> list[str]:
        return self.body[:_OPENING]

    @property
    def weighted(self) -> list[str]:
        """The terms, each repeated as often as its zone counts."""
        return self.title * _TITLE + (self.meta + self.opening) * _META + self.body


Example = tuple[str, str, str]
"""A page's title, meta and text."""


class Match(Struct, frozen=True):
    """How a page compares with a centroid."""

    closeness: float
    """The logarithm of its cosine over a relevant page's, so that 0 is typical."""
    found: list[int]
    """The keywords that it holds, as indexes into the centroid, the heaviest first."""


def score(closeness: float, adjustment: float = 0.0) -> float:
    """Return a score from 0 to 1. `adjustment` is the classifier's adjustment, in log odds."""
    return 1 / (1 + exp(-(SCALE.slope * closeness + SCALE.offset + adjustment)))


def by_rank(names: Sequence[str]) -> dict[str, float]:
    """Weigh a plain list of keywords. People name the main ones first."""
    return {name: (1 + rank / 2) ** -_RANK_DECAY for rank, name in enumerate(dict.fromkeys(names))}


def make_centroid(
    pipeline: Pipeline,
    keywords: Mapping[str, float],
    examples: Sequence[Example] = (),
    counter_examples: Sequence[Example] = (),
) -> Centroid:
    """Return the keywords, plus what examples share, less what marks the counter-examples."""
    found: dict[tuple[str, ...], Keyword] = {}
    heaviest = max(map(abs, keywords.values()), default=0.0) or 1.0
    for name, weight in keywords.items():
        if not (terms := tuple(pipeline.terms(name))):
            raise UsageError("topic.empty_keyword", keyword=name)
        found.setdefault(terms, Keyword(name, terms, weight / heaviest))
    good, bad = (
        [Zones.of(pipeline, *one) for one in some] for some in (examples, counter_examples)
    )
    words = Counter(pipeline.words(" ".join(part for one in examples for part in one)))
    spellings = {stem(word): word for word, _ in reversed(words.most_common())}
    for term, weight in _rocchio_terms(_mean(good, pipeline), _mean(bad, pipeline)):
        found.setdefault((term,), Keyword(spellings.get(term, term), (term,), weight))
    plain = Centroid(tuple(found.values()), SCALE.typical_cosine)
    if not good:
        return plain
    # Examples score too high against their own centroid. Correct that, more when they are few.
    closeness = median(RelevanceScorer(plain, pipeline).match(page).closeness for page in good)
    typical = SCALE.typical_cosine * exp(closeness - SCALE.example_bias / sqrt(len(good)))
    return Centroid(plain.keywords, typical)


def _rocchio_terms(liked: Counter[str], disliked: Counter[str]) -> Iterator[tuple[str, float]]:
    """Rocchio's difference of means, cut to its largest terms."""
    gains = Counter({term: weight - disliked[term] for term, weight in liked.items()})
    losses = Counter({term: weight for term, weight in disliked.items() if term not in liked})
    sides = (+gains, _EXAMPLE_TERMS, 1.0), (losses, _COUNTER_TERMS, _COUNTER_WEIGHT)
    for terms, most, scale in sides:
        best = terms.most_common(most)
        yield from ((term, scale * weight / best[0][1]) for term, weight in best)


def _mean(pages: Sequence[Zones], pipeline: Pipeline) -> Counter[str]:
    """Return the pages' mean TF-IDF vector, in which a term loses for each page that lacks it."""
    sums: dict[str, list[float]] = {}
    for page in pages:
        counts = Counter(term for term in page.weighted if len(term) > 1 and term[0].isalpha())
        weights = {term: count * pipeline.rarity(term) for term, count in counts.items()}
        length = hypot(*weights.values())
        for term, weight in weights.items():
            sums.setdefault(term, []).append(weight / length)
    return Counter({term: sum(v) * sqrt(len(v)) / len(pages) ** 1.5 for term, v in sums.items()})


class RelevanceScorer:
    """Compares pages, and the words round links, with a topic's centroid."""

    def __init__(self, centroid: Centroid, pipeline: Pipeline) -> None:
        self.keywords = centroid.keywords
        self._typical = centroid.typical
        self.pipeline = pipeline
        self._length = (
            hypot(*(keyword.weight for keyword in self.keywords if keyword.weight > 0)) or 1.0
        )
        self._patterns = [self._patterns_of(keyword) for keyword in self.keywords]

    def match(self, page: Zones) -> Match:
        terms = page.weighted
        spaced, joined = f" {'  '.join(terms)} ", "".join(terms)
        parts = [
            keyword.weight
            * log1p(sum((spaced if n[0] == " " else joined).count(n) for n in patterns))
            for keyword, patterns in zip(self.keywords, self._patterns, strict=True)
        ]
        cosine = max(0.0, sum(parts)) / self._length / sqrt(len(page.body) + _PIVOT)
        found = sorted((at for at, part in enumerate(parts) if part > 0), key=lambda at: -parts[at])
        return Match(log(cosine / self._typical + SCALE.floor), found)

    def names(self, match: Match) -> list[str]:
        """Return the keywords that did most to earn a page its score."""
        return [self.keywords[at].name for at in match.found[:_SHOWN_TERMS]]

    def find_keywords(self, text: str) -> list[tuple[int, int, int]]:
        """Return each keyword in a snippet, as its index in the centroid, its start and its end.

        A page has many links, so their surroundings are searched and not segmented.
        """
        pattern, indexes = self._spellings
        return [(indexes[hit[1] or hit[2]], *hit.span()) for hit in pattern.finditer(fold(text))]

    def _patterns_of(self, keyword: Keyword) -> set[str]:
        """Return what to count in a page's terms. An ambiguous name may be there as its term."""
        in_context = tuple(self.pipeline.terms(keyword.name, ALL_DOMAINS))
        patterns = {_pattern(terms) for terms in (keyword.terms, in_context) if terms}
        # 冷链 is inside 冷链货, which a page's terms hold only as 冷藏冷冻货物.
        word = fold(keyword.name)
        if has_han(word) and len(word) > 1:
            for term in self.pipeline.vocabulary.terms:
                standard = fold(term.name)
                if word not in standard and any(word in name for name in term.names(True)):
                    patterns.add(_pattern((standard,)))
        return patterns

    @cached_property
    def _spellings(self) -> tuple[re.Pattern[str], dict[str, int]]:
        indexes = {
            _root(name): at
            for at, keyword in reversed(list(enumerate(self.keywords)))
            for name in (keyword.name, *self.pipeline.vocabulary.synonyms(keyword.name))
            if keyword.weight > 0
        }
        roots = sorted(filter(None, indexes), key=len, reverse=True)
        chinese = "|".join(re.escape(root) for root in roots if has_han(root)) or "(?!)"
        others = "|".join(re.escape(root) for root in roots if not has_han(root)) or "(?!)"
        return re.compile(rf"({chinese})|(?<![a-z])({others}){_ENDING}(?![a-z])"), indexes


def _pattern(terms: tuple[str, ...]) -> str:
    """Chinese is found inside longer words, however it was cut; all else as whole words."""
    joined = "".join(terms)
    return joined if has_han(joined) and len(joined) > 1 else f" {'  '.join(terms)} "


def _root(name: str) -> str:
    """Return a name less its English ending, so that "galleries" finds "gallery"."""
    return _INFLECTED.sub("", fold(name).strip())

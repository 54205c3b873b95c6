"""Suggesting a spelling for English words that no record holds."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from gleanery.search.query import Query
from gleanery.search.searcher import CollectionSearcher
from gleanery.search.tokens import is_english
from gleanery.text.fold import fold
from gleanery.text.words import STOP_WORDS, runs, stem

_SHORTEST, _LONG = 4, 7
_MOST_WORDS = 5
_PASTED = 30  # So many words were not typed.


def suggestion(query: Query, searchers: Sequence[CollectionSearcher]) -> str | None:
    """Return the query with its unknown words respelt, if any of them is close to a known one."""
    typed = dict.fromkeys(word for atom in query.words for word in runs(fold(atom.text)))
    if len(typed) >= _PASTED:
        return None
    unknown = [
        word
        for word in typed
        if is_english(word) and len(word) >= _SHORTEST and word not in STOP_WORDS
        if not any(searcher.doc_freq("unigrams", stem(word)) for searcher in searchers)
    ]
    text = query.text
    for word in unknown[:_MOST_WORDS] if searchers else ():
        if better := _nearest(word, searchers):
            text = re.sub(rf"(?<![a-z]){word}(?![a-z])", better, text, flags=re.IGNORECASE)
    return text if text != query.text else None


def _nearest(word: str, searchers: Sequence[CollectionSearcher]) -> str | None:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    # The vocabulary's English counts too, as it finds Chinese records.
    terms = searchers[0].pipeline.vocabulary.terms
    names = (term.english for term in terms)
    known = Counter(dict.fromkeys(runs(" ".join(names).lower()), 0))
    if stem(word) in map(stem, known):
        return None
    # Listing the words with the same first letter is quick; a slip in that letter is looked up.
    others = [letter + rest for letter in ascii_lowercase for rest in (word, word[1:])]
    others += [word[1:], word[1] + word[0] + word[2:]]
    for searcher in searchers:
        known.update(dict(searcher.snapshot.index.terms_with_prefix("spelt", word[0])))
        known.update({other: n for other in others if (n := searcher.doc_freq("spelt", other))})
    most = 2 if len(word) >= _LONG else 1
    near = process.extract(word, list(known), scorer=OSA.distance, score_cutoff=most, limit=None)
    for other, *_ in sorted(near, key=lambda found: (found[1], -known[found[0]])):
        meant = (term for term in terms if other in runs(term.english.lower()))
        translations = (fold(name) for term in meant for name in term.names(True))
        if known[other] or any(one.text(name) for name in translations for one in searchers):
            return other
    return None

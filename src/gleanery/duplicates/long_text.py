"""Long text and whole pages: SimHash proposes copies, and their sentences decide."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import log

from xxhash import xxh3_64_digest

from gleanery.duplicates.canonical_text import FIGURES, canonical_text
from gleanery.duplicates.tokens import Token, Tokeniser
from gleanery.text.fold import fold
from gleanery.text.pipeline import Pipeline
from gleanery.values.lexicon import LEXICON, any_word

LONG = 300
"""A cell of this many characters is read as prose."""

# A copy with a tenth more text is 7 bits away on average, and seldom over 14; strangers are 32.
_NEAR_BITS = 16
_MOST_ADDED = 0.2  # As a share of the text that two copies have in common.
_KEY_FACTS = FIGURES | {"place", "negation"}
_SENTENCE_END = re.compile(r"[\n。!?]+|\.(?:\s+|$)")
# What each site that carries a text puts around it.
_CREDIT = re.compile(rf"\W*(?:{'|'.join(LEXICON.reposts.credits)})")
_LONGEST_CREDIT = 80
_SITE_NAME = re.compile(
    r"(?:\s*[|_]\s*|\s+[-–—]\s+|(?<![a-z0-9])-)[^-|_–—]{1,24}"
    rf"{any_word(LEXICON.reposts.site_endings)}$"
)


def read_prose(folded: str, tokeniser: Tokeniser) -> tuple[list[str], list[Token]]:
    """Return a text's canonical sentences, and its figures, places and negations in order."""
    sentences, facts = [], []
    for sentence in _SENTENCE_END.split(folded):
        if len(sentence) > _LONGEST_CREDIT or not _CREDIT.match(sentence):
            tokens = tokeniser.tokens(sentence)
            if said := canonical_text(tokens, [token.kind for token in tokens]).plain:
                sentences.append(said)
            facts += [token for token in tokens if token.kind in _KEY_FACTS]
    return sentences, facts


def without_site_name(title: str) -> str:
    """Return a page's title less the " - Coast News" that its site puts after it."""
    return _SITE_NAME.sub("", fold(title[:LONG])) + title[LONG:]


def copies(texts: Sequence[Sequence[str]], pipeline: Pipeline) -> Iterator[tuple[int, int]]:
    """Yield the pairs of texts, given as sentences, that differ only by a few added ones."""
    hashes = [simhash(" ".join(sentences), pipeline) for sentences in texts]
    for one, other in combinations(range(len(texts)), 2):
        near = (hashes[one] ^ hashes[other]).bit_count() <= _NEAR_BITS
        if near and only_adds(texts[one], texts[other]):
            yield one, other


def simhash(text: str, pipeline: Pipeline) -> int:
    """Return the 64-bit SimHash of a text's terms, weighted by TF-IDF."""
    import numpy as np

    counts = Counter(pipeline.terms(text))
    weights = np.array([(1 + log(count)) * pipeline.rarity(term) for term, count in counts.items()])
    digests = b"".join(xxh3_64_digest(term.encode()) for term in counts)
    bits = np.unpackbits(np.frombuffer(digests, np.uint8)).reshape(-1, 64)
    return int.from_bytes(np.packbits(weights @ bits > weights.sum() / 2).tobytes())


def only_adds(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether two texts share their sentences in order, with few added and none replaced."""
    shared = set(one).intersection(other)
    kept, gaps, added = _align(one, shared)
    other_kept, other_gaps, other_added = _align(other, shared)
    few = added + other_added <= _MOST_ADDED * sum(map(len, kept))
    return few and kept == other_kept and gaps.isdisjoint(other_gaps)


def _align(sentences: Sequence[str], shared: set[str]) -> tuple[list[str], set[int], int]:
    """Return the shared sentences, the places between them that hold others, and their length."""
    kept: list[str] = []
    gaps: set[int] = set()
    added = 0
    for sentence in sentences:
        if sentence in shared:
            kept.append(sentence)
        else:
            gaps.add(len(kept))
            added += len(sentence)
    return kept, gaps, added

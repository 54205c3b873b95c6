"""Splitting folded text into words, stemming them, and stop words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from threading import Lock

from Stemmer import Stemmer

from gleanery.text.fold import HAN, unaccented
from gleanery.values.lexicon import LEXICON

# A run of Chinese; a number, parted from its unit (9.6m); or a word, with its digits (a4, c++).
_CHINESE, _OTHER = f"[{HAN}]+", rf"\d+(?:\.\d+)*|[^\W_{HAN}]+(?:\+\+|#(?!\w))?"
RUN = re.compile(f"{_CHINESE}|{_OTHER}")
RUNS = re.compile(f"({_CHINESE})|({_OTHER})")

STOP_WORDS = frozenset(" ".join(LEXICON.stop_words).split())

_stemmer = Stemmer("english", 0)
_stemming = Lock()  # A Stemmer must not be used by two threads at once.


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return the Snowball stem of a folded word, without accents. Other scripts are not stemmed."""
    word = unaccented(word)
    if not word.isascii():
        return word
    with _stemming:
        return str(_stemmer.stemWord(word))


def stems(words: Iterable[str]) -> list[str]:
    """Return the stem of each word."""
    return list(map(stem, words))


def runs(folded: str) -> list[str]:
    """Split folded text without a dictionary: a run of Chinese stays whole."""
    return RUN.findall(folded)

"""Splitting folded text into words, stemming them, and stop words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from threading import Lock

from Stemmer import Stemmer

from gleanery.text.fold import HAN

# A run of Chinese; a number, parted from its unit (9.6m); or a word, with its digits (a4, c++).
RUNS = re.compile(rf"([{HAN}]+)|(\d+(?:\.\d+)*|[^\W_{HAN}]+(?:\+\+|#(?!\w))?)")

STOP_WORDS = frozenset(
    """
    a about after again all also am an and any are as at be because been before being between both
    but by can could did do does doing during each for from further had has have having he her here
    hers him his how i if in into is it its itself just me more most my of on once only or other our
    ours own s same she should so some such than that the their theirs them then there these they
    this those through to too until very was we were what when where which while who whom why will
    with would you your yours
    的 了 和 是 在 与 及 或 也 就 都 而 着 之 其 这 那 吗 呢 吧 啊 把 被 等 于 以 为 对 从 我 你 他
    她 它 我们 你们 他们 这个 那个 这些 那些 一个 以及 或者 而且 但是 因为 所以 什么 怎么 哪些
    """.split()  # noqa: SIM905
)

_stemmer = Stemmer("english", 0)
_stemming = Lock()  # A Stemmer must not be used by two threads at once.


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """Return the Snowball stem of a folded English word, and any other word as it is."""
    if not word.isascii():
        return word
    with _stemming:
        return str(_stemmer.stemWord(word))


def stems(words: Iterable[str]) -> list[str]:
    """Return the stem of each word."""
    return list(map(stem, words))


def runs(folded: str) -> list[str]:
    """Split folded text without a dictionary: a run of Chinese stays whole."""
    return [chinese or other for chinese, other in RUNS.findall(folded)]

"""The one way from text to words and terms, shared by duplicates, search and topics."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from math import log
from typing import TYPE_CHECKING, NamedTuple

from gleanery.text.fold import fold, has_han
from gleanery.text.vocabulary import (
    ALL_DOMAINS,
    BUILT_IN,
    NO_DOMAINS,
    Domains,
    Term,
    Vocabulary,
    built_in_terms,
    domains_of,
    key,
)
from gleanery.text.words import RUNS, STOP_WORDS, stems
from gleanery.values.in_text import on_one_scale

if TYPE_CHECKING:
    from rjieba import Jieba

_RAREST = 15.0  # The segmenter's dictionary counts its commonest words about e ** 13 times.


class Mention(NamedTuple):
    """A term, named by `words[start:end]`."""

    start: int
    end: int
    term: Term


class Pipeline:
    """Folds, segments, stems and standardises text. Dictionaries load when first needed."""

    def __init__(self, vocabulary: Vocabulary = BUILT_IN) -> None:
        self.vocabulary = vocabulary

    def words(self, text: str) -> list[str]:
        """Return the folded words of `text` in order, without punctuation."""
        return self.cut(fold(text))

    def cut(self, folded: str, inner: bool = False) -> list[str]:
        """Split text that is already folded. `inner` adds the words inside longer ones."""
        words = []
        for chinese, other in RUNS.findall(folded):
            if other:
                words.append(other)
            elif inner:
                words += self._segmenter.cut_for_search(chinese)
            else:
                words += self._segmenter.cut(chinese)
        return words

    def terms(self, text: str, domains: Domains = NO_DOMAINS) -> list[str]:
        """Return what to weigh: stems less stop words, with standard terms and units.

        The text is read as being about `domains`, and any other that its words show.
        """
        words = self.cut(on_one_scale(fold(text)))
        terms: list[str] = []
        done = 0
        for start, end, term in self.mentions(words, domains):
            terms += _plain_terms(words[done:start])
            terms.append(fold(term.name))
            done = end
        return terms + _plain_terms(words[done:])

    def rarity(self, term: str) -> float:
        """Estimate a term's IDF from the language at large, so that no other text can change it."""
        if not has_han(term):
            return min(2.0 + len(term), _RAREST)  # Zipf: the commoner a word, the shorter.
        return max(1.0, _RAREST - log(self._segmenter.suggest_freq(term) + 1))

    def mentions(self, words: Sequence[str], domains: Domains = NO_DOMAINS) -> Iterator[Mention]:
        """Find the vocabulary's terms among words, from the left, the longest first."""
        index = self.vocabulary.index(domains | domains_of(words))
        longest = self._longest_name
        stemmed = stems(words)
        done = 0
        for start, first in enumerate(stemmed):
            if first not in longest or start < done:
                continue
            for end in range(min(start + longest[first], len(words)), start, -1):
                if term := index.get(" ".join(stemmed[start:end])):
                    yield Mention(start, end, term)
                    done = end
                    break

    @cached_property
    def _longest_name(self) -> dict[str, int]:
        """The most words in a name, by its first word."""
        names = sorted(
            (name.split() for name in self.vocabulary.index(ALL_DOMAINS) if name), key=len
        )
        return {words[0]: len(words) for words in names}

    @cached_property
    def _segmenter(self) -> Jieba:
        return _segmenter(_chinese_words(self.vocabulary.own))


def _plain_terms(words: Sequence[str]) -> list[str]:
    return stems([word for word in words if word not in STOP_WORDS])


def _chinese_words(terms: Sequence[Term]) -> tuple[str, ...]:
    names = (name for term in terms for name in (*term.names(True), *term.narrower))
    return tuple(
        run for name in names for run in key(name).split() if len(run) > 1 and has_han(run)
    )


@lru_cache(maxsize=2)
def _segmenter(own_words: tuple[str, ...]) -> Jieba:
    import rjieba

    # A dictionary takes 0.1 s and 35 MB, and importing rjieba has made one. It can take the
    # built-in words, which never change; a user's words must not reach another workspace.
    segmenter = rjieba.Jieba() if own_words else rjieba._DEFAULT_JIEBA
    # Shortest first, as each word is given just enough weight to beat its own parts.
    for word in sorted({*_chinese_words(built_in_terms()), *own_words}, key=lambda w: (len(w), w)):
        if segmenter.cut(word, False) != [word]:
            segmenter.add_word(word, None, None)
    return segmenter

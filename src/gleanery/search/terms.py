"""Splitting a query's words into terms, each with its synonyms."""

from __future__ import annotations

from itertools import groupby, pairwise

from msgspec import Struct

from gleanery.search.query import Words
from gleanery.text.fold import fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.vocabulary import NO_DOMAINS, Domains, Term, Vocabulary, key, short_names
from gleanery.text.words import STOP_WORDS, runs
from gleanery.values.lexicon import LEXICON

_QUERY_STOP_WORDS = STOP_WORDS.union(*map(str.split, LEXICON.query_stop_words))


class QueryTerm(Struct, frozen=True):
    """A word, phrase or vocabulary term. All text in it is folded."""

    parts: tuple[str, ...]
    """What a record holds if it has the term as typed. Each part is a phrase."""
    synonyms: tuple[str, ...] = ()
    narrower: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " ".join(self.parts)


def query_terms(
    atom: Words, pipeline: Pipeline, *, widen: bool, domains: Domains = NO_DOMAINS
) -> list[QueryTerm]:
    """Split words into terms, with repeats. The ambiguous names of `domains` (平板) count too."""
    if atom.quoted:
        phrase = " ".join(runs(fold(atom.text)))
        return [QueryTerm((phrase,))] if phrase else []
    # Each word comes with the number of the space-separated chunk that it was typed in.
    chunks = atom.text.split()
    placed = [(word, n) for n, chunk in enumerate(chunks) for word in pipeline.words(chunk)]
    words = [word for word, _ in placed]
    # IT and US are no stop words, and a query that has nothing else is meant as it stands.
    # Nor is the A of "vitamin A", which starts no sentence.
    stop_words = _QUERY_STOP_WORDS - {
        fold(chunk)
        for before, chunk in pairwise(["", *chunks])
        if chunk.isupper() and (len(chunk) > 1 or (chunk == "A" and before[-1:].isalpha()))
    }
    if stop_words.issuperset(words):
        stop_words = frozenset()
    found: list[QueryTerm] = []
    done = 0
    for start, end, term in pipeline.mentions(words, domains) if widen else ():
        if end - start == 1 and _is_fragment(words[start]) and len(words) > 1:
            continue  # The 吨 of 30吨 stays with its number.
        found += [QueryTerm((part,)) for part in _parts(placed[done:start], stop_words)]
        parts = _parts(placed[start:end], stop_words) or words[start:end]
        found.append(_widened(tuple(parts), term, pipeline.vocabulary, term.is_meant_in(domains)))
        done = end
    found += [QueryTerm((part,)) for part in _parts(placed[done:], stop_words)]
    if widen and domains:
        found = [_in_full(term, pipeline.vocabulary, domains) for term in found]
    return found


def _in_full(typed: QueryTerm, vocabulary: Vocabulary, domains: Domains) -> QueryTerm:
    short = None if typed.synonyms else short_names(domains).get(key(typed.text))
    term = vocabulary.find(short.name) if short else None
    return _widened(typed.parts, term, vocabulary, True) if term else typed


def _parts(placed: list[tuple[str, int]], stop_words: frozenset[str]) -> list[str]:
    """Drop stop words, and keep together fragments that were typed together: 9.6米, AB-123."""
    parts = []
    for (_, fragments), neighbours in groupby(
        placed, lambda pair: (pair[1], _is_fragment(pair[0]) and pair[0] not in stop_words)
    ):
        words = [word for word, _ in neighbours if word not in stop_words]
        parts += [_together(words)] if fragments else words
    return parts


def _is_fragment(word: str) -> bool:
    return len(word) == 1 or word[0].isdigit()


def _together(words: list[str]) -> str:
    text = words[0]
    for word in words[1:]:
        text += word if has_han(text[-1] + word[0]) else f" {word}"
    return text


def _widened(
    parts: tuple[str, ...], term: Term, vocabulary: Vocabulary, in_context: bool
) -> QueryTerm:
    typed = key(" ".join(parts))
    synonyms = {key(name): fold(name) for name in term.names(in_context)}
    synonyms.pop(typed, None)
    return QueryTerm(
        parts, tuple(synonyms.values()), tuple(vocabulary.narrower(term.name, in_context))
    )

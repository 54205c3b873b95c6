"""The tokenisations of a text for the index, each as tokens joined by spaces.

Words rank well, but where they end is a guess. Unigrams and bigrams find a word wherever
the segmenter put the cut, and catch near misses (海滩, 沙滩).
"""

from __future__ import annotations

from collections.abc import Callable
from operator import add

from gleanery.text.fold import fold, has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.words import STOP_WORDS, runs, stem

Tokens = tuple[str, str, str, str]
"""Unigrams (Chinese characters and other words' stems, in order), words, bigrams, English."""

_NOTHING: Tokens = ("", "", "", "")


class Memo(dict[str, Tokens]):
    """Remembers the tokens of short texts, which a table's cells repeat again and again."""

    _LONGEST, _MOST = 80, 20_000

    def __init__(self, work: Callable[[str], Tokens]) -> None:
        self._work = work

    def __missing__(self, text: str) -> Tokens:
        tokens = self._work(text)
        if len(text) <= self._LONGEST:
            if len(self) >= self._MOST:
                self.clear()
            self[text] = tokens
        return tokens


class Tokenizer:
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._run = Memo(self._of_run).__getitem__
        self.tokens: Callable[[str], Tokens] = Memo(self._of_text).__getitem__

    def words(self, text: str) -> list[str]:
        return self.tokens(text)[1].split()

    def _of_text(self, text: str) -> Tokens:
        parts = list(map(self._run, runs(fold(text))))
        if not parts:
            return _NOTHING
        in_order, words, paired, spelt = map(" ".join, zip(*parts, strict=True))
        return in_order, words, paired, spelt

    def _of_run(self, run: str) -> Tokens:
        if has_han(run):
            words = [w for w in self._pipeline.cut(run, inner=True) if w not in STOP_WORDS]
            return " ".join(run), " ".join(words), " ".join(bigrams(run)), ""
        root = stem(run)
        return root, "" if run in STOP_WORDS else root, "", run if is_english(run) else ""


def unigrams(folded: str) -> list[str]:
    return [unit for run in runs(folded) for unit in (run if has_han(run) else [stem(run)])]


def bigrams(chinese: str) -> list[str]:
    return list(map(add, chinese, chinese[1:]))


def is_english(word: str) -> bool:
    return word.isascii() and word.isalpha()

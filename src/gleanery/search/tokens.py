"""The tokenisations of a text for the index, each as tokens followed by spaces.

Words rank well, but where they end is a guess. Unigrams and bigrams find a word wherever
the segmenter put the cut, and catch near misses (海滩, 沙滩).
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import add

from gleanery.text.fold import half_width, has_han, simplified, unaccented
from gleanery.text.pipeline import Pipeline
from gleanery.text.words import RUN, STOP_WORDS, runs, stem

Tokens = tuple[str, str, str, str]
"""Unigrams (Chinese characters and other words' stems, in order), words, bigrams, English."""

NO_TOKENS: Tokens = ("", "", "", "")
APART = "\ufdd5"
"""A noncharacter, which parts texts that are worked on as one."""

_RUN_OR_APART = re.compile(f"{RUN.pattern}|{APART}")


class _Runs(dict[str, Tokens]):
    """Remembers the tokens of short runs, which a table's cells repeat again and again."""

    _LONGEST, _MOST = 40, 50_000

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    def __missing__(self, run: str) -> Tokens:
        tokens = self._tokens(run)
        if len(run) <= self._LONGEST:
            if len(self) >= self._MOST:
                self.clear()
            self[run] = tokens
        return tokens

    def _tokens(self, run: str) -> Tokens:
        if run == APART:
            return APART, APART, APART, APART
        if has_han(run):
            run = simplified(run)
            words = [w for w in self._pipeline.cut(run, inner=True) if w not in STOP_WORDS]
            # The bar keeps 成都 and 都市 in two runs from being the phrase 成都市.
            pairs = [*bigrams(run), "|"] if len(run) > 1 else []
            return _spaced(run), _spaced(words), _spaced(pairs), ""
        root, plain = f"{stem(run)} ", unaccented(run)
        return root, "" if run in STOP_WORDS else root, "", f"{plain} " if is_english(plain) else ""


class Tokenizer:
    def __init__(self, pipeline: Pipeline) -> None:
        self._run = _Runs(pipeline).__getitem__

    def together(self, texts: Sequence[str]) -> Tokens:
        """Tokenise texts at once, several times as fast. `APART` follows each one's tokens."""
        found = _RUN_OR_APART.findall(half_width(APART.join([*without_apart(texts), ""])))
        in_order, words, paired, spelt = map("".join, zip(*map(self._run, found), strict=True))
        return in_order, words, paired, spelt

    def words(self, text: str) -> list[str]:
        return self.together([text])[1].removesuffix(APART).split()


def without_apart(texts: Sequence[str]) -> Sequence[str]:
    return [text.replace(APART, " ") for text in texts] if APART in "".join(texts) else texts


def _spaced(tokens: Sequence[str]) -> str:
    return " ".join(tokens) + " " if tokens else ""


def unigrams(folded: str) -> list[str]:
    return [unit for run in runs(folded) for unit in (run if has_han(run) else [stem(run)])]


def bigrams(chinese: str) -> list[str]:
    return list(map(add, chinese, chinese[1:]))


def is_english(word: str) -> bool:
    return word.isascii() and word.isalpha()

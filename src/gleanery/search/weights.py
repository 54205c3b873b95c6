"""The fitted numbers of ranking. benchmarks/train_search.py writes them to weights.json."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct, json


class Weights(Struct):
    """Weights are relative to a word's own BM25 score."""

    headings: float
    bigrams: float
    characters: float
    feedback: float
    """Of all the words that relevance feedback adds, against all of the query's."""
    feedback_hits: int
    feedback_words: int
    neighbours: float
    """The share of a hit's score that comes from the hits most like it."""
    meaning: float
    """Of a record that means just what the query does, against one that holds all its words."""


WEIGHTS = json.decode(Path(__file__).with_name("weights.json").read_bytes(), type=Weights)

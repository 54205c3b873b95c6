"""The fitted numbers of a topic crawl. benchmarks/train_focus.py writes them to weights.json."""

from __future__ import annotations

from pathlib import Path

from msgspec import Struct, json


class Scale(Struct):
    """Maps a page's cosine, about 0.1 if it is relevant, to a score from 0 to 1."""

    typical_cosine: float
    """The cosine of a page that is just relevant."""
    floor: float
    """Added to the cosine over the typical one, so that a page with no keyword has a logarithm."""
    slope: float
    offset: float
    classifier: float
    """The weight of the classifier's log odds."""
    example_bias: float
    """How much too close a single example is to a centroid made from it, as a logarithm."""


class Review(Struct):
    """The weights of `review.Evidence`, and the shift of every score by the topic's level."""

    words: float
    parents: float
    meaning: float
    level: float
    offset: float


class Extras(Struct):
    """What only some crawls have."""

    link_meaning: float
    """The weight of the reward that a link's anchor suggests to a sentence model."""
    page_meaning: float
    """The weight in a page's log odds of its cosine with the topic, less that of a related text."""
    example_terms: float
    """How far an anchor with a term from the examples counts as one with a keyword."""


class Weights(Struct):
    scale: Scale
    review: Review
    extras: Extras
    links: dict[str, tuple[float, float]]
    """Each link feature's weight before any relevant page is found, and after many are."""


WEIGHTS = json.decode(Path(__file__).with_name("weights.json").read_bytes(), type=Weights)
SCALE = WEIGHTS.scale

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


class Weights(Struct):
    scale: Scale
    links: dict[str, tuple[float, float]]
    """Each link feature's weight before any relevant page is found, and after many are."""


WEIGHTS = json.decode(Path(__file__).with_name("weights.json").read_bytes(), type=Weights)
SCALE = WEIGHTS.scale

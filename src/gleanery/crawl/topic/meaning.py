"""What a sentence model adds to a topic crawl: a guess at links whose words it has not met."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gleanery.crawl.topic.weights import WEIGHTS
from gleanery.store.state import Centroid

if TYPE_CHECKING:
    from gleanery.text.encoder import Encoder

Vector = NDArray[np.float32]

_OPENING_BYTES, _ANCHOR_CHARACTERS = 300, 80  # About 60 tokens of a page, in either language.
_MOST_KEYWORDS = 50
_RELATED = 0.25  # The cosine from which two texts have to do with each other.
_KEYWORD_TRUST = 0.5  # Against a page that was read.
_NEUTRAL_PAGES = 10  # A link is taken to be irrelevant until its meaning says otherwise.


class Meaning:
    """A ridge regression from vectors to rewards, updated exactly after each page (RLS)."""

    def __init__(self, encoder: Encoder, centroid: Centroid) -> None:
        self._encoder = encoder
        self.width = encoder.model.width
        self._inverse = np.eye(self.width + 1, dtype=np.float32)
        self._weights = np.zeros(self.width + 1, np.float32)
        names = [keyword.name for keyword in centroid.keywords if keyword.weight > 0]
        keywords = encoder.meanings(names[:_MOST_KEYWORDS])
        total = keywords.sum(0)
        self._topic = total / (np.linalg.norm(total) + 1e-9)
        for keyword in keywords:
            self._learn(keyword, 1, _KEYWORD_TRUST)
        self._learn(np.zeros(self.width, np.float32), 0, _NEUTRAL_PAGES)

    def of_page(self, title: str, text: str) -> bytes:
        opening = f"{title}\n{text[:_OPENING_BYTES]}".encode(errors="ignore")[:_OPENING_BYTES]
        return self._packed([opening.decode(errors="ignore")])[0]

    def of_anchors(self, texts: Sequence[str]) -> list[bytes]:
        return self._packed([text[:_ANCHOR_CHARACTERS] for text in texts])

    def unpacked(self, packed: bytes) -> Vector:
        """Return a stored vector, or zeros for none."""
        return (np.frombuffer(packed or bytes(self.width), np.int8) / 127).astype(np.float32)

    def similarity(self, packed: bytes) -> float:
        """Return a page's cosine with the topic's keywords."""
        return float(self.unpacked(packed) @ self._topic)

    def adjustment(self, packed: bytes) -> float:
        """Return what a page's meaning adds to the log odds that it is relevant."""
        return WEIGHTS.extras.page_meaning * (self.similarity(packed) - _RELATED)

    def learn(self, vector: Vector, reward: float) -> None:
        if vector.any():
            self._learn(vector, reward, 1)

    def rewards(self, vectors: Vector) -> Vector:
        return vectors @ self._weights[:-1]

    def _learn(self, vector: Vector, reward: float, trust: float) -> None:
        point = np.append(vector, np.float32(1))
        direction = self._inverse @ point
        gain = direction / (1 / trust + point @ direction)
        self._weights += gain * (reward - point @ self._weights)
        self._inverse -= np.outer(gain, direction)

    def _packed(self, texts: Sequence[str]) -> list[bytes]:
        rounded = (self._encoder.meanings(texts) * 127).round().astype(np.int8)
        return [row.tobytes() for row in rounded]

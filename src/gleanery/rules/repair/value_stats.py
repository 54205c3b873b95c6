"""What a column's values score like, and how well other values would pass for them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from gleanery.pages.urls import is_url
from gleanery.values.patterns import DATE

_DIGITS = re.compile(r"\d+")
_LETTERS = re.compile(r"[^\W\d_]")
_TOKEN = re.compile(r"[a-z]+|\d{4}\b|[^\sa-z\d]")
_IMAGE = re.compile(r"\.(?:jpe?g|png|gif|webp|svg|avif)", re.IGNORECASE)
OFTEN_FILLED, USUALLY_FILLED = 0.3, 0.7
"""The shares of records that a column must have, for its absence to be checked or to be a loss."""
ALWAYS_FILLED = 0.95

_FAMILY_WEIGHT, _SHAPE_WEIGHT, _WORD_WEIGHT, _VALUE_WEIGHT = 0.25, 0.3, 0.25, 0.2
_SAME_FAMILY = 0.25
_USUAL_TOKEN = 0.7
_SHORT = 24
_KEPT = 60
_KEPT_TOKENS = 400


class ValueStats(Struct, frozen=True):
    """One column, as shares of its filled cells."""

    filled: float
    families: dict[str, float]
    shapes: dict[str, float]
    values: frozenset[str]
    tokens: frozenset[str]
    usual_tokens: frozenset[str]
    length: float

    @property
    def is_number(self) -> bool:
        return 2 * self.families.get("number", 0) > 1


def shape(value: str) -> str:
    """Return "9.9吨" for "12.5吨", a link's first folder, or a text's script and rough length."""
    if is_url(value):
        folder = _DIGITS.sub("9", "".join(value.partition("?")[0].split("/", 4)[3:-1]))
        return f"@{'image' if _IMAGE.search(value) else ''}/{folder}"
    if len(value) <= _SHORT and (masked := _DIGITS.sub("9", value)) != value:
        return f"#{masked}"
    return f"{'a' if value.isascii() else '文'}{len(value).bit_length()}"


def family(value: str) -> str:
    """Return the broad kind of a value: link, date, number or text."""
    if is_url(value):
        return "link"
    if len(value) > 2 * _SHORT:
        return "text"
    if DATE.search(value):
        return "date"
    return "number" if _DIGITS.search(value) and len(_LETTERS.findall(value)) <= 4 else "text"


def column_stats(cells: Sequence[str]) -> ValueStats:
    values = [cell for cell in cells if cell]
    tokens = Counter(
        token for value in values for token in dict.fromkeys(_TOKEN.findall(value[:200].lower()))
    )
    return ValueStats(
        filled=len(values) / max(len(cells), 1),
        families=_shares(map(family, values), len(values)),
        shapes=_shares(map(shape, values), len(values)),
        values=frozenset(value for value, _ in Counter(values).most_common(_KEPT)),
        tokens=frozenset(token for token, _ in tokens.most_common(_KEPT_TOKENS)),
        usual_tokens=frozenset(
            token for token in tokens if tokens[token] > _USUAL_TOKEN * len(values)
        ),
        length=sum(map(len, values)) / max(len(values), 1),
    )


def similarity(new: ValueStats, known: ValueStats) -> float:
    """Return from 0 to 1 how well the new values would pass for the known column's."""
    if not new.values or not known.values:
        return 0.0
    same_shapes = _covered(new.shapes, known.shapes)
    # Bare numbers have no words to compare, so their shape counts twice.
    same_words = len(new.tokens & known.tokens) / len(new.tokens) if new.tokens else same_shapes
    return (
        _FAMILY_WEIGHT * _covered(new.families, known.families)
        + _SHAPE_WEIGHT * same_shapes
        + _WORD_WEIGHT * same_words
        + _VALUE_WEIGHT * len(new.values & known.values) / len(new.values)
    )


def is_same_family(new: ValueStats, known: ValueStats) -> bool:
    return _covered(new.families, known.families) > _SAME_FAMILY


def fine_similarity(one: ValueStats, other: ValueStats) -> float:
    """Return from 0 to 1 a finer measure, for columns that would all pass for each other."""
    usual = one.usual_tokens | other.usual_tokens
    same_words = len(one.usual_tokens & other.usual_tokens) / len(usual) if usual else 1.0
    return (same_words + min(one.length, other.length) / max(one.length, other.length, 1)) / 2


def _shares(features: Iterable[str], total: int) -> dict[str, float]:
    return {name: count / total for name, count in Counter(features).most_common(_KEPT)}


def _covered(new: dict[str, float], known: dict[str, float]) -> float:
    """A feature counts in full once a quarter as common as it is now, since pages vary."""
    return sum(min(share, 4 * known.get(name, 0.0)) for name, share in new.items())

"""The encoding of bytes that come with no word about it, or with one that cannot be trusted."""

from __future__ import annotations

SAMPLE = 400_000
"""Bytes that are looked at."""
RARE = 0.5
"""The weight of other encodings: a lone £ says little, and is far likelier than the Ł that has its
byte in Windows-1250. `benchmarks.encodings` compares weights."""

_USUAL = ("utf", "ascii", "windows-1252", "gb", "big5", "cp932", "cp949", "euc")


def detect_encoding(data: bytes) -> str | None:
    """Name the encoding of some bytes, or return None if they are not text."""
    import chardet

    def score(guess: chardet.DetectionDict) -> float:
        is_usual = (guess["encoding"] or "").lower().startswith(_USUAL)
        return guess["confidence"] * (1 if is_usual else RARE)

    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=SAMPLE, prefer_superset=True
    )
    return max(guesses, key=score)["encoding"]

"""The encoding of bytes that come with no word about it, or with one that cannot be trusted."""

from __future__ import annotations

import codecs
import re

SAMPLE = 400_000
"""Bytes that are looked at."""
WINDOWS, RARE = 0.7, 0.5
"""The weights of the other Windows code pages, and of all the rest: a lone £ says little, and is
likelier than the Ł that has its byte in Windows-1250. `benchmarks.encodings` compares weights."""

_USUAL = ("utf", "ascii", "windows-1252", "gb", "big5", "cp932", "cp949", "euc")
# Nothing saves these any more, and they outscore Windows-1252 on its curly quotes.
_DISUSED = ("mac-latin2", "mac-iceland", "mac-turkish", "cp1006", "ptcp154", "hp-roman8")
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")


def detect_encoding(data: bytes) -> str | None:
    """Name the encoding of some bytes, or return None if they are not text."""
    if _is_plainly_utf8(data[:SAMPLE]):
        return "utf-8"
    import chardet

    def score(guess: chardet.DetectionDict) -> float:
        name = (guess["encoding"] or "").lower()
        weight = 1 if name.startswith(_USUAL) else WINDOWS if name.startswith("windows") else RARE
        return guess["confidence"] * weight

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=SAMPLE,
        prefer_superset=True,
        exclude_encodings=_DISUSED,
    )
    return max(guesses, key=score)["encoding"]


def _is_plainly_utf8(data: bytes) -> bool:
    """Most files are, and need not wait for chardet to load its models."""
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(data)  # It may end in mid-character.
    except UnicodeDecodeError:
        return False
    return not ((data and text.isascii()) or text.startswith("\ufeff") or _CONTROL.search(data))

"""One spelling for text that differs only in width, case or Chinese script."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from unicodedata import normalize

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
"""The Chinese characters, for use inside a regular expression's brackets."""

has_han = re.compile(f"[{HAN}]").search

# Soft hyphens and zero-width marks split words unseen. OpenCC stops at NUL and cannot be given
# half a surrogate pair.
_UNSEEN = re.compile("[\0\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


_has_accent = re.compile("[\xe0-\u03ce\u1e00-\u1fff]").search
_ACCENTS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")  # In other scripts, marks make letters.
_STROKED = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th"} | dict(zip("øłđðħı", "olddhi", strict=True))
)
# With raised and lowered figures, and full-width forms.
_LATIN_AND_GREEK = [(0xB2, 0x3CF), (0x1E00, 0x1F00), (0x2070, 0x208A), (0xFF10, 0xFF5B)]


def fold(text: str) -> str:
    """Return `text` in half-width, lower-case, Simplified form: `ＬＴＬ貨運` gives `ltl货运`."""
    return text.lower() if text.isascii() else simplified(half_width(text))


def half_width(text: str) -> str:
    """Do the first half of `fold`: width and case."""
    if text.isascii():
        return text.lower()
    # NFKC passes over text that needs nothing ten times as fast, and mostly only commas do.
    text = normalize("NFKC", _UNSEEN.sub("", text).replace("，", ",")).casefold()
    return text.replace("i\u0307", "i")  # The dot that İ leaves would split its word.


def simplified(text: str) -> str:
    """Do the second, which costs most."""
    return _simplifier()(text) if has_han(text) else text


def unaccented(folded: str) -> str:
    """Return Latin and Greek as they are typed without their accents: `crème` gives `creme`."""
    if folded.isascii() or not _has_accent(folded):
        return folded
    return normalize("NFC", _ACCENTS.sub("", normalize("NFD", folded).translate(_STROKED)))


def spellings(character: str) -> str:
    """Return a folded, unaccented character with the others that come to it: `e` gives `eéèｅ…`."""
    return character + _folding_to(bool(has_han(character))).get(character, "")


@cache
def _folding_to(chinese: bool) -> dict[str, str]:
    blocks = [(0x4E00, 0xA000)] if chinese else _LATIN_AND_GREEK
    written = [chr(code) for block in blocks for code in range(*block)]
    found: dict[str, str] = {}
    for one, plain in zip(written, unaccented(fold("\n".join(written))).split("\n"), strict=True):
        if plain != one:
            found[plain] = found.get(plain, "") + one
    return found


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    # The extra dictionaries give characters that most fonts lack.
    convert: Callable[[str], str] = OpenCC("t2s", include_tofu_risk_dictionaries=False).convert
    return convert

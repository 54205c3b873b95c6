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


def fold(text: str) -> str:
    """Return `text` in half-width, lower-case, Simplified form: `ＬＴＬ貨運` gives `ltl货运`."""
    if text.isascii():
        return text.lower()
    # NFKC passes over text that needs nothing ten times as fast, and mostly only commas do.
    text = normalize("NFKC", _UNSEEN.sub("", text).replace("，", ",")).casefold()
    return _simplifier()(text) if has_han(text) else text


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    # The extra dictionaries give characters that most fonts lack.
    convert: Callable[[str], str] = OpenCC("t2s", include_tofu_risk_dictionaries=False).convert
    return convert

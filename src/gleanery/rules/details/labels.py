"""What a label, or a section's heading, looks like."""

from __future__ import annotations

import re
from functools import lru_cache

from gleanery.text.fold import has_han

LONGEST = 60
"""Characters in a line that may be a label, with its number and padding."""
_MOST_HAN, _MOST_WORDS = 20, 6

NUMBERING = re.compile(
    r"\s*(?:[一二三四五六七八九十]{1,3}\s?[、.．]|[(（]\s?[一二三四五六七八九十\d]{1,3}\s?[)）]、?"
    r"|\d{1,2}(?:[.．]\d{1,2})+[、.．]?(?![\d%A-Za-z米吨万亿元])|\d{1,2}\s?[、.．)）](?!\d)|[①-⑳])\s*"
)
_SPACED_OUT = re.compile(r"(?<=[一-鿿])\s+(?=[一-鿿(（])")
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")
_CLAUSE = re.compile(r"[，。；！？!?;“”\"《》@{}]|^[a-z]+-[a-z]+$|, |\. [A-Z][a-z]+ [a-z]|https?$")
# The names of firms and offices are what most often stand where a heading could.
FIRM = re.compile(
    r".{4}(?:公司|集团|医院|大学|学院|事务所|研究院|合作社|经营部|商行|[厂局])$"
    r"|\b(?:Ltd|Inc|LLC|GmbH|Corp|Co)\b\.?$"
)
_VALUE = re.compile(rf"\d{{3}}|\d[,.]\d|^\W*\d[\d\W]*\w{{0,2}}$|{FIRM.pattern}")
_NAVIGATION = re.compile(
    r"[上下]一[篇条页]|.{0,4}[前在的]位置|字[号体]|分享到?"
    r"|previous|next|share(?: this)?|you are here",
    re.IGNORECASE,
)


def without_remarks(heading: str) -> str:
    return _BRACKETED.sub("", heading).strip()


@lru_cache(maxsize=4096)
def as_label(text: str) -> str:
    """Return a text without its number, colon and padding, or "" if it reads as no label."""
    if len(text) > LONGEST:
        return ""
    numbered = NUMBERING.match(text)
    label = _SPACED_OUT.sub("", " ".join(text[numbered.end() if numbered else 0 :].split()))
    label = label.strip(":：*【】[]•·■●◆★|_-–/. ")
    if label.count("(") + label.count("（") > label.count(")") + label.count("）"):
        label = re.split("[(（]", label)[-1]
    if label.count(")") + label.count("）") > label.count("(") + label.count("（"):
        return ""
    bare = without_remarks(label)
    is_brief = len(bare) <= _MOST_HAN if has_han(bare) else len(bare.split()) <= _MOST_WORDS
    if not is_brief or not any(map(str.isalpha, bare)) or ":" in bare or "：" in bare:
        return ""
    return (
        "" if _CLAUSE.search(bare) or _VALUE.search(bare) or _NAVIGATION.fullmatch(bare) else label
    )

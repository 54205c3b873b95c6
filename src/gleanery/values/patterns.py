"""Quick guesses at what a text is, for lining values up and for naming them."""

from __future__ import annotations

import re

_MONTH = r"(?i:jan|feb|mar|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
AGO = (
    r"\d ?[个個]?(?:秒|分[钟鐘]?|小[时時]|天|[周週月年])前|[昨今前]天|刚刚"
    r"| ago\b|[Yy]esterday|[Jj]ust now"
)
# The lookahead turns most places in a text away at once, which halves the time of a search.
DATE = re.compile(
    r"(?=[\dJFMASONDY昨今前刚]| ago)"
    r"(?:\d(?:\d{3} ?[-/.年] ?\d\d?\b|\d{3}年|\d?[-/.]\d\d?[-/.]\d\d|\d?月\d|\d?:\d\d|\d-\d\d\b"
    rf"|\d? {_MONTH})|\b{_MONTH} \d|{AGO})"
)
PRICE = re.compile(
    r"[$€£¥￥₹] ?\d|\d ?(?:[万萬]?元|[€£$]|zł|kr\b|руб|USD|EUR)|\b(?:USD|EUR|CAD|GBP|RMB|CNY) ?\d"
)
NUMBER = re.compile(r"[(\[#+-]?\d[\d,. ]*[kKmM万%]?[)\].]?")
LABEL = re.compile(r"([^\W\d_][^\d:：|,，\n]{0,28}?) ?[:：](?!//)")
"""A label, such as "发布时间：", at the start of a text."""
_DIGIT = re.compile(r"\d")


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def kind(text: str) -> str:
    """Return a label's words if the text has one, else date, price, number, short or long."""
    if label := LABEL.match(text):
        return label[0]
    if len(text) > 60:
        return "long"
    if not has_digit(text):
        return "short"
    if NUMBER.fullmatch(text):
        return "number"
    if PRICE.search(text):
        return "price"
    return "date" if len(text) < 36 and DATE.search(text) else "short"

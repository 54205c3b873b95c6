"""Quick guesses at what a text is, for lining values up and for naming them."""

from __future__ import annotations

import re
import unicodedata

from gleanery.values.lexicon import LEXICON, MONTHS, any_word, either


def is_sign_or_code(currency: str) -> bool:
    """Whether a currency's spelling is like $ or USD, which may stand before a number."""
    return not currency.rstrip(".")[-1].isalpha() or bool(re.fullmatch("[a-z]{3}", currency))


_CURRENCIES = [word for words in LEXICON.currencies.values() for word in words]
_SIGNS = ["￥", *map(str.upper, filter(is_sign_or_code, _CURRENCIES))]
_OPENS_A_SIGN = re.escape("".join(sorted({sign[0] for sign in _SIGNS})))
CURRENCY = rf"(?:(?:(?![A-Z])|(?<![A-Za-z])){any_word(_SIGNS)}(?:(?<![A-Z])|(?![A-Za-z])))"
"""A currency's sign, or its code in capitals."""
_MONTH = rf"(?i:{any_word(MONTHS)})(?![a-z])\.?"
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
MONEY_AFTER = rf"[万萬]?(?:{CURRENCY}|{any_word(_CURRENCIES)}(?![A-Za-z]))"
"""A currency as it may follow a number, where its name will do too."""
PRICE = re.compile(rf"(?=[\d{_OPENS_A_SIGN}])(?:{CURRENCY} ?\d|\d ?{MONEY_AFTER})")
PHONE = either(LEXICON.phones)
NUMBER = re.compile(r"[(\[#+-]?\d[\d,. ]*[kKmM万%]?[)\].]?")
LABEL = re.compile(r"([^\W\d_][^\d:：|,，\n]{0,28}?) ?[:：](?!//)")
"""A label, such as "发布时间：", at the start of a text."""
_DIGIT = re.compile(r"\d")


def has_digit(text: str) -> bool:
    return _DIGIT.search(text) is not None


def rewording(old: str, new: str) -> str | None:
    """Return the words that one cell has around the other's figures, or None if more differs.

    "12 reviews" rewords "12", and "¥ 5" does "￥5", but "€5" is not "$5".
    """
    old, new = ("".join(unicodedata.normalize("NFKC", text).split()) for text in (old, new))
    short, long = sorted((old, new), key=len)
    is_same = old == new or re.findall(r"\d+", old) == re.findall(r"\d+", new) != []
    return long.replace(short, "0", 1) if is_same and short in long else None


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

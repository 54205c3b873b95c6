"""Before parsing: operators that are typed otherwise, and pasted words that look like operators."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.text.fold import HAN, fold, has_han
from gleanery.text.query_text import QUOTED

_WIDE = str.maketrans("ＡＮＤＯＲＴ", "ANDORT")
_NAME = r"(?:AND|OR|NOT|NEAR(?:/?\d{1,6})?)"
# Chinese is typed without spaces, so 电解液OR电解质 holds an operator.
_UNSPACED = rf"(?<=[{HAN}]){_NAME}(?=[{HAN}\s(（\"“])|(?<=[\s)）\"”]){_NAME}(?=[{HAN}])"
_RESPELT = re.compile(
    rf"(?P<quoted>{QUOTED})(?P<star>[*＊](?![^\s)）]))?|https?://\S+|(?P<operator>{_UNSPACED})"
    r"|(?P<wide>(?<![Ａ-ｚ])(?:ＡＮＤ|ＯＲ|ＮＯＴ)(?![Ａ-ｚ])|＊)"
    r"|(?P<listed>(?<=[*＊])[,;，；、])"
)
_OTHER_OPERATOR = re.compile(
    r"(?i:or|not|and/or|near/\S*)|NEAR/|XOR|SAME|ADJ\d*|(?:W|PRE)/\d+|\(\d*[WN]\)|\|\|?"
)
_OTHER_WILDCARD = re.compile(r"\*[a-z]{2,}\*?|[a-z]{2,}(?:[*?$][a-z]+\*?|\$\d*|\?{2,})", re.I)
_FIELD_TAG = re.compile(r"(?<![^\s(（])([^\W\d]\w*) ?[=＝] ?[(（]")
_LOOSE_COLUMN = re.compile(r"[(（]*(\w+)(?:[:：]|[=＝].*)")
_TYPED_WORDS = 12
"""In a longer query with no bracket or star, "or" and "not" are only English."""

WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W{HAN}]+")
PASTED_WORDS = 25
_CLAUSE_WORDS = 8
_OPERATOR = re.compile(rf"(?<![^\s()（）]){_NAME}(?![^\s()（）])")
_BETWEEN_CLAUSES = re.compile(rf"{QUOTED}|{_OPERATOR.pattern}")
_BRACKET = re.compile("[()（）]")


def respelt(text: str) -> str:
    """Return a query with its operators and stars as the parser knows them."""

    def respell(found: re.Match[str]) -> str:
        if found["star"]:
            return f"{found['quoted'][:-1]}*{found['quoted'][-1]}"
        if found["listed"]:
            return " "
        if found["wide"] == "＊":
            return "*"
        return f" {found[0].translate(_WIDE)} " if found["operator"] or found["wide"] else found[0]

    return _RESPELT.sub(respell, text)


def without_prose_operators(text: str, notes: list[str]) -> str:
    """Return a query with no operator or bracket inside a pasted text: "a) a NOT gate".

    That text runs from the first to the last of the clauses that no one would type as keywords.
    """
    marks = [0, *(at for mark in _BETWEEN_CLAUSES.finditer(text) for at in mark.span()), len(text)]
    spans = zip(marks[::2], marks[1::2], strict=True)
    clauses = [(a, b) for a, b in spans if len(WORD.findall(text[a:b])) >= _CLAUSE_WORDS]
    if not clauses:
        return text
    start, end = clauses[0][0], clauses[-1][1]
    # Old documents are in capitals, where nothing tells an operator from a word.
    if _OPERATOR.sub("", text).isupper() and not has_han(text):
        start, end = 0, len(text)
    pasted = text[start:end]
    if len(WORD.findall(pasted)) < PASTED_WORDS or not {*_OPERATOR.findall(text)} - {"AND"}:
        return text
    if {*_OPERATOR.findall(pasted)} - {"AND"}:
        notes.append(Message("query.prose"))
    before, after = text[:start], text[end:]
    # Brackets at its ends may pair with those of the conditions around it.
    unclosed = _depth(before + after)
    words = _BRACKET.sub(" ", _OPERATOR.sub(lambda found: found[0].lower(), pasted))
    return f"{before} {'(' * -unclosed}{words}{')' * unclosed} {after}"


def _depth(text: str) -> int:
    return sum(1 if mark in "(（" else -1 for mark in _BRACKET.findall(text))


def other_syntax(text: str, columns: Collection[str]) -> Iterator[Message]:
    """Point out what would be an operator, wildcard or field in another search tool."""
    unquoted = re.sub(QUOTED, " _ ", text)
    chunks = unquoted.split()
    if (tag := _FIELD_TAG.search(unquoted)) and (tag.start() == 0 or _OPERATOR.search(unquoted)):
        raise UsageError("query.field_tag", name=tag[1])
    is_typed = len(chunks) <= _TYPED_WORDS or "*" in text or text.startswith("(")
    for place, chunk in enumerate(chunks if is_typed else ()):
        if _OTHER_WILDCARD.fullmatch(word := chunk.strip("()（）").rpartition(":")[2]):
            yield Message("query.wildcard", word=word)
        elif 0 < place < len(chunks) - 1 and _OTHER_OPERATOR.fullmatch(chunk):
            if not _OPERATOR.fullmatch(chunk):
                yield Message("query.no_operator", word=chunk)
        elif (loose := _LOOSE_COLUMN.fullmatch(chunk)) and fold(loose[1]) in columns:
            yield Message("query.loose_column", name=loose[1])

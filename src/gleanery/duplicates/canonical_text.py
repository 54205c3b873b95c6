"""A short text's canonical form, which its reposts share and no other text does."""

from __future__ import annotations

from typing import NamedTuple

from gleanery.duplicates.tokens import Token
from gleanery.values.lexicon import LEXICON

AMOUNTS = frozenset({"money", "weight", "volume", "length"})
FIGURES = AMOUNTS | {"date", "number"}
ROUTED = next((name for name, domain in LEXICON.domains.items() if domain.routes), "")
"""The domain that a record with a route is about."""

_IGNORED = frozenset({"filler", "dash", "label"})
_UNORDERED = AMOUNTS | {"date", "category"}
# In "不要高栏" and "最多30吨", a fact stays beside a qualifier that is so many tokens before it.
_QUALIFIERS, _QUALIFIER_REACH = frozenset({"negation", "limit"}), 2
_GOODS_TOKENS = 3  # The most between a verb and its quantity, as in "有瓷砖11吨".

Route = tuple[str, str]


class CanonicalText(NamedTuple):
    plain: str
    by_domain: dict[str, str]
    """Its form in a record about a domain, where that may be another."""
    route: Route | None = None


def canonical_text(tokens: list[Token], kinds: list[str]) -> CanonicalText:
    """Join tokens in their order. After a route, facts with units may come in any order."""
    if kinds.count("place") > 1 and (found := _find_route(tokens, kinds)):
        route, rest = found
        return CanonicalText("→".join(route) + _unordered(_in(ROUTED, rest)), {}, route)
    domains = {domain for token in tokens for domain in token.senses}
    plain = _ordered(tokens) or "".join([token.text for token in tokens])
    return CanonicalText(plain, {domain: _ordered(_in(domain, tokens)) for domain in domains})


def _in(domain: str, tokens: list[Token]) -> list[Token]:
    return [token.senses.get(domain, token) if token.senses else token for token in tokens]


def _ordered(tokens: list[Token]) -> str:
    kept, before = [], ""
    for token in tokens:
        # What follows a negation is what it denies, so it is never ignored.
        if token.kind not in _IGNORED or (before == "negation" and token.kind != "dash"):
            kept.append(token.text)
        before = token.kind
    return "".join(kept)


def _find_route(tokens: list[Token], kinds: list[str]) -> tuple[Route, list[Token]] | None:
    """Take "from A to B", "A-B" or "to B, from A" out of a text, if its first places say so."""
    first = kinds.index("place")
    second = kinds.index("place", first + 1)
    before_first = kinds[first - 1] if first else ""
    between = set(kinds[first + 1 : second])
    if before_first == "to":
        if kinds[second - 1] != "from":
            return None
        route = tokens[second].text, tokens[first].text
    elif kinds[second - 1] == "to" or between <= {"dash"}:
        route = tokens[first].text, tokens[second].text
    else:
        return None
    start = first - (before_first in ("to", "from"))
    end = second - (kinds[second - 1] in ("to", "from"))
    return route, tokens[:start] + tokens[first + 1 : end] + tokens[second + 1 :]


def _unordered(tokens: list[Token]) -> str:
    """Return the figures sorted, and then the other words in their order."""
    figures: dict[str, str] = {}
    words: list[str] = []
    before = Token("", "")
    qualified = -1
    for at, token in enumerate(tokens):
        kind = token.kind
        if kind == "word":
            words.append((before := token).text)
            continue
        if kind == "number" and _is_price(before, tokens[at + 1 : at + 2]):
            kind, token = "money", Token("money", f"{token.text[:-1]}元 ")
        if kind in figures:
            # Of two prices, only their labels and order tell which is the deposit.
            return "".join([token.text for token in tokens if token.kind not in ("filler", "dash")])
        if kind in _QUALIFIERS:
            qualified = at + _QUALIFIER_REACH
        if kind in _UNORDERED and at > qualified:
            figures[kind] = token.text
        elif kind == "bound" and before.kind in figures:
            figures[before.kind] += token.text
        elif before.kind == "negation" or not (
            kind in _IGNORED or (kind == "verb" and _has_quantity(tokens[at + 2 :]))
        ):
            words.append(token.text)
        before = token
    return "".join(sorted(figures.values()) + words)


def _is_price(before: Token, after: list[Token]) -> bool:
    """Whether a bare number follows a word such as 运费, and has no unit of its own."""
    is_labelled = before.kind == "label" and before.text in LEXICON.domains[ROUTED].price_labels
    return is_labelled and not (after and after[0].kind == "word")


def _has_quantity(tokens: list[Token]) -> bool:
    return any(token.kind in ("weight", "volume") for token in tokens[:_GOODS_TOKENS])

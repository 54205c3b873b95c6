"""What a short text says, in a form that its reposts share and no other text does."""

from __future__ import annotations

from typing import NamedTuple

from gleanery.duplicates.lexicon import PRICE_LABELS
from gleanery.duplicates.tokens import Token

AMOUNTS = frozenset({"money", "weight", "volume", "length"})
FIGURES = AMOUNTS | {"date", "number"}

_PASSED_OVER = frozenset({"filler", "dash"})
_PASSED_OVER_IN_LOADS = _PASSED_OVER | {"load word"}
_SELF_NAMING = AMOUNTS | {"date", "vehicle"}
# In "不要高栏" and "最多30吨", the thing named stays beside the word that qualifies it.
_QUALIFIERS = frozenset({"negation", "limit"})
_REACH = 2

Route = tuple[str, str]


class CanonicalText(NamedTuple):
    plain: str
    in_haulage: str
    """The same, for a record that other cells show to be a load."""
    route: Route | None = None


def read_wording(tokens: list[Token], kinds: list[str]) -> CanonicalText:
    """Spell out tokens. Their order is kept, except in a load, whose facts name themselves."""
    if kinds.count("place") > 1 and (found := _find_route(tokens, kinds)):
        route, rest = found
        said = "→".join(route) + _spell_load(rest)
        return CanonicalText(said, said, route)
    plain = haulage = tokens
    if not _PASSED_OVER_IN_LOADS.isdisjoint(kinds):
        plain = _without(_PASSED_OVER, tokens, kinds) or tokens
        haulage = _without(_PASSED_OVER_IN_LOADS, tokens, kinds)
    return CanonicalText("".join([t.text for t in plain]), "".join([t.in_haulage for t in haulage]))


def _without(passed_over: frozenset[str], tokens: list[Token], kinds: list[str]) -> list[Token]:
    if passed_over.isdisjoint(kinds):
        return tokens
    # What follows a negation is what it denies.
    return [
        token
        for token, before in zip(tokens, ["", *kinds], strict=False)
        if token.kind not in passed_over or (before == "negation" and token.kind != "dash")
    ]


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


def _spell_load(tokens: list[Token]) -> str:
    """Spell a load less its route: its figures by kind, then its other words in order."""
    figures: dict[str, str] = {}
    words: list[str] = []
    before = Token("", "", "")
    qualified = -1
    for at, token in enumerate(tokens):
        kind = token.kind
        if kind == "number" and before.text in PRICE_LABELS and _ends_amount(tokens, at):
            kind, token = "money", Token("money", "", f"{token.text[:-1]}元 ")
        if kind in figures:
            # Of two prices, only their labels and order tell which is the deposit.
            return "".join([token.in_haulage for token in tokens if token.kind not in _PASSED_OVER])
        if kind in _QUALIFIERS:
            qualified = at + _REACH
        if kind in _SELF_NAMING and at > qualified:
            figures[kind] = token.in_haulage
        elif kind == "bound" and before.kind in figures:
            figures[before.kind] += token.text
        elif before.kind == "negation" or not (
            kind in _PASSED_OVER_IN_LOADS or (kind == "before cargo" and _leads_cargo(tokens, at))
        ):
            words.append(token.in_haulage)
        before = token
    return "".join(sorted(figures.values()) + words)


def _ends_amount(tokens: list[Token], at: int) -> bool:
    return at + 1 == len(tokens) or tokens[at + 1].kind != "word"


def _leads_cargo(tokens: list[Token], at: int) -> bool:
    """Whether a 有 or 拉 is followed by a few words and then how much of them there is."""
    return any(token.kind in ("weight", "volume") for token in tokens[at + 2 : at + 5])

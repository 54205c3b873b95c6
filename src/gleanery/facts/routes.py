"""Where a text says that something goes from and to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gleanery.facts.text import Text
from gleanery.text.fold import HAN
from gleanery.text.places import mention_at, possible_starts
from gleanery.values.lexicon import LEXICON, any_word

_REACH = 300
"""A route is looked for in so many characters. Further on, a text is about other things."""

_ARROW = "[→⇒⟶➔➜➝➞➡⇨▶►]\ufe0f?|[-—–=]*>+"
_TO_WORDS = any_word([*LEXICON.reposts.to_words, "发", "直达", "直发", "开往", "回", "卸", "送"])
_says_to = re.compile(
    rf"(?:{_TO_WORDS}|{_ARROW}|(?:卸货?|收货|到货?|目的)[地点址站]{{0,2}}|(?<=[吨方t ,])下)"
    r"[ :【\[]*$"
).search
_says_from = re.compile(
    rf"(?:{any_word(LEXICON.reposts.from_words)}"
    r"|(?:装[货车]?|提货)[地点址]{0,2}:|始发:?|起运地?)[ :]*$"
).search
_DECORATION = r"\s?[\u2190-\u2bff\U0001f300-\U0001faff]\ufe0f?\s?"
_says_via = re.compile(r"(?:途经|经过?|路过|via)[ :]*$").search
_then_from = re.compile(r"装(?!饰|修)|出发|发[货车出]|提货|起运|始发|上货").match
_then_to = re.compile(r"卸|收货|交货|下货|方向|的货,").match
_is_dash = re.compile(r"(?:\([^()]{1,10}\))?[\]】]?\s?(?:[-—–~〜_一]+|/)\s?[\[【]?").fullmatch
_is_picture = re.compile(rf"(?!\s?[↔⇄⇆⬅◀])(?:{_DECORATION}){{1,3}}").fullmatch
# Whatever verb joins two places gives their order: 成都走合肥, 成都调往合肥.
_is_verb = re.compile(
    rf" ?(?:(?![和与及或跟同的在比对是从自由要收近])[{HAN}]|\w[往向赴]) ?"
).fullmatch
_is_back_arrow = re.compile(r"\s?(?:[←⬅]\ufe0f?|<[-—=]+)\s?").fullmatch
# A town or a district that is not in the table may stand between a place and the dash.
_is_town_and_dash = re.compile(rf"[ -]?[{HAN}]{{1,8}} ?(?:[—–~]+|-{{1,4}}) ?").fullmatch
_UNLISTED_BEFORE = re.compile(rf"(?:从|(?<![{HAN}]))([{HAN}]{{2,6}}?) ?(?:{_ARROW}|—+|到|至) ?$")
_UNLISTED_AFTER = re.compile(rf" ?(?:{_ARROW}|—+|到|至|发往) ?([{HAN}]{{2,6}})(?![{HAN}])")
_NO_PLACE = re.compile("[货车运送发装拉求找有急天日月付达]")
_CAPITALISED = r"[A-Z][A-Za-z.'’]+(?:[ -][A-Z][a-z.'’]+){0,2}(?:, [A-Z]{2}\b)?"
_IN_LETTERS = re.compile(rf"({_CAPITALISED}) ?(?:{_ARROW}| to | TO | [-–—] ) ?({_CAPITALISED})")


class End(NamedTuple):
    start: int
    end: int
    name: str
    """In full, if the place is known."""


Route = tuple[End, End]


def find_route(text: Text) -> Route | None:
    folded = text.folded[:_REACH]
    places = [one for one in _places(text, folded) if not _says_via(_before(folded, one))]
    if len(places) > 2:
        places = [one for one in places if not _is_in_a_noun(folded, one)]
    if route := _between_places(folded, places) or _to_unlisted(text, folded, places):
        return route
    if not (found := _IN_LETTERS.search(text.written, 0, _REACH)):
        return None
    return End(*found.span(1), found[1]), End(*found.span(2), found[2].rstrip("."))


def with_its_verb(folded: str, destination: End) -> int:
    """Return where the words that announce a destination start."""
    said = _says_to(folded, max(0, destination.start - 8), destination.start)
    return said.start() if said else destination.start


def _places(text: Text, folded: str) -> Iterator[End]:
    done = 0
    for at in () if folded.isascii() else possible_starts(folded):
        found = mention_at(folded, at) if at >= done else None
        # 从江苏 is "from Jiangsu", though 从江 is a county.
        later = (
            found
            and found.end == at + 2
            and folded[at] in "从自到发"
            and mention_at(folded, at + 1)
        )
        if found and not later:
            yield End(at, found.end, "".join(found.path) or text.written[at : found.end])
            done = found.end


def _is_in_a_noun(folded: str, place: End) -> bool:
    """Whether a place is only a part of a thing's name, as in 大理石 and 铝合金门窗."""
    from rjieba import tag

    end = max(0, place.start - 3)
    for word, kind in tag(folded[end : place.end + 3]):
        start, end = end, end + len(word)
        if end > place.start:
            return (start < place.start or end > place.end) and kind in ("n", "nz")
    return False


def _before(folded: str, place: End) -> str:
    return folded[max(0, place.start - 8) : place.start]


def _between_places(folded: str, places: list[End]) -> Route | None:
    roles, last = [], 0
    for one in places:
        before = folded[max(last, one.start - 8) : one.start]
        # The 卸 of "成都卸 北京装" belongs to the place before it.
        is_taken = bool(last) and last >= one.start - 3 and _then_to(folded, last)
        if _says_from(before) or (_then_from(folded, one.end) and not _says_to(before)):
            roles.append("from")
        elif _says_to(before) and not (is_taken and _then_from(folded, one.end)):
            roles.append("to")
        else:
            roles.append("to" if _then_to(folded, one.end) else "from" * bool(is_taken))
        last = one.end
    marked = list(zip(places, roles, strict=True))
    for (one, role), (other, other_role) in pairwise(marked):
        between = folded[one.end : other.start]
        is_drawn = _is_dash(between) or _is_picture(between)
        if _is_back_arrow(between) or (role, other_role) == ("to", "from"):
            return other, one
        # A line between the first two places outweighs the 发 of 转发:成都-北京.
        if role == "to" and other_role != "to" and not (is_drawn and one == places[0]):
            continue
        is_apart = between.isspace() and not folded[other.end : other.end + 1].isalpha()
        is_joined = is_drawn or _is_town_and_dash(between) or is_apart
        is_said = len(places) == 2 and _is_verb(between)
        if other_role == "to" or ((is_joined or is_said) and other_role != "from"):
            start = next((p for p, its in marked if its == "from" and p.start < other.start), one)
            # The 发 of 急发成都到北京 does not make 成都 the destination.
            return start, other
    # Of two cities, the one that is not said to be the destination is the origin.
    if roles == ["to", ""] and not any(one.name.endswith(("县", "区")) for one in places):
        return places[1], places[0]
    return None


def _to_unlisted(text: Text, folded: str, places: list[End]) -> Route | None:
    """Take a route with one end in the table, and a town or a foreign place at the other."""
    for one in places:
        after = _UNLISTED_AFTER.match(folded, one.end)
        for found in (after, _UNLISTED_BEFORE.search(folded, 0, one.start)):
            if found and not _NO_PLACE.search(found[1]):
                other = End(*found.span(1), text.written[slice(*found.span(1))])
                return (one, other) if found is after else (other, one)
    return None

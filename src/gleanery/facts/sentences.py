"""Facts that a short posting states with no label: a route, amounts, a term and the goods."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from gleanery.facts.labels import FieldLabels, Found
from gleanery.facts.routes import Route, with_its_verb
from gleanery.facts.text import Text
from gleanery.facts.values import AMOUNT, Value, per, read_amount, read_value
from gleanery.text.fold import HAN, fold, has_han
from gleanery.text.vocabulary import built_in_terms
from gleanery.values.in_text import Figure
from gleanery.values.lexicon import LEXICON, any_word

_MASK = "\0"
_RANGE_START = re.compile(r"(?<![\d./-])(\d+(?:\.\d+)?) ?[-~到至] ?$")
_LATIN_WORDS = r"(?<![a-z\d])[a-z]{2,}(?: [a-z]{2,}){0,3}"
_CHUNK = re.compile(rf"[a-z\d]{{0,6}}[{HAN}]+|{_LATIN_WORDS}")
_LONGEST_GOODS = 12
_SAID = [LEXICON.reposts.fillers, LEXICON.reposts.from_words, LEXICON.reposts.to_words]
_SAID += [LEXICON.reposts.relative_days, LEXICON.reposts.bounds, LEXICON.reposts.limits]
_SAID += [words for one in LEXICON.domains.values() for words in (one.labels, one.chatter)]
_NOT_GOODS = frozenset(word for words in _SAID for word in words)
_VERBS = "".join(domain.verbs for domain in LEXICON.domains.values())
_VERBS += "出提带载捎走拖收接配"  # They announce goods, though elsewhere they are no mere filler.
# Verbs before goods are countless, but those that are part of their name say how they were made.
_TREATMENTS = "冻烤炒煮蒸腌熏卤炸烘晒焊铸锻镀轧磨碎切剥包散卷压涂染漂生干废活整成"
_ADVERBS = frozenset("还也都就才又再已很太只均等")
_NO_NAMES = frozenset(("l", "d", "z", "o", "e", "y"))
"""The segmenter's tags for set phrases, adverbs and interjections."""
_announces_goods = re.compile(
    rf"(?:[{_VERBS}]|[一有][批车票]|货[物品名源是]?[是为:]?|品名:?|{_MASK}的)$"
).search
_PARTICLES = "".join(domain.particles for domain in LEXICON.domains.values()) + "重是为各和现"


def only_amount(text: Text, labels: FieldLabels) -> Found | None:
    """Return a text's amount of a field's type, unless it has several."""
    found: dict[str, Found] = {}
    for figure, read in _figures(text.folded):
        start = figure.start()
        is_rate = read and read.kind == "number" and per(text.folded, *figure.span())
        kind = "money" if is_rate else read and read.kind
        if kind == "weight" and _is_rate_word(text.folded, figure):
            continue
        if kind == labels.field.type and not labels.is_other(text.folded, start):
            context = labels.context(text.folded[max(0, start - 2) : figure.end() + 2])
            if value := read_value(text, start, context):
                if low := _RANGE_START.search(text.folded, max(0, start - 12), start):
                    value = value._replace(text=text.written[low.start() : figure.end()])
                found.setdefault(value.text, Found(value, low.start() if low else start))
    return next(iter(found.values())) if len(found) == 1 else None


def _is_rate_word(folded: str, figure: re.Match[str]) -> bool:
    """Whether an amount is the "a tonne" of 一吨150 or 150元一吨."""
    around = folded[max(0, figure.start() - 1) : figure.end() + 1]
    return re.search(r"[\d元块]一吨|一吨\d", around) is not None


def term(text: Text, labels: FieldLabels) -> Found | None:
    """Return the first run of terms of a field's kind, such as 9.6米高栏车."""
    runs = [
        Found(Value(text.written[found.start() : found.end()], found.end()), found.start())
        for found in _term_runs(labels.field.of).finditer(text.folded)
        if not labels.is_other(text.folded, found.start())
    ]

    def doubts(one: Found) -> tuple[bool, bool]:
        """A length alone says less than a body type, and the 保温 of 保温棉 is neither."""
        name, after = fold(one.value.text), text.folded[one.value.end : one.value.end + 1]
        runs_on = bool(has_han(after)) and not name.endswith("车")
        return not re.search(r"[^\W\d米m]", name), runs_on

    return min(runs, key=doubts, default=None)


def goods(
    text: Text, labels: FieldLabels, route: Route | None, taken: Iterable[Found]
) -> Found | None:
    """Return what is carried: a term of the field's kind, or else the noun beside the quantity."""
    letters = list(text.folded)
    quantities = []
    spans = [(end.start, end.end) for end in route or ()]
    spans += [(with_its_verb(text.folded, route[1]), route[1].end)] if route else []
    for figure, read in _figures(text.folded):
        if read and read.kind in ("weight", "volume"):
            low = _RANGE_START.search(text.folded, 0, figure.start())
            quantities.append((low.start() if low else figure.start(), figure.end()))
        if read and read.kind != "number":
            spans.append(figure.span())
    for start, end in [*spans, *quantities, *((one.start, one.value.end) for one in taken)]:
        letters[start:end] = _MASK * (end - start)
    masked = "".join(letters)
    scored = [
        (score, -start, end)
        for start, end, tags in _candidates(masked)
        if (score := _score(masked, start, end, tags, quantities, labels.field.of)) >= 2
        and not labels.is_other(text.folded, start)
    ]
    if not scored:
        return None
    _, start, end = max(scored)
    ends = {first: last for first, last, tags in _candidates(masked) if any("n" in t for t in tags)}
    while masked[end : end + 1] in set("和及+、") and end + 1 in ends:  # 钢材和木材 is one cargo.
        end = ends[end + 1]
    return Found(Value(text.written[-start:end], end), -start)


@lru_cache(maxsize=16)
def _figures(folded: str) -> list[tuple[re.Match[str], Figure | None]]:
    return [(found, read_amount(found[0])) for found in AMOUNT.finditer(folded)]


def unlisted_verb(before: str) -> str:
    """Return the verb that ends a text, if it is not known to announce goods."""
    word, tag = _tagged(before[-4:])[-1] if has_han(before[-1:]) else ("", "")
    return word if tag == "v" and len(word) == 1 and word not in _VERBS + _PARTICLES else ""


def is_thing(folded: str) -> bool:
    """Whether some words can be the name of a thing: they end in a noun, and say nothing of it."""
    *before, last = [tag for _, tag in _tagged(folded)] or [""]
    return last in ("n", "nz") and all(tag in ("n", "nz", "vn", "b", "a") for tag in before)


def is_named_in(name: str, longer: str) -> bool:
    """Whether some words are a name with nothing but verbs and grammar around it."""
    before, found, after = longer.partition(name)
    if not found or len(name) < 2:
        return name == longer
    tags = [(word, tag) for part in (before, after) for word, tag in _tagged(part) if word]
    return all(
        word in _VERBS or (len(word) > 1 and (tag in {"v", *_NO_NAMES} or _is_said(word, tag)))
        for word, tag in tags
    )


def terms_in(folded: str, kind: str) -> set[str]:
    return {found[0] for found in _terms(kind).finditer(folded)}


def is_noun(folded: str) -> bool:
    """Whether a text is one word, and that a noun."""
    return [tag[:1] for _, tag in _tagged(folded)] == ["n"]


def _score(
    masked: str, start: int, end: int, tags: set[str], quantities: list[tuple[int, int]], kind: str
) -> int:
    """Add up the signs that some words are the goods. Two are enough."""
    gaps = [masked[end:low] if end <= low else masked[high:start] for low, high in quantities]
    gaps = [gap for gap in gaps if _MASK not in gap and len(gap) <= 6]
    plain = [
        gap for gap in gaps if all(_is_said(*word) for word in _tagged(gap) if word[0].isalpha())
    ]
    nearness = max((1 if re.search(r"\W", gap) else 2 for gap in plain), default=0)
    # The segmenter takes many rare nouns for names of people.
    has_noun = any("n" in tag and (tag != "nr" or nearness) for tag in tags)
    stands_alone = not (masked[start - 1 : start].isalpha() or masked[end : end + 1].isalpha())
    score = 3 * bool(_terms(kind).search(masked[start:end]))
    score += 2 * bool(has_noun and _announces_goods(masked, 0, start))
    if nearness:
        return score + nearness + max(2 * has_noun, stands_alone)
    is_clause = stands_alone and masked[end : end + 1] != _MASK
    return score or 2 * bool(quantities and is_clause and is_thing(masked[start:end]))


def _is_said(word: str, tag: str) -> bool:
    """Whether a word is a posting's own, or only grammar."""
    is_grammar = (
        tag[:1] in set("mtrpcud")
        and not word.isascii()
        and not word.endswith("米")  # The segmenter takes 大米 for a length.
        and (len(word) > 1 or tag[:1] in set("mrpu"))
    )
    return word in _NOT_GOODS or not word.strip(_PARTICLES) or is_grammar


def _candidates(masked: str) -> Iterator[tuple[int, int, set[str]]]:
    """Yield the span of each run of words that may name a thing, with their parts of speech."""
    for chunk in _CHUNK.finditer(masked):
        for start, end, tags in _names_in(chunk[0]):
            yield chunk.start() + start, chunk.start() + end, tags


@lru_cache(maxsize=1 << 14)
def _names_in(chunk: str) -> list[tuple[int, int, set[str]]]:
    names, start, end, at, tags = [], 0, 0, 0, set[str]()
    longest = _LONGEST_GOODS * (1 if has_han(chunk) else 3)
    for word, tag in [*_tagged(chunk), ("", "x")]:
        # What follows a noun to say something of it is no part of its name.
        is_predicate = (tag == "v" and len(word) > 1) or tag in _NO_NAMES or word[:1] in _ADVERBS
        is_verb_after = is_predicate and any("n" in one for one in tags)
        # Before a name: a word of place, or a verb of carrying. Last: a word such as 实重 or 合计.
        if at + len(word) >= len(chunk):
            is_frame = len(word) > 1 and word[-1] in "重量计共"
        else:
            is_place = tag in ("s", "f") or (len(word) == 2 and word[-1] in "里内边")
            is_carrying = word[-1] in _VERBS and (tag[:1] == "v" or word[1:] in ("", "运", "送"))
            is_carrying |= tag == "v" and len(word) == 1 and word not in _TREATMENTS
            is_frame = not tags and (is_place or is_carrying)
        if _is_said(word, tag) or is_verb_after or is_frame:
            if tags - _NO_NAMES and end - start <= longest:
                names.append((start, end, tags))
            tags = set()
        elif word != " ":
            start, end = start if tags else at, at + len(word)
            tags.add(tag)
        at += len(word)
    return names


@lru_cache(maxsize=1 << 14)
def _tagged(folded: str) -> list[tuple[str, str]]:
    """Return words with their parts of speech."""
    if not has_han(folded):
        return [(word, "eng") for word in re.findall(r"\w+|\W", folded)]
    from rjieba import tag

    tagged: list[tuple[str, str]] = []
    # The segmenter does not know a posting's own words, and may join half of one to the goods.
    for at, part in enumerate(_stock_words().split(folded)):
        tagged += [(part, "p")] if at % 2 else tag(part)
    return tagged


@cache
def _stock_words() -> re.Pattern[str]:
    words = any_word(word for word in _NOT_GOODS if len(word) > 1 and has_han(word))
    # These open a clause as verbs, and a name only in a few words such as 有机 and 装饰.
    verbs = "^(?:装(?![饰修载配订甲备置潢])|有(?![机色线])|上(?![衣海等])|拉(?![链丝杆面菲]))"
    carrying = "(?:委托|[承托]运(?!输)|运[输送]|[配发]送|[装拉]运)(?![带机车箱])|[想要需待等]$"
    return re.compile(
        f"({words}|{verbs}|{carrying}|(?:[要需想][发运送]|[运送])?[从到去至往]$|[要需想][发运送拉]$)"
    )


@cache
def _terms(kind: str) -> re.Pattern[str]:
    terms = [term for term in built_in_terms() if term.kind == kind]
    names = {fold(name) for term in terms for name in (*term.names(True), *term.narrower)}
    return re.compile(rf"(?:(?<![a-z\d.])|(?![a-z\d])){any_word(names)}(?:s?(?![a-z])|(?<![a-z]))")


@cache
def _term_runs(kind: str) -> re.Pattern[str]:
    length = r"(?<![\d.])\d\d?(?:\.\d)?(?:米\d?|m(?![a-z]))"
    one = _terms(kind).pattern
    return re.compile(rf"(?:{length} ?的?)?{one}(?: ?{one}|(?<!车)车){{0,3}}")

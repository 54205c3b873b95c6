"""Facts that a short posting states with no label: a route, amounts, a term and the goods."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from gleanery.facts.labels import FieldLabels, Found
from gleanery.facts.routes import Route
from gleanery.facts.text import Text
from gleanery.facts.values import AMOUNT, Value, per, read_value
from gleanery.text.fold import HAN, fold, has_han
from gleanery.text.vocabulary import built_in_terms
from gleanery.values.in_text import in_digits, read_figure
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
_announces_goods = re.compile(rf"(?:[{_VERBS}]|一[批车])$").search
_PARTICLES = "".join(domain.particles for domain in LEXICON.domains.values()) + "重是为各和现"


def only_amount(text: Text, labels: FieldLabels) -> Found | None:
    """Return a text's amount of a field's type, unless it has several."""
    found: dict[str, Found] = {}
    for figure in AMOUNT.finditer(text.folded):
        read, start = read_figure(in_digits(figure[0])), figure.start()
        is_rate = read and read.kind == "number" and per(text.folded, *figure.span())
        kind = "money" if is_rate else read and read.kind
        if kind == labels.field.type and not labels.is_other(text.folded, start):
            context = labels.context(text.folded[max(0, start - 2) : figure.end() + 2])
            if value := read_value(text, start, context):
                if low := _RANGE_START.search(text.folded, max(0, start - 12), start):
                    value = value._replace(text=text.written[low.start() : figure.end()])
                found.setdefault(value.text, Found(value, low.start() if low else start))
    return next(iter(found.values())) if len(found) == 1 else None


def term(text: Text, labels: FieldLabels) -> Found | None:
    """Return the first run of terms of a field's kind, such as 9.6米高栏车."""
    runs = [
        Found(Value(text.written[found.start() : found.end()], found.end()), found.start())
        for found in _term_runs(labels.field.of).finditer(text.folded)
        if not labels.is_other(text.folded, found.start())
    ]
    # A length alone says less than a body type does.
    return min(
        runs, key=lambda one: not re.search(r"[^\W\d米m]", fold(one.value.text)), default=None
    )


def goods(
    text: Text, labels: FieldLabels, route: Route | None, taken: Iterable[Found]
) -> Found | None:
    """Return what is carried: a term of the field's kind, or else the noun beside the quantity."""
    letters = list(text.folded)
    quantities = []
    spans = [(end.start, end.end) for end in route or ()]
    for figure in AMOUNT.finditer(text.folded):
        read = read_figure(in_digits(figure[0]))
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
        for start, end, is_noun in _candidates(masked)
        if not labels.is_other(text.folded, start)
        and (score := _score(masked, start, end, is_noun, quantities, labels.field.of)) >= 2
    ]
    if not scored:
        return None
    _, start, end = max(scored)
    return Found(Value(text.written[-start:end], end), -start)


def is_noun(folded: str) -> bool:
    return any("n" in tag for _, tag in _tagged(folded))


def _score(
    masked: str, start: int, end: int, is_noun: bool, quantities: list[tuple[int, int]], kind: str
) -> int:
    gaps = [masked[end:low] if end <= low else masked[high:start] for low, high in quantities]
    gaps = [gap for gap in gaps if _MASK not in gap and len(gap) <= 6]
    nearness = max(
        (
            1 + (not re.search(r"\W", gap))
            for gap in gaps
            if all(word in _NOT_GOODS or word in _PARTICLES for word in _words_in(gap))
        ),
        default=0,
    )
    is_known = _terms(kind).search(masked[start:end]) is not None
    is_announced = is_noun and _announces_goods(masked, 0, start) is not None
    stands_alone = not (masked[start - 1 : start].isalpha() or masked[end : end + 1].isalpha())
    return (
        3 * is_known + 2 * is_announced + (nearness and nearness + max(2 * is_noun, stands_alone))
    )


def _words_in(gap: str) -> list[str]:
    return [word for word, _ in _tagged(gap) if word.isalpha()]


def _candidates(masked: str) -> Iterator[tuple[int, int, bool]]:
    """Yield the span of each run of words that are not a posting's own, and if it has a noun."""
    for chunk in _CHUNK.finditer(masked):
        at, run = chunk.start(), list[tuple[int, int, str]]()
        for word, tag in [*_tagged(chunk[0]), ("", "")]:
            is_said = word in _NOT_GOODS or not word.strip(_PARTICLES) or tag[:1] in "mqtrpcud"
            if word == " " or (not is_said or (tag == "m" and word.isascii())):
                run += [(at, at + len(word), tag)] * (word != " ")
            elif run:
                if run[-1][1] - run[0][0] <= _LONGEST_GOODS * (1 if has_han(chunk[0]) else 3):
                    yield run[0][0], run[-1][1], any("n" in t for *_, t in run)
                run = []
            at += len(word)


@lru_cache(maxsize=1 << 14)
def _tagged(folded: str) -> list[tuple[str, str]]:
    """Return words with their parts of speech."""
    if not has_han(folded):
        return [(word, "eng") for word in re.findall(r"\w+|\W", folded)]
    from rjieba import tag

    tagged: list[tuple[str, str]] = []
    # The segmenter does not know a posting's own words, and may join half of one to the goods.
    for at, part in enumerate(_stock_words().split(folded)):
        tagged += [(part, "x")] if at % 2 else tag(part)
    return tagged


@cache
def _stock_words() -> re.Pattern[str]:
    return re.compile(f"({any_word(w for w in _NOT_GOODS if len(w) > 1 and has_han(w))})")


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

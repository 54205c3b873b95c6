"""Postings with a route, such as loads, compared by their facts rather than their words.

Words that state no fact are passed over, listed or not. Three things still keep two postings
apart: a figure, place or state that only one gives, a fact that one denies or limits, and a phrase
that both have but for one word.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from itertools import product, takewhile
from operator import eq

from gleanery.duplicates.canonical_text import AMOUNTS, FIGURES, ROUTED
from gleanery.duplicates.plans import INCIDENTAL
from gleanery.duplicates.postings import ReadRecord, Verdict, disagree, letters
from gleanery.duplicates.tokens import Token, Tokeniser
from gleanery.facts.domain import Domain
from gleanery.facts.sentences import is_named_in, is_noun, terms_in, unlisted_verb
from gleanery.text.fold import fold, has_han
from gleanery.text.places import mention_at
from gleanery.values.lexicon import LEXICON, either

_PHONE = either([rf"(?<!\d)(?:{phone})(?!\d)" for phone in LEXICON.phones])
_CLAUSE_BREAK = re.compile(r"(?<!\d),|,(?!\d{3})|[。;!?|()【】\[\]\n]|(?<![a-z\d]) | (?![a-z\d])")
_SHORT_DATE = re.compile(r"(?<![\d./-])(0?[1-9]|1[012])[-/.]([0-3]?\d)(?:[日号]|(?=装|$)(?<!\.\d))")
# Words that count, rank or say "already" make another posting: 二标段, 第三车, 两装, 已订出.
_DISTINCTION = re.compile(
    r"第[一二三四五六七八九十](?=\w)|[一二三四五六七八九十]标|[两二三四五六七八九][车台件批装卸]"
    r"|另[一外有]|往返|来回|加[带装]"
    r"|已(?!经?(?:[备齐包码]|打[包托]|准备|就绪|认证|实名|核实))."  # Being ready changes nothing.
)
_NO_FIGURE = re.compile(
    r"24 ?(?:小时|h\b)|100%|左右|差不多|市辖区|每(?=[吨方车趟])|(?<=[\d元块])一(?=[吨方车趟])"
    r"|(\w)[不没](?=\1)|有无|是否|能否|可否|[不无]论|不管"  # These deny nothing.
)
_PART_OF_DAY = re.compile("[上中下]午|早上|晚上|凌晨")
_DAY_OF_WEEK = re.compile(
    r"(下)?个?(?:周|星期|礼拜)([一二三四五六日天末])|(下周|下个?月|月[初中底])"
    r"|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b"
)
_PAYMENT = re.compile("(?P<later>月结|回单[结付]|账期)|现[金结付]|到付")
_has_quantity = re.compile(r"[\d十] ?(?:吨|公斤|千克|方|t|kg)").search
_NUMBER = re.compile(r"[\d.]+")
_FACT_KINDS = FIGURES | {"place", "category"}
_WHOLE_LOAD = ("/车", "/趟")
_QUALIFIER_REACH = 2
_LONGEST_WORD = 3


def keys(domain: Domain, values: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """Yield what a posting shares with all its reposts, if it says enough to have any."""
    origin, destination, weight = (
        " ".join(values.get(name, "") for name in domain.typed(kind)).strip()
        for kind in ("origin", "destination", "weight")
    )
    if origin and destination and weight:
        yield letters(origin), letters(destination), *_NUMBER.findall(weight)


class RoutedPosting:
    def __init__(self, record: ReadRecord, domain: Domain, tokeniser: Tokeniser) -> None:
        values = {name: fact.value for name, fact in record.facts.items()}
        self._ends = "".join(values.get(name, "") for name in domain.typed("origin", "destination"))
        self._goods = fold(" ".join(values.get(name, "") for name in domain.typed("goods")).strip())
        self._numbers = {
            number
            for name in domain.typed("weight", "money")
            for number in _NUMBER.findall(values.get(name, ""))
        }
        self._read_at = record.read_at
        self._optional: dict[str, set[str]] = defaultdict(set)
        """What a repost may leave out, but not change."""
        self._required: set[str] = set()
        self._phrases: set[str] = set()
        self._wording = ""
        self._other_goods: set[str] = set()
        """Listed goods that it names besides its own, which a repost would name too."""
        self._kinds = [domain.fields[name].of for name in domain.typed("goods")]
        self._before_goods = ""
        """A verb that was not taken for part of their name."""
        self._order: list[str] = []
        """The kinds of its texts' facts, which show postings to be of one form."""
        for name in values.keys() & domain.typed("money"):
            rates = [values.get(n, "") for n, field in domain.fields.items() if field.of == name]
            rates = [rate for rate in rates if not rate.endswith(_WHOLE_LOAD)]
            self._optional["price"].add(" ".join([values[name], *rates]).strip())
        self._read_cells(record, domain, tokeniser)
        if any(_is_loose_clause(self._goods, record, name) for name in domain.typed("goods")):
            # It may be a slogan, which two different loads can share.
            self._phrases.add(self._goods)
            self._goods = ""

    def compare(self, other: RoutedPosting) -> Verdict:
        mine, theirs = self._optional, other._optional
        days = self._days(other), other._days(self)
        if (
            (self._ends, self._required) != (other._ends, other._required)
            or days[0] != days[1]
            or disagree({k: v for k, v in mine.items() if k not in ("posted", "soon")}, theirs)
            or not self._has_goods_of(other)
            or any(name not in other._wording + other._goods for name in self._other_goods)
            or any(name not in self._wording + self._goods for name in other._other_goods)
        ):
            return "different"
        own, others = self._phrases - other._phrases, other._phrases - self._phrases
        is_same_form = self._order == other._order
        if any(_differ_in_a_word(*pair, is_same_form) for pair in product(own, others)):
            return "different"
        has_price = "price" in mine and "price" in theirs
        if not (self._goods or other._goods):  # Then the goods may be among the other words.
            return "same" if has_price and not (own and others) else "unknown"
        return "same" if has_price or days[0] else "unknown"

    def _has_goods_of(self, other: RoutedPosting) -> bool:
        """Goods are only guessed from a sentence, so one's may be among the other's phrases."""
        one, another = self._goods, other._goods
        # In two postings of one form, a word beside the goods was put there on purpose.
        is_same_form = self._order == other._order
        if one == another:
            return not is_same_form or self._before_goods == other._before_goods
        if one and another and (one in another or another in one):
            return not is_same_form and is_named_in(*sorted((one, another), key=len))
        return any(
            goods and any(is_named_in(goods, phrase.strip(" →")) for phrase in phrases)
            for goods, phrases in ((one, other._phrases), (another, self._phrases))
        )

    def _days(self, other: RoutedPosting) -> set[str]:
        """Return its own day, or else its day of posting, whichever the other has too."""
        own, theirs = (p._optional.get("date") or p._optional.get("soon") for p in (self, other))
        posted = self._optional.get("posted")
        if own and (theirs or not (posted and "posted" in other._optional)):
            return own
        return posted or set()

    def _read_cells(self, record: ReadRecord, domain: Domain, tokeniser: Tokeniser) -> None:
        held = {f.cell: domain.fields[n].type for n, f in record.facts.items() if f.is_whole}
        sentences = {fact.cell for fact in record.facts.values() if not fact.is_whole} - held.keys()
        for at, kind in record.plan.kinds.items():
            fact, slot = record.cell_facts[at], record.columns[at].slot
            if kind in INCIDENTAL or held.get(at) in ("origin", "destination", "goods", "unit"):
                continue
            if fact.is_posting_time:
                self._optional["posted"].add(fact.day or fact.value)
            elif fact.kind == "date":
                self._optional["date"].add(fact.day)
                self._note("year", fact.details.get("year"))
                self._note(f"{slot} time", fact.details.get("time"))
            elif at in held and fact.kind in (*AMOUNTS, "amount", "number"):
                continue
            elif fact.kind in ("length", "volume", "phone"):
                self._optional[fact.kind].add(fact.value)
            else:
                if at not in sentences and at not in held:
                    self._note(f"cell {slot}", fact.by_domain.get(ROUTED, fact.value))
                if fact.kind not in (*AMOUNTS, "amount", "number"):
                    self._read_text(fold(record.cells[at]), tokeniser)

    def _note(self, kind: str, value: str | None) -> None:
        if value:
            self._optional[kind].add(value)

    def _read_text(self, text: str, tokeniser: Tokeniser) -> None:
        for phone in _PHONE.finditer(text):
            self._note("phone", re.sub(r"\D", "", phone[0]))
        text = _NO_FIGURE.sub("", _PHONE.sub(",", text))
        for hours in _PART_OF_DAY.findall(text):
            self._note("hours", hours)
        for day in _DAY_OF_WEEK.finditer(text):
            self._note("soon", "".join(day.groups("")).replace("天", "日"))
        for terms in _PAYMENT.finditer(text):
            self._note("payment", terms.lastgroup or "now")
        self._wording += text
        self._required.update(_DISTINCTION.findall(text))
        if self._goods and self._goods in text:
            before, _, after = text.partition(self._goods)
            self._before_goods, text = unlisted_verb(before), f"{before},{after}"
            self._other_goods.update(*(terms_in(text, kind) for kind in self._kinds))
        for clause in _CLAUSE_BREAK.split(text):
            tokens = tokeniser.tokens(_SHORT_DATE.sub(r"\1月\2日", clause))
            self._read_clause([token.senses.get(ROUTED, token) for token in tokens])

    def _read_clause(self, tokens: list[Token]) -> None:
        phrase: list[Token] = []
        for at, token in enumerate([*tokens, Token("place", "")]):
            if token.kind == "negation" and len(token.text) > 1:
                self._required.add(token.text)
            elif token.kind == "relative day":
                self._note("soon", self._day_meant(token.text.strip()))
            elif token.kind == "place" and self._may_be_a_word(token, phrase):
                phrase.append(Token("word", token.text))
                continue
            elif token.kind not in _FACT_KINDS:
                phrase.append(token)
                continue
            elif token.text:
                near = [*phrase[-_QUALIFIER_REACH:], *tokens[at + 1 : at + 2]]
                limits = [
                    t.text for t in near[: len(phrase[-2:])] if t.kind in ("negation", "limit")
                ]
                names_truck = "category" in [one.kind for one in tokens[at : at + 2]]
                if names_truck and token.kind in ("category", "length"):
                    # "Only flatbeds" asks for a flatbed.
                    limits = [word for word in limits if word in LEXICON.reposts.negations]
                limits += [t.text for t in near[-1:] if t.kind == "bound" and t not in phrase]
                self._read_fact(token, "".join(limits), phrase[-1].text if phrase else "")
            if any(one.kind in ("word", "negation") for one in phrase):
                said = "".join(one.text for one in phrase if one.kind != "label")
                self._phrases.add(said.removesuffix(" → "))  # That led to the place.
            phrase = []

    def _may_be_a_word(self, token: Token, before: list[Token]) -> bool:
        """Many counties are named by everyday words, such as 合作, or lend a firm their name."""
        text = token.text.strip()
        place = mention_at(text, 0) if text not in self._ends else None
        return bool(place and len(place.path) > 2 and not (before and "经" in before[-1].text))

    def _read_fact(self, token: Token, limits: str, label: str) -> None:
        kind, text = token.kind, token.text.strip()
        self._order.append(kind)
        number = found[0] if (found := _NUMBER.match(text)) else ""
        if kind == "place":
            if text not in self._ends:
                self._required.add(text)
        elif limits:
            self._required.add(limits + text)
        elif kind in ("date", "category", "length", "volume"):
            self._note(kind, number if kind in AMOUNTS else text)
            self._note("year", token.year)
        elif number not in self._numbers:
            self._required.add(label + text)

    def _day_meant(self, word: str) -> str:
        away = LEXICON.days_away.get(word)
        if away is None or not self._read_at:
            return word
        return f"{date.fromtimestamp(self._read_at) + timedelta(away):%m-%d}"


def _is_loose_clause(goods: str, record: ReadRecord, name: str) -> bool:
    """Whether goods were guessed from a clause of their own, with no quantity beside it."""
    fact = record.facts.get(name)
    if not fact or fact.is_whole or fact.cell >= len(record.cells):
        return False
    clauses = list(filter(None, _CLAUSE_BREAK.split(fold(record.cells[fact.cell]))))
    if goods not in clauses:
        return False
    at = clauses.index(goods)
    return not any(map(_has_quantity, clauses[max(0, at - 1) : at + 2]))


def _common_start(one: str, other: str) -> int:
    return sum(takewhile(bool, map(eq, one, other)))


def _differ_in_a_word(one: str, other: str, is_same_form: bool) -> bool:
    """Whether two phrases are alike but for one word, as 含税 and 不含税 are.

    Between postings of one form, little likeness is needed: their author changed that word.
    """
    start = _common_start(one, other)
    end = _common_start(one[start:][::-1], other[start:][::-1])
    short, long = sorted((one[start : len(one) - end], other[start : len(other) - end]), key=len)
    if not short:
        return long.strip() in LEXICON.reposts.negations
    if not has_han(one + other):
        return " " not in short.strip() + long.strip()
    shared = start + end
    if is_noun(short) and is_noun(long):
        return is_same_form or shared > 1
    return len(long) <= min(shared, _LONGEST_WORD) and (is_same_form or shared > 1)

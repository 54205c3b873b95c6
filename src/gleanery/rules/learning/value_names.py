"""The names that values give themselves: a phone number, a weight, "12 comments"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from gleanery.rules.learning.fields import CandidateField
from gleanery.rules.learning.roles import Evidence, icons_of, is_place
from gleanery.rules.learning.vocabulary import known_ending, role_of, vocabulary, words_in
from gleanery.strings import collapse_spaces
from gleanery.values.amounts import find_amount
from gleanery.values.patterns import NUMBER, PRICE, has_digit, kind

_PATTERNS = {
    "email": re.compile(r"[\w.+-]+@[\w-]+\.[\w.-]+"),
    "phone": re.compile(r"1[3-9]\d[\d*]{4}\d{4}|\+\d[\d ()-]{8,}|\(?\d{3,4}\)?[- ]\d{3,4}-?\d{4}"),
    "url": re.compile(r"(?:https?://|www\.)\S+"),
    "ip": re.compile(r"\(?\d{1,3}(?:\.[\d*]{1,3}){3}\)?"),
    "size": re.compile(r"(?:- )?[\d.,]+ ?(?:[kKMG]i?[bB]|bytes)\b.*"),
    "area": re.compile(r"[\d.,]+ ?(?:平方?米|㎡|m²|sq\.? ?(?:ft|m))"),
    "rating": re.compile(r"\d(?:\.\d)? ?(?:out of|/) ?(?:5|10)(?: stars)?|\d\.\d stars?.*"),
    "location": re.compile(
        r"[A-Z][A-Za-z. ]+, [A-Z]{2}(?: \d{5})?|\D{2,10}(?:[省市县縣镇鎮乡鄉]|街道)"
    ),
    "company": re.compile(r".+(?:公司|集团| (?:Inc|Ltd|LLC|GmbH|Corp|plc)\.?)"),
    "organization": re.compile(
        r"\D{2,}(?:大学|学院|学校|医院|研究[院所]|中心|委员会|政府|(?<!书)局)"
    ),
    "shop": re.compile(r".+(?:旗舰|专营|专卖|自营)店"),
    "publisher": re.compile(r".+(?:出版社|书局| Press| Publishing)"),
    "distance": re.compile(
        r"\(?[\d.,]+ ?(?:km|mi|miles?|公里)(?: (?:from|to|away)\b.*)?|距离?.*\d.*"
    ),
    "weekday": re.compile(
        r"[(（]?(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day|\.)?"
        r"|(?:星期|[周週])[一二三四五六日天])[)）]?"
    ),
    "discount": re.compile(r"(?i:[-−]\d\d? ?%|\d\d? ?% off|save \d\d? ?%)|\d(?:\.\d)?折"),
    "year": re.compile(r"[(（](?:19|20)\d\d[)）]"),
    "status": re.compile(
        r"(?i:(?:un|not )?available|sold(?: out)?|(?:in|out of) stock|open|closed|active|pending"
        r"|expired|cancell?ed|completed|awarded)|[有无失]效|已.{1,3}|[未待].{2}|.{2}中"
    ),
    "duration": re.compile(r"[\d.]+ (?:hours?|hrs?|mins?|minutes?)(?: read)?|\d\d?-\d\d?年"),
    "date": re.compile(r"(?:0\d|1[0-2])/(?:[0-2]\d|3[01])"),
    "salary": re.compile(r"\d+[kK]?-\d+[kK](?:·\d+薪)?"),
}
_COUNT = re.compile(
    r"\(?[\d,.]+[kK万]?\+?\)? ?[人条條个個次篇]?([^\W\d_]{2,12})\)?|([^\W\d_]{2,12}) ?[(（]\d+[)）]"
)
_AROUND_A_NUMBER = re.compile(r"\W*(?:([^\W\d]{2,12}) [\d,.]+[kK万]?|[\d,.]+ ?% ([A-Za-z]{2,12}))")
_LEAD_IN = re.compile(r"[^\W\d]{2,10}(?: [^\W\d]{1,10}){0,2}")
_MOST, _SAMPLED = 0.75, 6


def counted_thing(field: CandidateField, known: Evidence) -> Iterator[str]:
    """Yield what a number counts, by its own words, its classes, its icon or its link."""
    first = field.slot.elements[0]
    if match := _COUNT.fullmatch(field.filled[0]):
        word = (match[1] or match[2]).lower()
        if match[2] or word in vocabulary().counted:
            yield vocabulary().counted.get(word, word)
    hints = [
        element.attributes.get(name) or ""
        for element in (first, *icons_of(first))
        for name in ("class", "title", "aria-label")
    ]
    hints += [re.split("[/?]", known.link.filled[0].rstrip("/"))[-1][-20:]] if known.link else []
    for name in (*known.names, *map(words_in, hints)):
        for word in map(known_ending, reversed(name)):
            if word in vocabulary().counted:
                yield vocabulary().counted[word]
                return


def name_by_values(field: CandidateField) -> str:
    """Return what most of a field's values plainly are, or ""."""
    if field.column.prefix.endswith(("No.", "#")):
        return field.column.prefix
    tags = {slot.elements[0].tag for slot in field.slots()}
    if "address" in tags:
        return "address"
    if field.slot.elements[0].is_in("time") or ("time" in tags and has_digit(field.filled[0])):
        return "date"
    values = field.filled[:_SAMPLED]
    counts = Counter(map(_value_name, values))
    # Places and firms are written in many ways, so a few plain ones speak for the rest.
    if counts["price"] > 1:
        counts["price"] += sum(map(bool, map(NUMBER.fullmatch, values)))
    few = next(
        (name for name in ("location", "company", "organization", "status") if counts[name] > 1), ""
    )
    name, count = max(counts.items(), key=lambda item: (item[1], bool(item[0])))
    return name if name and count * 2 > len(values) else few


def _is_sentence(value: str) -> bool:
    """Whether a value has clauses that give no price, as a posting does: 有钢材30吨，260元."""
    return any(has_digit(part) and not PRICE.search(part) for part in value.split("，"))


def _value_name(value: str) -> str:
    if len(value) > 40:
        return next((name for name in ("url", "distance") if _PATTERNS[name].fullmatch(value)), "")
    for name, pattern in _PATTERNS.items():
        if pattern.fullmatch(value):
            return name
    if not has_digit(value):
        return "location" if is_place(value) else ""
    if NUMBER.fullmatch(value) and value.count(".") < 2:
        return ""
    counted = _COUNT.fullmatch(value)
    if sum(map(str.isdigit, value)) * 6 >= len(value) or "ago" in value.lower():
        if PRICE.search(value):
            return "" if _is_sentence(value) else "price"
        if kind(value.lower() if "Ago" in value else value) == "date" or NUMBER.fullmatch(value):
            return "date"
        if (amount := find_amount(value)) and amount.unit and amount.unit.kind != "number":
            return "price" if amount.unit.kind == "money" else amount.unit.kind
    word = (counted[1] or counted[2]).lower() if counted else ""
    return vocabulary().counted.get(word, word)


def shared_word(values: list[str]) -> Iterator[str]:
    """Yield the field's word that short values carry, as "Beginner level" and "All levels" do."""
    brief = [words_in(value) for value in values[:8] if len(value) < 30]
    ends = Counter(w.removesuffix("s") for x in brief if len(x) > 1 for w in (x[-1], x[0]))
    for word, count in ends.most_common(1):
        is_usual = count > max(1, _MOST * len(values[:8]))
        if is_usual and role_of(word) in ("category", "other", "price"):
            yield word
    found = [_AROUND_A_NUMBER.fullmatch(value) for value in values[:_SAMPLED]]
    # "Shares 8", "58% LTV"
    for word, count in Counter(m[1] or m[2] for m in found if m).most_common(1):
        if count > max(1, len(found) / 2):
            yield word if word.isupper() else word.lower()


def lead_in(field: CandidateField) -> Iterator[str]:
    """Yield the few words that always come just before a value, as "Starting at" does."""
    before = [element.node.prev for element in field.slot.elements[:_SAMPLED]]
    texts = {collapse_spaces(n.text()) if n is not None and n.is_text_node else "" for n in before}
    if len(texts) == 1 < len(before) and _LEAD_IN.fullmatch(text := texts.pop()):
        yield text

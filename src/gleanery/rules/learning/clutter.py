"""Choosing the fields that are data: not labels, controls, decoration or repeats."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from itertools import islice

from msgspec.structs import replace

from gleanery.errors import LimitError
from gleanery.pages.text import ELLIPSES, has_word
from gleanery.rules.learning.css import ClassKind, class_kind, shared_classes
from gleanery.rules.learning.fields import HEADING_TAGS, CandidateField
from gleanery.rules.learning.header_row import FIELD_NAME
from gleanery.rules.learning.identity import FILE, is_action, is_own_link
from gleanery.rules.learning.slots import Slot
from gleanery.rules.learning.vocabulary import vocabulary
from gleanery.values.patterns import NUMBER, has_digit, kind

MOST_COLUMNS = 1000
_DECORATION_CLASS = re.compile(
    r"label|icon|btn|button|more|sep|arrow|prefix|deco|badge|cta|hint|action", re.I
)
_DECORATION = re.compile(
    r"\W*(?:(?:read|learn|view|see|show|quick|shop) \w+|more|details?|loading|tweet|by|to|on"
    r"|in|at|from|prev(?:ious)?|next|[到至由]|.{0,4}(?:详情|詳情|详细|詳細|更多|全文|查看|链接|連結))\W*",
    re.IGNORECASE,
)
_FOR_SCREEN_READERS = re.compile(r"screen-?reader|off-?screen|tooltip", re.IGNORECASE)
_POPS_UP = re.compile(r"dropdown|tooltip|popover|popup", re.IGNORECASE)
_MORE = re.compile(r"(?i:(?:read |learn |see )?more|continue reading)\W*|.{0,2}(?:更多|全文)")
_BYLINE = re.compile(r"(?:(?:posted|written|started) )?by", re.IGNORECASE)
_SHARING = re.compile(r"^mailto:\?|/(?:share|sharer|shareArticle|intent/tweet|pin/create)\b")
_CONTACT = ("mailto:", "tel:")
_PLACE_IN_PAGE = re.compile(r"(?:[?&](?:p|page|last)=\d+)*(?:#.*)?")
_SCALE = re.compile(r"(?:out of|/) ?(?:5|10)(?: stars)?", re.IGNORECASE)
_BUTTON = re.compile(r"btn|button", re.IGNORECASE)
_LONGEST_LABEL = 30
_MOST_COMMANDS = 4
_NEARLY_ALL = 0.8
"""Two links are one field if between them they cover this share of the records."""


def worth_keeping(fields: list[CandidateField]) -> list[CandidateField]:
    """Drop decoration and repeats. A dropped label becomes the name of its value."""
    fields = [field for field in fields if any(map(has_word, field.values)) or field.column.heading]
    if len(fields) > MOST_COLUMNS:
        raise LimitError("rules.too_many_fields", count=len(fields), limit=MOST_COLUMNS)
    fields = _merged(fields)
    kept: list[CandidateField] = []
    for at, field in enumerate(fields):
        if not _is_constant(field):
            kept += [field] if field.is_text or not _is_icon_or_rare(field) else []
        elif field.is_text and (named := _named_by(field, fields[:at], fields[at + 1 :])):
            named.label = named.label or _as_label(field)
        elif _BYLINE.fullmatch(field.filled[0]) and (after := fields[at + 1 : at + 2]):
            after[0].label = after[0].label or "author"
        elif (
            _SCALE.fullmatch(field.filled[0]) and at and NUMBER.fullmatch(fields[at - 1].values[0])
        ):
            fields[at - 1].label = fields[at - 1].label or "rating"
        elif field.is_text and not _is_decoration(field):
            kept.append(field)
    # Of two links to one place, the one with text has the better name and the stabler selector.
    by_score = sorted(kept, key=lambda f: (-len(f.filled), not f.slot.elements[0].size))
    distinct: dict[CandidateField, None] = {}
    for field in by_score:
        if not _is_repeat(field, distinct):
            distinct[field] = None
    kept = [field for field in kept if field in distinct]
    data = [field for field in kept if not _only_serves(field, kept)]
    for button in (field for field in kept if field.column.heading and field not in data):
        for link in (field for field in data if field.slot in button.slots()):
            link.label = link.label or button.filled[0]
    return data


def _as_label(constant: CandidateField) -> str:
    filled = constant.filled
    return filled[0].strip(":： ") if len(set(filled)) == 1 else _counted_word(constant)


def _only_serves(field: CandidateField, fields: list[CandidateField]) -> bool:
    """Tell whether a field is a control, or a shorter copy of another or a way into it."""
    filled = field.filled
    if not filled:
        return False
    if field.column.heading:
        # "View" under "Actions". Its link has a column of its own.
        is_button = any(slot.elements[0].tag in ("a", "button") for slot in field.slots())
        is_command = _is_command(filled[0]) or filled[0] == field.column.heading
        return is_button and is_command and len(set(filled)) == 1 < len(filled)
    others = [f for f in fields if f is not field and f.column.attribute == field.column.attribute]
    if field.is_link:
        words = (f for f in fields if f.is_text and field.slot in f.slots())
        is_button = all(map(_are_commands, words))
        if is_button and is_action(filled[0], field.label) and not filled[0].startswith(_CONTACT):
            return any(not is_action(f.filled[0], f.label) for f in others if f.filled)
        if is_button and _is_for_members(field):
            # On another host, it is the way to the shop or the employer.
            host = filled[0].split("/")[:3]
            return any(is_own_link(f.values) and f.values[0].split("/")[:3] == host for f in others)
        if is_button and _MORE.fullmatch(field.label):
            return any(
                is_own_link(f.values) and f.slot.elements[0].size and not f.label for f in others
            )
        tags = (f for f in fields if f.is_text and f.slot is field.slot and f.column.every)
        is_of_a_list = len(field.slot.elements) > len(filled) and any(tags)
        if is_of_a_list and others and not is_own_link(field.values):
            return True  # It would be the first tag's link alone.
        return any(_holds(field, other, _leads_into) for other in others)
    if not field.is_text:
        return False
    if len(set(filled)) == 1 < len(filled) and (is_action("", filled[0]) or filled[0][-1] in ":："):
        return not field.column.after
    if len(set(filled)) <= _MOST_COMMANDS and _are_commands(field):
        return True
    if filled[0][0] + filled[0][-1] == "{}":
        return True  # Data for a script.
    around = (slot.elements[0] for slot in field.slots() if slot.parent)
    is_control = any(e.tag == "button" or _POPS_UP.search(" ".join(e.classes)) for e in around)
    if is_control or all(is_action("", text) for text in filled):
        # "Add Oak table to the cart"
        return any(_holds(field, other, _mentions) for other in others)
    is_long = max(map(len, filled)) > _LONGEST_LABEL and not field.label
    return is_long and any(
        _holds(field, other, _is_shortened) or _is_near_copy(field, other) for other in others
    )


def _is_command(text: str) -> bool:
    return _DECORATION.fullmatch(text) is not None or is_action("", text)


def _are_commands(field: CandidateField) -> bool:
    """Tell whether a field's few texts are all on buttons, such as "Save" and "Read more"."""
    is_button = any(s.elements[0].tag in ("a", "button") for s in field.slots() if s.parent)
    texts = set(field.filled)
    return is_button and len(texts) * 2 < len(field.filled) and all(map(_is_command, texts))


def _is_for_members(link: CandidateField) -> bool:
    """A button that crawlers are told not to follow acts on the record, unless it is a download."""
    element = link.slot.elements[0]
    is_button = _BUTTON.search(" ".join(element.classes)) is not None
    is_shut = "nofollow" in (element.attributes.get("rel") or "")
    return is_button and is_shut and not FILE.search(link.filled[0])


def _is_near_copy(field: CandidateField, other: CandidateField) -> bool:
    """Tell whether a text is another's but for a few records, where it is cut off sooner."""
    odd = [(a, b) for a, b in zip(field.values, other.values, strict=True) if a != b]
    is_same = len(odd) <= (1 - _NEARLY_ALL) * len(field.filled) or (
        len(odd) < len(field.filled) and all(a and b.startswith(a) for a, b in odd)
    )
    return bool(odd) and is_same and all(len(a) < len(b) and a[:12] in b for a, b in odd)


def _holds(field: CandidateField, other: CandidateField, test: Callable[[str, str], bool]) -> bool:
    """Tell whether a test holds of two fields wherever the first is filled, and they differ."""
    pairs = zip(field.values, other.values, strict=True)
    return field.values != other.values and all(b and test(a, b) for a, b in pairs if a)


def _mentions(text: str, value: str) -> bool:
    return len(text) > len(value) > 2 and value[:12] in text


def _leads_into(link: str, page: str) -> bool:
    """Tell whether a link is to a place on a page, or to one of its further pages."""
    return link.startswith(page) and _PLACE_IN_PAGE.fullmatch(link, len(page)) is not None


def _is_shortened(text: str, whole: str) -> bool:
    is_cut_short = text.endswith(ELLIPSES) and whole.startswith(text.rstrip(".… "))
    return text == whole or (is_cut_short and len(text) < len(whole))


def _merged(fields: list[CandidateField]) -> list[CandidateField]:
    """Join the fields that are one thing in records of different shapes."""
    kept: list[CandidateField] = []
    for field in fields:
        partial = (other for other in kept if "" in other.values) if "" in field.values else ()
        twins = (other for other in partial if _are_one_field(field, other))
        twin = max(twins, key=lambda other: len(other.filled), default=None)
        if twin is None:
            kept.append(field)
            continue
        twin.values = [one or other for one, other in zip(twin.values, field.values, strict=True)]
        twin.other_slots = [*twin.other_slots, field.slot]
        twin.without = [*twin.without, *field.without]
    return kept


def _are_one_field(field: CandidateField, other: CandidateField) -> bool:
    if any(map(all, zip(field.values, other.values, strict=True))):
        return False
    if replace(field.column, without="") != replace(other.column, without=""):
        return False
    if not field.filled or not other.filled or _cell(field) is not _cell(other):
        return False
    marks = _marks(field), _marks(other)
    if not field.is_text:
        return marks[0] == marks[1] and len(field.filled + other.filled) > _NEARLY_ALL * len(
            field.values
        )
    if marks[0] & marks[1]:
        return True
    one, two = field.slot.elements[0], other.slot.elements[0]
    kinds = {kind(field.filled[0]), kind(other.filled[0])}
    # The classes around a passage or a date say more of the record's layout than of the value.
    is_unmarked = not any(marks) or (one.classes == two.classes and kinds <= {"long", "date"})
    is_whole = len(field.filled + other.filled) == len(field.values)
    return is_unmarked and is_whole and one.tag == two.tag and len(kinds) == 1


def _cell(field: CandidateField) -> Slot | None:
    return next((slot for slot in field.slots() if slot.elements[0].tag in ("td", "th")), None)


def _marks(field: CandidateField) -> set[str]:
    """Return the nearest classes and heading tags on or around a field."""
    for slot in islice(field.slots(), 3):
        marks = {
            name for name in shared_classes(slot.elements) if class_kind(name) is ClassKind.SEMANTIC
        }
        marks |= HEADING_TAGS & {slot.elements[0].tag}
        if marks and slot.parent is not None:
            return marks
    return set()


def _is_icon_or_rare(field: CandidateField) -> bool:
    """Tell whether a link or image is an icon or a share button, or is very rare."""
    filled = field.filled
    is_icon = field.slot.elements[0].tag == "img" and len(set(filled)) * 4 <= len(filled)
    return (
        is_icon
        or bool(filled and _SHARING.search(filled[0]))
        or len(filled) * 10 < len(field.values)
    )


def _is_constant(field: CandidateField) -> bool:
    filled = field.filled
    if len(field.values) == 1 or (field.is_text and (field.label or field.column.heading)):
        return False
    if len(set(filled)) > 1:
        return bool(_counted_word(field))
    return len(filled) > 1 or (bool(filled) and filled[0].endswith((":", "：")))


def _counted_word(field: CandidateField) -> str:
    """Return "comments" for a text that is only ever "comment" or "comments"."""
    words = {vocabulary().counted.get(text.lower(), "") for text in set(field.filled)}
    return words.pop() if len(words) == 1 else ""


def _named_by(
    constant: CandidateField, before: list[CandidateField], after: list[CandidateField]
) -> CandidateField | None:
    """Return the field that a constant text is the label of."""
    text = constant.filled[0]
    if len(text) > _LONGEST_LABEL or has_digit(text):
        return None
    last = before[-1] if before else None
    if last and text.islower() and _counted_word(constant) and _is_count_of(last, constant):
        return last
    for field in after[:2]:
        if field.is_link and field.slot in constant.slots():
            if _is_caption(constant, field.slot):
                return None
            # A button's words name its link, but a brand inside a title does not.
            return field if field.slot.elements[0].size <= len(text.encode()) + 8 else None
    element = constant.slot.elements[0]
    is_column = element.tag in ("td", "th") and len(list(constant.slots())) == 2
    is_label = text.endswith((":", "：")) or (
        element.tag in ("label", "dt", "th") and not is_column
    )
    is_label |= any("label" in name for name in element.classes) and text.count(" ") < 2
    following = next((field for field in after if field.is_text), None)
    if following and following.slot.elements[0].is_in(*HEADING_TAGS) and text[-1] not in ":：":
        return None  # A word above a headline is its section or its kind.
    if following and (is_label or _is_pair(constant, following)):
        same_records = all(
            label for label, value in zip(constant.values, following.values, strict=True) if value
        )
        if same_records and (is_label or not _is_constant(following)):
            return following
    is_figure = last and all(kind(x.replace(" ", "")) in ("number", "price") for x in last.filled)
    return last if last and is_figure and _is_pair(constant, last) else None


def _is_count_of(number: CandidateField, word: CandidateField) -> bool:
    are_together = [*map(bool, number.values)] == [*map(bool, word.values)]
    return are_together and not number.label and all(map(NUMBER.fullmatch, number.filled))


def _is_pair(label: CandidateField, value: CandidateField) -> bool:
    """Tell whether two texts are all that an element inside the record holds."""
    around = next((slot for slot in label.slots() if slot in value.slots()), None)
    if around is None or around.parent is None or not value.is_text:
        return False
    is_named = any(
        class_kind(name) is ClassKind.SEMANTIC for name in shared_classes(label.slot.elements)
    )
    if is_named and around is not label.slot and not _is_decoration(label):
        return False
    # An amount's sign or unit may be a text of its own.
    most = 1 + (1 if value.slot is around else max(e.end - e.start for e in value.slot.elements))
    if len(label.filled) != len(value.filled) or any(
        e.end - e.start > most for e in around.elements
    ):
        return False
    return bool(FIELD_NAME.search(label.filled[0])) or all(map(has_digit, value.filled))


def _is_decoration(field: CandidateField) -> bool:
    """A text that every record on this page repeats may still be data, such as a date or a city."""
    text = field.filled[0]
    if _FOR_SCREEN_READERS.search(" ".join(field.slot.elements[0].classes)):
        return True
    if has_digit(text):
        return False
    if text.endswith((":", "：")) or field.without or _DECORATION.fullmatch(text):
        return True
    for slot in field.slots():
        element = slot.elements[0]
        if (
            element.tag in ("a", "button", "label")
            and slot.parent
            and element.end - element.start == 1
        ):
            if _is_caption(field, slot):
                return False
            # The same words on links to different places are a button.
            targets = {each.attributes.get("href") or "#" for each in slot.elements}
            return (
                len(targets) > 1
                or targets.pop().startswith(("#", "javascript"))
                or is_action("", text)
            )
    if len(field.filled) < len(field.values):
        return False  # A badge that only some records have says something about them.
    classes = " ".join(shared_classes(field.slot.elements))
    return text.endswith(("?", "？")) or _DECORATION_CLASS.search(classes) is not None


def _is_caption(text: CandidateField, link: Slot) -> bool:
    """A word on the record's own picture is about the record, unless it invites a click."""
    if text.slot is link or _is_command(text.filled[0]):
        return False
    pictures = (element.node.css_first("img") for element in link.elements)
    return len({picture.attrs.get("src") for picture in pictures if picture}) > 2


def _is_repeat(field: CandidateField, others: Iterable[CandidateField]) -> bool:
    """Tell whether a field says nothing that one of the others does not."""
    filled = field.filled
    if filled and filled[0].startswith(("tel:", "mailto:")):
        return any(other.filled[:1] == [filled[0].partition(":")[2]] for other in others)
    if field.is_text:
        # Two counts may both be 0 all down this page, and differ on the next.
        may_be_chance = len(set(filled)) < 3 or field.slot.elements[0].tag == "td"
        if not filled or (may_be_chance and len(filled[0]) <= 20):
            return False
        others = (other for other in others if field.label in ("", other.label))
    return any(
        all(
            not value or value == twin
            for value, twin in zip(field.values, other.values, strict=True)
        )
        for other in others
    )

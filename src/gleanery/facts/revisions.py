"""Reading a posting that corrects another, where an old value stands beside the new one."""

from __future__ import annotations

import re

from gleanery.facts.labels import FieldLabels, Found
from gleanery.facts.text import Text, any_of
from gleanery.facts.values import read_value

_CHANGE = "(?:更正|变更|修改|调整|更改|延期|延长|推迟|顺延|提前|改)"
_OLD = (
    rf"{_CHANGE}前|(?<!\w)(?:\d\d?)?原(?!公告的|[因则件料材厂])"
    r"|\b(?:original|previous|old|instead of)\b"
)
_NEW = rf"{_CHANGE}[后为至到]|(?<!\w)现(?![场金])|\b(?:new|revised|amended|read)\b"
_MARKER = re.compile(f"(?P<old>{_OLD})|{_NEW}")
_SIDE_BY_SIDE = re.compile(rf"(?:{_OLD})[^\n\d:]{{0,8}}\n(?:{_NEW})")
# What may stand between a label and its new value: "…: 3 May, now put off to".
_UP_TO_NEW = (
    r"%s(?P<old>(?:[^。;,\n]|,(?= ?\d)|(?<=[间期额价:])\n){0,60}?)"
    rf"(?:(?:[,;。\n]\s?(?:现(?:因故)?)?)?{_CHANGE}[为至到]"
    r"|(?:extended|changed|postponed|revised|amended|moved)(?: from [^\n;]{4,40}?)? (?:to|until) )"
    r"[:\s\"“]*"
)
_REACH = 400


def is_old(heading: str) -> bool:
    return re.search(_OLD, heading) is not None


def find_revised(labels: FieldLabels, text: Text, rank: int) -> list[Found]:
    """Return the values that the label of this rank has once a text's corrections are made."""
    label, folded = labels.field.labels[rank], text.folded
    for change in () if "{}" in label else any_of([label], _UP_TO_NEW).finditer(folded):
        context = labels.context(folded[change.start() : change.start("old")], is_sure=False)
        value = read_value(text, change.end(), context)
        if value and not labels.is_other(folded, change.start()):
            return [Found(value, change.start())]
    stated = list(labels.find_all(text, rank))
    if stated and (table := _SIDE_BY_SIDE.search(folded)) and table.end() <= stated[-1].start:
        # The new cell follows the old, with the label again or with none.
        last = stated[-1]
        context = labels.context(folded[last.start : last.value.end].partition("\n")[0], False)
        beside = read_value(text, folded.find("\n", last.value.end) + 1 or len(folded), context)
        return [Found(beside or last.value, last.start)] if beside or len(stated) > 1 else []
    return [one for one in stated if not _is_superseded(folded, one.start)]


def _is_superseded(folded: str, start: int) -> bool:
    """Whether a place is in a line about the old text, or between that and the new text."""
    markers = list(_MARKER.finditer(folded, max(0, start - _REACH), start))
    if not (markers and markers[-1]["old"]):
        return False
    is_near = "\n" not in folded[markers[-1].end() : start]
    return is_near or re.search(_NEW, folded[start : start + _REACH]) is not None

"""Which columns tell one record from another, and which change by themselves."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec.structs import replace

from gleanery.pages.urls import comparable
from gleanery.rules.rule import Column, Row, Rule
from gleanery.values.headings import hints_at
from gleanery.values.patterns import AGO, has_digit

FILE = re.compile(r"\.(?:pdf|docx?|xlsx?|pptx?|zip|rar|mp[34])(?:$|\?)", re.IGNORECASE)
_VERBS = (
    "save|fav|favou?rites?|bookmark|collect|wishlist|cart|basket|buy|compare|share|sharer|login"
    "|signin|register|vote|like|follow|subscribe|reply|report|edit|delete|remove|print|hide|add"
)
_ACTION_URL = re.compile(
    # The verb is the path's last word, or comes before an id: /news/report-2024 is no action.
    rf"/(?:{_VERBS})(?:\.[a-z]{{2,4}})?/?(?:\?|$|\d+/?$)|/(?:cart|basket|wishlist)/"
    rf"|[?&](?:action|act|do|op)=(?:{_VERBS})|add[-_]?to[-_]?(?:cart|basket)|^(?:mailto|tel):",
    re.IGNORECASE,
)
_ACTION_TEXT = re.compile(
    rf"(?:{_VERBS}|log in|sign in|send message)\b.{{0,16}}"
    r"|.{0,2}(?:收藏|分享|举报|删除|编辑|关注|购物车|对比|登录|点赞)到?",
    re.IGNORECASE,
)
# Pages that many records lead to, even if no two on this page do.
_SHARED_URL = re.compile(
    r"[/?&](?:users?|u|members?|profiles?|authors?|tags?|categor(?:y|ies)|cat|sellers?|shops?"
    r"|stores?|compan(?:y|ies)|carriers?|brands?|city)[/=]",
    re.IGNORECASE,
)
_SHARED_NAME = re.compile(
    r"author|user|seller|shop|store|compan|carrier|shipper|brand|categor|tag|city|origin|destina"
    r"|作者|用户|卖家|店铺|公司|承运|货主|发布人|联系人|品牌|分类|类别|城市|地区|出发地|目的地",
    re.IGNORECASE,
)
_POSITION_IN_URL = re.compile(r"[?&](?:pos|position|rank)=\d", re.IGNORECASE)
_ROW_NUMBER_NAME = re.compile(
    r"#|№|no\.?|n|num|number|s/?n|row|rank|index|idx|seq|pos|position|序号?|序號|项次|排名|名次",
    re.I,
)
_MOSTLY = 0.8
_COUNT = re.compile(r"\D{0,12}\d[\d,. /]*\D{0,12}")
_AGO = re.compile(AGO, re.IGNORECASE)
_TIME_WORDS = re.compile(
    r"[\W\d_秒分钟鐘小时時天周週星期个個月年日号前今昨刚半两上下午约发發布佈表更新刷回复于於最后间間]"
    r"|(?<![a-z])(?:(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|week|mo(?:nth)?|y(?:ea)?r)s?|[smhdwy]"
    r"|ago|an?|about|at|on|[ap]m|just|now|today|yesterday|last|posted|updated|published|added"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)(?![a-z])",
    re.IGNORECASE,
)


def with_identity(rule: Rule, rows: Sequence[Row]) -> Rule:
    """Return the rule with its identity and its drifting columns judged from sample rows."""
    cells = [[row[at] for row in rows] for at in range(len(rule.columns))]
    drifting = [_drifts(column, values) for column, values in zip(rule.columns, cells, strict=True)]
    if all(drifting):
        return rule
    columns = tuple(replace(c, drifts=d) for c, d in zip(rule.columns, drifting, strict=True))
    if rule.identity:
        return replace(rule, columns=columns)
    # A row that is posted twice shares its link with itself only.
    steady = [values for values, drifts in zip(cells, drifting, strict=True) if not drifts]
    distinct = list(dict(zip(zip(*steady, strict=True), rows, strict=True)).values())
    for at, column in enumerate(columns):
        links = [row[at] for row in distinct]
        is_link = column.name == "link" and not column.drifts
        if is_link and is_own_link(links) and not _is_shared_link(columns, at, links):
            return replace(rule, columns=columns, identity=(column.name,))
    return replace(rule, columns=columns)


def is_own_link(links: Sequence[str]) -> bool:
    """Tell whether every row has a link, and each leads somewhere else."""
    if not links or not all(links):
        return False
    # Posts of one thread differ only after the #, which `comparable` leaves out.
    return len({(comparable(link), link.partition("#")[2]) for link in links}) == len(links)


def is_action(link: str, text: str = "") -> bool:
    """Tell whether a link does something to a record, such as saving it, rather than show it."""
    return bool(_ACTION_URL.search(link) or _ACTION_TEXT.fullmatch(text))


def is_row_number(values: Sequence[str]) -> bool:
    """Tell whether values count the rows of this page, or of a later page of the same length."""
    numbers = [value.strip("#.、()[] ") for value in values[:12]]
    if len(numbers) < 2 or not all(n.isdecimal() and len(n) < 7 for n in numbers):
        return False
    first = int(numbers[0])
    return all(int(number) == first + at for at, number in enumerate(numbers)) and (
        first <= 1 or (first % 5 == 1 and first < 1000)
    )


def _is_shared_link(columns: tuple[Column, ...], at: int, links: list[str]) -> bool:
    """Tell whether a link is to the row's author or company, which its next row may share."""
    texts = [column for column in columns if not column.attribute and not column.drifts]
    own = [column for column in texts if columns[at].selector.startswith(column.selector)]
    if own and own[0] is texts[0] and not _SHARED_NAME.search(own[0].name):
        return False
    is_named = bool(own) and _SHARED_NAME.search(own[0].name) is not None
    is_shared = all(_SHARED_URL.search(link) for link in links)
    return len(texts) > 1 and (is_named or is_shared)


def _drifts(column: Column, values: list[str]) -> bool:
    filled = [value for value in values[:200] if value]
    if not filled:
        return False
    if column.attribute == "href":
        return all(_POSITION_IN_URL.search(link) for link in filled)
    if _ROW_NUMBER_NAME.fullmatch(column.name) and is_row_number(values):
        return True
    if all(len(value) < 60 for value in filled):
        relative = sum(_AGO.search(value) is not None for value in filled)
        dated = sum(has_digit(value) or _AGO.search(value) is not None for value in filled)
        if (
            relative
            and dated >= _MOSTLY * len(filled)
            and (relative * 2 > len(filled) or max(map(len, filled)) < 24)
            # Other words tell records apart, so such a column is kept in the comparison.
            and not any(_TIME_WORDS.sub("", value) for value in filled)
        ):
            return True
    counts = [value for value in filled if _COUNT.fullmatch(value)]
    return len(counts) * 2 > len(filled) and (
        hints_at(column.name, "counter") or all(hints_at(value, "counter") for value in counts)
    )

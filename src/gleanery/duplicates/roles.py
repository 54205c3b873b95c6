"""What a column is for, as far as its heading tells."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from gleanery.text.fold import fold, has_han
from gleanery.values.amounts import Unit
from gleanery.values.infer import split_heading

Role = Literal[
    "posting",
    "counter",
    "source",
    "site",
    "posted",
    "date",
    "origin",
    "destination",
    "title",
    "phone",
    "amount",
    "vehicle",
    "",
]

# The first that matches the whole heading, less spaces and punctuation, gives the role.
_HEADINGS: dict[Role, str] = {
    # These describe the posting rather than the thing. A lot or project number is not one of them.
    "posting": r"(?:post|posting|listing|ad|record|row|info|信息|帖子|货源|车源|记录)?(?:id|编号)"
    r"|(?:detail|page|source)?(?:url|link|href)|链接|网址|操作|keywords"
    r"|(?:crawled|scraped|fetched)(?:at|on)?|(?:采集|抓取)时间",
    # So do these, when they hold a number. A hotel has other views.
    "counter": r"序号|行号|rownumber|rank|排名|views?|viewcount|hits|clicks|likes|人气"
    r"|(?:浏览|点击|阅读|查看|访问|关注)(?:量|数|次数|人数)?",
    # Who published it; but beside a destination, a source is where the route starts.
    "source": r"source|website|(?:信息|数据)?来源(?:网站|平台)?|网站",
    # Who published a load. In other records, these may be a building site or half board.
    "site": r"site|board|platform|站点|平台",
    "posted": r"(?:发布|更新|刷新|发表|发帖|添加|录入)(?:时间|日期|于)?"
    r"|(?:date|time|last)?(?:posted|published|updated|created|added|listed)(?:at|on|date|time)?"
    r"|(?:post|pub|publish|update)(?:date|time)",
    "origin": r"(?:出发|始发|起始|起运|发货|装货|装车)(?:地|地点|城市|站|港)"
    r"|起点|起点城市|始发|出发|发站"
    r"|(?:origin|from|pickup|departure)(?:city|place|location)|origin|from",
    "destination": r"(?:目的|到达|卸货|收货|到货)(?:地|地点|城市|站|港)|终点|终点城市|到站"
    r"|(?:destination|dest|to|delivery|arrival)(?:city|place|location)|destination|dest|to",
    "date": r".*(?:日期|时间|date|time|day|deadline)",
    "title": r"title|name|headline|subject|.*(?:标题|名称)|品名",
    "phone": r".*(?:电话|手机|手机号|传真|phone|mobile|fax)|tel|联系方式",
    "amount": r".*(?:价|价格|费|费用|金额|预算|重量|载重|吨位|体积|车长"
    r"|price|cost|rate|amount|budget|weight)",
    "vehicle": r"车型|车辆类型|车辆|用车|(?:truck|vehicle|trailer)(?:type)?",
}


@dataclass(frozen=True, eq=False, slots=True)
class ColumnRole:
    """A column as one source heads it."""

    slot: str
    """The same in every source that fills the column."""
    role: Role
    multiplier: float
    unit: Unit | None
    is_chinese: bool
    chosen: bool
    """The user said that it counts."""
    drifts: bool


# Facts are remembered by column, so sources with the same headings should get the same object.
@lru_cache(maxsize=4096)
def column_of(
    slot: str, heading: str, label: str = "", chosen: bool = False, drifts: bool = False
) -> ColumnRole:
    """Judge a column by its source's heading and by the collection's `label` for it."""
    name, multiplier, unit = split_heading(heading)
    role = _role(split_heading(label)[0]) or _role(name)
    if chosen and role in ("posting", "counter", "source", "site", "posted"):
        role = "date" if role == "posted" else ""
    return ColumnRole(
        slot, role, multiplier, unit, bool(has_han(name + label)), chosen, drifts and not chosen
    )


def _role(heading: str) -> Role:
    letters = re.sub(r"[\W_]", "", fold(heading))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, letters)), "")

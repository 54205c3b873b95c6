"""What a column's heading means: 出发地, 起点 and From are all the origin.

The wordings are model-written, for freight, tenders, shops and job boards.
"""

from __future__ import annotations

import re

from gleanery.text.fold import fold
from gleanery.values.infer import split_heading

# The whole heading, in lower case and with nothing between its words.
_WORDINGS = {
    "origin": "(?:出发|始发|起始|起运|启运|发货|装货|装车|提货|取货|发车|起点)"
    "(?:地|地点|城市|站|地区|点)"
    "|起点|出发|始发|发站|从|(?:from|origin|departure|pickup|loading)(?:city|location|place|point)?"
    "|shipfrom|orig|start",
    "destination": "(?:目的|到达|到货|收货|卸货|卸车|送货|送达|抵达|终点)"
    "(?:地|地点|城市|站|地区|点)"
    "|终点|到达|到站|到|至|发往|运往|去向|shipto|dest|end"
    "|(?:to|destination|arrival|delivery|dropoff|unloading)(?:city|location|place|point)?",
    "route": "线路|路线|运输[线路]{2}|起止地|起讫地|route|lane",
    "cargo": "(?:货物|货品|货源|物品)(?:名称|名|类型|种类|品类|类别|品种|信息)?"
    "|运输货物|货名|品名|货类|货种"
    "|(?:cargo|goods|commodity|freight|load)(?:name|type)|cargo|goods|commodity|load",
    "truck": "(?:所需|需求|需要|要求|用车)?(?:车型|车辆类型|车辆|车种)(?:要求|需求)?|用车类型"
    "|(?:truck|vehicle|trailer|equipment|body)(?:type)?",
    "weight": "(?:货物|总)?重量|货重|吨位|吨数|载重量?|(?:cargo|load|total)?weight|wt|tonnage|tons",
    "volume": "(?:货物)?体积|方数|容积|volume|cbm",
    "length": "(?:所需|需求)?车长(?:要求)?|(?:车辆|车厢)?长度|(?:truck|vehicle|trailer)?length",
    "distance": "距离|里程|运距|distance|miles|mileage",
    "price": "(?:参考|期望|意向|货主|运输)?(?:运费|运价|价格|报价|出价|费用)"
    "|金额|总价|售价|价钱|现价"
    "|(?:freight|total|offered)?(?:price|rate|cost|charge|fee)|pay|offer|amount|quote",
    "deposit": "保证金|[订定押]金|deposit",
    "budget": "(?:项目|采购)?预算(?:金额)?|budget",
    "salary": "薪资|薪酬|工资|月薪|待遇|salary|wage",
    "date": "日期|时间|date|time|datetime|when",
    "date posted": "(?:发布|发表|信息|录入|公告|更新|刊登|登记|上架)(?:日期|时间|于)"
    "|pubdate|postdate"
    "|(?:date)?(?:posted|published|updated|listed|created|added)(?:on|at|date|time)?",
    "date of loading": "(?:装货|装车|发货|提货|出发|发车|用车|起运)(?:日期|时间|日)"
    "|(?:pickup|loading|load|ship|departure|ready)(?:date|time)",
    "date of delivery": "(?:卸货|到货|送达|到达|交货)(?:日期|时间|日)"
    "|(?:delivery|arrival|dropoff)(?:date|time)|eta",
    "date of closing": "(?:投标|报名)?(?:截止|截标|结束)(?:日期|时间)|有效期至?"
    "|deadline|closes|expires|(?:closing|due|expiry)date",
    "phone": "(?:联系)?(?:电话|手机)(?:号|号码)?|联系方式"
    "|(?:contact)?(?:tel|telephone|phone|mobile)(?:no|number)?",
    "contact": "联系人(?:姓名)?|contact(?:name|person)?",
    "company": "(?:公司|企业)(?:名称|名)?|company(?:name)?|firm",
    "buyer": "(?:采购|招标|建设)(?:人|单位|方)(?:名称)?|业主(?:单位)?|buyer|purchaser",
    "title": "(?:信息|公告|项目)?标题|(?:公告|项目)名称|名称|title|name|subject|headline",
    "link": "(?:详情)?链接|网址|link|url|href",
    "image": "图片|照片|image|photo|picture|thumbnail",
    "remark": "备注|说明|附言|(?:remark|note|comment)s?",
    "description": "描述|简介|摘要|description|summary",
    "status": "状态|status",
    "region": "(?:所在|所属)?(?:地区|区域)|所在地|region|area|location",
    "category": "类别|分类|类型|category|type",
    "quantity": "数量|件数|quantity|qty",
    "author": "作者|author",
    "brand": "品牌|brand",
}
_WHOLE = {meaning: re.compile(wording) for meaning, wording in _WORDINGS.items()}
# Where the cells show what a column holds, a part of its heading is enough to say which one.
_CUES = {
    "place": {
        "origin": re.compile(
            "起|始|出发|装|提货|取货|发[货车运站出]|from|orig|pick|depart|start|(?<!un)load"
        ),
        "destination": re.compile(
            "到|终|止|目的|卸|收货|交货|送|达|往|^to|to$|dest|deliver|drop|arriv|unload|^end"
        ),
    },
    "date": {
        "date posted": re.compile("发布|更新|刷新|post|publish|updat|creat"),
        "date of loading": re.compile("装|提货|发[货车运]|出发|起运|pick|(?<!un)load|ship|depart"),
        "date of delivery": re.compile("卸|到[货达]|送达|deliver|arriv|unload"),
        "date of closing": re.compile("截|到期|有效|clos|expir|due|deadline"),
    },
    "phone": {"phone": re.compile("^(?:联系|联络|咨询|contact)")},
    "money": {"price": re.compile("运费|运价|运输费|^freight$")},
}
_OF_A_PLACE = re.compile("(?:城市|地点?|港|city|town|location|place)$")
_BETWEEN_WORDS = re.compile(r"[\W_]+")


def plain_name(heading: str) -> str:
    """Return a heading less its unit, case, width, spaces and punctuation."""
    name = fold(split_heading(heading).name)
    return _BETWEEN_WORDS.sub("", name) or name


def meaning(name: str, holds: str) -> str:
    """Return what a plain name stands for, given the kind of its values; "" if it is unknown."""
    # Only Chinese places are known by their cells; for others, the heading must say so.
    holds = "place" if holds == "text" and _OF_A_PLACE.search(name) else holds
    cued = [meant for meant, cue in _CUES.get(holds, {}).items() if cue.search(name)]
    if len(cued) == 1:
        return cued[0]
    return next((meant for meant, wording in _WHOLE.items() if wording.fullmatch(name)), "")

"""Small freight boards with invented loads.

They differ as real ones do: cards in UTF-8 on one, a GBK table with other headings on another,
and some loads posted on both. A third is in English.
"""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, timedelta
from random import Random
from typing import NamedTuple

_LOADS, _NEW_A_DAY, _PER_PAGE = 180, 3, 20
_CITIES = ("北京", "上海", "广州", "成都", "武汉", "西安", "郑州", "济南", "杭州", "昆明")
_TRUCK_FOR = {
    "冷冻海鲜": "冷藏车",
    "鲜奶": "冷链车",
    "水果": "冷藏车",
    "螺纹钢": "平板车",
    "挖掘机": "平板车",
    "饲料": "高栏车",
    "家具": "厢式车",
    "家电": "厢式车",
}
_ENGLISH_WORDS = (
    "Denver, Chicago, Phoenix, Dallas, Atlanta, Seattle, Boston, Miami, Houston, Memphis, "
    "Frozen fish, Fresh milk, Fruit, Steel bars, Excavator, Animal feed, Furniture, Appliances, "
    "Reefer, Reefer, Flatbed, Hopper, Dry van"
)
_TRUCKS = dict.fromkeys(_TRUCK_FOR.values())
_ENGLISH = dict(zip([*_CITIES, *_TRUCK_FOR, *_TRUCKS], _ENGLISH_WORDS.split(", "), strict=True))
_MENU = "<nav><a href='#'>首页</a> <a href='#'>找货源</a> <a href='#'>找车源</a></nav>"


class _Load(NamedTuple):
    number: int
    origin: str
    destination: str
    cargo: str
    truck: str
    tonnes: int
    price: int
    day: date


def boards(folder: str, day: int) -> dict[str, bytes]:
    """Return the boards' files by their paths, as they stand `day` days after the start."""
    loads = _loads(_LOADS + _NEW_A_DAY * day)
    loads = loads[_LOADS:][::-1] + loads[:_LOADS]
    # Each day one price is raised and one load is taken.
    raised, taken = range(8999, 8999 - 2 * day, -2), range(8998, 8998 - 2 * day, -2)
    loads = [
        load._replace(price=load.price + 150 * (load.number in raised))
        for load in loads
        if load.number not in taken
    ]
    files = _pages(f"{folder}/cards", loads[:-60], _cards) | _pages(
        f"{folder}/table", loads[-80:], _table, "gbk"
    )
    return files | _pages(f"{folder}/english", loads[:-120], _english)


def _loads(count: int) -> list[_Load]:
    chance, loads = Random(7), []
    for age in range(count):
        start, end = chance.sample(range(len(_CITIES)), 2)
        cargo, tonnes = chance.choice(list(_TRUCK_FOR)), chance.randint(5, 32)
        price = 10 * (80 + tonnes * (6 + 2 * abs(start - end)) + chance.randint(0, 60))
        day = date.today() - timedelta(days=age // 6 if age < _LOADS else 0)
        number = 9000 - age if age < _LOADS else 9001 + age - _LOADS
        route = (_CITIES[start], _CITIES[end])
        loads.append(_Load(number, *route, cargo, _TRUCK_FOR[cargo], tonnes, price, day))
    return loads


def _pages(
    folder: str, loads: list[_Load], layout: Callable[[list[_Load]], str], encoding: str = "utf-8"
) -> dict[str, bytes]:
    head, pager, onward = f"<title>货源信息</title>{_MENU}", "共{}条 第{}页", "下一页"
    if layout is _english:
        head, pager, onward = "<title>Loads</title>", "{} results, page {}", "Next"
    pages = {}
    for number, start in enumerate(range(0, len(loads), _PER_PAGE), 1):
        shown = loads[start : start + _PER_PAGE]
        link = f"<a href='{number + 1}.html'>{onward}</a>" if shown[-1] != loads[-1] else ""
        pages[f"{folder}/{number}.html"] = (
            f"<!DOCTYPE html><meta charset={encoding}>{head}<main>{layout(shown)}"
            f"<div class=pager>{pager.format(len(loads), number)} {link}</div></main>"
        ).encode(encoding)
    return pages


def _cards(loads: list[_Load]) -> str:
    cards = "".join(
        f"<div class=load><p>出发地：{load.origin}</p><p>目的地：{load.destination}</p>"
        f"<p>货物：{load.cargo}</p><p>车型：{load.truck}</p><p>重量：{load.tonnes}吨</p>"
        f"<p>运费：{load.price}元</p><p>发布日期：{load.day}</p>"
        f"<a href='load-{load.number}.html'>详情</a></div>"
        for load in loads
    )
    return f"<div class=loads>{cards}</div>"


def _table(loads: list[_Load]) -> str:
    rows = "".join(
        f"<tr><td>{load.day}<td>{load.origin}<td>{load.destination}<td>{load.cargo}"
        f"<td>{load.tonnes}吨<td>{load.truck}<td>{load.price}元"
        for load in loads
    )
    return f"<table><tr><th>发布日期<th>起点<th>终点<th>货物<th>重量<th>车型<th>运价{rows}</table>"


def _english(loads: list[_Load]) -> str:
    rows = "".join(
        f"<tr><td>L{load.number}<td>{_ENGLISH[load.origin]}<td>{_ENGLISH[load.destination]}"
        f"<td>{_ENGLISH[load.truck]}<td>{_ENGLISH[load.cargo]}, about {load.tonnes} t in all"
        f"<td>${load.price:,}"
        for load in loads
    )
    return f"<table><tr><th>Load<th>From<th>To<th>Truck<th>Notes<th>Rate{rows}</table>"

"""Two small freight boards with invented loads, served on loopback.

They differ as real ones do: cards in UTF-8 on one, a GBK table with other headings on the other,
and some loads posted on both.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread
from typing import NamedTuple

from gleanery.demo.portal import portal

FOLDER = "/gleanery-demo"

_PER_PAGE = 20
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


@contextmanager
def serving() -> Iterator[list[str]]:
    """Serve the boards and the portal, and yield the URL of each one's first page."""
    loads = _loads(180)
    pages = _board("cards", loads[:120], "utf-8") | _board("table", loads[100:], "gbk")
    pages |= portal(f"{FOLDER}/tenders")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            body = pages.get(self.path, b"")
            self.send_response(200 if body else 404)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_: object, **__: object) -> None:
            """Keep the demo's own output readable."""

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            home = f"http://127.0.0.1:{server.server_port}{FOLDER}"
            yield [f"{home}/{layout}/1.html" for layout in ("cards", "table")] + [
                f"{home}/tenders/index.html"
            ]
        finally:
            server.shutdown()


def _loads(count: int) -> list[_Load]:
    chance, loads = Random(7), []
    for age in range(count):
        start, end = chance.sample(range(len(_CITIES)), 2)
        cargo, tonnes = chance.choice(list(_TRUCK_FOR)), chance.randint(5, 32)
        price = 10 * (80 + tonnes * (6 + 2 * abs(start - end)) + chance.randint(0, 60))
        day = date.today() - timedelta(days=age // 6)
        route = (_CITIES[start], _CITIES[end])
        loads.append(_Load(9000 - age, *route, cargo, _TRUCK_FOR[cargo], tonnes, price, day))
    return loads


def _board(layout: str, loads: list[_Load], encoding: str) -> dict[str, bytes]:
    pages = {}
    for number, start in enumerate(range(0, len(loads), _PER_PAGE), 1):
        shown = loads[start : start + _PER_PAGE]
        onward = f"<a href='{number + 1}.html'>下一页</a>" if shown[-1] != loads[-1] else ""
        pages[f"{FOLDER}/{layout}/{number}.html"] = (
            f"<!DOCTYPE html><meta charset={encoding}><title>货源信息</title>{_MENU}<main>"
            f"{_cards(shown) if layout == 'cards' else _table(shown)}"
            f"<div class=pager>共{len(loads)}条 第{number}页 {onward}</div></main>"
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

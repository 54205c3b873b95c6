"""Five boards with their own layouts, names and encodings become one sheet with each load once."""

import random

import openpyxl
from opencc import OpenCC

from tests.boards import CARGO, CITIES, publish


def load(number):
    chance = random.Random(number)
    start, end = chance.sample(CITIES, 2)
    return {
        "n": number,
        "start": start,
        "end": end,
        "cargo": chance.choice(CARGO),
        "tons": chance.randint(2, 35),
        "fee": 1000 + 100 * number,
        "phone": f"139{chance.randrange(10**8):08}",
        "day": 1 + number // 3,
    }


def table(headings, cells):
    head = "".join(f"<th>{heading}" for heading in headings.split())
    return f"<table><tr>{head}{{}}</table>", "<tr><td>" + cells.replace("|", "<td>")


BOARDS = {
    "utf-8": table(
        "出发地 目的地 货物 重量 运费 电话 发布日期",
        "{start}|{end}|<a href=/l/{n}>{cargo}</a>|{tons}吨|{fee}元|{phone}|2024-12-{day:02}",
    ),
    "gbk": table(
        "货名 起点 终点 吨位 联系电话 价格 时间",
        "{cargo}|{start}市|{end}市|{tons}|{phone}|{fee}|2024/12/{day}",
    ),
    "big5": table(
        "起运地 到达地 货物名称 重量 运价 电话 日期",
        "{start}|{end}|{cargo}|{tons}吨|{fee}元|{phone}|2024.12.{day}",
    ),
    "gb18030": (
        "{}",
        "<div class=load><p>装货地：{start}<p>卸货地：{end}<p>货品：{cargo}<p>货重：{tons}吨"
        "<p>报价：¥{fee}<p>手机：{phone}<p>日期：2024年12月{day}日</div>",
    ),
    "gb2312": (
        "<ul>{}</ul>",
        "<li><b class=from>{start}</b> <b class=to>{end}</b> <a class=cargo href=/h/{n}>{cargo}</a>"
        " <i class=weight>{tons}t</i> <i class=price>{fee}元</i> <i class=tel>{phone}</i>"
        " <i class=date>12-{day:02}</i>",
    ),
}


def post(sites, count):
    """Put each load on two boards, and return the boards' addresses."""
    urls = []
    for at, (site, (encoding, (frame, row))) in enumerate(zip(sites, BOARDS.items(), strict=True)):

        def render(rows, pager, encoding=encoding, frame=frame, row=row):
            page = frame.format("".join(row.format(**load) for load in rows)) + pager
            page = OpenCC("s2tw").convert(page) if encoding == "big5" else page
            return f"<meta charset={encoding}>{page}".encode(encoding)

        own = [load(n) for n in range(count, 0, -1) if (n - at) % 5 < 2]
        urls.append(publish(site, own, per_page=8, render=render))
    return urls


def test_five_boards_give_one_sheet_with_each_load_once(new_site, cli, tmp_path):
    sites = [new_site() for _ in BOARDS]
    # The first board gives the columns their names, though it is the last to answer.
    sites[0].pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.3"
    cli("crawl", *post(sites, 40), "--name", "loads", "--delay", 0)
    post(sites, 45)
    cli("refresh", "--quick")
    cli("export", "loads", "-o", "loads.xlsx")

    headings, *cells = openpyxl.load_workbook(tmp_path / "loads.xlsx").active.values
    rows = [dict(zip(headings, row, strict=True)) for row in cells]
    assert sorted(row["运费 (元)"] for row in rows) == [load(n)["fee"] for n in range(1, 46)]
    assert headings[:5] == ("出发地", "目的地", "货物", "重量", "重量 (t)")
    assert headings.index("link") > headings.index("运费 (元)")
    assert all(row["_count"] == 2 and row["出发地"] and row["目的地"] for row in rows)
    assert len(cli("export", "loads", "--since", "last").stdout.splitlines()) == 5

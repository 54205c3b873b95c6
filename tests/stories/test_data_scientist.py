"""A data scientist crawls a topic in a notebook, whose cells run inside an event loop."""

import asyncio

import pandas

from tests.web_pages import page

GOODS = ("疫苗", "海鲜", "水果")


def loads(numbers):
    rows = "".join(
        f"<tr><td>冷链{GOODS[n % 3]}第{n}批<td>{f'{n}吨' if n % 2 else f'{n}000公斤'}"
        f"<td>{f'{n}00元' if n % 5 else '面议'}<td>2026年3月{n}日<td>{n * 7 % 11}<td>0{10000 + n}"
        for n in numbers
    )
    return f"<table><tr><th>货物<th>重量<th>运费<th>日期<th>托盘数<th>邮编{rows}</table>"


def publish(site):
    for n, goods in enumerate(GOODS):
        text = f"<p>{goods}的冷链运输需要冷藏车和 cold storage，{goods}不能断链。</p>"
        site.pages[f"/cold/{n}"] = page(f"{goods}冷链", text, ["/"])
        site.pages[f"/sport/{n}"] = page(f"足球比赛 {n}", f"<p>球队赢了{n}场比赛。</p>", ["/"])
    more = '<a href="/loads?page=2">下一页</a>'
    site.pages["/loads"] = page("冷链货源", loads(range(1, 11)) + more, ["/"])
    site.pages["/"] = page("News", "<p>All sorts of things.</p>", list(site.pages))
    site.pages["/loads?page=2"] = page("冷链货源", loads(range(11, 21)), ["/"])


def test_a_topic_crawl_in_a_running_loop_gives_typed_data_frames(workspace, site):
    publish(site)

    async def cell():
        keywords = ["冷链", "cold storage"]
        report = workspace.crawl(site.url(), "cold", keywords=keywords, same_site=True, delay=0)
        return report, workspace.dataframe("cold"), workspace.dataframe("cold_loads")

    report, pages, rows = asyncio.run(cell())

    assert report.ok
    assert len(repr(report)) < 400
    assert set(pages.title) == {"疫苗冷链", "海鲜冷链", "水果冷链", "冷链货源"}
    assert pages.score.between(0.6, 1).all()
    assert pages.terms.str.contains("cold storage").sum() == 3
    assert pages.keywords.notna().all()
    assert pages["_first_seen"].dtype.kind == "M"

    assert rows["重量"].tolist() == list(range(1, 21))
    assert rows.attrs["units"] == {"重量": "t", "运费": "元"}
    assert rows["运费"].sum() == 16_000
    assert set(rows["运费_text"][rows["运费"].isna()]) == {"面议"}
    assert rows["日期"].max() == pandas.Timestamp("2026-03-20")
    assert rows["托盘数"].dtype == "int64"
    assert rows["邮编"].iloc[0] == "010001"

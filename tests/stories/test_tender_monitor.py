"""Of forty portals one is down, one redesigned and one behind a lapsed login."""

import json

from tests.boards import CITIES, publish
from tests.sites import Reply, redirect

WORKS = ("道路养护", "办公家具采购", "食堂承包", "机房改造", "绿化工程")
LOGIN = "<title>用户登录</title><ul><li><a href=/>首页</a></ul><input name=u><input type=password>"


def title(portal, number):
    return f"{CITIES[portal % 7]}第{portal}区{WORKS[number % 5]}第{number}期招标公告"


def tenders(portal, count):
    return [
        {"link": f"/notice/{n}", "title": title(portal, n), "date": f"2024-05-{n:02}"}
        for n in range(count, 0, -1)
    ]


def layout(frame, row):
    return lambda rows, pager: frame.format("".join(row.format(**r) for r in rows)) + pager


AS_LIST = layout("<ul class=news>{}</ul>", "<li><a href={link}>{title}</a><span>{date}</span>")
AS_TABLE = layout(
    "<table><tr><th>日期<th>标题{}</table>", "<tr><td>{date}<td><a href={link}>{title}</a>"
)


def test_the_morning_digest_misses_nothing_and_names_the_three(new_site, cli):
    portals, hook = [new_site() for _ in range(40)], new_site()
    hook.pages["/hook"] = "ok"

    def post(count):
        return [
            publish(site, tenders(at, count), per_page=6, render=(AS_LIST, AS_TABLE)[at % 2])
            for at, site in enumerate(portals)
        ]

    urls = post(8)
    cli("crawl", *urls, "--name", "tenders", "--delay", 0)
    post(10)
    down, locked, redesigned = portals[:3]
    down.pages = {"*": Reply(status=503, headers={"Retry-After": "3600"})}
    locked.pages = {"*": redirect("/login"), "/login": LOGIN}
    publish(redesigned, tenders(2, 10), per_page=6, render=AS_TABLE)
    shown = cli("refresh", "--notify", hook.url("/hook"), status=1).stderr

    (sent,) = [json.loads(visit.body) for visit in hook.visits]
    assert sent["title"] == "gleanery: 76 new, 0 changed, 2 failed"
    for told in (shown, sent["message"]):
        assert all(title(portal, n) in told for portal in range(2, 40) for n in (9, 10))
        assert "第8期" not in told
        assert f"{urls[0]}: The site asks for a pause" in told
        assert f"{urls[1]}: The site asks for a login" in told
        assert f"{urls[2]}: The layout changed" in told

    post(10)
    publish(redesigned, tenders(2, 10), per_page=6, render=AS_TABLE)
    assert "4 new" in cli("refresh").stderr

"""Invented pages in the styles of real sites, with what each lists. Nothing is fitted on them."""

from random import Random
from typing import NamedTuple

URL = "https://site.example/list?page=1"

_EN = "bridge harbour copper lantern orchard granite willow signal ferry meadow engine quarry"
_ZH = "道路 医院 学校 泵站 档案 电梯 食堂 绿化 管网 照明 消防 机房"
_PLACES = ("Leeds", "Lyon", "Porto", "Gdansk", "Turin", "Ghent", "Malmo")
_CITIES = ("成都", "合肥", "太原", "南宁", "兰州", "无锡", "洛阳")
_MENU = "".join(
    f"<li><a href='/{word.lower()}'>{word}</a>" for word in ("Home", "About", "Help", "Contact")
)


class OwnPage(NamedTuple):
    html: str
    records: list[dict[str, str]]
    """Under the names that a person would give. Empty for a page with no list."""
    next_url: str | None


def _values(rng, number):
    english, chinese = _EN.split(), _ZH.split()
    return {
        "title": " ".join(rng.sample(english, rng.randint(3, 5))).capitalize(),
        "text": " ".join(rng.choices(english, k=rng.randint(14, 24))).capitalize() + ".",
        "notice": f"{rng.choice(_CITIES)}市{''.join(rng.sample(chinese, 2))}改造项目招标公告",
        "buyer": f"{rng.choice(_CITIES)}市{rng.choice(chinese)}管理中心",
        "user": f"{rng.choice(english)}_{rng.randint(10, 99)}",
        "place": rng.choice(_PLACES),
        "start": _CITIES[number % 7],
        "end": _CITIES[(number + rng.randint(1, 6)) % 7],
        "date": f"2025-03-{28 - number:02}",
        "price": f"${rng.randint(5, 400)}.{rng.randint(10, 99)}",
        "yuan": f"{rng.randint(20, 90) * 100}元",
        "tonnes": f"{rng.randint(3, 32)}吨",
        "count": str(rng.randint(2, 900)),
        "code": f"RF-{rng.randint(10_000, 99_999)}",
        "path": f"/item/{7000 - number}",
        "link": f"https://site.example/item/{7000 - number}",
    }


# The list's frame, one record, and each column's name with the value that it holds.
_LISTS = {
    "shop grid": (
        "<div class='grid'>{}</div>",
        "<div class='col-4'><div class='card x7'><a href='{path}'><h3 class='fs-2'>{title}</h3></a>"
        "<span class='bold red'>{price}</span><button>Add to basket</button></div></div>",
        {"title": "title", "price": "price", "link": "link"},
    ),
    "news cards": (
        "<section>{}</section>",
        "<article><h2><a href='{path}'>{title}</a></h2><p class='m'><time>{date}</time> by"
        " <a href='/user/{user}' rel='author'>{user}</a></p><p class='t'>{text}</p>"
        "<a href='{path}'>Read more</a></article>",
        {"title": "title", "date": "date", "author": "user", "description": "text", "link": "link"},
    ),
    "headed table": (
        "<table><thead><tr><th>Reference<th>Subject<th>Town<th>Closes</thead><tbody>{}</table>",
        "<tr><td>{code}<td><a href='{path}'>{title}</a><td>{place}<td>{date}",
        {"Reference": "code", "Subject": "title", "Town": "place", "Closes": "date"},
    ),
    "notices": (
        "<ul class='list2'>{}</ul>",
        "<li><a href='{path}' title='{notice}'>{notice}</a><span class='r'>{date}</span></li>",
        {"title": "notice", "date": "date", "link": "link"},
    ),
    "notices with labels": (
        "<ul>{}</ul>",
        "<li><a href='{path}'>{notice}</a>"
        "<p>发布时间：<em>{date}</em> 采购人：<em>{buyer}</em></p></li>",
        {"title": "notice", "发布时间": "date", "采购人": "buyer", "link": "link"},
    ),
    "freight table": (
        "<table class='t1'><tr class='hd'><td>起点<td>终点<td>重量<td>运费<td>操作{}</table>",
        "<tr><td>{start}<td>{end}<td>{tonnes}<td>{yuan}<td><a href='{path}'>查看</a>",
        {"起点": "start", "终点": "end", "重量": "tonnes", "运费": "yuan"},
    ),
    "forum": (
        "<div id='threads'>{}</div>",
        "<div class='row'><div><a class='s' href='{path}'>{title}</a></div><div>Replies: <b>{count}"
        "</b></div><div><a href='/member/{user}'>{user}</a></div><div>{date}</div></div>",
        {"title": "title", "Replies": "count", "author": "user", "date": "date", "link": "link"},
    ),
    "definitions": (
        "<dl>{}</dl>",
        "<dt><a href='{path}'>{title}</a></dt><dd>{text}</dd>",
        {"title": "title", "description": "text", "link": "link"},
    ),
    "jobs on one line": (
        "<ol class='results'>{}</ol>",
        "<li><h4><a href='{path}'>{title}</a></h4><small>{place} | {price} | {date}</small></li>",
        {"title": "title", "location": "place", "price": "price", "date": "date", "link": "link"},
    ),
}
_PAGERS = (
    "<div class='pager'><b>1</b> <a href='?page=2'>2</a> <a href='?page=3'>3</a></div>",
    "<p><a href='?page=2'>下一页</a> <a href='?page=9'>末页</a></p>",
    "<nav><span>‹</span> <a rel='next' href='?page=2'>›</a></nav>",
    "",
)
_NO_LISTS = {
    "article": "<article><h1>{title}</h1><p>{date}</p>" + "<p>{text} {text}</p>" * 5 + "</article>",
    "notice": "<h1>{notice}</h1><table><tr><td>采购人<td>{buyer}<tr><td>预算<td>{yuan}"
    "<tr><td>编号<td>{code}<tr><td>日期<td>{date}</table>",
    "login": "<h1>Sign in</h1><form><p><label>Name <input name='u'></label><p><label>Password"
    " <input type='password'></label><p><button>Go</button></form>",
}


def _framed(main, rng):
    popular = "".join(
        f"<li><a href='/top/{n}'>{_values(rng, n)['title']}</a></li>" for n in range(4)
    )
    return (
        f"<!doctype html><title>Example</title><header><nav><ul>{_MENU}</ul></nav></header>"
        f"<div class='wrap'><div class='main'>{main}</div><aside><h3>Popular</h3><ul>{popular}</ul>"
        f"</aside></div><footer><ul>{_MENU}</ul></footer>"
    )


def own_pages(seeds=range(4)):
    """Yield each page's name, and the page."""
    for seed in seeds:
        rng, pager = Random(seed), _PAGERS[seed % len(_PAGERS)]
        for name, (frame, record, columns) in _LISTS.items():
            rows = [_values(rng, number) for number in range(rng.randint(6, 20))]
            main = frame.format("".join(record.format(**row) for row in rows)) + pager
            records = [{column: row[key] for column, key in columns.items()} for row in rows]
            following = URL.replace("=1", "=2") if pager else None
            yield name, OwnPage(_framed(main, rng), records, following)
        for name, main in _NO_LISTS.items():
            yield name, OwnPage(_framed(main.format(**_values(rng, 0)), rng), [], None)

"""Generated freight boards that show the same kinds of loads in different layouts and words."""

import html
import random
from dataclasses import dataclass
from datetime import date, timedelta

CITIES = {
    "北京": "Beijing", "上海": "Shanghai", "广州": "Guangzhou", "深圳": "Shenzhen", "济南": "Jinan",
    "重庆": "Chongqing", "武汉": "Wuhan", "西安": "Xi'an", "郑州": "Zhengzhou", "成都": "Chengdu",
    "长沙": "Changsha", "南京": "Nanjing", "杭州": "Hangzhou", "合肥": "Hefei", "昆明": "Kunming",
    "兰州": "Lanzhou", "沈阳": "Shenyang", "青岛": "Qingdao", "宁波": "Ningbo", "临沂": "Linyi",
}  # fmt: skip
CARGO = {
    "钢材": "Steel", "煤炭": "Coal", "水泥": "Cement", "家具": "Furniture", "化肥": "Fertiliser",
    "粮食": "Grain", "瓷砖": "Tiles", "饮料": "Drinks", "纸箱": "Cartons", "设备": "Machinery",
}  # fmt: skip
TRUCKS = {"平板车": "Flatbed", "厢式车": "Box truck", "高栏车": "Stake truck", "冷藏车": "Reefer"}
LAYOUTS = ("table", "labels", "classes", "bare")
"""Headings in a table; labels in cards; only class names; and nothing at all."""

CLASSES = {
    "origin": ["from", "origin", "start-city"], "destination": ["to", "dest", "end-city"],
    "cargo": ["cargo", "goods"], "weight": ["weight", "tons"], "price": ["price", "fee"],
    "posted": ["date", "posted"], "truck": ["truck", "vehicle"], "phone": ["tel", "phone"],
    "deposit": ["deposit"], "loading": ["load-date"], "depot": ["company-city"],
}  # fmt: skip
CORE = ("origin", "destination", "cargo", "weight", "price", "posted")
DECOYS = ("deposit", "loading", "depot")
"""Columns that look like a price, the date of posting and the origin, and are not."""


@dataclass
class Board:
    page: str
    columns: dict[str, list[str]]
    """The cells of each of its columns, by what the column means."""


def load(rng):
    origin, destination, depot = rng.sample(list(CITIES), 3)
    posted = date(2025, 6, 30) - timedelta(days=rng.randrange(60))
    return {
        "origin": origin,
        "destination": destination,
        "depot": depot,
        "cargo": rng.choice(list(CARGO)),
        "truck": rng.choice(list(TRUCKS)),
        "weight": rng.randrange(10, 400) / 10,
        "price": rng.randrange(80, 1500) * 10,
        "deposit": rng.randrange(2, 120) * 50,
        "posted": posted,
        "loading": posted + timedelta(days=rng.randrange(1, 9)),
        "phone": f"1{rng.randrange(30, 89)}{rng.randrange(10**8):08}",
    }


def boards(seed, headings, *, layouts=LAYOUTS, reposts=0.2, rows=60):
    """Return five boards. `headings` gives the wordings of each meaning, by language."""
    rng = random.Random(seed)
    shared = [load(rng) for _ in range(int(rows * reposts * 1.5))]
    made = []
    for number in range(5):
        loads = rng.sample(shared, int(rows * reposts))
        loads += [load(rng) for _ in range(rows - len(loads))]
        rng.shuffle(loads)
        meanings = [*CORE, *(one for one in ("truck", "phone") if rng.random() < 0.6)]
        meanings += [one for one in DECOYS if rng.random() < 0.3]
        rng.shuffle(meanings)
        language = "en" if number == 4 else "zh"
        spellings = _spellings(rng, language)
        columns = {one: [spellings[one](each[one]) for each in loads] for one in meanings}
        words = {one: rng.choice(headings[language][one]) for one in meanings}
        made.append(
            Board(_page(rng, layouts[(seed + number) % len(layouts)], columns, words), columns)
        )
    return made


def _spellings(rng, language):
    english = language == "en"
    city = CITIES.get if english else rng.choice([str, "{}市".format])
    money = rng.choice(["¥{}", "CNY {:,}"] if english else ["{}元", "¥{}", "￥{:,}"]).format
    tonnes = "{}t" if english else "{}吨"
    weight = rng.choice([tonnes.format, tonnes.format, lambda t: f"{round(t * 1000)}kg"])
    day = rng.choice(["{:%Y-%m-%d}", "{:%b %d, %Y}" if english else "{0.month}月{0.day}日"]).format
    spellings = dict.fromkeys(("origin", "destination", "depot"), city)
    spellings |= {"cargo": CARGO.get if english else str, "truck": TRUCKS.get if english else str}
    spellings |= {"price": money, "deposit": money, "posted": day, "loading": day}
    return spellings | {"weight": weight, "phone": str}


def _page(rng, layout, columns, words):
    rows = [list(map(html.escape, row)) for row in zip(*columns.values(), strict=True)]
    if layout == "table":
        cell = ["<td>{}</td>"] * len(columns)
    elif layout == "labels":
        cell = [f"<p><label>{words[one]}：</label><span>{{}}</span></p>" for one in columns]
    elif layout == "classes":
        cell = [f'<span class="{rng.choice(CLASSES[one])}">{{}}</span>' for one in columns]
    else:
        cell = ["<div>{}</div>"] * len(columns)
    records = [" ".join(map(str.format, cell, row)) for row in rows]
    name = f"board{rng.randrange(10**6)}"
    if layout == "table":
        head = "".join(f"<th>{words[one]}</th>" for one in columns)
        body = f'<table class="{name}"><tr>{head}</tr><tr>{"</tr><tr>".join(records)}</tr></table>'
    else:
        body = f'<ul class="{name}"><li>{"</li><li>".join(records)}</li></ul>'
    return f'<!doctype html><meta charset="utf-8"><title>Loads</title><h1>Loads</h1>{body}'

"""Boards that change from day to day, with the truth of what is news on them.

A `Board` holds the postings. Each style shows them with some kind of change that is no news.
"""

import hashlib
import random
from dataclasses import dataclass
from datetime import date, timedelta
from urllib.parse import quote

CITIES = ["北京", "上海", "广州", "成都", "武汉", "西安", "郑州", "南京", "青岛", "长沙"]
CARGO = ["钢材", "玉米", "水泥", "家具", "苹果", "煤炭", "饲料", "瓷砖"]
FIRST_DAY = date(2025, 12, 10)


@dataclass
class Posting:
    id: int
    day: int
    minute: int
    origin: str
    destination: str
    cargo: str
    tonnes: int
    price: int
    lasts: int
    views: int


class Board:
    """Newest first. Each day some postings are added, some edited, and as many taken down."""

    def __init__(self, seed, size=200, added=18, edited=5):
        self._random = random.Random(seed)
        self._size, self._added, self._edited = size, added, edited
        self._last_id = 5000
        self.day = 0
        self.postings = [self._new(-(n // added)) for n in reversed(range(size))][::-1]

    def turn_day(self):
        """Return the postings that are new, and those that were edited."""
        self.day += 1
        chance, postings = self._random, self.postings
        postings.remove(chance.choice(postings))
        del postings[self._size - self._added :]
        edited = chance.sample(postings, self._edited)
        for posting in edited:
            posting.price += chance.choice([-1, 1]) * chance.randrange(10, 300, 10)
        for posting in postings:
            posting.views += chance.choice([0, *range(1, 9), 20, 55])
        new = [self._new(self.day) for _ in range(self._added)][::-1]
        postings[:0] = new
        return new, edited

    def _new(self, day):
        chance = self._random
        self._last_id += chance.randint(1, 3)
        return Posting(
            self._last_id,
            day,
            chance.randrange(6 * 60, 22 * 60),
            *chance.sample(CITIES, 2),
            chance.choice(CARGO),
            chance.randint(2, 35),
            chance.randrange(2000, 9000, 50),
            chance.randint(14, 45),
            chance.randint(0, 30),
        )


@dataclass
class Shown:
    """One row as a style changes it. `query` is added to its link."""

    posting: Posting
    age: int
    page: int
    position: int
    visit: int
    cells: dict
    link: str
    query: str = ""


def _day(row):
    return FIRST_DAY + timedelta(row.posting.day)


def _token(*parts):
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def no_links(row):
    row.link = ""


def countdown(row):
    row.cells["截止"] = f"剩余{row.posting.lasts - row.age}天"


def english_countdown(row):
    days = row.posting.lasts - row.age
    row.cells["Closes"] = f"Closes in {days} days, {row.posting.minute // 60} hours"


def bare_countdown(row):
    row.cells["Days to go"] = row.posting.lasts - row.age


def days_listed(row):
    row.cells["Listed"] = f"on the board for {row.age + 1} day{'s' * bool(row.age)}"


def german_countdown(row):
    days = row.posting.lasts - row.age
    row.cells["Frist"] = f"noch {days} Tag{'e' * (days != 1)}"


def timestamp_in_links(row):
    row.query += f"&t={1765000000 + row.visit}"


def signed_links(row):
    row.query += f"&expires={row.visit}&sig={_token(row.visit, row.posting.id)}"


def links_carry_page(row):
    row.query += f"&_changelist_filters={quote(f'p={row.page}')}" * (row.page > 1)


def position_in_links(row):
    row.query += f"&ref=list_{row.position}"


def token_in_path(row):
    row.link = f"/s/{_token(row.visit)}{row.link}"


def throwaway_links(row):
    row.link = f"/go?to={_token(row.visit, row.posting.id)}"


def time_becomes_date(row):
    clock = "{:02}:{:02}".format(*divmod(row.posting.minute, 60))
    row.cells["日期"] = f"{_day(row):%m-%d}" if row.age else clock


def ages_become_dates(row):
    recent = [f"{row.posting.minute // 60} hours ago", "yesterday", f"{row.age} days ago"]
    row.cells["日期"] = recent[min(row.age, 2)] if row.age < 7 else f"{_day(row):%b %d, %Y}"


def age_in_words(row):
    row.cells["日期"] = f"调度{row.posting.id % 7} 于{row.age + 1}天前发布"


def badge(row):
    row.cells["货物"] += " <b class=new>NEW</b>" * (row.age < 1)


def badge_in_the_text(row):
    row.cells["货物"] = "【最新】" * (row.age < 3) + row.cells["货物"]


def badge_column(row):
    row.cells["Flag"] = "Just in" * (row.age < 2)


def lasting_badge(row):
    row.cells["货物"] += " fresh" * (row.age < 7)


def replies_and_views(row):
    row.cells["回复/查看"] = f"{row.posting.id % 12}/{row.posting.views}"


def row_numbers(row):
    row.cells = {"Lp.": row.position, **row.cells}


def views(row):
    row.cells["浏览量"] = row.posting.views


def views_by_another_name(row):
    row.cells["围观"] = f"{row.posting.views}人"


def views_on_detail_pages(row):
    """`detail_page` shows them."""


NOISE = [
    countdown,
    english_countdown,
    bare_countdown,
    days_listed,
    german_countdown,
    time_becomes_date,
    ages_become_dates,
    age_in_words,
    badge,
    badge_in_the_text,
    badge_column,
    lasting_badge,
    row_numbers,
    replies_and_views,
    views,
    views_by_another_name,
]
LINK_NOISE = [
    timestamp_in_links,
    signed_links,
    links_carry_page,
    position_in_links,
    token_in_path,
    throwaway_links,
]
_MIXED = [countdown, time_becomes_date, badge, views]
STYLES = [
    [],
    [no_links],
    *([style] for style in (*NOISE, *LINK_NOISE, views_on_detail_pages)),
    *([style, no_links] for style in NOISE),
    [*_MIXED, timestamp_in_links, links_carry_page],
    [*_MIXED, timestamp_in_links, views_on_detail_pages],
    [*_MIXED, no_links],
    [english_countdown, ages_become_dates, badge_in_the_text, row_numbers, signed_links],
    [bare_countdown, age_in_words, badge_column, views_by_another_name, row_numbers, no_links],
]


def name_of(styles):
    return " + ".join(style.__name__.replace("_", " ") for style in styles) or "plain"


def list_page(board, styles, page, per_page, visit):
    rows, start = [], (page - 1) * per_page
    for position, one in enumerate(board.postings[start : start + per_page], start + 1):
        cells = {"货物": f"{one.cargo}{one.tonnes}吨", "出发地": one.origin}
        cells |= {"目的地": one.destination, "运费": f"{one.price}元"}
        row = Shown(one, board.day - one.day, page, position, visit, cells, f"/load?id={one.id}")
        cells["日期"] = _day(row)
        for style in styles:
            style(row)
        if row.link:
            href = (row.link + row.query).replace("&", "&amp;")
            row.cells["货物"] = f"<a href='{href}'>{row.cells['货物']}</a>"
        rows.append(row.cells)
    head = "".join(f"<th>{heading}" for heading in rows[0])
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row.values()) for row in rows)
    onward = f"<a href='/list?page={page + 1}'>下一页</a>" * (
        start + per_page < len(board.postings)
    )
    return f"<title>货源</title><table><tr>{head}{body}</table><div class=pager>{onward}</div>"


def detail_page(board, number):
    one = next(posting for posting in board.postings if posting.id == number)
    facts = {
        "联系人": f"调度{one.id % 7}",
        "车型": f"{one.tonnes % 9 + 4}米高栏",
        "浏览量": one.views,
    }
    pairs = "".join(f"<tr><th>{label}<td>{text}" for label, text in facts.items())
    return (
        f"<title>货源</title><h1>{one.origin}到{one.destination}</h1><table>{pairs}</table>"
        f"<div class=text><p>{one.cargo}一批，共{one.tonnes}吨，随到随装，卸货后结算运费。"
        f"已有{2 * one.views}位司机看过这条信息。</p></div>"
    )

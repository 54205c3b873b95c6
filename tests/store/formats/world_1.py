"""The invented sites and files from which release 0.1.0 filled the workspace in `1/`.

The workspace holds what they said on day 0, so what they say on that day must never change.

Stored URLs are hashed into keys and cannot be rewritten for a test's port. So the sites have
invented host names, and one loopback server answers for all of them as the HTTP proxy.
"""

import json
import socket
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit
from zlib import crc32

import pytest
import xlsxwriter

from tests.sites import Reply, Site

API_KEY, TOKEN, COOKIE = "invented-api-key-4711", "Bearer invented-token", "invented-cookie"
CITIES = ("北京", "上海", "广州", "成都", "武汉", "西安", "郑州")
CARGO = ("钢材", "玉米", "水泥", "家具", "苹果")
ROWS, PER_PAGE = 12, 4
BIRDS = ["bird", "nest", "feather"]


def start_url(name):
    paths = {"api": "/v1/items?page=1", "keyed": f"/list?api_key={API_KEY}&page=1"}
    is_walked = name in ("depot", "museum", "birds", "owls")
    return f"http://{name}.internal{'/' if is_walked else paths.get(name, '/list?page=1')}"


class World:
    """Answers for every host. A method named after a host gives that host's pages."""

    def __init__(self):
        self.day = 0
        """Ages, view counts and tracking parameters move with it. None of that is news."""
        self.edition = 0
        """Part of each ETag: with another, every page is sent in full."""
        self.numbers = list(range(ROWS, 0, -1))
        self.prices = {}
        self.other_hosts = {}
        self.requested = []

    def answer(self, visit):
        url = urlsplit(visit.path)
        if url.hostname in self.other_hosts:
            return self.other_hosts[url.hostname](visit)
        if url.path in ("/robots.txt", "/sitemap.xml"):
            return Reply(status=404)
        self.requested.append(visit.path)
        name, query = url.hostname.removesuffix(".internal"), dict(parse_qsl(url.query))
        is_refused = {
            "keyed": query.get("api_key") != API_KEY,
            "members": visit.headers["Authorization"] != TOKEN
            or COOKIE not in visit.headers.get("Cookie", ""),
        }
        if is_refused.get(name):
            return Reply(status=401)
        body = getattr(self, name)(url.path, int(query.get("page", 1)))
        headers = {"ETag": f'"{crc32(body.encode()):x}-{self.edition}"'}
        if body.startswith("{"):
            headers["Content-Type"] = "application/json"
        if visit.headers["If-None-Match"] == headers["ETag"]:
            return Reply(status=304, headers=headers)
        return Reply(body, headers=headers)

    def loads(self, path, page):
        return self._board(page, self._load)

    queued = members = failing = loads

    def mirror(self, path, page):
        """The loads of `loads` again, with the price under another heading."""
        return self._board(page, lambda n: self._load(n, price="甲栏"))

    def keyed(self, path, page):
        return self._board(page, self._load, f"api_key={API_KEY}&amp;")

    def long(self, path, page):
        """Rows with no links, which are known by their cells."""
        return self._board(page, lambda n: self._load(n) | {"货物": f"{CARGO[n % 5]}第{n}批"})

    def lively(self, path, page):
        def row(n):
            link = f"/load?id={n}&amp;session_id=101&amp;utm_source=day{self.day}"
            age, views = f"{20 - n + self.day}天前", 40 + n * 13 % 50 + self.day * (3 + n % 4)
            cells = self._load(n, link) | {"发布时间": age, "浏览量": views}
            return {name: text for name, text in cells.items() if name != "日期"}

        return self._board(page, row)

    def tenders(self, path, page):
        if path == "/list":
            return self._board(page, self._load)
        n = int(path.rpartition("/")[2])
        facts = {
            "联系人": f"{'赵钱孙李'[n % 4]}经理",
            "车型": f"{n + 4}米高栏",
            "重量": f"{n + 7}吨",
        }
        pairs = "".join(f"<tr><th>{name}<td>{text}" for name, text in facts.items())
        return f"<title>货源{n}</title><h1>{CARGO[n % 5]}第{n}批</h1><table>{pairs}</table>"

    def api(self, path, page):
        items = [
            {
                "id": 7000 + n,
                "title": f"{CARGO[n % 5]}第{n}批",
                "price": {"amount": self._price(n), "currency": "CNY"},
                "route": {"from": {"city": CITIES[n % 7]}},
                "tags": ["整车", CARGO[n % 5]],
                "posted": 1704067200 + n * 86400,
            }
            for n in self._on_page(page)
        ]
        following = f"{path}?page={page + 1}" if self._on_page(page + 1) else None
        return json.dumps({"data": {"items": items}, "next": following}, ensure_ascii=False)

    def depot(self, path, page):
        """A site of articles and one list."""
        if path == "/list":
            return self.long(path, page)
        trades = ["", "rope", "timber", "salt", "wool", "slate", "barley"]
        trade = path.strip("/")
        links = [(f"/{other}", f"{other} trade") for other in trades[1:]] if not trade else []
        text = (
            f"The quay has handled {trade or 'cargo'} since the first warehouse was built."
            '<span style="display:none">Hidden from readers.</span> Barges call on weekdays.'
        )
        return _article(f"The {trade or 'whole'} trade", text, [*links, ("/list?page=1", "货源")])

    museum = depot

    def birds(self, path, page):
        """Ten pages in a binary tree, of which the odd ones are about birds."""
        n = int(path.strip("/p") or 1)
        names = "wren mayor finch taxes robin roads heron drains swift".split()  # noqa: SIM905
        name = names[n % 9 - 1] + "s" * (n // 10)
        text = (
            f"This bird, the {name}, builds a nest of feathers. Birds moult each feather in spring."
            if n % 2
            else f"The council met to talk about {name}, and to settle next year's budget."
        )
        links = [(f"/p{m}", "bird nest" if m % 2 else "minutes") for m in (2 * n, 2 * n + 1)]
        return _article(f"Note {n} on {name}", text, links[: max(0, 11 - 2 * n)])

    owls = birds

    def _price(self, n):
        return self.prices.get(n, 1000 + n * 37)

    def _load(self, n, link="", price="运费"):
        return {
            "货物": f"<a href='{link or f'/load/{n}'}'>{CARGO[n % 5]}第{n}批</a>",
            "出发地": CITIES[n % 7],
            "目的地": CITIES[(n + 3) % 7],
            price: f"{self._price(n)}元",
            "日期": date(2024, 1, 1) + timedelta(days=n),
        }

    def _on_page(self, page):
        return self.numbers[(page - 1) * PER_PAGE : page * PER_PAGE]

    def _board(self, page, cells_of, query=""):
        rows = [cells_of(n) for n in self._on_page(page)]
        head = "".join(f"<th>{heading}" for heading in rows[0])
        body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row.values()) for row in rows)
        more = f"<a href='/list?{query}page={page + 1}'>下一页</a>" * bool(self._on_page(page + 1))
        return (
            f"<title>货源</title><table id=loads><tr>{head}{body}</table><p class=pager>{more}</p>"
        )


def _article(title, text, links):
    anchors = " and then ".join(f'<a href="{href}">{label}</a>' for href, label in links)
    return f"<title>{title}</title><h1>{title}</h1><p>{text}</p><p>From here, see {anchors}.</p>"


@contextmanager
def online():
    """Yield a World that this process and its children reach through HTTP_PROXY."""
    look_up = socket.getaddrinfo

    def loopback_only(host, *arguments, **options):
        if host != "127.0.0.1":
            raise socket.gaierror(socket.EAI_NONAME, "Only the proxy knows this name")
        return look_up(host, *arguments, **options)

    world = World()
    with Site() as proxy, pytest.MonkeyPatch.context() as patch:
        proxy.pages["*"] = world.answer
        patch.setattr(socket, "getaddrinfo", loopback_only)
        patch.setenv("HTTP_PROXY", proxy.url(""))
        patch.setenv("NO_PROXY", "127.0.0.1")
        yield world


# The lines of each text file. The one that starts with + is added after the first import.
TEXTS = {
    "ledger.csv": """\
Customer,Item,Amount
Ann,Coffee,4.50
Bob,Tea,3.00
Ann,Coffee,4.50
Cyd,Cake,6.25
Dee,Soup,7.00
+Eve,ADDED water,0.00
人民币合计,,25.25
""",
    "campaigns.csv": """\
="Code",Landing page,Terms
="00600",https://shop.example/a?utm_source=google,出发3天前取消
="00601",https://shop.example/b?id=2&utm_source=bing,出发7天前可改签
="00602",https://shop.example/c?session_id=101,3天前
+="00603",https://shop.example/d?utm_source=mail,ADDED
""",
    "stock.csv": """\
SKU;Name;Price;Checked;Supplier page
="00600";Bolt;1.299;03/04/2025;https://parts.example/bolt?utm_source=sheet
="00601";Nut;2.450;05/06/2025;https://parts.example/nut
="00602";Washer;3.100;07/08/2025;https://parts.example/washer
+="00603";ADDED rivet;4.750;09/10/2025;https://parts.example/rivet
""",
    "events.jsonl": """\
{"id": 1, "price": {"amount": 12.50, "currency": "EUR"}, "tags": ["a", "b"], "seen": "3天前"}
{"id": 2, "price": {"amount": 8, "currency": "EUR"}, "tags": [], "seen": "5天前", "paid": true}
{"id": 3, "price": {"amount": 1e3, "currency": "USD"}, "tags": ["c"], "seen": null}
+{"id": 4, "price": {"amount": 2, "currency": "EUR"}, "tags": ["ADDED"], "seen": "1天前"}
""",
    "orders.jsonl": """\
{"order": {"no": "A-1"}, "lines": [{"sku": "x", "n": 2}], "url": "https://shop.example/?spm=1"}
{"order": {"no": "A-2"}, "lines": [{"sku": "y", "n": 1}], "url": "https://shop.example/o/2"}
+{"order": {"no": "A-3"}, "lines": [{"sku": "ADDED", "n": 1}], "url": "https://shop.example/o/3"}
""",
}
WORKBOOKS = ("rates.xlsx", "parts.xlsx")
SAVED_PAGE = "saved.html"
IMPORTED = (*TEXTS, *WORKBOOKS, SAVED_PAGE)
IMPORT_OPTIONS = {
    "stock.csv": {"key": "SKU"},
    "orders.jsonl": {"key": "order.no"},
    "parts.xlsx": {"key": "Code"},
    SAVED_PAGE: {"base_url": "http://saved.internal/list"},
}


def write_file(path, *, added=False):
    """Write one of IMPORTED. The added row has ADDED in one of its cells."""
    if path.name in WORKBOOKS:
        _write_workbook(path, added)
    elif path.name == SAVED_PAGE:
        world = World()
        world.numbers = [4, 3, 2, 1]
        row = "<tr><td><a href='/load/9'>ADDED</a><td>北京<td>上海<td>900元<td>2024-01-01" * added
        page = "<html><meta charset=utf-8>" + world.loads("/list", 1)
        path.write_bytes(page.replace("</table>", f"{row}</table>").encode())
    else:
        lines = TEXTS[path.name].splitlines(keepends=True)
        kept = (line.removeprefix("+") for line in lines if added or not line.startswith("+"))
        path.write_bytes("".join(kept).encode())


def _write_workbook(path, added):
    formats = {
        "Code": "00000",
        "Name": "General",
        "Discount": "0%",
        "Price": '"$"#,##0.00',
        "Transit": "[h]:mm",
        "Valid from": "dd/mm/yyyy",
        "Terms": "General",
    }
    names = ["Leeds", "York", "Hull", *["ADDED"] * added]
    with xlsxwriter.Workbook(path) as book:
        book.set_properties({"created": datetime(2024, 1, 1)})
        sheet = book.add_worksheet("Rates")
        sheet.write_row(0, 0, formats)
        for n, name in enumerate(names, 1):
            cells = [600 + n, name, 0.12 * n, 1200.5 * n, 1.5 * n, datetime(2025, 3, n)]
            for column, (cell, shown) in enumerate(zip(cells, formats.values(), strict=False)):
                sheet.write(n, column, cell, book.add_format({"num_format": shown}))
            sheet.write_url(n, len(cells), f"https://rates.example/{n}.pdf", string="Open")

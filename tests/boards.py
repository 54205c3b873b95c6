"""Lists for tests to serve."""

from datetime import date, timedelta

CITIES = ("北京", "上海", "广州", "成都", "武汉", "西安", "郑州")
CARGO = ("钢材", "玉米", "水泥", "家具", "苹果")
HEADINGS = ("货物", "出发地", "运费", "日期")


def load(number, **changes):
    """A row whose date rises with its number."""
    return {
        "number": number,
        "货物": f"{CARGO[number % 5]}第{number}批",
        "出发地": CITIES[number % 7],
        "运费": f"{1000 + number * 37 % 900}元",
        "日期": str(date(2024, 1, 1) + timedelta(days=number)),
    } | changes


def loads(count):
    """Newest first."""
    return [load(number) for number in range(count, 0, -1)]


def table(rows, footer="", headings=HEADINGS, link="/load/{}"):
    def cell(row, heading):
        if heading == "货物":
            return f"<td><a href='{link.format(row['number'])}'>{row[heading]}</a>"
        return f"<td>{row[heading]}"

    body = "".join("<tr>" + "".join(cell(row, heading) for heading in headings) for row in rows)
    head = "".join(f"<th>{heading}" for heading in headings)
    shown = f"<table class=loads><tr>{head}{body}</table>"
    return f"<title>货源</title>{shown}<div class=pager>{footer}</div>"


def publish(site, rows, path="/list", per_page=5, render=table, footer=""):
    """Serve rows as a paged list, and return its address."""
    for name in [name for name in site.pages if name.partition("?")[0] == path]:
        del site.pages[name]
    for number, start in enumerate(range(0, len(rows), per_page), 1):
        more = start + per_page < len(rows)
        pager = footer + (f"<a href='{path}?page={number + 1}'>下一页</a>" if more else "")
        site.pages[f"{path}?page={number}"] = render(rows[start : start + per_page], pager)
    return site.url(f"{path}?page=1")


def cargo(workspace, name="loads"):
    return [record.fields["货物"] for record in workspace.records(name)]


def cargo_of(rows):
    return [row["货物"] for row in rows]

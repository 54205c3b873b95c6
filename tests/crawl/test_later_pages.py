"""Healthy lists are read to their end, however unlike the first page the later ones are."""

import pytest

from tests.boards import CITIES, HEADINGS, loads, publish, table

CLASSES = ("cargo", "from", "price", "date")


def cells(row):
    return [f"<a href=/load/{row['number']}>{row['货物']}</a>", *(row[h] for h in HEADINGS[1:])]


def bare_table(rows, pager):
    body = "".join("<tr><td>" + "<td>".join(cells(row)) for row in rows)
    return f"<table class=loads>{body}</table><div class=pager>{pager}</div>"


def cards(rows, pager):
    def card(row):
        parts = zip(CLASSES, cells(row), strict=True)
        return "".join(f"<p class={name}>{cell}</p>" for name, cell in parts if cell)

    body = "".join(f"<div class=load>{card(row)}</div>" for row in rows)
    return f"<main>{body}</main><div class=pager>{pager}</div>"


CHANGES = {
    "dates in Chinese": lambda n: {"日期": f"2019年{n % 12 + 1}月{n}日"},
    "dates as digits": lambda n: {"日期": f"201903{n + 10}"},
    "dates in words": lambda n: {"日期": ("昨天", "前天", "上周", "很久以前")[n % 4]},
    "no dates": lambda n: {"日期": ""},
    "only titles": lambda n: {"日期": "", "运费": "", "出发地": ""},
    "prices to be agreed": lambda n: {"运费": "面议"},
    "prices in words": lambda n: {"运费": ("面议", "电议", "已成交", "价格面谈")[n % 4]},
    "no prices or dates": lambda n: {"运费": "面议", "日期": "长期"},
    "another category": lambda n: {
        "货物": ("木材", "煤炭", "化肥", "棉花")[n % 4],
        "出发地": f"新疆维吾尔自治区{n}团",
        "运费": f"{n}.5元/吨公里",
    },
    "titles that name a town": lambda n: {"货物": f"{CITIES[n % 7]}钢材"},
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("render", [table, bare_table, cards])
def test_a_healthy_list_is_read_whole_by_its_first_rule(site, workspace, render, change):
    # The last page has one row, or two.
    rows = loads(18 if render is table else 17)
    rows[8:] = [row | CHANGES[change](row["number"]) for row in rows[8:]]

    report = workspace.crawl([publish(site, rows, per_page=8, render=render)], name="l", delay=0)

    assert (report.ok, report.was_repaired) == (True, False)
    for record, row in zip(workspace.records("l"), rows, strict=True):
        stored = [cell for cell in record.fields.values() if cell and "//" not in cell]
        assert stored == [row[heading] for heading in HEADINGS if row[heading]]


def test_labels_that_only_late_detail_pages_have_become_columns(site, workspace):
    for number in range(1, 13):
        extra = "<dt>温度<dd>零下18度" if number == 1 else ""
        site.pages[f"/load/{number}"] = (
            f"<h1>货源{number}</h1><dl><dt>车长<dd>{number}米{extra}</dl>"
        )

    workspace.crawl([publish(site, loads(12))], name="l", delay=0, details=True)

    assert [record.fields["温度"] for record in workspace.records("l")] == [""] * 11 + ["零下18度"]

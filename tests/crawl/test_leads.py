"""A list's end is looked into: links that no pager accounts for, and ends that look like a cut."""

import pytest

from tests.boards import cargo, cargo_of, loads, publish, table
from tests.crawl.test_verdicts import verdict
from tests.sites import redirect

ROWS = loads(47)


def notes(report):
    return [note.facts["cause"].code for note in report.notes if note.code == "crawl.at_url"]


def letters(but=""):
    return " ".join(f"<a href='/?l={c}'>{c}</a>" if c != but else c for c in "ABCDEF")


def reads_all_twice(workspace, report, rows=ROWS):
    assert verdict(report)[0] == "complete"
    assert sorted(cargo(workspace)) == sorted(cargo_of(rows))
    assert report.sources[0].held == len(rows)
    (again,) = workspace.refresh()
    assert (again.ok, again.new, again.missing, again.notes) == (True, 0, 0, [])
    assert again.sources[0].held == len(rows)


def test_an_a_to_z_pager_is_followed_past_empty_letters_and_their_own_pagers(
    site, crawl, workspace
):
    parts = {"A": ROWS[:9], "B": ROWS[9:19], "C": [], "E": ROWS[23:40], "F": ROWS[40:]}
    for letter, rows in parts.items():
        more = "<a href='/?l=B&page=2'>下一页</a>" * (letter == "B")
        site.pages[f"/?l={letter}"] = table(rows, letters(letter) + more)
    site.pages["/?l=B&page=2"] = table(ROWS[19:23], letters("B"))
    site.pages["/"] = site.pages["/?l=A"]
    report = crawl(site.url())

    assert notes(report) == ["lists.lead_followed"]
    reads_all_twice(workspace, report)


def test_letters_that_only_filter_a_whole_list_cost_two_requests(site, crawl, workspace):
    site.pages["/"] = table(ROWS, letters())
    for at, letter in enumerate("ABCDEF"):
        site.pages[f"/?l={letter}"] = table(ROWS[at::6], letters(letter))
    report = crawl(site.url())

    assert [path for path in site.paths if "l=" in path] == ["/?l=A", "/?l=B"]
    reads_all_twice(workspace, report)


def test_a_start_url_of_a_later_letter_asks_for_that_letter(site, crawl):
    for at, letter in enumerate("ABCDEF"):
        site.pages[f"/?l={letter}"] = table(ROWS[at::6], letters(letter))

    assert crawl(site.url("/?l=C")).new == len(ROWS[2::6])


@pytest.mark.parametrize(
    ("shown", "label", "path"),
    [(7, "Show all", "/?all=1"), (12, "Näytä kaikki", "/?kaikki=1"), (9, "查看全部", "/quanbu")],
)
def test_a_link_to_the_whole_list_is_followed(site, crawl, workspace, shown, label, path):
    site.pages["/"] = table(ROWS[:shown], f"<a href='{path}'>{label}</a>")
    site.pages[path] = table(ROWS)

    reads_all_twice(workspace, crawl(site.url()))


@pytest.mark.parametrize(
    ("size", "path", "label"),
    [(13, "/?c=k{}", "Lisää"), (10, "/ennen/x{}", "Vanhemmat"), (9, "/?c=k{}", "Tulokset {}–")],
)
def test_a_cursor_with_an_unknown_label_and_name_is_followed(
    site, crawl, workspace, size, path, label
):
    for at in range(0, len(ROWS), size):
        more = f"<a href='{path}'>{label}</a>".replace("{}", str(at + size))
        more *= at + size < len(ROWS)
        site.pages[path.format(at) if at else "/"] = table(ROWS[at : at + size], more)

    reads_all_twice(workspace, crawl(site.url()))


def test_each_letter_may_state_a_total_of_its_own(site, crawl, workspace):
    for at, letter in enumerate("ABCDEF"):
        site.pages[f"/?l={letter}"] = table(ROWS[at::6], f"{letters()} 共 {len(ROWS[at::6])} 条")

    reads_all_twice(workspace, crawl(site.url("/?l=A")))


def test_an_index_of_the_whole_site_beside_one_category_is_named_and_left(site, crawl):
    site.pages["/roofers"] = table(ROWS[:7], letters())
    for at, letter in enumerate("ABCDEF"):
        site.pages[f"/?l={letter}"] = table(ROWS[at::6], letters(letter))
    report = crawl(site.url("/roofers"))

    assert (report.ok, report.new, notes(report)) == (True, 7, ["lists.lead_left"])


def test_a_calendar_is_not_followed(site, crawl):
    for week in range(4):
        page = table(ROWS[10 * week :][:10], f"<a href='/?week=W{week + 1}'>Kalenteri</a>")
        site.pages[f"/?week=W{week}"] = page

    assert crawl(site.url("/?week=W0")).new == 10


def test_a_link_to_a_like_list_is_named_and_left(site, crawl):
    site.pages["/"] = table(ROWS[:10], "<a href='/?closed=1'>Archive</a>")
    site.pages["/?closed=1"] = table(ROWS[10:20], "<a href='/'>Current</a>")
    report = crawl(site.url())

    assert (report.ok, report.new, notes(report)) == (True, 10, ["lists.lead_left"])


@pytest.mark.parametrize(
    "link",
    [
        "<a href='/?q=open&logout=1'>Bye</a>",
        "<a href='/?q=open&x=1'>Mark all as read</a>",
        "<a href='/?q=open&x=1' data-method=delete>All</a>",
        "<a href='/?q=any'>Show all</a>",
        "<a href='/'>Show all</a>",
        "".join(f"<a href='/?q=open&city={n}'>City {n}</a>" for n in (10, 11, 12)),
    ],
)
def test_actions_and_filters_are_not_tried(site, crawl, link):
    site.pages["/?q=open"] = table(ROWS[:10], link)

    assert crawl(site.url("/?q=open")).ok
    assert set(site.paths) == {"/?q=open"}


def test_a_broken_link_beside_a_whole_list_fails_nothing(site, crawl):
    site.pages["/"] = table(ROWS[:10], "<a href='/?x=1'>Map</a>")
    report = crawl(site.url())

    assert (verdict(report), report.notes) == (("complete", "no_way_on"), [])


def test_a_page_served_in_place_of_another_is_incomplete(site, crawl):
    url = publish(site, ROWS, per_page=10)
    site.pages["/list?page=4"] = table(ROWS[20:30], "<a href='/list?page=5'>下一页</a>")

    assert verdict(crawl(url)) == ("incomplete", "page_twice")


@pytest.mark.parametrize(("count", "expected"), [(30, "incomplete"), (27, "complete")])
def test_next_may_lead_back_to_the_start_only_after_a_short_page(site, crawl, count, expected):
    url = publish(site, ROWS, per_page=10)
    site.pages["/list?page=3"] = table(ROWS[20:count], "<a href='/list?page=4'>下一页</a>")
    site.pages["/list?page=4"] = redirect("/list?page=1")

    assert verdict(crawl(url))[0] == expected


def test_an_empty_page_after_a_full_one_is_told(site, crawl):
    url = publish(site, ROWS, per_page=10)
    site.pages["/list?page=4"] = table([], "Ihre Sitzung ist abgelaufen.")

    assert notes(crawl(url)) == ["verdict.doubt_next"]


@pytest.mark.parametrize(
    ("count", "footer", "expected"),
    [(100, "", ["verdict.doubt_round"]), (100, "共 100 条", []), (93, "", []), (60, "", [])],
)
def test_an_end_at_a_round_number_is_told(site, crawl, count, footer, expected):
    report = crawl(publish(site, loads(count), per_page=20, footer=footer))

    assert (report.ok, notes(report)) == (True, expected)

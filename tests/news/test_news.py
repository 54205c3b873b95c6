"""What a refresh reports is what really changed, no more and no less."""

import io
import json
import random
from datetime import datetime, timedelta

import pytest

from benchmarks import changing_boards as boards
from benchmarks.news import watch
from gleanery.store import catalog
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.identity import Shape
from tests.boards import CARGO, CITIES

NAMES = [f"{city}{cargo}" for city in CITIES for cargo in CARGO]


@pytest.fixture
def show(site, workspace):
    """Serve rows as a table of `per_page`, crawl it, and return the report."""

    def crawl(headings, rows, per_page=50, **options):
        head = "".join(f"<th>{heading}" for heading in headings.split(","))
        for number, start in enumerate(range(0, len(rows), per_page), 1):
            shown = rows[start : start + per_page]
            body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in shown)
            more = f"<a href='/list?page={number + 1}'>Next</a>" * (start + per_page < len(rows))
            site.pages[f"/list?page={number}"] = f"<table><tr>{head}{body}</table><p>{more}</p>"
        report = workspace.crawl(site.url("/list?page=1"), "rows", delay=0, **options)
        assert report.ok, report
        return report

    return crawl


def linked(n, query=""):
    return f"<a href='/item?id={n}{query}'>{NAMES[n % len(NAMES)]}</a>"


def news(report):
    return report.new, report.changed, report.missing


@pytest.mark.parametrize(
    "styles",
    [*boards.STYLES[-5:], [boards.position_in_links], [boards.token_in_path]],
    ids=boards.name_of,
)
def test_a_changing_board_gives_its_true_news(styles):
    counts = watch(boards.Board(7, size=40, added=4, edited=2), styles, days=3, per_page=10)

    assert (counts["wrong new"], counts["wrong changed"], counts["listed but gone"]) == (0, 0, 0)


@pytest.mark.parametrize("has_links", [True, False])
@pytest.mark.parametrize(
    ("heading", "before", "after"),
    [
        ("Comments", "pay {n} days", "CANCELLED by buyer"),
        ("Terms", "入住3天前可免费取消", "入住14天前可免费取消"),
        ("Terms", "入住3天前可免费取消", "入住4天前可免费取消"),
        ("Terms", "Cancel until 3 days ago", "Cancel until 9 days ago"),
        ("Notice", "3天前", "14天前"),
        ("Points", "{n}", "90"),
        ("浏览量", "{n}", "已删除"),
        ("Leaves", "14:05", "15:30"),
        ("Due", "12-03", "12-04"),
        ("Transit", "3 days", "2 days"),
        ("Status", "In stock", ""),
        ("Status", "In stock ({n} available)", "In stock (90 available)"),
    ],
)
def test_a_change_in_one_row_is_news(show, workspace, has_links, heading, before, after):
    rows = [
        [linked(n) if has_links else NAMES[n], CITIES[n % 3], before.format(n=n + 2)]
        for n in range(12)
    ]
    show(f"Item,City,{heading}", rows)
    was, rows[4][2] = rows[4][2], after

    report = show(f"Item,City,{heading}", rows)

    assert news(report) == (0, 1, 0)
    assert report.changes[0].changes == {heading: (was, after)}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Price", lambda n, day: 100 + 7 * n + day * (n % 3 + 1)),
        ("A", lambda n, day: f"{100 + 7 * n + day * (n % 3 + 1)}元"),
        ("A", lambda n, day: f"{100 + 7 * n + day * (n % 3 + 1)} kg"),
        ("A", lambda n, day: 100 + 7 * n + 50 * day),
        ("A", lambda n, day: round((1000 + 73 * n) * 1.03**day)),
        ("库存", lambda n, day: 100 + 7 * n + day * (n % 3 + 1)),
        ("Price per day", lambda n, day: 100 + 7 * n - day),
        ("A", lambda n, day: f"仅剩{100 + 7 * n + day}件"),
        ("Ask (USD)", lambda n, day: 100 + 7 * n + day * (n % 3 + 1)),
        ("A", lambda n, day: f"${100 + 7 * n + day * (n % 3 + 1)}"),
        ("Seats", lambda n, day: 100 + 7 * n - day),
        ("A", lambda n, day: 100 + 7 * n - day),
        ("Terms", lambda n, day: f"入住{3 + day}天前可免费取消"),
    ],
)
def test_a_price_or_a_level_is_news_even_in_every_row(show, heading, cell):
    reports = [
        show(f"Item,{heading}", [[linked(n), cell(n, day)] for n in range(12)]) for day in range(3)
    ]

    assert [report.changed for report in reports] == [0, 12, 12]


def test_a_deadline_that_is_extended_is_news_among_countdowns(show):
    show("Item,Left", [[linked(n), f"剩余{n + 1}天"] for n in range(12)])
    rows = [[linked(n), f"剩余{n}天"] for n in range(12)]
    rows[0][1], rows[5][1] = "今天截止", "剩余20天"

    assert [event.changes for event in show("Item,Left", rows).changes] == [
        {"Left": ("剩余6天", "剩余20天")}
    ]


def test_a_guess_is_told_once_and_the_rule_can_undo_it(show, workspace):
    def day(number):
        return show("Team,Score", [[linked(n), n + number * (n % 3 + 1)] for n in range(12)])

    reports = [day(0), day(1), day(2)]
    assert [(r.changed, [note.code for note in r.notes]) for r in reports[1:]] == [
        (0, ["news.not_reported"]),
        (0, []),
    ]
    assert next(workspace.records("rows")).fields["Score"] == "2"

    workspace.set_rule("rows", f"watch = ['Score']\n{workspace.rules('rows')[0].toml}")
    assert day(3).changed == 12


def test_a_column_that_the_user_says_drifts_is_never_news(show, workspace):
    show("Item,Mood", [[linked(n), "calm"] for n in range(5)])
    rule = workspace.rules("rows")[0].toml
    workspace.set_rule("rows", rule.replace('name = "Mood"', 'name = "Mood"\ndrifts = true'))

    assert news(show("Item,Mood", [[linked(n), f"wild {'!' * n}"] for n in range(5)])) == (0, 0, 0)


@pytest.mark.parametrize("per_page", [12, 4])
@pytest.mark.parametrize("heading", ["Points", "Likes", "No."])
def test_rows_that_differ_in_any_cell_are_all_kept(show, heading, per_page):
    scores = range(1, 13) if heading == "No." else [3, 8, 21, 5, 13, 2, 34, 1, 55, 9, 4, 6]
    games = [["Ann", "Go"], ["Bob", "Chess"], ["Cyd", "Darts"]]
    rows = [[*games[at // 4 if per_page == 4 else at % 3], n] for at, n in enumerate(scores)]

    assert show(f"Player,Game,{heading}", rows, per_page).new == 12
    assert news(show(f"Player,Game,{heading}", rows, per_page)) == (0, 0, 0)


def test_rows_that_differ_only_in_an_age_or_a_campaign_are_kept_as_shown(show, workspace):
    cells = [("google", 3), ("bing", 3), ("google", 7), ("bing", 7)]
    rows = [[f"<a href='/go?utm_source={s}'>Tour</a>", f"出发{n}天前取消"] for s, n in cells]

    assert show("Item,Terms", rows).new == 4
    assert [r.fields["link"].partition("=")[2] for r in workspace.records("rows")] == [
        source for source, _ in cells
    ]


def test_a_like_row_does_not_keep_a_record_that_turns_up_later(show, workspace):
    rows = [[NAMES[n], CITIES[n % 7], f"{100 + n}元"] for n in range(12)]
    show("Item,City,Price", rows, per_page=4)

    report = show("Item,City,Price", [[*rows[-1][:2], "999元"], *rows], per_page=4)

    assert news(report) == (1, 0, 0)
    assert [record.fields["Price"] for record in workspace.records("rows")][-2:] == [
        "111元",
        "999元",
    ]
    assert not workspace.history(12)


def test_like_lines_of_a_numbered_ledger_are_each_followed(show):
    def day(first, extra):
        rows = [["Ann", "Tea", f"{n + first}天前"] for n in range(45)]
        return show("Who,What,When", [*extra, *rows])

    assert day(1, []).new == 45
    assert news(day(101, [["Bob", "Cake", "1天前"]])) == (1, 0, 0)


def test_a_count_in_the_text_of_whole_pages_is_no_news(site, workspace):
    def publish(day, edited):
        links = "".join(f"<a href='/{n}'>{name}</a> and " for n, name in enumerate(NAMES[:6]))
        site.pages["/"] = f"<title>Yard</title><p>{links}</p>"
        for n, name in enumerate(NAMES[:6]):
            readers, quay = 10 + n + day * (n + 1), n + edited * (n == 2)
            text = f"<p>Readers: {readers}<p>{name} leaves from quay {quay}."
            site.pages[f"/{n}"] = f"<title>{name}</title><h1>{name}</h1>{text}"
        return workspace.crawl(site.url(), "yard", site=True, delay=0)

    assert [publish(day, day == 2).changed for day in range(3)] == [0, 0, 1]


def test_another_serial_number_is_another_record(show):
    rows = [[f"Lot {n}", NAMES[n], CITIES[n % 7]] for n in range(12)]
    show("Lot,Item,City", rows)

    assert news(show("Lot,Item,City", [["Lot 40", *rows[0][1:]], *rows[1:]])) == (1, 0, 1)


@pytest.mark.parametrize("slug", ["", "&name={}"])
@pytest.mark.parametrize("reposts", [1, 5])
def test_reposts_are_new_even_if_they_fill_a_page(show, reposts, slug):
    def row(n):
        return [linked(n, slug.format(n % len(NAMES))), CITIES[n % 7]]

    rows = [row(n) for n in range(15)]
    show("Item,City", rows, per_page=5)
    rows[:0] = [row(n + len(NAMES)) for n in range(10, 10 + reposts)]

    assert news(show("Item,City", rows, per_page=5)) == (reposts, 0, 0)
    assert news(show("Item,City", rows, per_page=5)) == (0, 0, 0)


def test_a_row_is_missing_at_once_and_gone_after_two_passes(show, workspace):
    rows = [[linked(n), CITIES[n % 7]] for n in range(8)]
    show("Item,City", rows)

    report = show("Item,City", rows[2:])
    assert (report.missing, report.gone) == (2, 0)
    assert f"~ missing — {NAMES[0]}" in workspace.digest(report)
    assert [bool(record.missing_at) for record in workspace.records("rows")][:3] == [1, 1, 0]
    workspace.export("rows", file := io.BytesIO(), "jsonl", since="last")
    assert [json.loads(line)["_change"] for line in file.getvalue().splitlines()] == ["missing"] * 2

    report = show("Item,City", rows[1:])
    assert (report.new, report.missing, report.gone) == (0, 0, 1)
    kinds = [[event.kind for event in workspace.history(record)] for record in (1, 2)]
    assert kinds == [["gone"], ["missing", "back"]]
    assert not any(record.missing_at for record in workspace.records("rows"))


@pytest.mark.parametrize(
    "notice",
    [
        "<h1>该信息已过期</h1><p>请查看其他信息。</p>",
        "<h1>{name}</h1><dl><dt>Phone<dd>***<dt>Truck<dd>--</dl>",
    ],
)
def test_an_expired_detail_page_leaves_its_fields(show, site, workspace, notice):
    def page(visit):
        n = int(visit.path.rpartition("=")[2])
        return f"<h1>{NAMES[n]}</h1><dl><dt>Phone<dd>1390000{n:04}<dt>Truck<dd>{n + 4} m</dl>"

    site.pages["/item"], rows = page, [[linked(n), CITIES[n % 7]] for n in range(8)]
    show("Item,City", rows, details=True)
    before = [record.fields for record in workspace.records("rows")]
    site.pages["/item?id=3"] = notice.format(name=NAMES[3])

    report = show("Item,City", rows, details=True)

    assert (report.changed, sum(report.skipped.values())) == (0, 1)
    assert [record.fields for record in workspace.records("rows")] == before


def test_a_signed_link_on_a_detail_page_is_no_news(workspace):
    store = workspace._store
    writer = CrawlWriter(store, catalog.ensure_source(store, catalog.ensure(store, "rows"), "here"))
    for day in range(2):
        with store.transaction():
            writer.begin_pass()
            for record in writer.add(Shape(("name",)), [[name] for name in NAMES]).ids:
                file = record + 100 * (day and record == 3)
                writer.amend(record, {"file": f"https://a.example/{file}.pdf?sig={day}x{record}"})
            changed = writer.end_pass(complete=True).changed

    assert (changed, len(workspace.history(3))) == (1, 1)


@pytest.mark.parametrize(
    ("spelling", "days_ahead", "step", "changed"),
    [
        ("打印时间：%Y-%m-%d %H:%M:%S", 0, timedelta(seconds=2), 1),
        ("Generated %d/%m/%Y at %H:%M", 0, timedelta(minutes=1), 1),
        ("%Y-%m-%dT%H:%M:%S", 0, timedelta(seconds=2), 1),
        ("今天是%Y年%m月%d日", 0, timedelta(days=1), 1),
        ("Closes %Y-%m-%d", 10, timedelta(days=1), 8),
        ("Opens at %H:%M", 0, timedelta(hours=1), 8),
    ],
)
def test_the_time_of_a_visit_is_no_news(workspace, spelling, days_ahead, step, changed):
    store, now = workspace._store, datetime.now() + timedelta(days=days_ahead)
    writer = CrawlWriter(store, catalog.ensure_source(store, catalog.ensure(store, "rows"), "here"))
    for is_later, shown in enumerate((now - step, now)):
        with store.transaction():
            writer.begin_pass()
            for record in writer.add(Shape(("name",)), [[name] for name in NAMES[:8]]).ids:
                state = "Cancelled" if is_later and record == 3 else "Open"
                writer.amend(record, {"text": f"{state}\n{shown.strftime(spelling)}"})
            tally = writer.end_pass(complete=True)

    assert tally.changed == changed


def test_the_changes_of_a_killed_run_are_judged_by_the_next(workspace):
    store, shape = workspace._store, Shape(("name", "a", "b"), ("name",), ignored=("b",))
    for rows in ([["x", "1", "1"], ["y", "1", "1"]], [["x", "2", "1"], ["y", "1", "2"]], []):
        source = catalog.ensure_source(store, catalog.ensure(store, "rows"), "here")
        with store.transaction():
            (writer := CrawlWriter(store, source)).begin_pass()
            writer.add(shape, rows)

    assert [len(workspace.history(record)) for record in (1, 2)] == [1, 0]


def test_a_session_id_that_names_the_page_stays_in_its_link(show, site, workspace):
    site.pages["/talk"] = lambda v: f"<h1>Talk</h1><dl><dt>Room<dd>R{v.path[-3:]}<dt>Kind<dd>A</dl>"
    rows = [[f"<a href='/talk?session_id={101 + n}'>{NAMES[n]}</a>", "9:00"] for n in range(6)]

    show("Talk,At", rows, details=True)

    assert [(r.fields["link"], r.fields["Room"]) for r in workspace.records("rows")] == [
        (site.url(f"/talk?session_id={n}"), f"R{n}") for n in range(101, 107)
    ]


@pytest.mark.parametrize(
    ("young", "older"),
    [(["aujourd'hui", "hier"], "il y a {} jours"), (["tänään", "eilen"], "{} päivää sitten")],
)
def test_ages_are_no_news_in_any_language(show, young, older):
    def rows(day):
        ages = (n // 3 + day for n in range(18))
        return [[linked(n), young[a] if a < 2 else older.format(a)] for n, a in enumerate(ages)]

    show("Load,When", rows(0))

    assert news(show("Load,When", rows(1))) == (0, 0, 0)


@pytest.mark.parametrize(
    "age",
    [
        lambda a: ["idag", "igår"][a] if a < 2 else f"för {a} dagar sedan",
        lambda a: ["5 órája", "tegnap"][a] if a < 2 else f"{a} napja" if a < 14 else "2 hete",
        lambda a: ["dnes", "před 1 dnem"][a] if a < 2 else f"před {a} dny",
    ],
)
def test_an_age_may_change_its_unknown_wording_in_a_single_row(show, age):
    show("Load,When", [[linked(n), age(n)] for n in range(16)])

    assert news(show("Load,When", [[linked(n), age(n + 1)] for n in range(16)])) == (0, 0, 0)


@pytest.mark.parametrize(
    ("cell", "is_random", "is_news"),
    [
        ("{} people viewing", False, False),
        ("{} katsoo nyt", True, False),
        ("{} vapaana", False, True),
        ("{} in stock", True, True),
        ("{}", True, True),
    ],
)
def test_a_count_that_flickers_is_no_news_but_a_level_is(show, cell, is_random, is_news):
    before = random.Random(1).sample(range(10, 90), 30)
    after = [n + 1 - 2 * (n % 2) for n in before]
    after = after[::-1] if is_random else after
    for counts in (before, after):
        report = show("Load,Now", [[linked(n), cell.format(c)] for n, c in enumerate(counts)])

    assert report.changed == is_news * sum(a != b for a, b in zip(before, after, strict=True))


def test_a_clock_that_counts_down_from_hundreds_of_hours_is_no_news(show):
    def rows(hours):
        return [[linked(n), f"{110 + 9 * n - hours}:{n:02}:30"] for n in range(12)]

    show("Lot,Ends", rows(0))

    assert news(show("Lot,Ends", rows(24))) == (0, 0, 0)


@pytest.mark.parametrize(("link", "counts"), [("{n}", (0, 1, 0)), ("2026", (1, 0, 1))])
def test_a_title_that_is_edited_with_its_slug_is_a_change(show, link, counts):
    def rows(edited):
        titles = {7000 + n: f"load-{'abcdefghijkl'[n]}{edited * (n == 4)}" for n in range(12)}
        return [
            [f"<a href='/{link.format(n=n)}/{title}'>{title}</a>", NAMES[n % 35], f"{n * 3}元"]
            for n, title in titles.items()
        ]

    show("Title,Cargo,Price", rows(""))

    assert news(show("Title,Cargo,Price", rows("-urgent"))) == counts


def test_a_price_that_two_slugs_share_is_no_id(show):
    def row(n, price):
        return [f"<a href='/{7000 + n}-for-{price}'>{NAMES[n]}</a>", f"{price}元"]

    rows = [row(n, 300 + n * 7) for n in range(12)]
    show("Title,Price", rows)

    assert news(show("Title,Price", [row(20, 300), *rows[1:]])) == (1, 0, 1)

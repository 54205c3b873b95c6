import calendar
import gzip
import random
from itertools import count
from urllib.parse import parse_qsl, urlencode

import pytest

from gleanery.store import catalog
from tests.sites import Reply, redirect
from tests.web_pages import loads, page, tenders, titles


@pytest.fixture
def walk(workspace, site):
    def run(path="/", **options):
        options = {"delay": 0, "max_pages": 400, "concurrency": 1, **options}
        return workspace.crawl(site.url(path), "site", site=True, **options)

    return run


def query(visit):
    return dict(parse_qsl(visit.path.partition("?")[2]))


def gathered(workspace):
    lists = [found.name for found in workspace.collections() if found.kind == "list"]
    return {name: list(workspace.records(name)) for name in lists}


def urlset(urls, root="urlset", entry="url"):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    namespace = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    return f'<?xml version="1.0" encoding="UTF-8"?><{root} {namespace}>{entries}</{root}>'.encode()


def test_each_page_becomes_a_searchable_record(walk, site, workspace):
    site.pages["/"] = page("Home", links=[("/a", "refrigeration"), "/b#part", "/b"])
    site.pages["/a"] = page("Cold chain", "<nav>Menu</nav><p>Frozen fish.</p>", ["/"])
    site.pages["/b"] = page("Dry goods")

    report = walk()

    assert (report.status, report.pages, report.new) == ("complete", 3, 3)
    (hit,) = workspace.search("fish", collection="site")
    assert list(hit.fields) == ["url", "title", "keywords", "text"]
    assert hit.fields["url"] == site.url("/a")
    assert "Menu" not in hit.fields["text"]
    assert hit.id in [found.id for found in workspace.search("refrigeration", collection="site")]


def test_broken_and_foreign_links_are_counted_and_are_no_failure(walk, site, new_site):
    other = new_site()
    site.pages["/"] = page("Home", links=["/lost", other.url("/"), "/away", "/a.pdf", "/picture"])
    site.pages["/away"] = redirect(other.url("/there"))
    site.pages["/picture"] = Reply(b"GIF89a", headers={"Content-Type": "image/gif"})

    report = walk()

    assert report.status == "complete"
    assert report.skipped == {"broken link": 1, "off-site": 2, "not a web page": 2, "no sitemap": 1}
    assert other.visits == []


def test_a_missing_start_page_is_a_failure(walk):
    assert walk().failures == {"HTTP 404": 1}


def test_a_start_page_made_by_scripts_says_what_to_install(walk, site):
    site.pages["/"] = '<div id="app"></div><script src="/app.js"></script>'

    assert "Install Chrome" in walk().failed_pages[0].message


def test_links_are_fetched_as_written(walk, site):
    paths = ["/item/9/", "/p?cHash=1", "/a/X", "/a/x", "/old"]
    site.pages["/"] = page("Home", links=paths)
    site.pages["/old"] = redirect("/new/list/")
    site.pages["/new/list/"] = page("New", links=["p2", "./"])
    site.pages["*"] = lambda visit: page(visit.path)

    walk()

    assert sorted(site.paths) == sorted([*paths, "/", "/new/list/", "/new/list/p2", "/sitemap.xml"])


def test_a_query_on_a_gbk_page_is_sent_as_gbk(walk, site):
    site.pages["/"] = ("<meta charset=gbk>" + page("首页", links=["/s?q=北京&page=2"])).encode(
        "gbk"
    )

    walk()

    assert "/s?q=%B1%B1%BE%A9&page=2" in site.paths


def test_a_page_reached_by_two_urls_is_stored_once(walk, site, workspace):
    site.pages["/"] = page("Home", links=["/old", "/new", "/older"])
    site.pages["/old"] = site.pages["/older"] = redirect("/new")
    site.pages["/new"] = page("New")

    walk()

    assert [record.copies for record in workspace.records("site")] == [1, 1]


def test_the_origin_that_the_start_url_redirects_to_is_the_site(workspace, site, new_site):
    moved = new_site()
    site.pages["/"] = redirect(moved.url("/"))
    moved.pages.update({"/": page("Home", links=["/a"]), "/a": page("A")})
    named = [site.url("/"), moved.url("/a")]  # Naming it lets the guard through.

    workspace.crawl(named, "site", site=True, delay=0)

    records = workspace.records("site")
    assert sorted(r.fields["title"] for r in records if r.source == site.url("/")) == ["A", "Home"]


@pytest.mark.parametrize(
    "link",
    [
        "/logout",
        "/users/sign_out",
        "/Account/LogOff?x=1",
        "/member.php?mod=logging&action=logout",
        "/cart?add-to-cart=7",
        "/post/7/delete",
        ("/u/9", "Log out"),
        ("/u/9", "[退出登录]"),
        "/leave",
    ],
)
def test_links_that_log_out_or_act_are_not_followed(walk, site, link):
    site.pages["/"] = page("Home", links=[link, ("/n", "注销公告"), "/catalogoutlet"])
    site.pages["/leave"] = redirect("/logout")

    report = walk()

    assert set(site.paths) - {"/leave"} == {"/", "/n", "/catalogoutlet", "/sitemap.xml"}
    assert report.skipped["log-out or other action"] == 1


@pytest.mark.parametrize(
    "pack",
    [
        lambda xml: xml,
        gzip.compress,
        lambda xml: gzip.compress(gzip.compress(xml)),
        lambda xml: b"\n  " + xml,
        lambda xml: b"\xef\xbb\xbf" + xml,
        lambda xml: Reply(gzip.compress(gzip.compress(xml)), headers={"Content-Encoding": "gzip"}),
    ],
)
def test_a_sitemap_gives_the_same_pages_however_it_is_served(walk, site, workspace, pack):
    site.pages["/robots.txt"] = f"Sitemap: {site.url('/s.xml.gz')}"
    site.pages["/s.xml.gz"] = pack(urlset([site.url("/a?x=1&amp;y=2"), site.url("/b")]))
    site.pages["*"] = lambda visit: page(visit.path)

    report = walk()

    assert titles(workspace) == ["/", "/a?x=1&y=2", "/b"]
    assert report.pages == 3


def test_an_empty_child_of_a_sitemap_index_is_noted(walk, site, workspace, new_site):
    children = [site.url(path) for path in ("/empty.xml", "/one.xml", "/two.txt", "/sitemap.xml")]
    site.pages["/sitemap.xml"] = urlset(children, "sitemapindex", "sitemap")
    site.pages["/empty.xml"] = b""
    site.pages["/one.xml"] = urlset([site.url("/a"), new_site().url("/")])
    site.pages["/two.txt"] = f"{site.url('/b')}\r\n"
    site.pages["*"] = lambda visit: page(visit.path)

    report = walk()

    assert titles(workspace) == ["/", "/a", "/b"]
    assert report.notes == [f"The sitemap {children[0]} lists nothing."]
    assert (report.status, report.skipped) == ("complete", {"off-site": 1})


@pytest.mark.parametrize("mark", [";jsessionid={}", "?utm_source={}", "?visit={}"])
def test_fresh_session_ids_give_each_page_once(walk, site, workspace, mark):
    tokens = (f"{random.Random(n).getrandbits(128):032x}" for n in count())

    def serve(visit):
        links = [(f"/{name}{mark.format(next(tokens))}", name) for name in "abcd"]
        return page(f"Page {visit.path[1:2]}", links=links)

    site.pages["/sitemap.xml"], site.pages["*"] = Reply(status=404), serve

    assert walk().status == "complete"
    assert titles(workspace) == ["Page", "Page a", "Page b", "Page c", "Page d"]
    walk()  # A name that had to be learned is in the URLs that were stored before that.
    assert walk().new == 0


@pytest.mark.parametrize("pattern", ["/events?year={}&month={}", "/events/{}/{:02}/"])
def test_a_calendar_ends_and_its_events_are_found(walk, site, workspace, pattern):
    months = {pattern.format(n // 12, n % 12 + 1): n for n in range(2000 * 12, 2060 * 12)}
    now = 2026 * 12

    def month(visit):
        if (n := months.get(visit.path)) is None:
            return Reply(status=404)
        grid = calendar.HTMLCalendar().formatmonth(n // 12, n % 12 + 1)
        steps = [(pattern.format(m // 12, m % 12 + 1), t) for m, t in ((n - 1, "<"), (n + 1, ">"))]
        return page("Events", grid, steps + [("/fair", "Trade fair")] * (n == now + 6))

    site.pages["/"] = page("Home", links=[pattern.format(2026, 1)])
    site.pages["/fair"], site.pages["*"] = page("Fair"), month

    report = walk()

    assert report.status == "complete"
    assert report.requests < 50
    assert "Fair" in titles(workspace)
    assert gathered(workspace) == {}


def test_sort_orders_and_filters_end_and_lose_no_record(walk, site, workspace):
    facets = {"sort": "abcd", "city": "0123456", "cargo": "01234", "view": "xy"}

    def shop(visit):
        asked = query(visit)
        number = int(asked.pop("page", 1))
        shown = [n for n in range(120) if asked.get("city", str(n % 7)) == str(n % 7)]
        shown = [n for n in shown if asked.get("cargo", str(n % 5)) == str(n % 5)]
        random.Random(asked.get("sort")).shuffle(shown) if "sort" in asked else None
        links = [(f"/l?{urlencode(asked | {k: v})}", k + v) for k in facets for v in facets[k]]
        more = f'<a rel="next" href="/l?{urlencode(asked | {"page": number + 1})}">下一页</a>'
        rows = loads(shown[number * 10 - 10 : number * 10])
        return page("Loads", rows + more * (len(shown) > number * 10), links)

    site.pages["/l"] = shop

    report = walk("/l")

    assert report.status == "complete"
    assert report.requests < 150  # There are over 1,000 URLs.
    assert [len(rows) for rows in gathered(workspace).values()] == [120]


def test_a_path_that_grows_for_ever_ends(walk, site):
    site.pages["*"] = page("Any", links=["more/"])

    assert walk().requests < 8


def test_a_long_chain_of_real_pages_is_no_trap(walk, site, workspace):
    def article(visit):
        number = int(query(visit)["id"])
        return page(f"Article {number}", links=[f"/?id={min(number + 1, 80)}"])

    site.pages["/"] = article

    walk("/?id=1")

    assert len(titles(workspace)) == 80


@pytest.mark.parametrize("deleted", [Reply("", 404), page("Removed", links=["/"])])
def test_deleted_articles_do_not_make_their_neighbours_a_trap(walk, site, workspace, deleted):
    site.pages["/"] = page("Home", links=["/news/1"])
    site.pages["/news/1"] = page("Article 1", links=["/news/2"])
    site.pages["/news/2"] = page("Article 2", links=[f"/news/{n}" for n in range(3, 30)])
    for n in range(3, 30):
        site.pages[f"/news/{n}"] = deleted if n < 20 else page(f"Article {n}")

    walk()

    assert sum(title.startswith("Article") for title in titles(workspace)) == 12


def board(site):
    site.pages["/"] = page("Home", links=["/loads/north", "/loads/south", "/tenders", "/about"])
    site.pages["/loads/north"] = page("North", loads(range(12)))
    site.pages["/loads/south"] = page("South", loads(range(12, 24)))
    site.pages["/tenders"] = page("Tenders", tenders(range(10)))
    site.pages["/about"] = page("About", "<p>We match loads with lorries.</p>")


def test_lists_are_gathered_into_a_collection_per_template(walk, site, workspace):
    board(site)

    report = walk(concurrency=4)

    assert sorted(map(len, gathered(workspace).values())) == [10, 24]
    assert "Gathered into site_tenders: 10 new." in report.notes


def test_tables_with_other_headings_are_other_templates(walk, site, workspace):
    site.pages["/"] = page("Loads", loads(range(12)), ["/stock"])
    site.pages["/stock"] = page("Stock", loads(range(12, 22)).replace("城市", "产地"))

    walk()

    assert sorted(map(len, gathered(workspace).values())) == [10, 12]


def test_a_list_that_pages_by_a_form_is_read_to_its_end(walk, site, workspace):
    def listing(visit):
        number = int(dict(parse_qsl(visit.body)).get("page", 1))
        form = f'<form method="post"><input type="hidden" name="page" value="{number + 1}">'
        more = f"{form}<button>下一页</button></form>" * (number < 3)
        return page("Loads", loads(range(number * 10, number * 10 + 10)) + more)

    site.pages["/"] = listing

    walk()

    assert [len(rows) for rows in gathered(workspace).values()] == [30]
    assert titles(workspace) == ["Loads"]


def test_a_repeat_run_tells_new_changed_and_gone(walk, site, workspace):
    board(site)
    walk()
    del site.pages["/about"]
    site.pages["/tenders"] = page("Tenders", tenders(range(11)))

    second, (third,) = walk(), workspace.refresh()

    assert (second.new, second.changed, second.unchanged, second.gone) == (0, 1, 3, 0)
    assert "Gathered into site_tenders: 1 new, 10 unchanged." in second.notes
    assert (third.changed, third.gone) == (0, 1)


def test_unchanged_pages_are_not_sent_again_yet_their_links_and_rows_count(walk, site, workspace):
    board(site)
    sent = []

    def tagged(text):
        def serve(visit):
            if visit.headers["If-None-Match"] == '"1"':
                return Reply(status=304)
            sent.append(visit.path)
            return Reply(text, headers={"ETag": '"1"'})

        return serve

    site.pages = {path: tagged(text) for path, text in site.pages.items()}
    walk(), walk()
    report = walk()

    assert (len(sent), report.unchanged, report.gone) == (5, 5, 0)
    assert "Gathered into site_tenders: 10 unchanged." in report.notes

    catalog.drop(workspace._store, catalog.get(workspace._store, "site_tenders"))
    assert "Gathered into site_tenders: 10 new." in walk().notes


def test_a_captcha_fails_its_page_and_overwrites_nothing(walk, site, workspace):
    board(site)
    walk()
    site.pages["/about"] = "<title>Check</title><h1>Please verify you are human</h1>"

    report = walk()

    assert (report.failures, report.changed) == ({"captcha": 1}, 0)
    assert "About" in titles(workspace)


def test_a_login_page_is_left_out_and_a_page_with_a_login_box_is_kept(walk, site, workspace):
    box, menu = '<form><input name="u"><input type="password"></form>', ["/", "/a", "/b", "/c"]
    site.pages["/b"], site.pages["*"] = page("Log in", box, menu), page("News", box, menu)

    report = walk()

    assert titles(workspace) == ["News"] * 3
    assert (report.status, report.skipped) == ("complete", {"needs a login": 1})


def test_an_articles_paragraphs_are_not_gathered_as_a_list(walk, site, workspace):
    prose = "".join(
        f'<p>Part {n} tells of <a href="/p{n}">place {n}</a> at length.' for n in range(9)
    )
    site.pages["/"] = page("Essay", prose)

    walk()

    assert gathered(workspace) == {}


def test_a_walk_cut_short_resumes_without_fetching_a_page_twice(walk, site, workspace):
    board(site)

    statuses = [walk(max_pages=2).status for _ in range(3)]

    assert statuses == ["stopped", "stopped", "complete"]
    assert len(site.paths) == len(set(site.paths)) == 6
    assert sorted(map(len, gathered(workspace).values())) == [10, 24]

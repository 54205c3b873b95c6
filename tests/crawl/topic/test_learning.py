"""What a topic crawl learns from: poor harvests, failures, the user's marks and meaning."""

import json
import random

import pytest

from gleanery.errors import NotFoundError, UsageError
from tests.crawl.topic.birds import OFF, ON
from tests.serving import serving
from tests.sites import Reply
from tests.web_pages import page

CAT = "<p>The jaguar hunts prey in the rainforest, where the spotted jaguar raises its cubs.</p>"
CAR = (
    "<p>The jaguar saloon has a petrol engine and leather seats, as every jaguar dealer knows.</p>"
)


def asked(site, start):
    return sum(path.startswith(start) for path in site.paths)


def dull(site, extra=""):
    """Fill a site with 300 pages on politics, which link to each other."""
    chance = random.Random(1)
    for path in ["/", *(f"/p{n}" for n in range(300))]:
        links = [(f"/p{n}", f"motion {n}") for n in chance.sample(range(300), 8)]
        site.pages[path] = page(f"Motion {path}", OFF + extra, links)
    for n in range(10):
        site.pages[f"/q{n}"] = page(f"Finch {n}", ON)


def shown(workspace):
    return {row["title"] for row in workspace.dataframe("site").to_dict("records")}


def ids(workspace, word):
    return [r.id for r in workspace.records("site") if r.fields["title"].startswith(word)]


@pytest.mark.parametrize(
    "way",
    [
        '<footer><a href="/hub">Site map</a></footer>',
        '<footer><a href="/hub">网站地图</a></footer>',
        '<nav class="Breadcrumbs"><a href="/hub">Shire</a></nav>',
    ],
)
def test_a_poor_harvest_sends_the_crawl_to_an_index(walk, site, way):
    dull(site, way)
    site.pages["/hub"] = page("Hub", OFF, [(f"/q{n}", f"bird {n}") for n in range(10)])

    assert walk(max_pages=35).relevant == 10


def test_a_poor_harvest_sends_the_crawl_to_the_sitemaps(walk, site):
    dull(site)
    pages = [*(f"/p{n}" for n in range(300)), *(f"/bird-{n}" for n in range(10))]
    site.pages["/robots.txt"] = f"Sitemap: {site.url('/index.xml')}"
    site.pages["/index.xml"] = (
        f"<sitemapindex><sitemap><loc>{site.url('/all.txt')}</loc></sitemap></sitemapindex>"
    )
    site.pages["/all.txt"] = "\n".join(map(site.url, pages))
    site.pages |= {f"/bird-{n}": page(f"Finch {n}", ON) for n in range(10)}

    first, second = walk(max_pages=22), walk(max_pages=14)

    assert first.relevant + second.relevant == 10
    assert asked(site, "/index.xml") == asked(site, "/all.txt") == 1


def test_a_good_harvest_spends_nothing_on_sitemaps(walk, site):
    site.pages["*"] = lambda visit: page(visit.path, ON, [(f"{visit.path}x", "bird")])

    assert walk(max_pages=40).relevant == 40
    assert asked(site, "/sitemap.xml") == 0


@pytest.mark.parametrize(
    "broken", ["/gone/{}.html", "/item-{}", "/show.php?id={}", "/user/name{}x/profile"]
)
def test_a_pattern_of_broken_links_is_put_off_however_good_its_anchors(walk, site, broken):
    links = [(broken.format(n), "bird nest feather") for n in range(200)]
    site.pages["/"] = page("Home", ON, links + [(f"/q{n}", f"Finch {n}") for n in range(10)])
    site.pages |= {f"/q{n}": page(f"Finch {n}", ON) for n in range(10)}

    assert walk(max_pages=20).relevant == 11


@pytest.mark.parametrize("strategy", ["learned", "bfs"])
def test_a_pattern_that_never_gives_a_page_is_given_up_across_runs(walk, site, strategy):
    site.pages["/"] = page("Home", ON, [(f"/gone/{n}", "bird") for n in range(200)])

    walk(max_pages=12, strategy=strategy)
    report = walk(strategy=strategy)

    assert (report.status, asked(site, "/gone/")) == ("complete", 20)
    assert report.skipped["like many broken links"] == 180
    assert any("Gave up on URLs like" in note for note in report.notes)


def test_dead_ids_are_told_from_live_ones_by_their_length(walk, site):
    dead = [(f"/a/{n}", "bird nest feather") for n in range(700_000, 700_200)]
    site.pages["/"] = page("Home", ON, dead + [(f"/a/{n}", f"Finch {n}") for n in range(10)])
    site.pages |= {f"/a/{n}": page(f"Finch {n}", ON) for n in range(10)}

    report = walk(max_pages=40)

    assert (report.relevant, report.skipped["like many broken links"]) == (11, 180)


def test_a_pattern_that_has_given_a_page_is_never_given_up(walk, site):
    site.pages["/"] = page("Home", ON, [(f"/n/{n}", "bird") for n in range(60)])
    site.pages |= {f"/n/{n}": page(f"Finch {n}", ON) for n in (0, 59)}

    assert walk(strategy="bfs").relevant == 3


def test_a_server_in_trouble_does_not_condemn_its_pattern(walk, site, monkeypatch):
    monkeypatch.setattr("gleanery.crawl.topic.failures._GIVE_UP_AFTER", 1)
    site.pages["/"] = page("Home", ON, [(f"/n/{n}", "bird") for n in range(2)])
    site.pages["*"] = Reply(status=501)

    assert len(walk().failed_pages) == 2


@pytest.fixture
def jaguars(site):
    """Two chains of pages that the keyword cannot tell apart."""
    site.pages["/"] = page("Home", OFF, [("/a0", "jaguar"), ("/b0", "jaguar")])
    for n in range(40):
        for letter, title, text in (("a", "Cat", CAT), ("b", "Car", CAR)):
            onward = [(f"/{letter}{m}", "jaguar") for m in range(n + 1, min(n + 4, 40))]
            site.pages[f"/{letter}{n}"] = page(f"{title} {n}", text, onward)


@pytest.mark.parametrize(("wanted", "other", "start"), [("Cat", "Car", "/a"), ("Car", "Cat", "/b")])
def test_marks_steer_the_next_run_and_correct_like_pages(
    walk, site, workspace, jaguars, wanted, other, start
):
    walk(keywords=["jaguar"], max_pages=14)
    assert {title[:3] for title in shown(workspace)} >= {"Cat", "Car"}
    workspace.mark_pages(ids(workspace, wanted)[:1], True)
    workspace.mark_pages(ids(workspace, other)[:1], False)
    site.visits.clear()

    report = walk(keywords=["jaguar"], max_pages=12)

    assert report.relevant == asked(site, start) >= 11
    assert {title[:3] for title in shown(workspace)} - {"Hom"} == {wanted}


def test_a_mark_holds_at_once_outlasts_a_refresh_and_can_be_taken_away(walk, site, workspace):
    site.pages["/"], site.pages["/a"] = page("Home", OFF, ["/a"]), page("Finch", ON)
    walk()
    workspace.mark_pages(ids(workspace, "Home"), True)
    workspace.mark_pages(ids(workspace, "Finch"), False)
    assert shown(workspace) == {"Home"}
    assert workspace.page_marks("site") == {1: True, 2: False}

    (report,) = workspace.refresh("site")
    assert (shown(workspace), report.relevant, report.changed) == ({"Home"}, 1, 0)

    workspace.mark_pages(ids(workspace, ""), None)
    assert shown(workspace) == {"Finch"}


def test_only_a_topic_crawls_pages_can_be_marked(walk, site, workspace):
    site.pages["/"] = page("Finch", ON)
    walk()
    workspace.crawl(site.url(), "whole", site=True, delay=0)
    (other,) = workspace.records("whole")

    with pytest.raises(UsageError, match="not a page of a topic crawl"):
        workspace.mark_pages([*ids(workspace, "Finch"), other.id], False)
    with pytest.raises(NotFoundError):
        workspace.mark_pages([99], False)
    assert shown(workspace) == {"Finch"}


def test_the_command_and_the_server_mark_pages(walk, site, workspace, cli):
    site.pages["/"], site.pages["/a"] = page("Home", OFF, ["/a"]), page("Finch", ON)
    walk()

    cli("mark", "--relevant", "1", "--irrelevant", "2")
    assert json.loads(cli("export", "site", "--format", "jsonl").stdout)["title"] == "Home"
    assert "two options" in cli("mark", "--relevant", "1", "--clear", "1", status=2).stderr
    assert "Name the pages" in cli("mark", status=2).stderr
    with serving(workspace.path) as server:
        server.api("POST", "/pages/mark", {"records": [2], "relevant": None})
    assert shown(workspace) == {"Home", "Finch"}


def test_meaning_picks_out_links_whose_words_were_never_met(walk, site, meaning):
    birds = ["sparrow", "eagle", "parrot", "麻雀", "pigeon"]
    others = ["mortgage", "tractor", "election", "税收", "concrete", "algebra", "guitar"] * 3
    links = [(f"/p{n}", word) for n, word in enumerate(others)]
    site.pages["/"] = page("Home", OFF, links + [(f"/q{n}", w) for n, w in enumerate(birds)])
    site.pages["*"] = lambda visit: page(visit.path, ON if "q" in visit.path else OFF)

    walk(max_pages=3)
    walk(max_pages=4)

    assert asked(site, "/q") == 5

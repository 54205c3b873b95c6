import json
import random
import subprocess
import sys
import time

import pytest

from gleanery.crawl.topic import job as topic_job
from gleanery.errors import GleaneryError
from tests.crawl.topic.birds import BIRDS, OFF, ON
from tests.sites import Reply
from tests.web_pages import loads, page, tenders, titles


@pytest.fixture
def web(site):
    """Thirty pages on birds, three links deep among 300 on politics. No anchor has a keyword."""
    chance = random.Random(1)

    def dull(size):
        return [(f"/p{n}", f"motion {n}") for n in chance.sample(range(300), size)]

    for n in range(300):
        site.pages[f"/p{n}"] = page(f"Motion {n}", OFF, dull(8))
    for n in range(30):
        links = dull(4) + [(f"/q{m}", f"Finch {m}") for m in chance.sample(range(30), 4)]
        chance.shuffle(links)
        site.pages[f"/q{n}"] = page(f"Finch {n}", ON, links)
    site.pages["/"] = page("Home", OFF, [*dull(10), ("/nature", "wildlife and birds")])
    site.pages["/nature"] = page("Nature", OFF, [*dull(3), ("/q0", "Finch 0")])


def finches(site):
    return sum(path.startswith("/q") for path in site.paths)


def test_the_learner_tunnels_to_the_topic_and_stays_there(walk, site, web):
    report = walk(max_pages=50)

    assert report.relevant >= finches(site) >= 25
    assert report.curve[-1] == (50, report.relevant)
    assert [fetched for fetched, _ in report.curve] == [10, 20, 30, 40, 50]


def test_breadth_first_does_not(walk, site, web):
    walk(max_pages=50, strategy="bfs")

    assert finches(site) == 0


@pytest.mark.parametrize(
    ("strategy", "order"), [("bfs", "/ /a /b /a1 /b1"), ("dfs", "/ /a /a1 /b /b1")]
)
def test_blind_strategies_keep_their_order(walk, site, strategy, order):
    site.pages["/"] = page("Home", links=["/a", "/b"])
    site.pages["*"] = lambda visit: page(visit.path, links=[visit.path[:2] + "1"])

    walk(strategy=strategy)

    assert site.paths == order.split()


def test_keyword_links_gain_20_within_a_portal_and_10_out_of_an_ordinary_site(
    workspace, site, new_site, tmp_path
):
    ordinary = new_site()
    (tmp_path / "t.toml").write_text(f'keywords = ["bird"]\nportals = ["{site.url()}"]')
    site.pages["/"] = page("P", links=["/plain", (ordinary.url("/out"), "birds"), ("/in", "birds")])
    ordinary.pages["/"] = page("O", links=[("/own", "birds"), (site.url("/back"), "birds")])
    starts = [site.url(), ordinary.url()]

    workspace.crawl(starts, "t", topic=tmp_path / "t.toml", strategy="keyword", max_pages=2)

    query = "SELECT priority FROM _tasks WHERE state = 0 ORDER BY priority"
    assert [points for (points,) in workspace._store.db.execute(query)] == [0, 0, 0, 10, 20]


def test_export_holds_the_relevant_pages_with_their_scores_unless_all_is_given(cli, site):
    site.pages["/"] = page("Home", OFF, ["/a"])
    site.pages["/a"] = page("Finch", ON)

    said = cli("crawl", site.url(), "--keyword", "bird", "--keyword", "nest", "--name", "b").stderr

    assert "Harvest rate: 50%" in said
    (line,) = cli("export", "b", "--format", "jsonl").stdout.splitlines()
    record = json.loads(line)
    assert (record["title"], record["terms"]) == ("Finch", "bird, nest")
    assert float(record["score"]) >= 0.6
    assert len(cli("export", "b", "--format", "jsonl", "--all").stdout.splitlines()) == 2


def test_a_variant_counts_as_its_standard_term(walk, site):
    site.pages["/"] = page("冷鏈車出租", "<p>本公司有冷鏈車十輛，冷鏈車全天候服務。</p>")

    assert walk(keywords=["冷藏车"]).relevant == 1


def test_it_leaves_its_site_only_under_the_guard(walk, site, new_site):
    other = new_site()
    site.pages["/"] = page("Home", ON, [(other.url("/birds"), "birds")])

    free, kept = walk(), walk(same_site=True)

    assert (free.status, free.skipped) == ("complete", {"private address": 1})
    assert kept.skipped == {"off-site": 1}
    assert other.visits == []


def test_it_stops_when_it_has_stopped_finding_anything(walk, site, web, monkeypatch):
    monkeypatch.setattr(topic_job, "PATIENCE", 20)

    report = walk(keywords=["submarine"])

    assert (report.status, report.pages, report.relevant) == ("complete", 20, 0)
    assert "none of the last 20 pages" in report.notes[-1]


def test_it_has_a_budget_of_its_own(walk, web, monkeypatch):
    monkeypatch.setattr(topic_job, "BUDGET", 12)

    report = walk()

    assert (report.status, report.requests) == ("stopped", 12)


def test_a_resumed_crawl_goes_on_as_an_unbroken_one_would(walk, site, web):
    walk(max_pages=40, name="unbroken")
    unbroken = site.paths
    site.visits.clear()

    for _ in range(4):
        walk(max_pages=10)

    assert site.paths == unbroken


def test_a_killed_crawl_resumes_with_what_it_had_learned(cli, site, web, tmp_path):
    command = ["crawl", site.url(), "--keyword", "bird", "--concurrency", "1", "--name", "b"]
    with subprocess.Popen(
        [sys.executable, "-m", "gleanery", *command, "--delay", "0.03"], cwd=tmp_path
    ) as process:
        while finches(site) < 5 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    before = finches(site)

    cli(*command, "--delay", 0, "--max-pages", 15)

    assert finches(site) - before >= 12
    assert len(site.paths) - len(set(site.paths)) <= 1  # The request in flight is made again.


def test_a_slow_host_is_not_waited_for_long(workspace, site, new_site, monkeypatch):
    monkeypatch.setattr(topic_job, "_LONGEST_WAIT", 0.1)
    slow = new_site()
    slow.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 60"
    site.pages["*"] = page("Home", OFF, ["/a", "/b"])

    report = workspace.crawl([slow.url(), site.url()], keywords=BIRDS, delay=0, max_pages=3)

    assert (report.requests, slow.paths, sorted(site.paths)) == (3, [], ["/", "/a", "/b"])


def test_other_keywords_start_afresh(walk, site, web):
    walk(max_pages=5)

    report = walk(max_pages=1, keywords=["council"])

    assert (site.paths[-1], report.relevant) == ("/", 1)


def test_only_relevant_pages_give_lists_and_the_topic_picks_among_them(walk, site, workspace):
    site.pages["/"] = page("Home", OFF, ["/dull", "/both"])
    site.pages["/dull"] = page("Loads", loads(range(100, 130)))
    site.pages["/both"] = page("Resurfacing", loads(range(60)) + tenders(range(5)))

    walk(keywords=["resurfacing", "road"])

    (name,) = [found.name for found in workspace.collections() if found.kind == "list"]
    assert ["resurfacing" in str(record.fields) for record in workspace.records(name)] == [True] * 5


def test_examples_and_counter_examples_make_a_topic(walk, site, workspace, tmp_path):
    cat = "<p>The jaguar hunts prey in the rainforest, where the spotted cat raises cubs.</p>"
    car = "<p>The Jaguar saloon has a petrol engine, leather seats and an automatic gearbox.</p>"
    (tmp_path / "car.html").write_text(page("Jaguar", car))
    settings = f'examples = ["{site.url("/example")}"]\ncounter_examples = ["car.html"]'
    (tmp_path / "t.toml").write_text(settings)
    site.pages["/example"] = page("Jaguar", cat)
    site.pages["/"] = page("Home", OFF, ["/a", "/b"])
    site.pages["/a"] = page("Leopard", cat.replace("jaguar", "leopard"))
    site.pages["/b"] = page("Jaguar XJ", car)

    report = walk(keywords=(), topic=tmp_path / "t.toml")

    scores = {r.fields["title"]: float(r.fields["score"]) for r in workspace.records("site")}
    assert scores["Leopard"] >= 0.6 > scores["Jaguar XJ"]
    assert report.relevant == 1


def test_an_example_that_cannot_be_read_fails_the_run(walk, site, workspace, tmp_path):
    (tmp_path / "t.toml").write_text(f'examples = ["{site.url("/example")}"]')
    site.pages["/"], site.pages["/example"] = page("Home", ON), Reply(status=404)

    assert walk(topic=tmp_path / "t.toml").status == "failed"
    assert titles(workspace) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_topic_file_gives_weights_and_a_threshold(walk, site, tmp_path, encoding):
    text = "# 我们关心的是冷链运输和仓库\r\nthreshold = 0.9\r\n"
    text += '[keywords]\r\n"冷链" = 9\r\n"仓库" = 1\r\n'
    (tmp_path / "t.toml").write_bytes(text.encode(encoding))
    site.pages["/"] = page("冷链", "<p>冷链，冷链。</p>", ["/a"])
    site.pages["/a"] = page("仓库", "<p>仓库，仓库。</p>")

    assert walk(keywords=(), topic=tmp_path / "t.toml").relevant == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bird\nnest", "not valid TOML"),
        ('keyword = ["bird"]', "unknown field `keyword`"),
        ("", "no keywords and no examples"),
        ("keywords = {bird = nan}", "finite"),
        ('keywords = ["bird"]\nthreshold = 60', "between 0 and 1"),
        ('keywords = ["the"]', "holds no word"),
        ('examples = ["~nobody-at-all/lost.html"]', "Cannot read the example"),
    ],
)
def test_a_bad_topic_is_refused_before_anything_is_made(
    walk, site, workspace, tmp_path, text, message
):
    (tmp_path / "t.toml").write_text(text)

    with pytest.raises(GleaneryError, match=message):
        walk(keywords=(), topic=tmp_path / "t.toml")
    assert (site.visits, workspace.collections()) == ([], [])

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.crawl.site import sitemaps, traps
from gleanery.crawl.topic import link_ranker
from gleanery.crawl.topic.relevance import RelevanceScorer, Zones, by_rank, make_centroid, score
from gleanery.fetch.failures import FetchError
from gleanery.pages.links import links
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.store.state import CandidateLink, LinkFeatures, Observation
from gleanery.text.pipeline import Pipeline

HOME = "http://127.0.0.1/docs/t1.shtml"


def read(html):
    return content(Page(html, HOME))


def test_text_is_sorted_into_levels_of_markup():
    said = read(
        "<title>T</title><meta name=Keywords content=m><h1>one</h1><h2>two</h2><h5>five</h5>"
        "<p>pla<span>in</span> <b>bold <i>both</i></b> <em>em</em> <a href=/x>link</a>"
    )

    assert said.marked == {
        1: "T", 2: "one link", 3: "two", 4: "m", 5: "five", 6: "bold both", 7: "em", 8: "plain",
    }  # fmt: skip
    assert said.text == "one\ntwo\nfive\nplain bold both em link"


@pytest.mark.parametrize(
    "html",
    [
        "<header>Logo</header><nav>Menu</nav><p>The story.</p><footer>Terms</footer>",
        '<div class="top-nav">Me</div><p>The story.</p><div id=footer>Us</div><script>x</script>',
        '<div class="has-sidebar"><p>The story.</p></div>',
        "<article><header>The story.</header></article>",
        "<table><tr><td><a href=a>首页</a> | <a href=b>新闻</a> | <a href=c>产品</a> | "
        "<a href=d>联系</a><tr><td>The story.<tr><td>版权所有 某某公司</table>",
    ],
)
def test_menus_and_footers_are_not_content(html):
    assert read(html).text == "The story."


def test_links_come_once_with_their_best_label_and_surroundings():
    page = Page(
        '<nav><a href="/">Home</a></nav><p>See <a href="./P02.xlsx#a">this</a>.'
        '<p>Read <a href="P02.xlsx">the prices</a> today. <a href="#top">Top</a>'
        '<a href="mailto:a@b">Mail</a><iframe src="/frame"></iframe>',
        HOME,
    )

    first, *others = links(page, content(page))

    assert (first.url, first.text) == ("http://127.0.0.1/docs/P02.xlsx", "the prices")
    assert (first.before, first.in_content) == ("Read", True)
    assert [link.url for link in others] == ["http://127.0.0.1/", "http://127.0.0.1/frame"]


TAGS = ["<p>", "</p>", "<a href=x>", "</a>", "<b>", "<h1>", "<td>", "<nav>", "<br>", " ", "字", "w"]


@given(st.lists(st.sampled_from(TAGS)).map("".join))
def test_every_word_of_the_body_is_at_exactly_one_level(html):
    page = Page(f"<title></title>{html}", HOME)
    before = page.tree.html

    said = content(page)

    assert sorted("".join("".join(said.marked.values()).split())) == sorted(
        "".join(said.text.split())
    )
    assert page.tree.html == before


def scored(keywords, title="", meta="", text=""):
    pipeline = Pipeline()
    scorer = RelevanceScorer(make_centroid(pipeline, by_rank(keywords)), pipeline)
    body = "Many other matters are discussed at length here. " * 30 + text
    return score(scorer.match(Zones.of(pipeline, title, meta, body)).closeness)


def test_title_counts_above_meta_and_meta_above_body():
    scores = [scored(["tram"], **{zone: "trams"}) for zone in ("title", "meta", "text")]

    assert scores[0] > scores[1] > scores[2] > scored(["tram"])
    assert scores[0] >= 0.6 > scores[2]


def test_an_ambiguous_name_is_found_on_a_page_about_its_domain():
    assert scored(["cold storage"], "Cold storage for each truck") >= 0.6


def test_a_phrase_counts_whole_and_chinese_inside_longer_words():
    assert scored(["steam engine"], "Steam engines") > scored(["steam engine"], "Engine of steam")
    assert scored(["工程"], "工程师") >= 0.6


@given(st.lists(st.text(min_size=1, max_size=6).map("k{}".format), min_size=1), st.text())
def test_any_keywords_can_be_spotted_in_any_text(keywords, text):
    scorer = RelevanceScorer(make_centroid(Pipeline(), by_rank(keywords)), Pipeline())

    assert all(
        0 <= place < len(scorer.keywords)
        for place, _, _ in scorer.find_keywords(text + keywords[0])
    )


@given(
    st.lists(st.sampled_from([b"<url>", b"<loc>", b"</loc>", b"/a", b"<", b"&", b"\xff", b"\0"]))
)
def test_a_damaged_sitemap_gives_only_web_urls(parts):
    found = sitemaps.read_sitemap(b"<urlset>" + b"".join(parts), HOME)

    assert all(url.startswith("http://127.0.0.1/") for url in found.pages)


@pytest.mark.parametrize("bare", ["a=1&b=2", "a=1&copy=2&reg", "a=1&copy;2", "a=&#&"])
def test_a_bare_ampersand_in_a_sitemap_spoils_no_url(bare):
    start = "http://a.example/?"
    written = [start + bare, f"{start}c&amp;d&#38;e", f"<![CDATA[{start}f&g&amp;h]]>"]
    body = "".join(f"<url><loc>{url}</loc></url>" for url in written)
    found = sitemaps.read_sitemap(f"<urlset>{body}</urlset>".encode(), HOME)
    assert found.pages == [start + bare, f"{start}c&d&e", f"{start}f&g&amp;h"]


def test_a_sitemap_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(sitemaps, "LARGEST", 1000)

    with pytest.raises(FetchError, match="limit"):
        sitemaps.read_sitemap(gzip.compress(gzip.compress(b" " * 2000)), HOME)


def test_an_id_that_tells_pages_apart_is_never_taken_for_a_session():
    found = traps.SessionIds(set())
    pages = [("a", 1, 1), ("a", 2, 2), ("a", 3, 1), ("b", 4, 9), ("b", 5, 9)]

    copies = [
        found.is_copy(f"http://127.0.0.1/{p}?id=1000000{n}", content_hash)
        for p, n, content_hash in pages
    ]

    assert (any(copies), found.names) == (False, set())


def test_a_promising_link_outlasts_a_flood_of_others():
    strategy = link_ranker.LinkRanker([1.0], ready=1)

    def observation(number, named=()):
        features = [
            LinkFeatures(True, (1,), (2, 3), (4, 5), list(named) * (n == 2999)) for n in range(3000)
        ]
        candidates = [
            CandidateLink(f"{number} {n}".encode(), False, each) for n, each in enumerate(features)
        ]
        return Observation(str(number).encode(), "", 0, -2.0, 0.1, [], [], [], candidates)

    strategy.learn(observation(0, named=[0]))
    for number in range(1, 12):
        strategy.learn(observation(number))

    assert [key for key, _ in strategy.moves()] == [b"0 2999"]


def test_a_keyword_is_found_inside_a_variant_that_became_its_standard_term():
    pipeline = Pipeline()
    scorer = RelevanceScorer(make_centroid(pipeline, {"冷链": 1}), pipeline)

    assert scorer.names(scorer.match(Zones.of(pipeline, "冷链货源", "", "今日更新"))) == ["冷链"]


@pytest.mark.parametrize("length", [5, 1000])
def test_a_page_is_the_same_in_another_order_and_with_another_time_or_token(length):
    words = [f"word{'x' * (n % 9)}{n}" for n in range(length)]

    def hashed(words, stamp):
        return traps.content_hash(HOME, f"{', '.join(words)}\nAt {stamp}")

    first = hashed(words, f"10:01:02 {'a1' * 16}")
    assert hashed(words[::-1], f"11:30:59 {'b2' * 16}") == first
    assert hashed(["钢材", *words], f"10:01:02 {'a1' * 16}") != first

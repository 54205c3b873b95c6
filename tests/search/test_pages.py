from gleanery.pages import term_weights

MENU = "<nav><a href=/>Home</a> Newsletter</nav>"


def page(title, body):
    return f"<title>{title}</title>{MENU}<main>{body}</main><footer>Imprint</footer>"


def crawl(workspace, site, pages):
    links = " ".join(f"<p>See also <a href={path}>this</a></p>" for path in pages)
    site.pages = {"/": page("Start", links)} | pages
    workspace.crawl([site.url()], "site", site=True, delay=0)


def titles(results):
    return [hit.fields["title"] for hit in results]


def test_each_occurrence_weighs_by_its_level_and_an_anchor_like_a_top_heading():
    marked = {1: "a", 2: "b", 7: "a c", 8: "a c c d"}
    assert term_weights.weights(marked, ["d e"], str.split) == {
        "a": 69,
        "b": 49,
        "c": 6,
        "d": 50,
        "e": 49,
    }


def test_a_word_in_a_title_or_heading_outranks_it_in_plain_text(workspace, site):
    crawl(
        workspace,
        site,
        {
            "/a": page("Birds", "<p>Herons eat fish in ponds</p>"),
            "/b": page("Herons", "<p>Birds wade through muddy rivers</p>"),
            "/c": page("Lakes", "<h2>Herons</h2><p>Nests among reeds</p>"),
        },
    )
    results = workspace.search("heron", "site")
    assert titles(results) == ["Herons", "Lakes", "Birds"]
    assert [hit.why.prominent for hit in results] == [["heron"], ["heron"], []]
    assert not workspace.search("newsletter OR imprint", "site")


def test_a_link_s_text_finds_the_page_that_it_points_to(workspace, site):
    crawl(
        workspace,
        site,
        {
            "/a": page("Guide", "<p>Before you ship, read our <a href=/b>tariff</a> with care</p>"),
            "/b": page("Prices", "<p>Ten euros a parcel</p>"),
        },
    )
    assert set(titles(workspace.search("tariff", "site"))) == {"Guide", "Prices"}


def test_a_page_s_keywords_are_its_four_heaviest_terms_after_idf(workspace, site, cli):
    others = {f"/{n}": page(f"Zoo hall{n}", f"<p>Room {n} is open</p>") for n in range(8)}
    body = "<h2>Nests</h2><p><b>reeds</b> and <em>eels</em>, a nest, some mud</p>"
    crawl(workspace, site, others | {"/h": page("Zoo herons", body)})
    (hit,) = workspace.search("mud", "site")
    assert hit.fields["keywords"].split(", ")[:2] == ["herons", "nests"]
    assert "mud" not in hit.fields["keywords"]
    assert hit.fields["keywords"].count(",") == 3
    assert workspace.history(hit.id) == []
    shown = cli("search", "mud").stdout
    assert all(part in shown for part in ("Zoo herons", "keywords: herons", site.url("/h")))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.fetch.robots import Robots


def robots(text):
    return Robots(text.encode())


@pytest.mark.parametrize(
    ("path", "allowed"), [("/a?sort=1", False), ("/en/x", False), ("/en/", True), ("/a", True)]
)
def test_the_longest_matching_rule_decides(path, allowed):
    rules = robots("\ufeffUser-agent: *\r\nDisallow: /*?sort=\r\nDisallow: /en/\r\nAllow: /en/$")
    assert rules.allows(f"http://a.example{path}") is allowed


@pytest.mark.parametrize(
    ("agent", "is_ours"),
    [
        *((name, False) for name in ("glean", "g", "Glean*", "gleanery-news", "gleanerybot", "")),
        *((name, True) for name in ("GLEANERY", "gleanery/0.1", "gleanery*", "gleanery # us")),
    ],
)
def test_a_group_is_ours_only_by_the_whole_product_token(agent, is_ours):
    rules = robots(
        f"User-agent: *\rDisallow: /a\r\ruser agent : {agent}\rDisallow: /b\rCrawl-delay: 9"
    )
    assert rules.allows("http://a.example/a") is is_ours
    assert rules.allows("http://a.example/b") is not is_ours
    assert rules.delay == 9 * is_ours


def test_the_group_for_gleanery_comes_before_the_general_one():
    rules = robots(
        "User-agent: *\nDisallow: /\nUser-agent: Gleanery\nDisallow: /货\nCrawl-delay: 2.5\n"
        "Sitemap: http://a.example/s.xml"
    )
    assert rules.allows("http://a.example/x")
    assert not rules.allows("http://a.example/%E8%B4%A7")
    assert (rules.delay, rules.sitemaps) == (2.5, ["http://a.example/s.xml"])


def test_a_request_rate_is_a_delay():
    assert robots("User-agent: *\nRequest-rate: 2/10s").delay == 5


@given(st.binary())
def test_noise_forbids_nothing(body):
    assert Robots(body).allows("http://a.example/x")

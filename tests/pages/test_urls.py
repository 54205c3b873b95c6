import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.crawl.start_urls import checked_url, name_for
from gleanery.pages.request import Request
from gleanery.pages.urls import comparable, resolve

HOME = "http://example.org"


def test_a_link_is_joined_as_a_browser_does():
    assert resolve(f"{HOME}/docs/t1.shtml", "./P02.xlsx") == f"{HOME}/docs/P02.xlsx"
    assert resolve(HOME, "/北?q=北京&page=2", "gbk") == f"{HOME}/%E5%8C%97?q=%B1%B1%BE%A9&page=2"


@pytest.mark.parametrize("href", ["javascript:go(2)", "mailto:a@b.c", "file:///etc/x", "http://["])
def test_only_web_addresses_are_links(href):
    assert resolve(HOME, href) is None


@pytest.mark.parametrize(
    "path", ["/p?b=2&a=1#top", "/p;jsessionid=X1?a=1&b=2", "/p?a=1&utm_source=x&b=2&PHPSESSID=9"]
)
def test_spellings_of_one_page_share_a_key(path):
    assert Request(HOME + path).key == Request(f"{HOME}/p?a=1&b=2").key


def test_case_method_and_body_tell_requests_apart():
    paths = ("/a/X", "/a/x", "/p?cHash=1", "/p?chash=1", "/p?sid=7", "/p")
    requests = [Request(HOME + path) for path in paths]
    requests += [Request(f"{HOME}/p", "POST", body) for body in ("page=2", "page=3")]

    assert len({request.key for request in requests}) == len(requests)


@given(st.text("ab/?&=;#.%北 "))
def test_the_comparable_spelling_is_settled(href):
    if url := resolve(HOME, href):
        assert comparable(comparable(url)) == comparable(url)


def test_a_typed_address_is_completed_and_named():
    url = checked_url(" www.example.org/loads/1.html?page=1 ")

    assert (url, name_for(url)) == ("https://www.example.org/loads/1.html?page=1", "example_loads")

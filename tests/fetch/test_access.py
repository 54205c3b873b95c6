import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.errors import FormatError, NotFoundError, UsageError
from gleanery.fetch.access import Access, without_login

SITE = "https://board.example/list"
SAVED = """# Netscape HTTP Cookie File

#HttpOnly_.board.example\tTRUE\t/\tTRUE\t0\tsession\ts3cret
board.example\tFALSE\t/\tFALSE\t1000\told\tgone
board.example\tFALSE\t/\tFALSE\t4102444800.5\tempty\t
.bank.example\tTRUE\t/\tTRUE\t0\tsession\tother
"""


def cookies(access, url):
    return access.headers_for(url).get("Cookie")


@pytest.mark.parametrize(
    ("named", "url", "sent"),
    [
        (SITE, "https://board.example/other", True),
        (SITE, "https://www.board.example/", True),
        ("http://board.example/", "https://www.board.example/", True),
        (SITE, "http://board.example/", False),
        (SITE, "https://board.example:8443/", False),
        (SITE, "https://ads.board.example/", False),
        (SITE, "https://board.example.other.example/", False),
        (SITE, "https://board.example@other.example/", False),
        ("http://127.0.0.1:81/", "http://127.0.0.1:82/", False),
    ],
)
def test_headers_go_only_to_the_site_that_was_named(named, url, sent):
    access = Access([named], ["x-key: s3cret", "Cookie: id=1; b=2"])
    assert access.headers_for(url) == ({"X-Key": "s3cret", "Cookie": "id=1; b=2"} if sent else {})


def test_a_login_in_the_url_becomes_a_header():
    url = "https://me:p%40ss@board.example/list"
    assert Access([url]).headers_for(SITE) == {"Authorization": "Basic bWU6cEBzcw=="}
    assert without_login(url) == SITE


@pytest.mark.parametrize("line", ["s3cret", "Bad name: s3cret", "A: s3cret\r\nB: c"])
def test_a_bad_header_is_refused_without_being_quoted(line):
    with pytest.raises(UsageError, match="Header 1") as raised:
        Access([SITE], [line])
    assert "s3cret" not in str(raised.value)


def test_the_site_renews_and_ends_a_given_cookie():
    access = Access([SITE], {"Cookie": "id=1; b=2"})
    access.remember(SITE, ["id=9; Path=/", "b=; Expires=Thu, 01-Jan-1970 00:00:01 GMT"])
    assert cookies(access, SITE) == "id=9"


@pytest.mark.parametrize(
    ("attributes", "url", "sent"),
    [
        ("", "https://a.board.example/x/z", True),
        ("", "https://a.board.example/xy", False),
        ("Path=/", "https://b.a.board.example/", False),
        ("Path=/; Domain=.Board.example", "https://b.board.example/", True),
        ("Path=/; Domain=example", "https://other.example/", False),
        ("Path=/; Domain=other.example", "https://other.example/", False),
        ("Path=/; Secure", "http://a.board.example/", False),
        ("Path=/", "https://a.board.example:8443/", False),
        ("Path=/; Max-Age=0", "https://a.board.example/", False),
        ("Path=/; Max-Age=60; Expires=1 Jan 1999 00:00:00 GMT", "http://a.board.example/", True),
    ],
)
def test_a_cookie_goes_where_its_attributes_say(attributes, url, sent):
    access = Access([SITE])
    access.remember("https://a.board.example/x/y?from=/z/", [f'k="v 1"; {attributes}'])
    assert cookies(access, url) == ('k="v 1"' if sent else None)


@pytest.mark.parametrize(
    ("domain", "is_shared"),
    [("github.io", False), ("sh.cn", False), ("com.cn", False), ("board.com.cn", True)],
)
def test_no_cookie_is_shared_under_a_public_suffix(domain, is_shared):
    access = Access([])
    access.remember(f"https://a.{domain}/", [f"id=1; Domain={domain}"])
    assert bool(access.headers_for(f"https://b.{domain}/")) is is_shared


@given(st.lists(st.text() | st.sampled_from(["Domain=", "Expires=", "Max-Age=", ";", "9" * 400])))
def test_no_cookie_reaches_another_site_or_breaks_a_header(parts):
    access = Access([SITE])
    access.remember(SITE, ["a=b;" + "".join(parts), "".join(parts)])
    assert cookies(access, "https://other.example/") is None
    assert "\n" not in (cookies(access, SITE) or "")


@pytest.mark.parametrize(
    "text",
    [SAVED, "\ufeff" + SAVED.replace("\n", "\r\n"), SAVED.replace("\t", "  "), SAVED[28:]],
    ids=["plain", "windows", "spaces", "untitled"],
)
def test_a_saved_file_gives_the_named_site_its_cookies_and_no_other_site_any(tmp_path, text):
    (tmp_path / "cookies.txt").write_bytes(text.encode())
    access = Access([SITE], cookies_file=tmp_path / "cookies.txt")
    assert cookies(access, SITE) == "session=s3cret; empty="
    assert cookies(access, "https://bank.example/") is None


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ('[{"name": "session", "value": "s3cret"}]', FormatError, "Line 1"),
        (SAVED.replace("board", "shop"), UsageError, "no unexpired cookie for board.example"),
        (None, NotFoundError, "cannot be read"),
    ],
)
def test_a_file_that_cannot_help_is_refused(tmp_path, text, error, words):
    if text:
        (tmp_path / "cookies.txt").write_text(text)
    with pytest.raises(error, match=words) as raised:
        Access([SITE], cookies_file=tmp_path / "cookies.txt")
    assert "s3cret" not in str(raised.value)

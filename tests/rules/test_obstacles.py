import pytest

from gleanery.pages.page import Page
from gleanery.rules.obstacles import obstacle, says_empty

MENU = "<nav>" + "".join(f'<a href="/{n}">Section {n}</a>' for n in range(80)) + "</nav>"
LOGIN_BOX = "<form><input name=user><input type=password name=pw></form>"


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        (MENU + LOGIN_BOX, "login"),
        (f"<title>用户登录</title>{LOGIN_BOX}验证码<img src=/captcha.png>", "login"),
        ("<p>请先登录后查看</p>", "login"),
        ('{"code": 401, "message": "\\u8bf7\\u5148\\u767b\\u5f55", "data": []}', "login"),
        ('<div class="g-recaptcha"></div>', "captcha"),
        ("<title>Just a moment...</title><script>go()</script>", "captcha"),
        ("<p>访问过于频繁，请输入验证码</p>", "captcha"),
        ("<h1>Access denied</h1>", "blocked"),
        ("<p>您的访问过于频繁，请稍后再试</p>", "blocked"),
        (f"{MENU}<p>We are down for maintenance.</p>", "maintenance"),
        ("<p>系统维护中，暂无法访问</p>", "maintenance"),
        (f'{MENU}<div id="app"></div><script src="/app.js"></script>', "script shell"),
    ],
)
def test_an_obstacle_is_named_and_never_taken_for_an_empty_list(html, kind):
    page = Page(html, "https://example.org/")
    assert obstacle(page).kind == kind
    assert not says_empty(page)


@pytest.mark.parametrize(
    "html",
    [
        f"{MENU}{LOGIN_BOX}<p>No results found.</p>",
        "<table><tr><th>货物<th>运费<tbody></table><p>暂无数据</p><script>go()</script>",
        "<p>没有找到符合条件的信息</p>",
        '{"total": 0, "items": []}',
        "[]",
    ],
)
def test_an_empty_list_is_no_obstacle(html):
    assert says_empty(Page(html))
    assert obstacle(Page(html)) is None


@pytest.mark.parametrize(
    "html",
    [
        f"<h1>Why a CAPTCHA fails</h1>{LOGIN_BOX}"
        + "<p>No results came of the maintenance.</p>" * 60,
        "<h1>404</h1><p>Nothing found.</p>",
        '<p style="display:none">No results</p><p>Welcome to our company</p>',
        '{"success": false, "items": []}',
        "",
    ],
)
def test_other_pages_are_neither(html):
    assert obstacle(Page(html)) is None
    assert not says_empty(Page(html))

"""Why a page has no list: something stands in the way, or there is nothing to show.

These checks are for pages that gave no records. A page with a list is never an obstacle, whatever
login box it has in its corner.
"""

from __future__ import annotations

import re
from typing import Literal

from msgspec import Struct

from gleanery.messages import Message
from gleanery.pages.embedded_json import holds_empty_list, is_json, members, page_data
from gleanery.pages.frames import list_frames
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.pages.text import visible_text

Kind = Literal["login", "captcha", "blocked", "maintenance", "script shell"]


class Obstacle(Struct, frozen=True):
    """What a site showed in place of its list, and what the user can do about it."""

    kind: Kind
    message: str


_MESSAGES: dict[Kind, str] = {
    "login": "pages.login",
    "captcha": "pages.captcha",
    "blocked": "pages.blocked",
    "maintenance": "pages.maintenance",
    "script shell": "pages.script_shell",
}

_NOTICES: dict[Kind, re.Pattern[str]] = {
    "captcha": re.compile(
        r"captcha|(?:verify|verifying|confirm|prove) (?:that )?you(?: are|['’]re) (?:a )?human"
        r"|(?:are you|not) a robot|checking your browser|just a moment\.\.\.|human verification"
        r"|complete the security check|(?:enter|type) the characters|press (?:&|and) hold"
        r"|验证码|驗證碼|人机验证|人機驗證|安全验证|安全驗證|拖动.{0,4}滑块|滑块验证|滑动验证|完成验证"
    ),
    "blocked": re.compile(
        r"access (?:is |has been )?(?:denied|blocked|restricted)|403 forbidden|too many requests"
        r"|(?:you|ip|address|request) (?:have|has|was|is) (?:been )?(?:temporarily )?"
        r"(?:blocked|banned|rejected)|request (?:blocked|rejected)|unusual traffic|rate.limit"
        r"|(?:访问|请求|操作|訪問)(?:过于|太|過於)?(?:频繁|頻繁)|(?:访问|请求)(?:频率|速度)过[高快]"
        r"|(?:拒绝|禁止|限制|异常)访问"
        r"|(?:访问|请求)(?:已)?(?:被拒绝|被拦截|受限|异常)|拒絕(?:訪問|存取)"
        r"|ip.{0,20}(?:封禁|被封|屏蔽|限制)"
    ),
    "maintenance": re.compile(
        r"(?:under|for|scheduled|undergoing|planned|performing(?: some)?|site|system) maintenance"
        r"|maintenance (?:mode|in progress)|(?:temporarily|service|currently) unavailable"
        r"|be back (?:soon|shortly)|be right back|server is (?:too )?busy|bad gateway"
        r"|internal server error|database (?:connection )?error|error establishing a database"
        r"|(?:系统|网站|服务器|站点|系統|網站)(?:正在)?(?:进行)?(?:维护|升级|繁忙|維護|升級)"
        r"|(?:维护|升级|維護)中"
        r"|(?:停机|例行)维护|暂停(?:服务|访问)|服务暂时?不可用"
    ),
    "login": re.compile(
        r"(?:please|must|need to|have to) (?:be )?(?:log|sign)(?:ged|ed)? ?(?:in|on)"
        r"|(?:log|sign) ?in (?:is )?(?:required|to (?:continue|view|see|access))"
        r"|session (?:has )?(?:expired|timed out)"
        r"|authentication required|unauthori[sz]ed|not logged in"
        r"|请先登[录陆]|請先登[入錄]"
        r"|登[录陆]后(?:才能|才可|方可|可以?|即可)?(?:查看|访问|浏览|继续)"
        r"|登[录陆](?:已)?(?:超时|过期|失效)|重新登[录陆]|未登录|需要登录|扫码登录"
    ),
}
LOGIN_TITLE = re.compile(r"\b(?:log|sign) ?(?:in|on)\b|登[录陆入錄]|身份认证")
_REST_FOR_LOGIN = re.compile(
    r"(?:(?:log|sign) ?(?:in|up)|register|subscribe|upgrade)(?: \w+){0,4} to "
    r"(?:see|view|unlock|load) (?:the rest|the full list|(?:more|all|the remaining|\d+ more)"
    r" (?:\d+ )?(?:result|record|listing|notice|tender|load|job|row|item|entrie)s)\b"
    r"|(?:登[录陆入錄]|注册|会员)[后後]?(?:才能|才可|方可|可以?|即可)?(?:查看|浏览|加载)(?:更多|全部|剩余)"
    r"(?:结果|记录|数据|公告|货源|职位|(?!\w))"
)
_CHALLENGE = (
    ".g-recaptcha, .h-captcha, .cf-turnstile, #challenge-form, #px-captcha, [class*=geetest], "
    "iframe[src*=captcha], img[src*=captcha], input[name*=captcha]"
)
_MOUNT_POINT = "#app, #root, #__next, #__nuxt, app-root, [ng-app], [data-reactroot]"
_AWAITS_SCRIPT = re.compile(
    r"\bloading\b|enable javascript|启用 ?javascript|加载中|正在加载|載入中|\{\{.+?\}\}"
)
_EMPTY = re.compile(
    r"\bno (?:more |matching |search |open )?(?:results?"
    r"|records?|items?|entries|data|matches)\b(?! in)"
    r"|\bno (?:\w+ ){1,3}(?:found|available|match|matched|yet|to (?:show|display))\b"
    r"|(?<![\d,.])0 (?:results|records|items|matches)\b(?! in)"
    r"|nothing (?:was )?(?:found|to show|here)"
    r"|(?:did not|didn['’]t) (?:match|return|find) any|(?:could not|couldn['’]t) find any"
    r"|(?:暂无|暂时?没有|暫無)(?!法|图片|评论|评分|报价|简介)"
    r"|(?:没有|沒有|未|未能)(?:找到|查到|查询到|搜索到|检索到)|找不到(?:相关|符合|任何)"
    r"|(?:没有|沒有|无)(?:更多|相关|符合|匹配|任何|数据|记录|结果)|查[无無]|共\s*0\s*条"
)
_EMPTY_ROW = re.compile(rf"(?:sorry, |抱歉，)?(?:{_EMPTY.pattern})(?:\w{{0,6}}| found| available)")
_MISSING_PAGE = re.compile(r"\b404\b|page not found|页面不存在|页面未找到")

# A notice is nearly all that its page says. In a longer text the same words are a topic.
_NOTICE_LENGTH = 700
_SHELL_LENGTH = 60
_MENU_LABEL_BYTES = 24
_TITLE_PARTS, _OF_A_TITLE = re.compile(r" [-–] |[|_—,，:：!！]"), 0.4


def obstacle(page: Page) -> Obstacle | None:
    """Return what stands between the crawl and this page's list, if anything does."""
    kind = _json_notice(page) if is_json(page) else _html_obstacle(page)
    return Obstacle(kind, Message(_MESSAGES[kind])) if kind else None


def has_gate(page: Page) -> bool:
    """Tell whether a page has a login box or a CAPTCHA, be it only in a corner."""
    return page.tree.css_first(f"input[type=password i], {_CHALLENGE}") is not None


def hides_rest(page: Page) -> bool:
    """Tell whether a page offers the rest of its list for a login: once, not in each row."""
    return len(_REST_FOR_LOGIN.findall(visible_text(page).lower())) == 1


def is_empty_notice(cells: list[str]) -> bool:
    """Tell whether a row is only "no results", written where a record would be."""
    texts = {cell.lower().strip(" .!。！") for cell in cells if cell}
    return len(texts) == 1 and _EMPTY_ROW.fullmatch(texts.pop()) is not None


def says_empty(page: Page) -> bool:
    """Tell whether the page says that its list has no records, or no more."""
    if is_json(page):
        return holds_empty_list(page) and not _json_notice(page)
    if not _EMPTY.search(visible_text(page).lower()) or _MISSING_PAGE.search(_headlines(page)):
        return False
    # A page full of records may carry the words too, about a filter or a shopping cart.
    return len(content(page).text) < 2 * _NOTICE_LENGTH


def _json_notice(page: Page) -> Kind | None:
    said = " ".join(value for _, _, value in members(page_data(page)) if isinstance(value, str))
    return notice_in(said[:_NOTICE_LENGTH].lower())


def _html_obstacle(page: Page) -> Kind | None:
    text = visible_text(page).lower()
    headlines = _headlines(page)
    is_short = len(text) - _menu_length(page) < _NOTICE_LENGTH
    has_password = page.tree.css_first("input[type=password i]") is not None
    # Login forms often carry a CAPTCHA too, but logging in is what the user has to do.
    if has_password and LOGIN_TITLE.search(headlines if is_short else _headlines(page, "title")):
        return "login"
    if not is_short:
        return None
    if kind := notice_in(headlines):
        return kind
    if says_empty(page):
        return None
    notice = notice_in(text)
    if has_password and notice in (None, "captcha"):
        return "login"
    if page.tree.css_first(_CHALLENGE) is not None:
        return "captcha"
    return notice or ("script shell" if _is_shell(page, text) else None)


def notice_in(text: str) -> Kind | None:
    text = text.lower()
    return next((kind for kind, notice in _NOTICES.items() if notice.search(text)), None)


def is_notice_title(title: str) -> bool:
    """Tell whether a title is a notice, rather than a longer one with a notice's words in it."""
    for part in _TITLE_PARTS.split(" ".join(title.lower().split())):
        found = (notice.search(part) for notice in (*_NOTICES.values(), LOGIN_TITLE))
        if any(match and len(match[0]) >= _OF_A_TITLE * len(part) for match in found):
            return True
    return False


def _headlines(page: Page, selector: str = "title, h1, h2") -> str:
    return " ".join(node.text() for node in page.tree.css(selector)[:4]).lower()


def _menu_length(page: Page) -> int:
    labels = (link.text(strip=True) for link in page.tree.tags("a"))
    return sum(len(label) + 1 for label in labels if len(label.encode()) <= _MENU_LABEL_BYTES)


def _is_shell(page: Page, text: str) -> bool:
    if page.tree.css_first("script:not([type*=json])") is None:
        return False
    if list_frames(page):
        return False
    return (
        len(text) < _SHELL_LENGTH
        or bool(_AWAITS_SCRIPT.search(text))
        or any(not node.text(strip=True) for node in page.tree.css(f"{_MOUNT_POINT}, tbody"))
    )

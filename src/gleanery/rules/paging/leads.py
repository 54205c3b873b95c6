"""Links beside a list that no pager accounts for, and that may lead to more of it."""

from __future__ import annotations

import re
from collections import Counter
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

from msgspec import Struct
from msgspec.structs import replace
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.urls import comparable, site_of
from gleanery.rules.apply import find_records
from gleanery.rules.paging.controls import is_plain_link
from gleanery.rules.paging.page_numbers import OFFSET_NAME, PAGE_NAME, PAGE_SIZES
from gleanery.rules.paging.pager_words import is_disabled
from gleanery.rules.rule import Rule
from gleanery.values.patterns import has_digit

_FEWEST_LETTERS = 4
_MOST_LONE = 2
"""More links than this in one place are tabs or filters."""
_LONGEST_LABEL = 40
_LETTER = re.compile(r"[A-ZÄÅÖÆØÑА-ЯΑ-Ω](?: ?[-–] ?\w)?|0 ?[-–] ?9|#", re.IGNORECASE)
_LATER_LETTER = re.compile(r"[=/_-][b-z](?:$|[&/.])", re.IGNORECASE)
_SAYS_ALL = re.compile(
    r"\W*(?:(?:show|view|see|list|display|voir|afficher|ver|mostrar|mostra|toon) )?"
    r"(?:all|alle|tout|tous|tod[oa]s?|tutt[io])(?: \w+){0,2}\W*|.{0,2}(?:全部|所有).{0,4}",
    re.IGNORECASE,
)
_CURSOR = re.compile(r"(?!(?:19|20)\d\d$)(?=.*\d).{2,}|.{12,}")
# A link that may do something is not tried, whatever else it looks like.
_ACTS = re.compile(
    r"(?<![a-z])(?:act(?:ion)?|do|op|cmd|clear|reset|mark|del(?:ete)?|remove|purge|export|download"
    r"|nonce|csrf|subscribe|follow|save|vote)",
    re.IGNORECASE,
)
# A calendar leads on for ever, and each of its pages is a list of its own.
_PERIOD = re.compile(r"(?i)(?<![a-z])(?:day|date|week|month|year|cal(?:endar)?)(?![a-z])")
_ACTING = {"onclick", "download", "data-method", "data-confirm", "data-turbo-method"}


class Lead(Struct, frozen=True):
    url: str
    label: str
    kind: Literal["letter", "all", "cursor", "other"]
    """What it looks like. Only its rows can show what it is."""

    @property
    def wording(self) -> str:
        """What it shares with the same link on the next page."""
        return self.kind if self.kind == "letter" else re.sub(r"\d+", "", self.label) or "image"

    @property
    def is_first_letter(self) -> bool:
        return self.kind == "letter" and self.label[0].upper() in "AАΑ"


def find_leads(page: Page, rule: Rule, around: LexborNode, rows: int) -> tuple[Lead, ...]:
    """Return the letters of an A-Z pager, or else the few links that stand alone by the list."""
    elsewhere = (*find_records(rule, page), *around.css("aside, footer, header, thead"))
    inside = {link.mem_id for node in elsewhere for link in node.css("a")}
    links = [
        (link, Lead(url, label, "other"))
        for link in around.css("a[href]")
        if link.mem_id not in inside and is_plain_link(link) and not is_disabled(link)
        if len(label := link.text(separator=" ", strip=True)) <= _LONGEST_LABEL
        if (url := page.resolve(link.attrs.get("href") or "")) and site_of(url) == site_of(page.url)
        if comparable(url) != comparable(page.url) and _ACTING.isdisjoint(link.attributes)
        if _asks_the_same(page, url)
    ]
    letters = {one.url: one.label for _, one in links if _LETTER.fullmatch(one.label)}
    if len(set(letters.values())) >= _FEWEST_LETTERS:
        found = (Lead(url, label, "letter") for url, label in letters.items())
        return tuple(sorted(found, key=lambda one: not one.is_first_letter))
    crowds = Counter(_place(*each) for each in links)
    lone = (
        _as_lone(page, one, rows)
        for link, one in links
        if crowds[_place(link, one)] <= _MOST_LONE
        if "nofollow" not in (link.attrs.get("rel") or "")
    )
    return tuple(dict.fromkeys(filter(None, lone)))[-_MOST_LONE:]


def names_later_letter(url: str) -> bool:
    """Whether a URL is that of one letter after A, and so asks for that letter alone."""
    return _LATER_LETTER.search(url) is not None


def _asks_the_same(page: Page, url: str) -> bool:
    """Whether a link keeps its page's search and filters."""
    lost = _query(page.url).keys() - _query(url).keys()
    return all(PAGE_NAME.fullmatch(name) or OFFSET_NAME.fullmatch(name) for name in lost)


def _query(url: str) -> dict[str, str]:
    return dict(parse_qsl(urlsplit(url).query, True))


def _place(link: LexborNode, lead: Lead) -> tuple[int, bool]:
    box = link.parent
    box = box.parent if box is not None and box.tag == "li" else box
    return box.mem_id if box else 0, "?" in lead.url


def _as_lone(page: Page, lead: Lead, rows: int) -> Lead | None:
    """Take a link that asks the same question as its page, with one thing more."""
    here, there = (urlsplit(url).path.rstrip("/") for url in (page.url, lead.url))
    old = _query(page.url)
    changed = {name: value for name, value in _query(lead.url).items() if old.get(name) != value}
    says_all = _SAYS_ALL.fullmatch(lead.label) is not None
    words = " ".join([lead.label, there.removeprefix(here), *changed])
    if _ACTS.search(words) or len(changed) > _MOST_LONE:
        return None
    if there != here:
        if says_all and there.startswith(f"{here}/") and not changed:
            return replace(lead, kind="all")
        is_cursor = rows in PAGE_SIZES and has_digit(there.rpartition("/")[2])
        return replace(lead, kind="cursor") if is_cursor and not _PERIOD.search(words) else None
    if not says_all and any(map(_CURSOR.fullmatch, changed.values())):
        return lead if _PERIOD.search(words) else replace(lead, kind="cursor")
    # But for the page's size, a parameter that is there already is a filter that the user chose.
    if not changed or any(old.get(name, str(rows)) != str(rows) for name in changed):
        return None
    return replace(lead, kind="all") if says_all else lead if rows in PAGE_SIZES else None

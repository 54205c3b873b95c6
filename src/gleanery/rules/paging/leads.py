"""Links beside a list that no pager accounts for, and that may lead to more of it."""

from __future__ import annotations

import re
from typing import Literal
from urllib.parse import parse_qsl, urlsplit

from msgspec import Struct
from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.pages.urls import comparable, site_of
from gleanery.rules.apply import find_records
from gleanery.rules.paging.controls import is_plain_link
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.rules.paging.pager_words import is_disabled
from gleanery.rules.rule import Rule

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
_ACTING = {"onclick", "download", "data-method", "data-confirm", "data-turbo-method"}


class Lead(Struct, frozen=True):
    url: str
    label: str
    kind: Literal["letter", "all", "cursor", "other"]
    """What it looks like. Only its rows can show what it is."""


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
    ]
    letters = {one.url: one.label for _, one in links if _LETTER.fullmatch(one.label)}
    if len(set(letters.values())) >= _FEWEST_LETTERS:
        return tuple(Lead(url, label, "letter") for url, label in letters.items())
    lone = (_as_lone(page, one, rows) for link, one in links if _stands_alone(link))
    return tuple(dict.fromkeys(filter(None, lone)))[-_MOST_LONE:]


def names_later_letter(url: str) -> bool:
    """Whether a URL is that of one letter after A, and so asks for that letter alone."""
    return _LATER_LETTER.search(url) is not None


def _stands_alone(link: LexborNode) -> bool:
    box = link.parent
    if box is not None and box.tag == "li":
        box = box.parent
    links = [
        node
        for node in (box.iter() if box else ())
        if node.tag == "a" or (node.tag == "li" and node.css_first("a"))
    ]
    return len(links) <= _MOST_LONE and "nofollow" not in (link.attrs.get("rel") or "")


def _as_lone(page: Page, lead: Lead, rows: int) -> Lead | None:
    """Take a link that asks the same question as its page, with one thing more."""
    here, there = urlsplit(page.url), urlsplit(lead.url)
    old, new = (dict(parse_qsl(url.query, True)) for url in (here, there))
    changed = {name: value for name, value in new.items() if old.get(name) != value}
    says_all = _SAYS_ALL.fullmatch(lead.label) is not None
    if old.keys() - new.keys() or _ACTS.search(" ".join([lead.label, *changed])):
        return None
    if there.path != here.path:
        is_below = there.path.startswith(here.path.rstrip("/") + "/") and not changed
        return Lead(lead.url, lead.label, "all") if is_below and says_all else None
    if not 0 < len(changed) <= _MOST_LONE:
        return None
    if not says_all and any(map(_CURSOR.fullmatch, changed.values())):
        return Lead(lead.url, lead.label, "cursor")
    if changed.keys() & old.keys():  # It undoes a filter that the user chose.
        return None
    return Lead(lead.url, lead.label, "all") if says_all else lead if rows in PAGE_SIZES else None

"""What the words, arrows and class names on a pager's control say about it."""

from __future__ import annotations

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from gleanery.rules.learning.selectors import children

# Points of evidence. A control needs ENOUGH of them, from its label and its surroundings together.
ENOUGH = 4.0
_NEXT_WORD, _ARROW, _CLASS_NAME, _WEAK = 3.0, 2.0, 2.0, 1.5
AGAINST = -10.0

_NEXT = (
    r"next|older|weiter|vor|vorwärts|nächste[rs]?|suivante?s?|siguientes?|seguinte|pr[óo]xim[ao]s?"
    r"|successiv[aoi]|avanti|prossim[ao]|volgende|neste|nästa|næste|seuraava|następn[aey]|dalej"
    r"|další|ďalšia|következő|următoare?a?|înainte|sonraki|ileri|επόμεν[ηοα]|следующ\w\w|след"
    r"|далее|дальше|впер[её]д|наступна|далі|напред|sljedeća|sledeća|berikutnya|selanjutnya|tiếp|sau"
    r"|ถัดไป|التالي|بعدی|הבא|अगला|次へ?|다음|下一[个個]|向后|后一?页"
)
_PAGE = r"page|seite|p[áa]gina|sida|side|strona|strana|страница|сторінка|σελίδα|sayfa|trang|halaman"
_NEXT_PAGE = re.compile(
    rf"(?:go to (?:the )?)?(?:(?:{_NEXT}) ?(?:{_PAGE})"
    rf"|(?:{_PAGE}) (?:{_NEXT}))(?: \d.*| results.*| of .*)?"
    r"|next (?:\d+ ?)?(?:results|items|records|entries|posts|rows)|next \d+"
    r"|(?:older|earlier) (?:posts|entries|articles|stories|news|items)|ältere (?:beiträge|einträge)"
    r"|entradas antiguas|articles plus anciens"
    r"|(?:[到至]|前往|转到)?[下后後] ?一? ?[页頁]|较早的?文章|較舊的?文章"
    r"|次の?ページへ?|次の ?\d+ ?件へ?|次頁|다음 ?페이지|หน้าถัดไป"
)
_NEXT_ALONE = re.compile(_NEXT)
_MORE = re.compile(
    r"(?:(?:load|show|view|see) )?more(?: \w+)?"
    r"|(?:点击)?(?:加载|查看|显示|載入)?更多\w{0,2}|もっと見る"
    r"|continue|forward|previous (?:posts|entries)|(?:older|earlier) \w+|更早\w{0,4}"
)
_LOAD_MORE = re.compile(
    r"load more(?: \w+)?|(?:show|view|see) more (?:results|items|rows|posts|products|jobs|listings)"
    r"|(?:点击)?(?:加载|載入)更多\w{0,2}|点击查看更多\w{0,2}"
    r"|(?:mehr|weitere)(?: \w+)? laden|weitere \w+ anzeigen|meer laden|charger plus(?: d.*)?"
    r"|(?:cargar más|carregar mais|carica altr[io])(?: \w+)?|загрузить ещ[её]|さらに読み込む"
)
_MAY_LEAD = re.compile(
    rf"\W*(?:{_NEXT}|{_PAGE}|go to|earlier|ältere|entradas|articles plus|(?:\w+ )?more|continue"
    r"|forward|prev|back|first|last|newer|.{0,4}(?:[页頁]|更[多早]|文章)|もっと|หน้า)"
)
_ELSEWHERE = re.compile(
    r"\b(?:prev|previous|first|last|end|back|newer)\b"
    r"|[上前]一?[页頁]|[首尾末][页頁]|最[后後末]|第一[页頁]"
    r"|next (?:article|post|story|thread|topic|slide"
    r"|image|photo|product|month|week|day|year|step)\b"
    r"|下一?[篇条條张張步则則]|下一?个?[月周]|下一主题"
)
_FORWARD = set(">›→＞▶►▸❯〉⟩⇒➔➜⟶⇨")
_DOUBLE = re.compile(r"»|≫|》|>>|››|＞＞")
_NEXT_NAME = re.compile(r"next|nxt|(?<![a-z])older|xiayiye")
_RIGHT_NAME = re.compile(r"(?:angle|chevron|arrow|caret)[-_]?right|right[-_]?arrow|forward")
_OTHER_NAME = re.compile(r"carousel|slide|swiper|slick|owl-|gallery|calendar|datepicker|lightbox")
_OFF_NAME = re.compile(r"disabled?(?![a-z:])|inactive|unavailable|no-?next")
# To `re`, the vowel signs of Indic scripts and Thai are no letters.
_NOT_LETTERS = re.compile(r"(?:[^\w\u0900-\u0e7f]|_)+")
_LONGEST_LABEL = 80


@lru_cache(maxsize=2048)
def word_points(text: str) -> float:
    """Return how strongly a label says "next page"; AGAINST when it names somewhere else."""
    words = _NOT_LETTERS.sub(" ", text.lower()).strip()
    if not words:
        marks = "".join(text.split())
        if marks in _FORWARD or marks in ("->", "-->"):
            return _ARROW
        if marks and not marks.strip("<‹«←＜◀◄|"):
            return AGAINST
        # A double arrow leads to the last page as often as to the next.
        return _WEAK if _DOUBLE.fullmatch(marks) else 0.0
    if _NEXT_PAGE.fullmatch(words):
        return ENOUGH + 1
    if _NEXT_ALONE.fullmatch(words):
        return _NEXT_WORD
    if _MORE.fullmatch(words) or _LOAD_MORE.fullmatch(words):
        return _WEAK
    return AGAINST if _ELSEWHERE.search(words) else 0.0


def is_plain_next(text: str) -> bool:
    """Tell whether a label is the bare word "next", in any language."""
    return word_points(text[:_LONGEST_LABEL]) == _NEXT_WORD


def is_load_more(text: str) -> bool:
    """Whether a label asks for more rows. A bare "more" as often unfolds a menu or a filter."""
    return (
        _LOAD_MORE.fullmatch(_NOT_LETTERS.sub(" ", text[:_LONGEST_LABEL].lower()).strip())
        is not None
    )


def says_next(node: LexborNode, text: str, *, in_pager: bool) -> bool:
    """Whether a control is "next page" beyond doubt, wherever it leads."""
    return label_points(node, text) >= (_ARROW if in_pager else _NEXT_WORD)


def label_points(node: LexborNode, text: str) -> float:
    """Return how strongly all that is written on a control says "next page"."""
    if len(text) > _LONGEST_LABEL or _is_ordinary(node, text):
        return 0.0
    own = node.attributes
    labels = [text, own.get("title"), own.get("aria-label"), own.get("alt")]
    names = f"{own.get('class')} {own.get('id')} {own.get('name')} {own.get('src')}"
    for child in children(node):
        inner = child.attributes
        labels += (inner.get("alt"), inner.get("title"), inner.get("aria-label"))
        names += f" {inner.get('class')} {(inner.get('src') or '').rpartition('/')[2][:60]}"
    said = [word_points(label[:_LONGEST_LABEL]) for label in labels if label]
    points = max(said, default=0.0)
    if AGAINST in said and points < _NEXT_WORD:
        return AGAINST
    if (parent := node.parent) is not None:
        names += f" {parent.attrs.get('class')}"
    names = names.lower()
    if "next" in (own.get("rel") or "").lower():
        points += _CLASS_NAME
    elif _NEXT_NAME.search(names):
        # A class is borrowed for its looks, so it counts for less under words that say otherwise.
        points += 1.0 if points >= _ARROW else _WEAK if text and not points else _CLASS_NAME
    elif not text and _RIGHT_NAME.search(names):
        points = max(points, _ARROW)
    return AGAINST if points and points < ENOUGH + 1 and _OTHER_NAME.search(names) else points


def _is_ordinary(node: LexborNode, text: str) -> bool:
    """Rule out at little cost the hundreds of links that are titles or menu items."""
    lower = text.lower()
    if len(text) < 2 or _MAY_LEAD.match(lower) or not any(map(str.isalpha, text)):
        return False
    if _LOAD_MORE.match(lower):
        return False
    parent = node.parent
    markup = f"{node.html} {parent.attrs.get('class') if parent else ''}".lower()
    return not ("next" in markup or "nxt" in markup or "older" in markup or "一页" in markup)


def is_disabled(node: LexborNode) -> bool:
    """Tell whether a control, or the item that wraps it, is switched off."""
    own, parent = node.attributes, node.parent
    if "disabled" in own or own.get("aria-disabled") == "true":
        return True
    names = f"{own.get('class')} {parent.attrs.get('class') if parent else ''}"
    return _OFF_NAME.search(names.lower()) is not None

"""A text beside its folded form, letter for letter, so that a match in one is a span of both."""

from __future__ import annotations

import re
from collections.abc import Iterable

from gleanery.text.fold import HAN, fold

_PASSAGE = 60
_UNSEEN = re.compile("[\0\xad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_SPACES = re.compile(r"[^\S\n\t]{2,}|[^\S\n\t ]")
_AROUND_BREAKS = re.compile(r" ?(\n)[\n ]*| ?(\t) ?")
# Labels are spaced out to line up: 名 称, 招 标 人.
_SPACED_OUT = re.compile(rf"(?<![{HAN}])[{HAN}](?: [{HAN}])+(?= ?[:：\n\t])")
_CLAUSE_END = re.compile(r"[\n。;]")


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = fold(letter := chr(code))
        self[code] = folded if len(folded) == 1 else letter
        return self[code]


_FOLDING = _Folding({ord("\t"): "\n", ord("釆"): "采"})  # 釆 is a common slip.


class Text:
    """One cell or document. Tabs part a table's cells, and are line breaks once folded."""

    __slots__ = ("folded", "written")

    def __init__(self, text: str) -> None:
        text = _AROUND_BREAKS.sub(r"\1\2", _SPACES.sub(" ", _UNSEEN.sub("", text).strip()))
        self.written = _SPACED_OUT.sub(lambda found: found[0].replace(" ", ""), text)
        self.folded = self.written.translate(_FOLDING)

    def passage(self, start: int, end: int) -> str:
        """Return a span with the rest of its sentence, as far as that is near."""
        near = max(0, start - _PASSAGE)
        first = max((m.end() for m in _CLAUSE_END.finditer(self.folded, near, start)), default=near)
        after = _CLAUSE_END.search(self.folded, end, end + _PASSAGE)
        return " ".join(self.written[first : after.start() if after else end + _PASSAGE].split())


def any_of(patterns: Iterable[str], template: str = "%s") -> re.Pattern[str]:
    """Compile a domain's patterns as one, at %s in a template. A space stands for any gap."""
    joined = "|".join(f"(?:{pattern})" for pattern in patterns) or "(?!)"
    gapped = re.sub(r"(\\.|\[(?:\\.|[^\]])*\])| ", lambda m: m[1] or r"[\s_:]{0,3}", joined)
    # Texts are folded, so only a pattern with capitals needs the slower kind of matching.
    case = re.IGNORECASE if re.search(r"(?<![\\?])[A-Z]", joined) else re.NOFLAG
    return re.compile(template.replace("%s", f"(?:{gapped})"), re.MULTILINE | case)

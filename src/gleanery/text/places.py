"""Chinese places under one name each: 浙江宁波, 宁波 and 浙江省-宁波市 are all 宁波市."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from gleanery.text.fold import HAN, fold

Place = tuple[str, ...]
"""Official names from the province down."""

_ETHNIC_GROUPS = (
    "蒙古|回|藏|维吾尔|苗|彝|壮|布依|朝鲜|满|侗|瑶|白|土家|哈尼|哈萨克|傣|黎|傈僳|佤|畲|拉祜|水|纳西|景颇"
    "|柯尔克孜|土|达斡尔|仫佬|羌|布朗|撒拉|毛南|仡佬|锡伯|普米|塔吉克|怒|鄂温克|保安|裕固|东乡|独龙|各"
)
_SHORT = re.compile(
    rf"(内蒙古|..+?)(?:(?:(?:{_ETHNIC_GROUPS})族?)*自治[区州县旗]|特别行政区|地区|新区|林区|[省市区县盟旗])"
)
# Old listings still use these.
_FORMER = {"襄樊": "襄阳市", "襄樊市": "襄阳市", "思茅市": "普洱市", "内蒙": "内蒙古自治区"}
_BETWEEN_LEVELS = re.compile(r"[ /·,]|-(?![->])")
_LONGEST_NAME = 16
# What boards write after a level, or in place of one: 广西区, 澳门特区, 扬州市 市辖区.
_PADDING = re.compile(
    r"(?:(?<![省市区县])[省区县市](?![^\W\d到至发])"
    r"|(?<=广西|宁夏|新疆|西藏|蒙古)[区省]|特区|[ /·-]?市?辖[区县]|地区)*"
)
# A town, or a district that has been renamed.
_UNLISTED = re.compile(
    rf"(?:(?![到至发往去装卸])[{HAN}]){{1,6}}?(?:[区县镇乡旗]|街道)(?![^\W\d到至发装卸])"
)
_is_firm = re.compile(rf"(?![到至发])[{HAN}]{{2,16}}(?:公司|物流|货运)").match
_LEVEL_BREAK = re.compile(r" ?[/·,-]? ?")


class Mention(NamedTuple):
    """A place in a text. Its path is empty if the name is shared, as 朝阳 is."""

    end: int
    path: Place


def place(folded: str) -> str | None:
    """Return the standard name of a text that is one place and nothing else."""
    if folded[:2] not in _prefixes():
        return None
    text = _BETWEEN_LEVELS.sub("", folded)
    found = place_at(text, 0)
    return found[1] if found and found[0] == len(text) else None


def place_at(text: str, start: int) -> tuple[int, str] | None:
    """Read a place, down as many levels as the text names; return its end and standard name.

    A short name that places of one rank share (朝阳) is not guessed at, and stays as written.
    """
    if text[start : start + 2] not in _prefixes():
        return None
    end, places = _name_at(text, start, [()])
    if not places:
        return None
    while (inner := _name_at(text, end, places))[1]:
        end, places = inner
    if text.startswith("市辖区", end):
        end += 3
    if not (meant := _meant(places)):
        return end, text[start:end]
    return end, meant[-1] if len(_by_name()[meant[-1]]) == 1 else "".join(meant)


def possible_starts(folded: str) -> list[int]:
    """Return where in a text a place may start, far faster than trying each position."""
    prefixes = _prefixes()
    return [at for at in range(len(folded) - 1) if folded[at : at + 2] in prefixes]


def mention_at(folded: str, start: int) -> Mention | None:
    """Read a place whose levels may stand apart, as in 江苏省 扬州市 市辖区 or 四川-阿坝-茂县."""
    end, places = _name_at(folded, start, [()])
    levels = 1
    while places:
        end = _past(_PADDING, folded, end)
        after = _past(_LEVEL_BREAK, folded, end)
        inner_end, inner = _name_at(folded, after, places)
        # After a space, 深圳市某某公司 is the next thing that the text says, and no further level.
        if inner and not (" " in folded[end:after] and _is_firm(folded, inner_end)):
            end, places, levels = inner_end, inner, levels + 1
            continue
        path = _meant(places)
        # Forms have a name twice where it fills two levels: 北京-北京-东城区, 甘肃-兰州-兰州.
        again_end, again = _name_at(folded, after, [()])
        again_end = _past(_PADDING, folded, again_end)
        runs_on = (
            folded[again_end : again_end + 1].isalpha()
            and not _name_at(folded, again_end, places)[1]
        )
        if path and path in again and (levels > 1 or _is_municipality(path)) and not runs_on:
            end = again_end
            continue
        unlisted = _UNLISTED.match(folded, after) if path and (after == end or not again) else None
        if (
            unlisted
            and not (again and len(_meant(again)) in (1, 2))
            and " " not in folded[end:after]
        ):
            return Mention(unlisted.end(), (*path, unlisted[0]))
        return Mention(end, path)
    return None


@lru_cache(maxsize=1 << 14)
def in_full(text: str) -> str:
    """Spell a place from its province down: 扬州 is 江苏省扬州市. Other text stays as it is."""
    folded = fold(text).strip()
    found = mention_at(folded, 0)
    if not (found and found.path):
        return text
    rest = folded[found.end :]
    # 长安街 is not in 长安区: a short name that runs on may be part of another.
    is_whole = not rest[:1].isalpha() or len(found.path) < 3 or found.end > 2
    return "".join(found.path) + rest.lstrip(" /·,-") if is_whole else text


def _meant(places: list[Place]) -> Place:
    """西安 is the city, not one of the districts of that name; but 吉林 may well be either."""
    highest, *others = sorted(places, key=len) or [()]
    is_shared = others and (len(others[0]) == len(highest) or highest == ("吉林省",))
    return () if is_shared else highest


def _is_municipality(path: Place) -> bool:
    return len(path) == 1 and path[0].endswith(("市", "特别行政区"))


def _past(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.match(text, start)) else start


def _name_at(text: str, start: int, parents: list[Place]) -> tuple[int, list[Place]]:
    """Match the longest name of a place that lies inside one of `parents`."""
    if text[start : start + 2] in _prefixes():
        names = _by_name()
        for end in range(min(len(text), start + _LONGEST_NAME), start + 1, -1):
            if places := [p for p in names.get(text[start:end], ()) if _is_inside(p, parents)]:
                return end, places
    return start, []


def _is_inside(inner: Place, parents: list[Place]) -> bool:
    return any(len(inner) > len(outer) and inner[: len(outer)] == outer for outer in parents)


@cache
def _by_name() -> dict[str, list[Place]]:
    names: dict[str, list[Place]] = defaultdict(list)
    places: dict[Place, None] = {}
    for line in Path(__file__).with_name("places.tsv").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            province, city, counties = line.split("\t")
            parent = (province, city) if city else (province,)
            inside = [(*parent, county) for county in counties.split()]
            places |= dict.fromkeys([(province,), parent, *inside])
    for path in places:
        names[path[-1]].append(path)
        if short := _SHORT.fullmatch(path[-1]):
            names[short[1]].append(path)
            if path[-1].endswith("自治州"):
                names[short[1] + "州"].append(path)
    return {**names, **{former: names[name] for former, name in _FORMER.items()}}


@cache
def _prefixes() -> frozenset[str]:
    return frozenset(name[:2] for name in _by_name())

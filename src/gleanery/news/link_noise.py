"""The parts of links that change while their rows do not: timestamps, signatures, the way back."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Sequence

from gleanery.pages.urls import is_url, strip_tracking

# A part with another value in each row may be the row's id, and then a change is a repost. So
# several rows must show it, and a good share of the page.
_FEWEST_ROWS, _LEAST_SHARE = 3, 1 / 3
# Links that are this distinct still tell rows apart. A row may be listed twice.
_DISTINCT = 0.9
_SLUG, _ID = re.compile(r"[^\W\d_]{2}[-_+]|[-_+][^\W\d_]{2}|%[0-9A-F]{2}"), re.compile(r"\d{3,}")


def parts(link: str) -> dict[str, str]:
    """Name a link's parts: a parameter by its name, a step of the path by its place, as /1/2."""
    rest, _, fragment = strip_tracking(link).partition("#")
    path, _, query = rest.partition("?")
    steps = path.split("/")[2:]
    found = {f"/{at}/{len(steps)}": step for at, step in enumerate(steps)}
    for parameter in filter(None, query.split("&")):
        name, equals, value = parameter.partition("=")
        name, value = (name, value) if equals else ("?", name)
        found[name] = f"{found[name]}&{value}" if name in found else value
    return found | ({"#": fragment} if fragment else {})


def without(cell: str, noise: Collection[str]) -> str:
    """Return what is compared of a cell: for a link, all but its noise."""
    if not is_url(cell):
        return cell
    if not noise:
        return strip_tracking(cell)
    return "&".join(f"{name}={value}" for name, value in parts(cell).items() if name not in noise)


def without_tracking(rows: Sequence[list[str]]) -> list[list[str]]:
    """Drop session ids, which are secrets, unless they are all that tells two links apart."""
    plain = {cell: strip_tracking(cell) for row in rows for cell in row}
    columns = [Counter(plain[cell] for cell in set(column)) for column in zip(*rows, strict=True)]
    return [
        [plain[c] if links[plain[c]] == 1 else c for c, links in zip(row, columns, strict=True)]
        for row in rows
    ]


def id_beside_slug(old: str, new: str, edited: str) -> str:
    """Return the number that two links share, if they differ only in the words of one step.

    Any number that only one of them has must be in `edited`, the text of the cells that differ.
    """
    was, now = parts(old), parts(new)
    changed = {name for name, _ in was.items() ^ now.items()}
    if len(changed) != 1 or not (name := changed.pop()).startswith("/") or name.startswith("/0/"):
        return ""
    if not all(_SLUG.search(link.get(name, "")) for link in (was, now)):
        return ""
    one, other = (set(_ID.findall(link.split("/", 3)[-1])) for link in (old, new))
    if not (one ^ other).issubset(_ID.findall(re.sub(r"(?<=\d)[,.](?=\d{3})", "", edited))):
        return ""
    return max(one & other, key=lambda number: (len(number), number), default="")


def learn(
    pairs: Sequence[tuple[str, str]],
    page: Sequence[str],
    earlier: Sequence[str],
    known: Collection[str],
    *,
    all_missed: bool = False,
) -> set[str]:
    """Return further noise in one column of links.

    `pairs` holds the old and new links of rows that are otherwise the same, `page` all the links
    of their page, and `earlier` some of those that are stored. `all_missed` says that no
    link of the page is as it was.
    """
    shown = [parts(link) for link in page]
    changes = Counter[frozenset[str]]()
    shared = set()
    for old, new in (map(parts, pair) for pair in pairs):
        names = frozenset(name for name, _ in old.items() ^ new.items()).difference(known)
        changes[names] += 1
        # The page's number or the time of the visit is the same all down the page.
        for name in names:
            if 2 * sum(link.get(name) == new.get(name) for link in shown) > max(len(shown), 2):
                shared.add(frozenset([name]))
    enough = 1 if all_missed else max(_FEWEST_ROWS, _LEAST_SHARE * len(page))
    noise = set(known)
    for names in [*(names for names, count in changes.most_common() if count >= enough), *shared]:
        # Links that are made anew for each visit may say nothing of their rows.
        in_most = all_missed and changes[names] >= _FEWEST_ROWS and 2 * changes[names] > len(page)
        if in_most or tell_rows_apart(page, earlier, noise | names, known):
            noise |= names
    return noise.difference(known)


def tell_rows_apart(
    page: Sequence[str], earlier: Sequence[str], noise: Collection[str], known: Collection[str]
) -> bool:
    """Whether links are still as distinct without some more noise."""
    return all(
        len({without(link, noise) for link in links})
        >= _DISTINCT * len({without(link, known) for link in links})
        for links in (page, earlier)
    )

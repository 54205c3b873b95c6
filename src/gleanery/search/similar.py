"""More like this: `like:17` in a search ranks its hits by how much they resemble record 17."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec import Struct

from gleanery.errors import LimitError, NotFoundError, UsageError
from gleanery.search.documents import subject
from gleanery.search.query import MAX_LENGTH
from gleanery.store import catalog, records, search
from gleanery.store.database import Store

FindRecord = Callable[[str], int | None]
"""Takes an identifier that a domain gives its records, and returns the record's id."""

# Phrases are matched only to be passed over. An identifier has a digit, unlike the prose "like:a".
_TERM = r'like[:：](?=[^\d\s]*\d|"[^"\d]*\d)'
# A space says what AND would, and several examples are alternatives anyway.
_LIKE = re.compile(
    rf'(?P<misplaced>(?:[-(（]|\b(?:NOT|OR)\s+){_TERM})|"[^"]*"|(?<!\S)(?:AND\s+)?{_TERM}'
    rf'(?:"(?P<quoted>[^"]*)"|#?(?P<bare>\S+))(?:\s+OR(?=\s+{_TERM}))?(?:\s+AND(?!\S))?'
)
_MOST_EXAMPLES = 20


class Examples(Struct, frozen=True):
    """The records that hits should resemble."""

    text: str = ""
    ids: tuple[int, ...] = ()
    """With their copies, none of which is a hit."""


NO_EXAMPLES = Examples()


def named_examples(query: str) -> tuple[str, list[str]]:
    """Return a query without its `like:` terms, and what those name."""
    names = []

    def take(found: re.Match[str]) -> str:
        if found["misplaced"]:
            raise UsageError("search.like_misplaced")
        if not (name := found["quoted"] or found["bare"]):
            return found[0]
        names.append(name)
        return ""

    rest = _LIKE.sub(take, query) if len(query) <= MAX_LENGTH else query
    if len(names) > _MOST_EXAMPLES:
        raise LimitError("search.many_examples", most=_MOST_EXAMPLES)
    return rest, names


def like_term(record: int | str) -> str:
    term = f"like:{record}" if isinstance(record, int) else f'like:"{record}"'
    if named_examples(term) != ("", [str(record)]):
        raise NotFoundError("search.no_example", name=str(record))
    return term


def refuse_examples(query: str) -> None:
    """Check a query of which only the full matches are wanted."""
    if named_examples(query)[1]:
        raise UsageError("search.like_only_ranks")


def examples(store: Store, names: list[str], find_record: FindRecord) -> Examples:
    texts, ids = [], []
    for name in names:
        id_ = int(name) if name.isdecimal() and len(name) < 20 else find_record(name)
        if id_ is None:
            raise NotFoundError("search.no_example", name=name)
        owner = records.collection_of(store, id_)
        (record,) = records.Reader(store, owner).by_id([id_])
        is_page = any(c.id == owner and c.kind == "pages" for c in catalog.collections(store))
        cells = subject(record.fields, is_page) or record.fields.values()
        texts.append("\n".join(cells)[: MAX_LENGTH // len(names)])
        ids += [record.group, *search.followers(store, [record.group]).get(record.group, ())]
    return Examples("\n".join(texts), tuple(ids))

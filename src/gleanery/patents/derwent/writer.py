"""Families of any vendor as Derwent's tagged text, which CiteSpace and similar tools read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from zlib import crc32

from gleanery.patents import numbers
from gleanery.patents.derwent.fields import PROSE, TAGS
from gleanery.patents.family import MADE_HERE, Family, Row

# Not the locale's, which `strftime` would give.
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()  # noqa: SIM905
_CLASS = re.compile(r"(\w{4}) (\d+)/(\d+)")


def tagged_text(families: Iterable[Family]) -> Iterator[str]:
    yield "FN Clarivate Analytics Web of Science\nVR 1.0\n"
    for family in families:
        # Every line after a field's first is indented, so that no text can pass for a tag.
        fields = ((tag, "\n".join(lines).splitlines()) for tag, lines in _fields(family))
        yield "".join(f"{tag} " + "\n   ".join(v) + "\n" for tag, v in fields if v) + "ER\n\n"
    yield "EF"


def _fields(family: Family) -> Iterator[tuple[str, Iterable[str]]]:
    def rows(table: str) -> Iterable[Row]:
        return family.tables.get(table, ())

    accession = _accession(family)
    yield "PT", ["P"]
    yield "PN", ["; ".join(map(_number, family.column("members")))]
    yield "TI", [family.title]
    yield "AU", family.column("inventors")
    yield "AE", (f"{n} ({c}-{t})" if t else n for n, c, t in rows("assignees"))
    yield "GA", [accession]
    for tag, part in PROSE.items():
        yield tag, (_section(*row[1:]) for row in rows("abstracts") if row[0] == part)
    yield "DC", ["; ".join(f"{code} ({text})" if text else code for code, text in rows("classes"))]
    yield "MC", ["; ".join(family.column("manual_codes"))]
    yield "IP", ["; ".join(map(_class, family.column("ipc")))]
    yield "PD", (_publication(*row) for row in rows("publications"))
    yield "AD", (f"{_number(m)}    {n}    {_date(d)}" for m, n, d in rows("applications") if n)
    yield "FD", map(" ".join, rows("links"))
    yield "PI", (f"{number or 'XX'}    {_date(date)}" for number, date in rows("priorities"))
    yield (
        "DS",
        _by_member(
            (m, f"({scope}): {states}")
            for m, scope, states in _with_colons(rows("designated_states"))
        ),
    )
    yield (
        "CP",
        _by_member(
            (_number(m), "   ".join([_number(n), *names]))
            for m, n, _, *names in rows("cited_patents")
        ),
    )
    yield "CR", _by_member((_number(member), text) for member, text in rows("cited_literature"))
    for tag, value in rows("other_fields"):
        if tag in TAGS:
            yield tag, map(str.strip, value.split("\n"))
    yield "UT", [f"DIIDW:{accession}"]


def _with_colons(rows: Iterable[Row]) -> Iterator[Row]:
    return ((f"{member}:", *rest) for member, *rest in rows)


def _by_member(rows: Iterable[tuple[str, str]]) -> Iterator[str]:
    for member, own in groupby(rows, itemgetter(0)):
        yield member
        yield from (f"   {line}" for _, line in own)


def _accession(family: Family) -> str:
    """Those tools need Derwent's form: a year, and six characters."""
    if not family.accession.startswith(MADE_HERE):
        return family.accession
    year = family.earliest("publications", 1)[:4] or "0000"
    code = crc32(family.accession.encode())
    return year + "".join("0123456789ABCDEFGHJKLMNPQRSTVWXY"[code >> 5 * n & 31] for n in range(6))


def _number(member: str) -> str:
    kind = "" if "-" in member else numbers.kind_of(member)
    return f"{member.removesuffix(kind).strip()}-{kind}" if kind else member


def _date(iso: str) -> str:
    return f"{iso[8:10]} {_MONTHS[int(iso[5:7]) - 1]} {iso[:4]}" if len(iso) == 10 else ""


def _class(code: str) -> str:
    return _CLASS.sub(lambda m: f"{m[1]}-{m[2]:0>3}/{m[3]}", code)


def _section(heading: str, text: str, member: str) -> str:
    return f"({_number(member)}) " * ("-" in member) + (f"{heading} - {text}" if heading else text)


def _publication(number: str, date: str, main: str, update: str, pages: str, language: str) -> str:
    pages = pages and f"Pages: {pages}"
    return "   ".join([_number(number), _date(date), _class(main), update, pages, language])

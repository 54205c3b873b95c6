"""Fields as tables and web pages hold them: under long names, and run together on one line."""

from __future__ import annotations

import re

from gleanery.patents.derwent.fields import HEADINGS, PROSE, Fields, with_plain_punctuation
from gleanery.patents.entities import unescape
from gleanery.strings import collapse_spaces

# The labels of Derwent's record page and of the journal exports, with their likely variations.
_NAMES = {
    "PT": ("publication type",),
    "PN": ("patent number",),
    "TI": ("title", "article title", "document title"),
    "AU": ("inventor", "author", "author/inventor", "inventor name"),
    "AE": ("patent assignee name and code", "patent assignee", "assignee", "assignee name"),
    "GA": ("derwent primary accession number", "derwent accession number", "diidw"),
    "UT": ("ut (unique wos id)", "ut (unique id)", "accession number"),
    "AB": ("abstract",),
    "TF": ("technology focus", "technology focus/extension abstract"),
    "EA": ("equivalent abstract",),
    "IP": ("international patent classification", "ipc"),
    "DC": ("derwent class code", "derwent class"),
    "MC": ("derwent manual code", "manual code"),
    "PD": ("patent detail",),
    "AD": ("application detail", "application detail and date"),
    "FD": ("further application detail",),
    "PI": ("priority application information and date", "priority application information"),
    "DS": ("designated state",),
    "FS": ("field of search",),
    "CP": ("cited patent",),
    "CR": ("cited article", "cited reference"),
    "SO": ("source", "source title"),
}


def _singular(label: str) -> str:
    return re.sub(r"\(s\)|s\b", "", label.lower().replace("_", " "))


_TAGS = {_singular(name): tag for tag, names in _NAMES.items() for name in names}
_HEADINGS = tuple(sorted(HEADINGS, key=len, reverse=True))
_MEMBER = r"[A-Z]{2}\d\d[0-9A-Z]*+-[A-Z]\d?(?![\w-])"
# Derwent joins items with semicolons. Scripts that re-save its files often leave only this space.
_BEFORE_MEMBER = re.compile(rf" (?={_MEMBER}(?: |$))")
_ITEM_ENDS = {
    "AU": re.compile(";"),
    "AE": re.compile(r" (?:(?<=-C\) )|(?<=-Non-standard\) )|(?<=-Individual\) ))"),
    "PI": re.compile(r" (?<=[a-z] \d{4} )"),
    "PD": _BEFORE_MEMBER,
    "AD": _BEFORE_MEMBER,
    "FD": _BEFORE_MEMBER,
}
_CITATION_ENDS = {
    "CP": re.compile(r";\s*(?=[A-Z]{2}\d{4})"),
    "CR": re.compile(rf";(?:  | ?(?={_MEMBER} -- ))"),
}


def tag_of(label: str) -> str:
    """Return the tag that a column's or a field's label stands for; an unknown label stays."""
    label = collapse_spaces(label).strip('\ufeff:" ')
    return label.upper() if len(label) == 2 else _TAGS.get(_singular(label), label)


def as_tagged(cells: Fields) -> Fields:
    """Lay values out as the tagged text does, for the field parser."""
    members = set(cells.get("PN", "").replace(";", " ").split())
    fields = {}
    for tag, value in cells.items():
        value = with_plain_punctuation(value)
        if tag in _ITEM_ENDS:
            value = unescape(value)
            is_marked = ";" in value or "\n" in value
            value = value.replace(";", "\n") if is_marked else _ITEM_ENDS[tag].sub("\n", value)
        elif tag in PROSE:
            value = by_section(value)
        elif tag in _CITATION_ENDS:
            value = _by_citing_member(_citations(tag, unescape(value)), members)
        elif tag in ("DC", "IP") and "\n" in value:
            value = "; ".join(line.strip("; ") for line in value.strip().split("\n"))
        fields[tag] = value.strip(" ")
    return fields


def by_section(text: str) -> str:
    """Start a line at each heading of an abstract."""
    pieces = text.split(" - ")
    for index, piece in enumerate(pieces[:-1]):
        if piece.endswith(_HEADINGS):
            heading = next(filter(piece.endswith, _HEADINGS))
            before = piece.removesuffix(heading)
            # Not in mid-sentence, as in "INTENDED USE - ".
            if before.endswith(("  ", ". ", ") ", "; ", "] ")):
                pieces[index] = f"{before}\n{heading}"
    return " - ".join(pieces)


def _citations(tag: str, value: str) -> list[str]:
    if "\n" in value:
        return value.split("\n")
    if tag == "CP" and " -- " not in value:
        value = _BEFORE_MEMBER.sub(";", value)
    return _CITATION_ENDS[tag].split(value)


def _by_citing_member(items: list[str], members: set[str]) -> str:
    """Indent citations under their citing member: an item that is just a member's number."""
    lines: list[str] = []
    marked = any(" -- " in item for item in items[:1])
    for item in filter(None, map(str.strip, items)):
        first, _, rest = item.partition(" ")
        # After a member's own number, a name means that another member cites it.
        if rest.startswith("--") or (not marked and first in members and not (rest and lines)):
            lines.append(f"   {first}")
            item = rest.removeprefix("--").strip()
        if item:
            lines += [f"      {item}"] if lines else ["", f"      {item}"]
    return "\n".join(lines)

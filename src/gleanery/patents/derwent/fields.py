"""The one parser of Derwent's fields, whichever container they came in.

It takes values as the tagged text writes them: an item a line, further lines indented by three
spaces, cited documents by six. This is the hot path of an import, so it leans on string methods
and on one regular expression for a whole field.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from gleanery.errors import FormatError
from gleanery.patents.entities import unescape
from gleanery.patents.family import Family, Row
from gleanery.patents.numbers import derwent_key, ipc
from gleanery.strings import collapse_spaces
from gleanery.values.lexicon import MONTHS

Fields = dict[str, str]

HEADINGS = frozenset(
    {
        *("NOVELTY", "USE", "ADVANTAGE", "USE/ADVANTAGE", "DETAILED DESCRIPTION"),
        *("DESCRIPTION OF DRAWING(S)", "TECHNOLOGY FOCUS", "EXAMPLE", "ACTIVITY", "DEFINITION"),
        *("MECHANISM OF ACTION", "ADMINISTRATION", "SPECIFIC COMPOUNDS", "WIDER DISCLOSURE"),
    }
)
PROSE = {"AB": "abstract", "TF": "technology focus", "EA": "equivalent abstract"}

_DATE = r"(?: +(\d\d? [A-Za-z]{3} \d{4}))?"
_ACCESSION = re.compile(r"(?:DIIDW:)?(\d{4})-?([0-9A-Z]{6})\b")
_NUMBERS = re.compile(r"(?:[A-Z]{2}[A-Z]{0,3}\d[0-9A-Z]*+(?:-[0-9A-Z]++)?[;\s]*+)++")
_CLASS = re.compile(r"([A-Z]\d\d)(?: \((.*)|; *|$)", re.DOTALL)
_CLASS_END = re.compile(r"\); ?(?=[A-Z]\d\d(?: \(|;|$))")
_STATES = re.compile(r"\b([A-Z]{2}\w++-\w++) ?:|\((\w+)\) ?:((?:\s*[A-Z]{2}\b;?)*)")
_DASH_AFTER_HEADING = re.compile(r" – (?<=[A-Z(][A-Z][A-Z)] – )")
_OF_MEMBER = re.compile(r"\(([A-Z]{2}\d\w+-\w\d?)\) *")


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^ *{pattern} *$", re.MULTILINE)


_PUBLICATION = _line(
    rf"(\S+){_DATE}(?: +([A-Z]\d\d[A-Z]\S*))?(?: +(\d{{6}}))? *+(?:Pages: *(\d+))? *+([A-Za-z]*)"
)
_APPLICATION = _line(rf"(\S+) +(\S+){_DATE}")
_PRIORITY = _line(rf"(\S+){_DATE}")
_LINK = _line(r"(\S+) +(\S.*) (\S+)")


class _GrammarError(Exception):
    """A value does not follow its field's grammar."""


def parse(fields: Fields) -> tuple[Family, list[str]]:
    """Split a record's fields. Also return the tags that did not fit and were kept as text."""
    accession = _accession(fields)
    tables: dict[str, Sequence[Row]] = {}
    others: list[Row] = []
    unparsed = []
    for tag, value in fields.items():
        if not value or tag in _NOT_SPLIT:
            continue
        if tag in _SPLITTERS:
            table, split = _SPLITTERS[tag]
            try:
                tables[table] = split(unescape(value))
            except _GrammarError:
                unparsed.append(tag)
                others.append((tag, value.strip()))
        elif tag not in PROSE:
            others.append((tag, unescape(value).strip()))
    tables["abstracts"] = [
        row for tag, part in PROSE.items() if tag in fields for row in _sections(part, fields[tag])
    ]
    tables["other_fields"] = others
    return Family(accession, collapse_spaces(unescape(fields.get("TI", ""))), tables), unparsed


def _accession(fields: Fields) -> str:
    # UT comes first: spreadsheets can turn an all-digit GA into 2.02E+09.
    unique_id = fields.get("UT", "").strip()
    match = _ACCESSION.match(unique_id or fields.get("GA", "").strip())
    if match:
        return match[1] + match[2]
    database, colon, _ = unique_id.partition(":")
    if (colon and database != "DIIDW") or "SO" in fields or fields.get("PT", "P").strip() != "P":
        raise OtherDatabaseError(database if colon else "")
    raise FormatError("patents.no_accession")


class OtherDatabaseError(FormatError):
    """A record of the Web of Science that is not Derwent's. Its tags mean other things."""

    def __init__(self, database: str) -> None:
        name = {"WOS": "the Core Collection", "": "another database"}.get(database, database[:20])
        super().__init__("patents.journal_export", database=name)


def _matches(pattern: re.Pattern[str], value: str) -> list[Row]:
    """Match every line of a value, or none."""
    rows = pattern.findall(value)
    if len(rows) <= value.count("\n") and len(rows) != len(_lines(value)):
        raise _GrammarError
    return rows


def _lines(value: str) -> list[str]:
    return [" ".join(words) for line in value.split("\n") if (words := line.split())]


@lru_cache(maxsize=1 << 14)
def _iso(date: str) -> str:
    if not date:
        return ""
    day, month, year = date.split()
    if month.lower() not in MONTHS:
        raise _GrammarError
    return f"{year}-{MONTHS[month.lower()]:02}-{day:0>2}"


def _members(value: str) -> list[Row]:
    if not _NUMBERS.fullmatch(value.strip()):
        raise _GrammarError
    return [(number, derwent_key(number)) for number in value.replace(";", " ").split()]


def _inventors(value: str) -> list[Row]:
    return list(zip(_lines(value)))


def _assignees(value: str) -> list[Row]:
    return [_assignee(line) for line in _lines(value)]


def _assignee(line: str) -> Row:
    # Names hold brackets too, so only the last pair can be the code.
    name, _, code = line.rpartition(" (")
    if name and code[-1:] == ")":
        code, hyphen, code_type = code[:-1].partition("-")
        if hyphen and len(code) <= 4:
            return name, code.strip(), code_type
    return line, "", ""


def _ipc(value: str) -> list[Row]:
    return list(zip(map(ipc, value.replace(";", " ").split())))


def _manual_codes(value: str) -> list[Row]:
    return list(zip(value.replace(";", " ").split()))


def _classes(value: str) -> list[Row]:
    # Descriptions hold semicolons and unclosed brackets, so look for where a code starts.
    pieces = _CLASS_END.split(value.strip("; \n").removesuffix(")"))
    return [row for piece in pieces for row in _class_rows(piece)]


@lru_cache(maxsize=1 << 11)
def _class_rows(piece: str) -> tuple[Row, ...]:
    """Read one described class, and any bare codes before it."""
    if not _CLASS.match(piece):
        raise _GrammarError
    return tuple(_CLASS.findall(collapse_spaces(piece)))


def _publications(value: str) -> list[Row]:
    return [
        (number, _iso(date), ipc(main), update, pages, language)
        for number, date, main, update, pages, language in _matches(_PUBLICATION, value)
    ]


def _applications(value: str) -> list[Row]:
    return [(member, filed, _iso(date)) for member, filed, date in _matches(_APPLICATION, value)]


def _priorities(value: str) -> list[Row]:
    return [(filed, _iso(date)) for filed, date in _matches(_PRIORITY, value)]


def _links(value: str) -> list[Row]:
    return _matches(_LINK, value)


def _designated_states(value: str) -> list[Row]:
    rows: list[Row] = []
    member = ""
    for number, scope, states in _STATES.findall(value):
        if number:
            member = number
        else:
            rows.append((member, scope, states.strip("; \n")))
    if not rows:
        raise _GrammarError
    return rows


def with_plain_punctuation(text: str) -> str:
    """Undo what a word processor or a web page does to the spaces and dashes of the grammar."""
    if text.isascii():
        return text
    text = text.replace("\xa0", " ")
    return _DASH_AFTER_HEADING.sub(" - ", text) if " – " in text else text


def _sections(part: str, value: str) -> list[Row]:
    sections: list[tuple[str, list[str], str]] = []
    member = ""
    for line in unescape(value).split("\n"):
        line = line.strip()
        if line[:1] == "(" and (marked := _OF_MEMBER.match(line)):
            member, line = marked[1], line[marked.end() :]
        if "  " in line:
            line = collapse_spaces(line)
        heading = line[: line.find(" - ", 0, 30)]
        if heading in HEADINGS:
            sections.append((heading, [line[len(heading) + 3 :]], member))
        elif line and sections:
            sections[-1][1].append(line)
        elif line:
            sections.append(("", [line], member))
    return [(part, heading, "\n".join(lines), member) for heading, lines, member in sections]


def _cited(value: str) -> Iterator[tuple[str, str]]:
    """Pair each cited line with the family member above it, which cites it."""
    citing, *lines = value.split("\n")
    citing = citing.strip()
    for line in lines:
        text = line.strip()
        if line.startswith("   ") and not line.startswith("    ") and " " not in text:
            citing = text
        elif text:
            yield citing, text


def _cited_patents(value: str) -> list[Row]:
    rows: list[Row] = []
    for citing, line in _cited(value):
        number, _, names = line.partition(" ")
        assignees = inventors = ""
        if names:
            # Runs of spaces occur inside names, so the last company code marks the column's end.
            end = names.rfind(")") + 1
            assignees, inventors = names[:end].strip(), names[end:].strip()
            if "  " in assignees or "  " in inventors:
                assignees, inventors = collapse_spaces(assignees), collapse_spaces(inventors)
        rows.append((citing, number, derwent_key(number), assignees, inventors))
    if not rows and len(value.split()) > 1:
        raise _GrammarError
    return rows


def _cited_literature(value: str) -> list[Row]:
    rows: list[Row] = [
        (citing, collapse_spaces(line) if "  " in line else line) for citing, line in _cited(value)
    ]
    if not rows and len(value.split()) > 1:
        raise _GrammarError
    return rows


_NOT_SPLIT = frozenset({"PT", "TI", "GA", "UT"})
_SPLITTERS: dict[str, tuple[str, Callable[[str], list[Row]]]] = {
    "PN": ("members", _members),
    "AU": ("inventors", _inventors),
    "AE": ("assignees", _assignees),
    "IP": ("ipc", _ipc),
    "DC": ("classes", _classes),
    "MC": ("manual_codes", _manual_codes),
    "PD": ("publications", _publications),
    "AD": ("applications", _applications),
    "PI": ("priorities", _priorities),
    "FD": ("links", _links),
    "DS": ("designated_states", _designated_states),
    "CP": ("cited_patents", _cited_patents),
    "CR": ("cited_literature", _cited_literature),
}
TAGS = frozenset({*_NOT_SPLIT, *_SPLITTERS, *PROSE, "FS", "DN", "MN", "RI", "CI", "RG"})
"""Every tag that Derwent is known to write."""

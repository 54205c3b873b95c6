"""A US patent or application publication, whichever form it was read from."""

from __future__ import annotations

import re
from collections.abc import Iterable

from msgspec import Struct

from gleanery.errors import FormatError
from gleanery.patents import numbers

FULL_TEXT = "USPTO full text"

_LEADING_NUMBER = re.compile(r"\W{0,3}(\d{1,4})\s*[.):-]")
_RANGE = r"\d{1,4}(?:\s*(?:[-–]|to|through)\s*(?:claim\s+)?\d{1,4})?"
_MORE, _LAST = rf"(?:\s*,\s*{_RANGE})", rf"(?:,?\s+(?:and/or|or|and)\s+{_RANGE})"
# After the singular, only an "or" makes a list: "claim 1, 5 mm wide" refers to one claim.
_REFERENCE = re.compile(
    rf"\bclaims\s*{_RANGE}{_MORE}*{_LAST}*|\bclaim\s*{_RANGE}(?:{_MORE}*{_LAST}+)?", re.I
)
_ALL_BEFORE = re.compile(r"\b(?:preceding|previous|foregoing) claims?\b", re.I)
_PACKED_IPC = re.compile(r"([A-H]\d\d[A-Z])([ \d]{2}\d)(\d{2,})")


class Claim(Struct):
    """A claim, and the numbers of the claims that it refers to: none if it is independent."""

    number: int
    text: str
    depends_on: list[int]


class Citation(Struct):
    """A cited or citing patent. `category` says who cited it: examiner, applicant or other."""

    number: str
    key: str
    date: str = ""
    name: str = ""
    category: str = ""


class Reference(Struct):
    """A piece of cited literature."""

    text: str
    category: str = ""


class Classification(Struct, frozen=True):
    """A code of the IPC, the CPC or the US classification (USPC)."""

    scheme: str
    code: str


class Document(Struct, kw_only=True):
    """The text of one US document. Dates are ISO; `number` is its key, such as US10000000."""

    number: str
    kind: str = ""
    date: str = ""
    title: str = ""
    application: str = ""
    filed: str = ""
    inventors: list[str] = []
    assignees: list[str] = []
    classifications: list[Classification] = []
    abstract: str = ""
    claims: list[Claim] = []
    description: str = ""
    patent_citations: list[Citation] = []
    literature_citations: list[Reference] = []
    source: str = FULL_TEXT
    cited_by: list[Citation] | None = None
    """Later patents that cite this one, where the source lists them."""


def own_number(written: str) -> str:
    """Return the key of a document's own number."""
    key = numbers.key(written)
    if key is None or not numbers.us_parts(key):
        raise FormatError("patents.not_us", number=written[:30])
    return key


def claims(texts: Iterable[str]) -> list[Claim]:
    """Number claims and find their dependencies. Few formats mark these, so read the words."""
    found: list[Claim] = []
    for text in texts:
        written = _LEADING_NUMBER.match(text)
        number = int(written[1]) if written else found[-1].number + 1 if found else 1
        found.append(Claim(number, text, []))
    last = max((claim.number for claim in found), default=0)
    for claim in found:
        claim.depends_on = [n for n in _dependencies(claim.text, claim.number) if n <= last]
    return found


def _dependencies(text: str, own: int) -> list[int]:
    referred: set[int] = set()
    for reference in _REFERENCE.findall(text):
        for span in re.findall(_RANGE, reference, re.I):
            ends = [int(end) for end in re.findall(r"\d+", span)]
            referred.update({ends[0], *range(ends[0], min(ends[-1], own) + 1)})
    if not referred and _ALL_BEFORE.search(text):
        referred.update(range(1, own))
    return sorted(referred - {0, own})


def citation(
    country: str, number: str, kind: str = "", date: str = "", name: str = "", category: str = ""
) -> Citation:
    """Make a citation from its parts as the USPTO prints them."""
    country = country or "US"
    bare = number.removeprefix(country).strip()
    key = numbers.key(country + bare + kind) or numbers.key(country + bare) or country + bare
    shown = key if country == "US" else country + bare
    return Citation(f"{shown} {kind}".strip(), key, iso_date(date), name, category)


def iso_date(digits: str) -> str:
    """Turn 19981013 into 1998-10-13. Citations give a day of 00, and become 1998-10."""
    if not (len(digits) == 8 and digits.isdecimal()):
        return digits
    return f"{digits[:4]}-{digits[4:6]}-{digits[6:]}".replace("-00", "")


def classified(scheme: str, codes: Iterable[str]) -> list[Classification]:
    """Spell codes in one way and drop repeats. Old files pack G01G 19/04 as "G01G 1904"."""
    if scheme != "USPC":
        codes = (numbers.ipc(_PACKED_IPC.sub(r"\1 \2/\3", code)) for code in codes)
    return [Classification(scheme, code) for code in dict.fromkeys(codes) if code]


def given_name_first(name: str) -> str:
    """Turn "Daniels; Everette E." into the order that later files use."""
    family, _, given = name.partition(";")
    return f"{given.strip()} {family.strip()}".strip()

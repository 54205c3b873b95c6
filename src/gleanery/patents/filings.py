"""Application and priority numbers, which every database abbreviates in a way of its own."""

from __future__ import annotations

import re
from collections.abc import Iterable

_PCT = re.compile(r"(?:PCT|WO)/?(\d{4}|\d\d)?([A-Z]{2})/?(\d.*)")
_OFFICE = re.compile(r"[A-Z]{2}(?=[A-Z]{0,3}\d)")
_CHECK_DIGIT = re.compile(r"\.[\dX]$|(?<=\d{7})-\d$|(?<=\d{8})/\d\d$")
_NOT_DIGITS = re.compile(r"\D")

# The digits of a serial that all spellings keep. With the office and the day, they tell it apart.
_KEPT_DIGITS = {"CN": 8, "KR": 5, "WO": 5}
_USUAL_KEPT_DIGITS = 6
# The EPO's DOCDB, and so Lens, ends these offices' older numbers with the year: US 64511984.
_YEAR_LAST = frozenset({"US", "JP", "IL", "IE", "NZ", "PT", "AU", "HU", "AT", "CH"})
_INTERNATIONAL_BUREAU = "IB"


def spelled(text: str, office: str) -> str:
    """Lead a number with its office; a PCT filing with WO and its receiving office."""
    text = "".join(text.upper().split())
    if not text:
        return office  # Its last letter is no kind code.
    if office == "WO" and re.match(r"(?!WO)[A-Z]{2}\d", text) and not text.endswith("W"):
        text = f"WO{text}"
    if pct := _PCT.fullmatch(text):
        return f"WO{pct[2]}{pct[1] or ''}{pct[3].replace('/', '').removesuffix('W')}"
    named = _OFFICE.match(text) and (not office or text[:2] not in ("PI", "PP", "MU"))
    text = text if named else office + text
    if text.endswith("W") and text[:2] != "SG":
        return f"WO{text[:-1].replace('/', '')}"
    return text.removesuffix("A")


def filing_key(number: str, date: str) -> str:
    """Return what all spellings of one filing share, or "" if the number names no filing."""
    office = number[:4] if number[:2] == "WO" and number[2:4].isalpha() else number[:2]
    digits = _NOT_DIGITS.sub("", _CHECK_DIGIT.sub("", number))
    if not digits:
        return ""
    if not date:
        # PATENTSCOPE gives a European application both as 2017777680 and as 17777680.
        return office + (digits[-8:] if office == "EP" else digits.lstrip("0"))
    if office == "CN":
        digits = digits[:12]
    elif len(digits) >= 8 and digits.startswith(date[:4]):
        digits = digits[4:]
    elif office in _YEAR_LAST and len(digits) in (7, 8) and digits.endswith(date[2:4]):
        digits = digits[:-2]
    kept = _KEPT_DIGITS.get(office[:2], _USUAL_KEPT_DIGITS)
    return f"{office}{digits[-kept:].zfill(kept)}@{date}"


def _is_national(number: str) -> bool:
    return number[:2].isalpha() and number[:2] != "WO"


def origin(
    priorities: Iterable[tuple[str, str]],
    applications: Iterable[tuple[str, str]],
    offices: Iterable[str],
) -> str:
    """Return the office of the first filing, or "". `offices` are in order of publication.

    The national phases of a PCT application all bear its date, so on that day its receiving office
    counts. WO itself is no country.
    """
    filings = list(priorities)
    day = min((date for _, date in filings if date), default="")
    first = [number for number, date in filings if date == day]
    same_day = first + [number for number, date in applications if day and date == day]
    for number in same_day:
        if number[:2] == "WO" and number[2:4].isalpha():
            return "" if number[2:4] == _INTERNATIONAL_BUREAU else number[2:4]
    tied = [n[:2] for n in (first if any(first) else same_day) if _is_national(n)]
    tied = tied or [number[:2] for number, date in filings if not date and _is_national(number)]
    return next((office for office in offices if office in tied), tied[0] if tied else "")

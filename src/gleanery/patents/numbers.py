"""Patent numbers and IPC codes: one key for the many ways in which each is spelled.

A key is the country and the number, with no kind code: US10995612, US20050123456, USD393040,
WO2020075246. A US number that Derwent's spelling leaves in doubt keeps its kind (US33452-A), so
that it never joins an unrelated patent.
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

_DERWENT = re.compile(r"[A-Z]{2}\d+-[A-Z]\d?")
_ANY = re.compile(r"(US|(?!RE|PP|DES)[A-Z]{2})?(RE|PP|DES|[A-Z]{0,2}?)(\d+)([A-Z]\d?)?")
_US_KEY = re.compile(r"US(RE|PP|D|H|T|X|)(\d+)")
_IPC = re.compile(r"([A-H])\s*(\d\d)\s*([A-Z])[-\s]*0*(\d+)\s*/\s*(\d+)")

# Derwent leaves out the letters before a US number, so the kind code has to supply them.
_US_SERIES = {"A": "", "B": "", "C": "", "": "", "E": "RE", "S": "D", "H": "H", "P": "PP"}
_LAST_REGISTRATION = 2_999  # statutory invention registrations ended in 2014, below H2300
_FIRST_SERIAL = 13_000_000  # with a one-letter kind, an application's serial and not a grant
_RESPELLED = frozenset({"US", "WO", "EP", "KR", "JP", "CN"})


def derwent_key(number: str) -> str:
    """Return the key of a number as Derwent writes it, such as US2005123456-A1."""
    stem, _, kind = number.partition("-")
    country = stem[:2]
    if country not in _RESPELLED or (country == "CN" and len(stem) == 11):
        return stem
    digits = stem[2:]
    if not digits.isdecimal():
        return key(stem + kind) or stem
    if country != "US":
        return _foreign_key(country, digits, kind)
    return number if _is_doubtful(digits, kind) else _us_key(_US_SERIES[kind[:1]], digits)


def key(spelling: str, country: str = "US") -> str | None:
    """Return the key of a number in any usual spelling, or None if it is no patent number."""
    text = unicodedata.normalize("NFKC", spelling).strip().upper()
    if _DERWENT.fullmatch(text) and not text.startswith(("RE", "PP")):
        return derwent_key(text)
    match = _ANY.fullmatch(re.sub(r"\b(?:PAT(?:ENT)?|PUB|NO(?=\.))\b|[\s,./()-]", "", text))
    if match is None:
        return None
    written_country, series, digits, kind = match.groups("")
    country = written_country or country
    if country != "US":
        return _foreign_key(country, series + digits, kind)
    return _us_key(series.replace("DES", "D") or _US_SERIES.get(kind[:1], ""), digits)


def _is_doubtful(digits: str, kind: str) -> bool:
    letter = kind[:1]
    if letter not in _US_SERIES:
        return True
    if letter == "H":
        return len(digits) > 8 or int(digits) > _LAST_REGISTRATION
    if letter == "A" and len(digits) <= 5:  # a reissue without its kind, or a patent of the 1860s
        return True
    return len(digits) == 8 and len(kind) < 2 and int(digits) >= _FIRST_SERIAL


def _us_key(series: str, digits: str) -> str:
    if len(digits) >= 10:  # an application publication: the year, then seven digits
        return f"US{digits[:4]}{digits[4:].zfill(7)}"
    return f"US{series}{digits.lstrip('0')}"


def _foreign_key(country: str, digits: str, kind: str) -> str:
    size = len(digits)
    if country == "WO" and size in (7, 8):
        century = "19" if digits[:2] > "77" else "20"
        return f"WO{century}{digits[:2]}{digits[2:].zfill(6)}"
    if (country, size) in (("WO", 9), ("KR", 10)):
        return f"{country}{digits[:4]}0{digits[4:]}"
    if country == "EP":
        return f"EP{digits.lstrip('0')}"
    if country in ("JP", "CN") and size < 9 and kind:
        # These offices once gave the same short numbers to applications and to unrelated grants.
        return f"{country}{digits}-{kind[0]}"
    return country + digits


def us_parts(number_key: str) -> tuple[str, str] | None:
    """Split a US key into its series letters and digits; None if it is foreign or in doubt."""
    match = _US_KEY.fullmatch(number_key)
    return (match[1], match[2]) if match else None


@lru_cache(maxsize=1 << 15)
def ipc(code: str) -> str:
    """Spell a class as the IPC does: H01S-003/08 is H01S 3/08. Other text stays as it is."""
    match = _IPC.match(code.strip().upper())
    return "{}{}{} {}/{}".format(*match.groups()) if match else code.strip()

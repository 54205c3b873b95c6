"""Publication numbers and class codes: one key for the many ways in which each is spelled.

A key is the office and the number, so an application and its grant share one where they share a
number: US10995612, US20050123456, USD393040, WO2020075246. It ends in a kind code only where an
office gives the same digits to unrelated documents (JP06204593-A, KR495449-U), or where Derwent's
spelling leaves a US number in doubt (US33452-A).
"""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

DocumentType = Literal["application", "grant", "utility model", "design", "invention"]
"""An "invention" is an application or a grant, where the export does not say which."""

OFFICES = frozenset(
    """
    AM AP AR AT AU BA BE BG BH BR BY CA CH CL CN CO CR CS CU CY CZ DD DE DK DO DZ EA EC EE EG EM EP
    ES FI FR GB GC GE GR GT HK HN HR HU ID IE IL IN IR IS IT JO JP KE KG KH KP KR KZ LA LT LU LV MA
    MC MD ME MK MN MO MT MW MX MY NI NL NO NZ OA PA PE PH PK PL PT PY QA RD RO RS RU SA SE SG SI SK
    SM SU SV TH TJ TM TN TR TT TW UA US UY UZ VE VN WO YU ZA ZM ZW
    """.split()  # noqa: SIM905
)
"""The codes (WIPO ST.3) of the offices whose publications patent databases hold."""

_DERWENT = re.compile(r"[A-Z]{2}\d+-[A-Z]\d?")
_US = re.compile(r"(RE|PP|DES|[DHTX]?)(\d+)")
_PARTS = re.compile(r"(US|(?!RE|PP|DES)[A-Z]{2})?([A-Z]{0,3}\d[0-9A-Z]*?)([A-Z]\d?)?")
_WORDS = re.compile(r"\b(?:PAT(?:ENT)?|PUB|NO(?=\.))\b|[第号號*]")
_PUNCTUATION = re.compile(r"[\s,./()_‐-―−-]")
_JAPANESE = re.compile(r"(特開|特表|特公|特許|実開)\s*(平|昭)?(.*)")
_JAPANESE_KINDS = {"特開": "A", "特表": "A", "特公": "B", "特許": "B", "実開": "U"}
_ERA = re.compile(r"JP[\s-]*([HS])\s*(\d\d?)[\s/-]+(\d{1,6})(?!\d)")
_YEAR_AND_SERIAL = re.compile(r"(US|JP|KR|WO|AU)[\s/-]*([12]0-)?((?:19|20)\d\d)[/-](\d{1,6})(?!\d)")
_SERIAL_DIGITS = {"US": 7, "KR": 7, "JP": 6, "WO": 6, "AU": 6}
# Lens writes the date of a corrected document after its kind.
_TRAILING_DATE = re.compile(r"(?<=\s[A-Z]\d)\s+(?:19|20)\d{6}$")
_KIND = re.compile(r"(?<=[\dA-Z-])(?<!^[A-Z]{2})[A-Z]\d?$")
_PADDED_CLASS = re.compile(r"([A-HY]\d\d[A-Z]\d{4})(?=\d\d)")  # H01M000802 is H01M 8/02.
_US_KEY = re.compile(r"US(RE|PP|D|H|T|X|)(\d+)")
_CLASS = re.compile(r"([A-HY])\s*(\d\d)\s*([A-Z])(?:[-\s]*0*(\d+)\s*[/:]\s*(\d+))?")

# Derwent leaves out the letters before a US number, so the kind code has to supply them.
_US_SERIES = {"A": "", "B": "", "C": "", "": "", "E": "RE", "S": "D", "H": "H", "P": "PP"}
_LAST_REGISTRATION = 2_999  # statutory invention registrations ended in 2014, below H2300
_FIRST_SERIAL = 13_000_000  # with a one-letter kind, an application's serial and not a grant
_LAST_SHOWA, _HEISEI_BASE, _SHOWA_BASE = 64, 88, 25  # Heisei 1 is 1989, and Showa 1 is 1926.
_UTILITY_KINDS = ("U", "Y")
_OWN_UTILITY_SERIES = frozenset({"KR", "TW", "RU", "UA", "PL", "CZ", "BY", "AT", "FI"})


class Number(NamedTuple):
    """A publication's number in parts, less its punctuation."""

    office: str
    body: str
    kind: str

    def __str__(self) -> str:
        return "".join(self)

    @property
    def key(self) -> str:
        if self.office != "US":
            return _foreign_key(*self)
        series, digits = re.split(r"(?=\d)", self.body, maxsplit=1)
        return _us_key(series.replace("DES", "D") or _US_SERIES.get(self.kind[:1], ""), digits)

    @property
    def listed_key(self) -> str:
        """The key of a number in an export, where a kind that is left out is the usual one."""
        if self.kind or len(self.body) != 7 or self.office not in ("CN", "JP"):
            return self.key
        usual = "B" if self.office == "JP" else "Y" if self.body[0] == "2" else "A"
        return self._replace(kind=usual).key


def parse(spelling: str, office: str = "US") -> Number | None:
    """Read a number in any usual spelling. `office` serves if the spelling names none."""
    text = _WORDS.sub("", unicodedata.normalize("NFKC", spelling).strip().upper())
    if japanese := _JAPANESE.fullmatch(text):
        era = {"平": "H", "昭": "S", None: ""}[japanese[2]]
        text = f"JP{era}{japanese[3]} {_JAPANESE_KINDS[japanese[1]]}"
    elif text[:1].isdigit():
        text = office + text
    text = _ERA.sub(lambda m: f"JP{m[1]}{m[2]:0>2}{m[3]:0>6}", _TRAILING_DATE.sub("", text))
    text = _YEAR_AND_SERIAL.sub(
        lambda m: f"{m[1]}{m[2] or ''}{m[3]}{m[4].zfill(_SERIAL_DIGITS[m[1]])}", text
    )
    match = _PARTS.fullmatch(_PUNCTUATION.sub("", text))
    if match is None or not (office := match[1] or office):
        return None
    return (
        None
        if office == "US" and not _US.fullmatch(match[2])
        else Number(office, match[2], match[3] or "")
    )


def key(spelling: str, office: str = "US") -> str | None:
    """Return the key of a number in any usual spelling, or None if it is no patent number."""
    text = unicodedata.normalize("NFKC", spelling).strip().upper()
    if _DERWENT.fullmatch(text) and not text.startswith(("RE", "PP")):
        return derwent_key(text)
    number = parse(text, office)
    return number.key if number else None


def derwent_key(number: str) -> str:
    """Return the key of a number as Derwent writes it, such as US2005123456-A1."""
    stem, _, kind = number.partition("-")
    office, digits = stem[:2], stem[2:]
    if office == "CN" and len(digits) == 9:  # most numbers, and nothing to respell
        return stem
    if not digits.isdecimal():
        return key(stem + kind) or stem
    if office != "US":
        return _foreign_key(office, digits, kind)
    return number if _is_doubtful(digits, kind) else _us_key(_US_SERIES[kind[:1]], digits)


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


def _foreign_key(office: str, body: str, kind: str) -> str:
    letter = kind[:1]
    if office == "JP":
        return _japanese_key(body, letter)
    if office == "WO":
        if len(body) in (7, 8):
            body = ("19" if body[:2] > "77" else "20") + body[:2] + body[2:].zfill(6)
        return f"WO{body[:4]}{body[4:].lstrip('0').zfill(6)}"
    if office == "CN":
        # The same short numbers went to applications and to unrelated grants.
        return f"CN{body}-{letter}" if len(body) < 9 and letter else f"CN{body}"
    if office == "KR":
        body, letter = _korean(body, letter)
    elif office == "TW" and body[0] in "IMD":
        body, letter = body[1:], {"I": "B", "M": "U", "D": "S"}[body[0]]
    elif office == "AU" and len(body) == 9:
        body = f"{body[:4]}0{body[4:]}"
    elif office == "BR" and body.startswith("PI"):
        body = ("20" if body[2] in "01" else "") + body[2:]
    elif office == "SG":
        body = body.rstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")  # a check letter
    is_utility = letter in _UTILITY_KINDS and office in _OWN_UTILITY_SERIES
    return office + (body.lstrip("0") or "0") + ("-U" if is_utility else "")


def _korean(digits: str, letter: str) -> tuple[str, str]:
    """Drop the leading 10 of a patent or 20 of a utility model, and write years in full."""
    if len(digits) in (9, 13) and digits[:2] in ("10", "20"):
        digits, letter = digits[2:], "U" if digits[:2] == "20" else letter
        # A registration can be padded with 0000. A publication's serial starts with 0 or 7.
        is_publication = digits[:2] in ("19", "20") and digits[4] in "07"
        if len(digits) == 11 and digits.endswith("0000") and not is_publication:
            digits = digits[:7]
    elif len(digits) in (8, 9) and digits[0] in "89":
        digits = f"19{digits[:2]}{digits[2:].zfill(7)}"
    elif len(digits) == 10:
        digits = f"{digits[:4]}0{digits[4:]}"
    return digits, letter


def _japanese_key(body: str, letter: str) -> str:
    """Numbers before 2000 start with the year of the era, which Derwent writes without H or S."""
    letter = {"W": "A", "T": "A", "X": "A", "Y": "U"}.get(letter, letter)
    if body[0] in "HS":
        body, letter = body[1:3] + body[3:].zfill(6), letter or "A"
    elif len(body) >= 9 and body.startswith("20"):
        return f"JP{body[:4]}{body[4:].zfill(6)}"
    elif len(body) == 10 and body.startswith("19"):
        body, letter = body[2:], letter or "A"
    elif letter == "A" or (letter == "U" and body[0] != "3"):  # 3… are registered utility models
        body = body.zfill(8)
    if len(body) == 8 and body.isdecimal() and (year := int(body[:2])) > _LAST_SHOWA:
        body = f"{year - (_HEISEI_BASE if year > _HEISEI_BASE else _SHOWA_BASE):02}{body[2:]}"
    return f"JP{body}-{letter}" if letter else f"JP{body}"


def kind_of(member: str) -> str:
    """Return the kind code of a member's number as it is stored, or ""."""
    found = _KIND.search(member)
    return found[0] if found else ""


def document_type(member: str, member_key: str) -> DocumentType:
    """Tell what a publication is from its kind code (WIPO ST.16), or else from its number."""
    office, letter = member[:2], kind_of(member)[:1]
    if office == "US":
        is_application = len(member_key) == len("US20050123456")
        return "application" if is_application else "design" if member_key[2] == "D" else "grant"
    if letter in _UTILITY_KINDS or member_key.endswith("-U") or member_key.startswith("CN2"):
        return "utility model"
    if letter == "S" or member_key.startswith("CN3"):
        return "utility model" if office == "ID" else "design"
    if office == "WO" or letter in ("A", "W", "X", "L") or member.endswith("D0"):
        return "application"
    return "grant" if letter in ("B", "C", "D", "E", "T") else "invention"


def us_parts(number_key: str) -> tuple[str, str] | None:
    """Split a US key into its series letters and digits; None if it is foreign or in doubt."""
    match = _US_KEY.fullmatch(number_key)
    return (match[1], match[2]) if match else None


@lru_cache(maxsize=1 << 15)
def ipc(code: str) -> str:
    """Spell a class as the IPC does: H01S-003/08 is H01S 3/08. Other text stays as it is."""
    match = _CLASS.match(code.strip().upper())
    return _spelled(match) if match and match[4] else code.strip()


def classes_in(text: str) -> list[str]:
    """Return the IPC or CPC classes in a list, however it is separated."""
    return list(map(_spelled, _CLASS.finditer(_PADDED_CLASS.sub(r"\1/", text.upper()))))


def _spelled(code: re.Match[str]) -> str:
    return "".join(code.group(1, 2, 3)) + (f" {code[4]}/{code[5]}" if code[4] else "")

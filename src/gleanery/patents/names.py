"""The names of owners and inventors: which spellings are one name, and which are people's."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

from gleanery.text.fold import fold, has_han

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
_ABBREVIATIONS: dict[str, str] = _DATA["abbreviations"]
_LEGAL_FORMS = frozenset(_DATA["legal_forms"].split())
_AFTER_COMMA = _LEGAL_FORMS | set(_DATA["name_suffixes"].split())
_ORGANISATIONS = _LEGAL_FORMS | set(_DATA["organisation_words"].split())
_CHINESE_FORM = re.compile(f"(?:{'|'.join(_DATA['chinese_legal_forms'])})$")
_CHINESE_PERSON = re.compile(rf"[{''.join(_DATA['surnames'].split())}][^\W所院局厂司社学]{{1,2}}")
_INSIDE_WORD = re.compile("[.'’\u0300-\u036f]")
_WORD = re.compile(r"\w+")


@lru_cache(maxsize=1 << 16)
def words(name: str) -> tuple[str, ...]:
    """Return what plain variants share: `CHF Solutions, Inc.` and `CHF SOLUTIONS INC`."""
    plain = _INSIDE_WORD.sub("", normalize("NFD", fold(name.replace(".,", " "))))
    found = [_ABBREVIATIONS.get(word, word) for word in _WORD.findall(plain)]
    if has_han(name):  # Chinese names have no spaces to go by.
        return ("".join(found),)
    return tuple(filter(None, found)) or (name,)


def core(name: str) -> str:
    """Return a name's words less its legal form."""
    kept = [word for word in words(name) if word not in _LEGAL_FORMS]
    return _CHINESE_FORM.sub("", " ".join(kept))


def person_key(name: str) -> tuple[str, ...]:
    """Offices differ in whether the surname comes first."""
    return tuple(sorted(words(name)))


def abbreviates(one: str, other: str) -> bool:
    """Whether two names can be one person's, as ROE ANN B and Ann Beth Roe can."""
    short, long = sorted((words(one), words(other)), key=lambda own: len("".join(own)))
    left = list(long)
    for word in sorted(short, key=len, reverse=True):
        if not (fits := [own for own in left if own == word or own[0] == word]):
            return False
        left.remove(fits[0])
    return len(short) > 1


def is_person(name: str, inventors: Container[tuple[str, ...]]) -> bool:
    """Whether an applicant is one of the `inventors` (as person keys), or has a Chinese name."""
    if not _ORGANISATIONS.isdisjoint(words(name)) or _CHINESE_FORM.search(name):
        return False
    return person_key(name) in inventors or bool(_CHINESE_PERSON.fullmatch(fold(name)))


def split_at_commas(text: str) -> list[str]:
    """Split "Apple, Inc., John Bond, III, FORD, Esther" into its three names."""
    found: list[str] = []
    for piece in filter(None, map(str.strip, text.split(","))):
        if found and _continues(found[-1], piece):
            found[-1] += f", {piece}"
        else:
            found.append(piece)
    return found


def _continues(name: str, piece: str) -> bool:
    own = words(piece.partition("(")[0] or piece)
    if _AFTER_COMMA.issuperset(own):
        return True
    is_surname = name.isupper() and " " not in name and not piece.isupper()
    return piece.isascii() and len(own) == 1 and (is_surname or name.endswith(")"))

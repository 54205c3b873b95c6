"""The words that name a record's fields, read from `vocabulary.toml`."""

from __future__ import annotations

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_a-zA-Z]+")
_SHORTEST_ENDING = 4
"""A shorter word ends others by chance, as "age" does "image"."""


class Vocabulary(NamedTuple):
    roles: dict[str, str]
    """The role of each word."""
    counted: dict[str, str]
    """What can be counted, in the plural, by both its forms."""
    qualifiers: frozenset[str]
    spellings: dict[str, str]
    places: frozenset[str]
    icons: dict[str, str]


@cache
def vocabulary() -> Vocabulary:
    text = files("gleanery.rules.learning").joinpath("vocabulary.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text)
    plurals = data["counted"]["words"].split()
    return Vocabulary(
        {word: role for role, some in data["roles"].items() for word in some.split()},
        {form: word for word in plurals for form in (word, _singular(word))},
        frozenset(data["qualifiers"]["words"].split()),
        data["spellings"],
        frozenset(name.strip() for name in data["places"]["names"].split(",")),
        data["icons"],
    )


@lru_cache(maxsize=8192)
def words_in(name: str) -> tuple[str, ...]:
    """Return the words of a class or a heading, with abbreviations spelled out."""
    spellings = vocabulary().spellings
    found = map(str.lower, _WORD.findall(name))
    return tuple(spellings.get(word) or spellings.get(_singular(word), word) for word in found)


def role_of(word: str) -> str:
    """Return the role that a word stands for, or ""."""
    roles = vocabulary().roles
    return roles.get(word) or roles.get(_singular(word), "")


@lru_cache(maxsize=8192)
def known_ending(word: str) -> str:
    """Return the known word that a word is or ends with, as "title" for "jobtitle"."""
    last = len(word) - (_SHORTEST_ENDING if word.isascii() else 1)
    endings = ("".join(words_in(word[at:])) for at in range(max(last, 0) + 1)[:24])
    return next((each for each in endings if role_of(each) or each in vocabulary().counted), "")


def role_of_name(name: str) -> str:
    """Return the role that the last telling word of a column's name stands for, or ""."""
    known = next(filter(None, map(known_ending, reversed(words_in(name)))), "")
    return role_of(known) or ("count" if known else "")


def _singular(word: str) -> str:
    return f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s")

"""Domains: data files that name some fields, their types, and the labels that they go by."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert

from gleanery.errors import UsageError
from gleanery.text.toml import read_toml

FieldType = Literal[
    "text", "title", "code", "organisation", "choice", "date", "number", "money", "weight",
    "unit", "place", "origin", "destination", "goods", "term",
]  # fmt: skip
PLACES = ("place", "origin", "destination")
MARKS = "marks"
"""Stands among the fields of `Domain.enough` for any of the domain's marks."""

_BUILT_IN = Path(__file__).with_name("domains")
_is_field_name = re.compile(r"[^\W\d_]\w{0,59}").fullmatch


class Field(Struct, frozen=True, forbid_unknown_fields=True):
    """One fact. Patterns are regular expressions, for half-width and Simplified text."""

    type: FieldType = "text"
    labels: tuple[str, ...] = ()
    """Patterns, the most trusted first. A space stands for any gap, such as a line break. One with
    {} is a phrase, and the value stands there."""
    headings: tuple[str, ...] = ()
    """Patterns for whole headings that would say too little as labels in a text."""
    meanings: tuple[str, ...] = ()
    """Meanings of headings that the lexicon knows."""
    not_after: tuple[str, ...] = ()
    """Patterns for words that make the label or value after them another fact."""
    differs_from: tuple[str, ...] = ()
    """Earlier fields whose value cannot be this one's too, as a buyer is not its own supplier."""
    absent_in: tuple[str, ...] = ()
    """Choices, such as a kind of notice, whose texts do not state this fact."""
    last_with: tuple[str, ...] = ()
    """Fields or choices, one of which a record must have for the last label to count."""
    last_without: tuple[str, ...] = ()
    """Those of which it must have none: a contract's value is a budget until it is awarded."""
    unlabelled: bool = False
    """With no label, it is a short text's only amount, or the signatory that the title names."""
    revisable: bool = False
    """A revision may state an old value beside the new one."""
    several: bool = False
    """Several organisations are all given, and of several lots' amounts the stated total."""
    least: float = 0
    """A smaller number that states no unit is not read, as it may count thousands."""
    choices: dict[str, tuple[str, ...]] = {}
    """For a choice: each value, with patterns that show it. The first that fits is taken."""
    of: str = ""
    """For a unit, the field whose unit it is. For a term or goods, the vocabulary's kind."""


class Domain(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    fields: dict[str, Field]
    enough: tuple[tuple[str, ...], ...] = ()
    """A record is of this domain if it has all the fields of one list. By default, any two."""
    marks: tuple[str, ...] = ()
    """Patterns to search headings and cells for."""
    always: bool = False
    """Every field gets a column, even one that is empty or that another column holds."""
    link: str = ""
    """The field that the records about one matter share."""
    posted: str = ""
    """The field that dates a posting, in which the sites that carry it may differ by days."""
    recurring: tuple[str, ...] = ()
    """Choices, such as a correction, of which one matter may have several postings."""
    revisions: tuple[str, ...] = ()
    """Choices whose postings correct an earlier one."""
    qualifiers: tuple[str, ...] = ()
    """Patterns for words before an English label that leave it the same fact. Others do not."""
    other_labels: tuple[str, ...] = ()
    """Patterns for labels that are no field's. Where paragraphs run together, they end a value."""
    title_noise: tuple[str, ...] = ()
    """Patterns for the parts of a title that are not the name in it."""

    def typed(self, *types: str) -> list[str]:
        """Return the names of the fields of some types."""
        return [name for name, field in self.fields.items() if field.type in types]


def own_files(folder: Path) -> dict[Path, str]:
    """Return the text of each domain file in a workspace's folder."""
    texts = {}
    for path in sorted((folder / "domains").glob("*.toml")):
        try:
            texts[path] = path.read_text("utf-8")
        except (OSError, UnicodeError) as error:
            raise UsageError("facts.bad_domain", path=path, cause=error) from None
    return texts


def load(own: Mapping[Path, str] | None = None) -> tuple[Domain, ...]:
    """Return the domains, the user's first. A file named as a built-in one extends it."""
    domains = {}
    for path, text in (own or {}).items():
        try:
            data = _merged(_built_in().get(path.stem, {}), read_toml(text))
            domains[path.stem] = _checked(convert(data | {"name": path.stem}, Domain))
        except (ValueError, re.error) as error:
            raise UsageError("facts.bad_domain", path=path, cause=error) from None
    for name, data in _built_in().items():
        domains.setdefault(name, convert(data | {"name": name}, Domain))
    return tuple(domains.values())


@cache
def _built_in() -> dict[str, dict[str, Any]]:
    paths = sorted(_BUILT_IN.glob("*.toml"), reverse=True)
    return {path.stem: read_toml(path.read_text("utf-8")) for path in paths}


def _merged(base: Any, more: Any) -> Any:
    """Merge tables key by key. The user's entries of a list come first, so they are preferred."""
    if isinstance(base, dict) and isinstance(more, dict):
        return base | {key: _merged(base.get(key), value) for key, value in more.items()}
    return more + base if isinstance(base, list) and isinstance(more, list) else more


def _checked(domain: Domain) -> Domain:
    patterns = [*domain.marks, *domain.other_labels, *domain.title_noise, *domain.qualifiers]
    named = [name for names in domain.enough for name in names if name != MARKS]
    for name, field in domain.fields.items():
        if not _is_field_name(name):
            raise UsageError("facts.bad_field_name", name=name)
        patterns += [*field.labels, *field.headings, *field.not_after]
        patterns += [pattern for forms in field.choices.values() for pattern in forms]
        named += [field.of] * (field.type == "unit") + list(field.differs_from)
    for name in [*named, *filter(None, [domain.link, domain.posted])]:
        if name not in domain.fields:
            raise UsageError("facts.no_field", name=name, known=list(domain.fields))
    for pattern in patterns:
        try:
            # Patterns are joined to others, where flags and named groups would be errors.
            is_empty = re.compile(f"(?:{pattern})|(?:{pattern})").fullmatch("")
        except re.error as error:
            raise UsageError("facts.bad_pattern", pattern=pattern, cause=error.msg) from None
        if is_empty or pattern.count("{}") > 1:
            raise UsageError("facts.vague_pattern", pattern=pattern)
    return domain

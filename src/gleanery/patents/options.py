"""The patent filter and a fetch's defaults. Every command loads this, so it imports little."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten
from typing import Annotated, NamedTuple, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict, astuple

from gleanery.errors import NotFoundError, UsageError
from gleanery.patents.numbers import DocumentType

DELAY = 2.0
"""Seconds for each document. It satisfies every limit that the portal is reported to have."""

FETCHED, NOT_FETCHED, NOT_FOUND = "fetched", "not fetched", "not found"
OUT_OF_COVERAGE, UNRESOLVED, FAILED = "out of coverage", "unresolved", "failed"
NO_US_MEMBER = "no US member"
STATUSES = (FETCHED, NOT_FETCHED, NOT_FOUND, OUT_OF_COVERAGE, UNRESOLVED, FAILED, NO_US_MEMBER)

STATUS_CHOICES = ", ".join(status.lower().replace(" ", "-") for status in STATUSES)
KINDS = get_args(DocumentType)
KIND_CHOICES = ", ".join(kind.replace(" ", "-") for kind in KINDS)
_CLASS_HELP = "B01, B01D, 'B01D 53' or 'B01D 53/14'."


class FilterOption(NamedTuple):
    """How a part of the filter is offered: `--NAME` in a command, and `?NAME=` over HTTP."""

    name: str
    metavar: str
    help: str


class PatentFilter(Struct, frozen=True, kw_only=True):
    """A family must meet every part that is set, and any one value of a part that lists several."""

    words: Annotated[
        str, FilterOption("words", "TEXT", "Words, with AND, OR, NOT, brackets, prefix*, NEAR/n.")
    ] = ""
    assignees: Annotated[
        Sequence[str], FilterOption("assignee", "NAME", "Words of a name, or a company code.")
    ] = ()
    ipc: Annotated[Sequence[str], FilterOption("ipc", "CLASS", _CLASS_HELP)] = ()
    year: Annotated[
        str, FilterOption("year", "YEARS", "Of the earliest priority: 2019 or 2018-2020.")
    ] = ""
    published: Annotated[
        str, FilterOption("published", "YEARS", "Of the earliest publication.")
    ] = ""
    countries: Annotated[
        Sequence[str], FilterOption("country", "CODE", "Has a member there: US, CN, EP.")
    ] = ()
    statuses: Annotated[
        Sequence[str], FilterOption("status", "STATUS", f"One of: {STATUS_CHOICES}.")
    ] = ()
    numbers: Annotated[
        Sequence[str], FilterOption("number", "NUMBER", "A patent or accession number.")
    ] = ()

    inventors: Annotated[
        Sequence[str], FilterOption("inventor", "NAME", "Words of a name, in any order.")
    ] = ()
    cpc: Annotated[Sequence[str], FilterOption("cpc", "CLASS", "Y02, Y02C or 'Y02C 20/40'.")] = ()
    kinds: Annotated[
        Sequence[str], FilterOption("kind", "KIND", f"Has a member of a kind: {KIND_CHOICES}; B2.")
    ] = ()

    def __post_init__(self) -> None:
        for name, _, repeats in OPTIONS:
            if repeats and isinstance(getattr(self, name), str):
                raise UsageError("patents.list_expected", name=name)

    def __bool__(self) -> bool:
        return any(astuple(self))

    def describe(self) -> str:
        """Return the parts that are set, for a report's heading."""
        return "; ".join(
            f"{name}: {part if isinstance(part, str) else shorten(', '.join(part), 200)}"
            for name, part in asdict(self).items()
            if part
        )


OPTIONS: list[tuple[str, FilterOption, bool]] = [
    (name, hint.__metadata__[0], hint.__origin__ is not str)
    for name, hint in get_type_hints(PatentFilter, include_extras=True).items()
]
"""Each field of the filter, its option, and whether that can be repeated."""


def read_numbers(path: Path) -> list[str]:
    """Read a list of numbers, or a table that has columns of them. A heading is passed over."""
    if not path.is_file():
        raise NotFoundError("patents.no_numbers_file", path=path)
    from gleanery.patents.number_lists import numbers_in

    found = numbers_in(path)
    if not found:
        raise UsageError("patents.no_numbers_in_file", path=path)
    return found

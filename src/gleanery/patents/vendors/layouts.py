"""What a vendor's file says of its exports, and which vendor a table's header belongs to."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal
from unicodedata import normalize

import msgspec
from msgspec import Struct

from gleanery.errors import FormatError

USER_FOLDER = "patent-vendors"
"""In the workspace."""

Field = Literal[
    "number",
    "office",
    "kind",
    "date",
    "title",
    "abstract",
    "application",
    "filed",
    "priorities",
    "priority_dates",
    "priority_offices",
    "earliest_priority",
    "assignees",
    "inventors",
    "ipc",
    "cpc",
    "derwent_classes",
    "manual_codes",
    "family_id",
    "family_members",
    "family_applications",
    "cited_patents",
    "cited_literature",
]

_LONGEST_HEADING = 80
_NOT_IN_KEY = re.compile(r"\([sn]\)|[^\w#]|_")
# Any table can have these, so they are no sign of patents, and mean nothing at another vendor.
_EVERYDAY = frozenset(
    {"id", "title", "country", "kind", "type", "url", "abstract", "assignee", "owner", "land"}
    | {
        "#",
        "no",
        "nr",
        "名称",
        "标题",
        "国家",
        "摘要",
        "序号",
        "申请人",
        "applicant",
        "titel",
        "titre",
    }
)


class Vendor(Struct, frozen=True, forbid_unknown_fields=True):
    """docs/patent-files.md describes each key."""

    name: str
    columns: dict[Field, list[str]]
    separators: tuple[str, ...] = (";",)
    names_split_by_commas: bool = False
    empty: list[str] = []
    date_order: Literal["dmy", "mdy", "ymd"] = "ymd"
    date_formats: list[str] = []
    default_office: str = ""
    kept: list[str] = []
    ignored: list[str] = []
    inferred: bool = False

    def headings(self) -> set[str]:
        listed = [*self.kept, *self.ignored, *(h for hs in self.columns.values() for h in hs)]
        return set(map(heading_key, listed))


class Layout(Struct, frozen=True):
    """A header, as one vendor's."""

    vendor: Vendor
    header: list[str]
    positions: dict[Field, list[int]]
    """The columns of each field, the preferred one first."""
    ignored: set[int]


@lru_cache(maxsize=1 << 12)
def heading_key(heading: str) -> str:
    """Case, width, spaces, punctuation and a plural's s do not tell headings apart."""
    return _NOT_IN_KEY.sub("", normalize("NFKC", heading).casefold()).removesuffix("s")


def known_vendors(workspace: Path) -> list[Vendor]:
    """Return the user's vendors, which win a tie, and then the built-in ones."""
    return [*map(_load, sorted((workspace / USER_FOLDER).glob("*.toml"))), *_built_in()]


@cache
def _built_in() -> list[Vendor]:
    vendors = map(_load, sorted(Path(__file__).parent.glob("*.toml")))
    return sorted(vendors, key=lambda vendor: vendor.inferred)


def _load(path: Path) -> Vendor:
    try:
        vendor = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Vendor)
    except (ValueError, OSError) as error:
        raise FormatError("patents.bad_vendor", path=path, reason=error) from error
    if not vendor.columns.get("number") or "" in vendor.separators:
        raise FormatError("patents.incomplete_vendor", path=path)
    return vendor


def telling_headings(vendors: Sequence[Vendor]) -> set[str]:
    return {key for vendor in vendors for key in vendor.headings()} - _EVERYDAY


def layout_of(header: list[str], vendors: Sequence[Vendor]) -> Layout | None:
    """Choose the vendor that knows most of a row's cells as headings, one being the number."""
    keys = [heading_key(cell) if len(cell) < _LONGEST_HEADING else "" for cell in header]
    candidates = [
        (known, vendor)
        for vendor in vendors
        if any(heading_key(heading) in keys for heading in vendor.columns["number"])
        and (known := vendor.headings().intersection(keys)) - _EVERYDAY
    ]
    if not candidates or sum(map(bool, header)) < 2:
        return None
    known, vendor = max(candidates, key=lambda pair: len(pair[0]))
    positions: dict[Field, list[int]] = {}
    taken: set[str] = set()
    # Vendors rename columns between versions, mostly to what another vendor calls them.
    for lender in (vendor, *vendors):
        for field, headings in lender.columns.items():
            for key in map(heading_key, headings):
                borrowed = lender is not vendor
                if key in keys and key not in taken and not (borrowed and key in known | {"id"}):
                    positions.setdefault(field, []).append(keys.index(key))
                    taken.add(key)
    ignored = {heading_key(heading) for heading in vendor.ignored}
    return Layout(vendor, header, positions, {n for n, key in enumerate(keys) if key in ignored})

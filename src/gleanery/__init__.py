"""From a list page's URL to a clean, searchable database."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gleanery.version import __version__ as __version__

if TYPE_CHECKING:
    from gleanery.crawl.options import Placement
    from gleanery.duplicates.rows import group_duplicates
    from gleanery.errors import GleaneryError
    from gleanery.patents.options import PatentFilter
    from gleanery.rules.extract import Listing, extract
    from gleanery.rules.rule import Rule
    from gleanery.store.records import Record
    from gleanery.workspace import Workspace

__all__ = [
    "GleaneryError",
    "Listing",
    "PatentFilter",
    "Placement",
    "Record",
    "Rule",
    "Workspace",
    "extract",
    "group_duplicates",
]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "GleaneryError": "errors",
    "Listing": "rules.extract",
    "PatentFilter": "patents.options",
    "Placement": "crawl.options",
    "Record": "store.records",
    "Rule": "rules.rule",
    "Workspace": "workspace",
    "extract": "rules.extract",
    "group_duplicates": "duplicates.rows",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gleanery' has no attribute {name!r}")
    return getattr(import_module(f"gleanery.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

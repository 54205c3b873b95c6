"""Where domains are registered with the general code, which does not name them.

Importers and exporters are imported only when asked for, so that commands start quickly.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gleanery.patents.uspto import PORTAL

if TYPE_CHECKING:
    from pathlib import Path

    from gleanery.export.plugins import ExportPlugin
    from gleanery.importer.plugins import ImportPlugin
    from gleanery.patents.options import PatentFilter
    from gleanery.search.query import Aliases
    from gleanery.store.catalog import Collection
    from gleanery.store.database import Store

    DomainFilter = PatentFilter

KEYED_SERVICE = PORTAL
"""The service for which each node of a cluster may bring a key of its own."""


def finish_upgrade(store: Store) -> None:
    """Do the part of a migration that needs a domain's own code."""
    from gleanery.store.patent_publications import tasks

    if "rekey" in tasks(store):
        from gleanery.patents.regrouping import catch_up

        catch_up(store)


def importers(workspace: Path) -> list[ImportPlugin[Any]]:
    from gleanery.patents.importer import plugin

    return [plugin(workspace)]


def exporter(kind: str) -> ExportPlugin | None:
    if kind != "patents":
        return None
    from gleanery.export.plugins import ExportPlugin
    from gleanery.patents import export

    return ExportPlugin(export.lines, export.sheets, export.tagged)


def narrowed(
    store: Store, collection: Collection, where: DomainFilter, ids: list[int] | None
) -> tuple[list[int], list[str]]:
    """Return those of `ids` that meet a domain's filter, and notes on it."""
    from gleanery.patents import export

    return export.narrowed(store, collection, where, ids)


def aliases(store: Store, query: str) -> Aliases:
    """Return the identifiers in a query, with the spellings under which they are held."""
    from gleanery.patents.spellings import held_spellings

    return held_spellings(store, query)


def record_named(store: Store, identifier: str) -> int | None:
    """Return the id of the record that a domain's identifier names."""
    from gleanery.patents.numbers import key
    from gleanery.store.patents import record_with

    return record_with(store, number) if (number := key(identifier)) else None


def fetch(workspace: Any, where: dict[str, Any], **options: Any) -> None:
    """Do a background job of the kind "fetch". The workspace's class is a layer above this one."""
    from msgspec import convert

    from gleanery.patents.options import PatentFilter

    workspace.fetch_patents(convert(where, PatentFilter), **options)

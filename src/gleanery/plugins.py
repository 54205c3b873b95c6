"""Where domains are registered with the general code, which does not name them.

Importers and exporters are imported only when asked for, so that commands start quickly.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gleanery.patents.uspto import PORTAL

if TYPE_CHECKING:
    from gleanery.export.plugins import ExportPlugin
    from gleanery.importer.plugins import ImportPlugin

KEYED_SERVICE = PORTAL
"""The service for which each node of a cluster may bring a key of its own."""


def importers() -> list[ImportPlugin[Any]]:
    from gleanery.patents.importer import PLUGIN

    return [PLUGIN]


def exporters() -> list[ExportPlugin]:
    from gleanery.export.plugins import ExportPlugin
    from gleanery.patents import export

    return [ExportPlugin("patents", export.lines, export.sheets)]

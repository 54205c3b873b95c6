"""Where domains are registered with the general code, which does not name them.

Each is imported only when it is asked for, so that commands start quickly.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gleanery.export.plugins import ExportPlugin
    from gleanery.importer.plugins import ImportPlugin


def importers() -> list[ImportPlugin[Any]]:
    from gleanery.patents.importer import PLUGIN

    return [PLUGIN]


def exporters() -> list[ExportPlugin]:
    from gleanery.export.plugins import ExportPlugin
    from gleanery.patents import export

    return [ExportPlugin("patents", export.lines, export.sheets)]

"""How a domain with file formats of its own plugs into importing."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from gleanery.importer.options import ImportOptions as ImportOptions
from gleanery.importer.reports import ImportReport
from gleanery.progress import Progress
from gleanery.readers.files import InputFile
from gleanery.readers.sniff import Sample
from gleanery.store.database import Store

F = TypeVar("F")


class ImportPlugin(NamedTuple, Generic[F]):
    """Is offered every file first, and stores those that it recognises."""

    recognise: Callable[[Sample, ImportOptions], F | None]
    """Return the file's format, which `str` names to the user, or None to pass."""
    run: Callable[[Store, list[tuple[InputFile, F]], ImportOptions, ImportReport, Progress], None]
    """Is called once, with all its files, which may be members that are too large to unpack."""

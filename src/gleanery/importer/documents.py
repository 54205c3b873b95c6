"""Documents, each stored as one page."""

from __future__ import annotations

from gleanery.importer.batches import SavedPagesWriter
from gleanery.pages.blocks import LEVELS, PLAIN
from gleanery.pages.main_content import TITLE
from gleanery.readers.documents import read_document
from gleanery.readers.files import InputFile
from gleanery.readers.remarks import Tell
from gleanery.store.database import Store
from gleanery.store.pages import PageWriter
from gleanery.store.writer import Tally


def add_document(store: Store, writer: SavedPagesWriter, file: InputFile, tell: Tell) -> Tally:
    title, text, headings = read_document(file, tell)
    marked = {TITLE: title, LEVELS["h2"]: "\n".join(headings), PLAIN: text}
    with store.transaction():
        return writer.counted(PageWriter(store, writer.writer).add(file.uri, title, text, marked))

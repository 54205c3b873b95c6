"""The labelled list pages."""

import gzip
import json
import re
import unicodedata
import zlib
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import SHARED

FOLDER = SHARED / "data/lists"
FOLDS = 10


@dataclass
class Labelled:
    name: str
    truth: dict
    path: Path

    @property
    def data(self):
        return gzip.decompress(self.path.read_bytes())


def labelled_pages(folder=FOLDER):
    return [
        Labelled(path.stem, json.loads(path.read_bytes()), path.with_suffix(".html.gz"))
        for path in sorted(folder.glob("*.json"))
    ]


def detail_pages():
    """Return the pages of one article or one item, none of which has a main list."""
    pages = labelled_pages(SHARED / "data/details")
    return [Labelled(page.name, page.truth | {"records": []}, page.path) for page in pages]


def fold_of(site):
    return zlib.crc32(site.encode()) // 4 % FOLDS


def squeeze(text):
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())

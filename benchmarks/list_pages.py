"""The labelled list pages, and which of their sites are kept aside."""

import gzip
import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import SHARED

FOLDER = SHARED / "data/lists"


@dataclass
class Labelled:
    name: str
    truth: dict
    path: Path

    @property
    def data(self):
        return gzip.decompress(self.path.read_bytes())

    @property
    def held_out(self):
        """A quarter of the sites, on which no heuristic was tuned."""
        return zlib.crc32(self.truth["site"].encode()) % 4 == 0


def labelled_pages(folder=FOLDER):
    return [
        Labelled(path.stem, json.loads(path.read_bytes()), path.with_suffix(".html.gz"))
        for path in sorted(folder.glob("*.json"))
    ]

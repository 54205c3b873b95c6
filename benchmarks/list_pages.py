"""The labelled list pages."""

import gzip
import json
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


def labelled_pages(folder=FOLDER):
    return [
        Labelled(path.stem, json.loads(path.read_bytes()), path.with_suffix(".html.gz"))
        for path in sorted(folder.glob("*.json"))
    ]

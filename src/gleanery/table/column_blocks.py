"""How the index packs one column's values for a run of records.

Numbers and dates are a float each. Text is a sorted list of the distinct cells, and each record's
place in it, so that a filter looks at a cell once however often it is repeated.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

KEPT = 200
"""Characters of a cell that are indexed. A longer cell is cut, and marked."""
CUT = "\x01"


Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


def indexed(cell: str) -> str:
    """Return what the index keeps of a cell."""
    return (cell if len(cell) <= KEPT else cell[:KEPT] + CUT).replace("\0", " ")


def pack_texts(cells: Sequence[str]) -> bytes:
    distinct = sorted(set(cells))
    if max(map(len, distinct)) > KEPT or "\0" in "".join(distinct):
        cells = [indexed(cell) for cell in cells]
        distinct = sorted(set(cells))
    place = {cell: code for code, cell in enumerate(distinct)}
    codes = np.fromiter(map(place.__getitem__, cells), "<u2", len(cells))
    text = "\0".join(["", *distinct, ""]).encode()
    breaks = np.flatnonzero(np.frombuffer(text, np.uint8) == 0).astype("<u4")
    sizes = np.array([len(codes), len(breaks)], "<u4")
    return b"".join([sizes.tobytes(), breaks.tobytes(), codes.tobytes(), text])


class Texts:
    """One block of a column's text."""

    def __init__(self, data: bytes) -> None:
        records, breaks = np.frombuffer(data, "<u4", 2).tolist()
        self._breaks = np.frombuffer(data, "<u4", breaks, 8)
        self._start = 8 + 4 * breaks + 2 * records
        self._data = data
        self.codes = np.frombuffer(data, "<u2", records, 8 + 4 * breaks)

    def entry(self, code: int) -> bytes:
        """Return one distinct cell in UTF-8, which sorts as the text does."""
        start, end = self._breaks[code : code + 2].tolist()
        return self._data[self._start + start + 1 : self._start + end]

    def entries(self) -> list[str]:
        return self._data[self._start + 1 : -1].decode().split("\0")

    def equal_to(self, cell: str) -> Mask:
        at = self._data.find(f"\0{cell}\0".encode(), self._start)
        if at < 0:
            return np.zeros(len(self.codes), bool)
        equal: Mask = self.codes == np.searchsorted(self._breaks, at - self._start)
        return equal

    def holding(self, part: str) -> Mask:
        """Mark the cells that contain `part`, in any letter case."""
        if not part.isascii() and any(c.upper() != c.lower() for c in part if not c.isascii()):
            part = part.lower()
            return self._spread(np.array([part in entry.lower() for entry in self.entries()]))
        text, wanted = self._data[self._start :], part.lower().encode()
        text = text.lower() if wanted.islower() else text
        if wanted not in text:
            return np.zeros(len(self.codes), bool)
        # No UTF-8 has the byte FF, so it can mark every match at the speed of one replace.
        marked = np.frombuffer(text.replace(wanted, b"\xff" * len(wanted)), np.uint8)
        return self._spread(np.maximum.reduceat(marked, self._breaks[:-1]) == 0xFF)

    def _spread(self, by_entry: Mask) -> Mask:
        return by_entry.take(self.codes)

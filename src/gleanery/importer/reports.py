"""What an import did."""

from __future__ import annotations

from msgspec import Struct, field

from gleanery import messages
from gleanery.messages import Message
from gleanery.readers.remarks import Remark
from gleanery.store.writer import Tally

MAX_REMARKS = 1000
"""The most failures that are listed for one file, and likewise the most other remarks."""


class Filled(Tally):
    """What became of the records that went to one collection."""

    files: int = 0


class ImportReport(Struct):
    collections: dict[str, Filled] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    failures: int = 0
    """Rows and files that could not be read. The rest was kept."""
    citations: int = 0
    """Citations that a plug-in added to records that were already held."""

    @property
    def new(self) -> int:
        return sum(filled.new for filled in self.collections.values())

    @property
    def ok(self) -> bool:
        return not self.failures

    def count(self, collection: str, tally: Tally, files: int = 0) -> None:
        if tally != Tally():
            filled = self.collections.setdefault(collection, Filled())
            filled.add(tally)
            filled.files += files

    def add(self, remarks: list[Remark], failures: int) -> None:
        self.remarks += remarks
        self.failures += failures

    def tell(self, remark: Remark) -> None:
        self.add([remark], remark.failed)


class Remarks(Struct):
    """What was said about one file, kept so that importing it again can say the same."""

    listed: list[Remark] = field(default_factory=list)
    failures: int = 0
    others: int = 0

    def tell(self, remark: Remark) -> None:
        self.failures += remark.failed
        self.others += not remark.failed
        so_far = self.failures if remark.failed else self.others
        if so_far <= MAX_REMARKS:
            self.listed.append(remark)
        elif so_far == MAX_REMARKS + 1:
            self.listed.append(
                Remark(Message("readers.more_like_these"), remark.line, remark.failed)
            )

    def dumps(self) -> str:
        return messages.dumps(self)

    @classmethod
    def loads(cls, text: str) -> Remarks:
        return messages.loads(text, cls)

"""Why some records are one group."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gleanery.duplicates.signatures import NormalisedRecord
from gleanery.messages import Message


def reason(records: Sequence[NormalisedRecord], names: Mapping[str, str]) -> Message:
    """Say what joined these records. `names` gives the name of the column in each slot."""
    counts = {name: sum(slot in one.kinds for one in records) for slot, name in names.items()}
    same = [name for name, count in counts.items() if count == len(records)]
    if records[0].route:
        same.insert(0, Message("duplicates.route"))
    if any(record.sentences != records[0].sentences for record in records):
        return Message("duplicates.same_but_sentences", columns=same)
    if partial := [name for name, count in counts.items() if 0 < count < len(records)]:
        return Message("duplicates.same_where_given", columns=same, partial=partial)
    return Message("duplicates.same", columns=same)

"""Why some records are one group, in words."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gleanery.duplicates.signatures import NormalisedRecord


def reason(statements: Sequence[NormalisedRecord], names: Mapping[str, str]) -> str:
    """Say what joined these records. `names` gives the name of the column in each slot."""
    stated = [statement.kinds.keys() for statement in statements]
    everywhere = [name for slot, name in names.items() if all(slot in some for some in stated)]
    somewhere = [name for slot, name in names.items() if any(slot in some for some in stated)]
    if statements[0].route:
        everywhere.insert(0, "route")
    said = f"same {', '.join(everywhere)}"
    if any(statement.sentences != statements[0].sentences for statement in statements):
        return f"{said}, but for a few added sentences that state no figure, place or negation"
    if partial := [name for name in somewhere if name not in everywhere]:
        return f"{said}; only some give {', '.join(partial)}"
    return said

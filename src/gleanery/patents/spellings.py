"""Finding patent numbers and classes in a query, however they are spelled."""

from __future__ import annotations

import re

from gleanery.patents import numbers
from gleanery.store import patents
from gleanery.store.database import Store

# An office or a series and then digits; or, for the US, digits grouped as the USPTO prints them.
_CANDIDATE = re.compile(
    r"""(?<![^\W_])(?:
        (?:[A-Za-z]{2}|U\.S\.(?:\ Pat\.)?(?:\ No\.)?|[特実][開表公許][平昭第]?)
            [\ /-]?[A-Za-z]{0,2}\ ?\d
        | (?=\d\d?,\d{3},\d{3}|\d{4}/\d{7}|\d{7})\d
    )[\d,/-]*(?:\ \d[\d,/-]*){0,3}(?:[\ -]?(?:\([A-Z]\d?\)|[A-Z]\d?|[a-z]\d))?(?![^\W_]|\*)""",
    re.VERBOSE,
)
# As other databases write a class: B01D53/14, B01D-053/14, B01D53.
_CLASS = re.compile(r"(?<![^\s:：(（])([A-HY]\d\d[A-Z])-?0*(\d{1,4}(?:/\d+)?)(?![^\s)）])", re.I)
_LEAST_DIGITS = 5
_MOST_NUMBERS = 500


def held_spellings(store: Store, text: str) -> dict[str, list[str]]:
    """Return each stretch of the text that names a class or a held patent, with its spellings."""
    found = {code[0]: [f"{code[1]} {code[2]}"] for code in _CLASS.finditer(text)}
    position = 0
    while len(found) < _MOST_NUMBERS and (candidate := _CANDIDATE.search(text, position)):
        words = candidate[0].split(" ")
        position = candidate.start() + 1
        # The digits or the letter at its end may be the query's next word.
        for written in (" ".join(words[:end]).rstrip(",/-") for end in range(len(words), 0, -1)):
            key = numbers.key(written) if sum(map(str.isdigit, written)) >= _LEAST_DIGITS else None
            if key and (spellings := patents.spellings(store, key)):
                found[written] = spellings
                position = candidate.start() + len(written)
                break
    return found

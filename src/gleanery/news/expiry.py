"""Telling a detail page that has expired from one that was edited."""

from collections.abc import Mapping

# A text of this length that has shrunk to this fraction has given way to a notice.
_LONG_TEXT, _SHRUNK = 60, 3


def has_expired(held: Mapping[str, str], fields: Mapping[str, str]) -> bool:
    """Whether a page whose filled fields were `held` has lost most of what it said."""
    said = {name: text for name, text in fields.items() if any(map(str.isalnum, text))}
    if 2 * len(said) <= len(held) and len(held) - len(said) > 1:
        return True
    # A notice in the place of the text leaves nothing as it was, or only the title.
    kept = held.items() & said.items()
    was, now = (sum(len(text) for _, text in side.items() - kept) for side in (held, said))
    return len(kept) <= 1 and was > _LONG_TEXT and _SHRUNK * now < was

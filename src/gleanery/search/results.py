"""What searches, profiles and feeds return. All of it is plain data."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct, field

from gleanery.store.search import Mark
from gleanery.store.users import SavedSearch

Match = Literal["exact", "synonym", "partial"]


class Snippet(Struct, frozen=True):
    """A stretch of one cell, with the start and end of each matching word in it."""

    column: str
    text: str
    marks: list[tuple[int, int]]

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Yield the text piece by piece, each with whether to highlight it."""
        done = 0
        for start, end in self.marks:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


class Why(Struct):
    """Why a hit stands where it does: first by `match`, then by `relevance` times `boost`."""

    match: Match
    relevance: float
    """How well the text fits: about 1 for a record of average length with each word once."""
    found: list[str]
    """The query's words, and the synonyms of them, that the record holds."""
    missing: list[str]
    prominent: list[str]
    """Those found in a title, heading, emphasis or link."""
    meaning: float | None = None
    """Its cosine with the query, if meaning is on and it is among the closest records."""
    boost: float = 1.0
    interests: list[str] = field(default_factory=list)
    """The user's interests, or dislikes, that did most to make `boost`."""


class Hit(Struct):
    """A record, standing for its group of duplicates."""

    id: int
    fields: dict[str, str]
    score: float
    """From 2 to 3 with every word as typed, 1 to 2 by way of synonyms, below 1 if partial."""
    partial: bool
    collection: str
    url: str
    """The page that the record was read from, if any."""
    sources: list[str]
    count: int
    """How many records its group has."""
    gone: bool
    seen_at: float
    """When it was first seen or last changed, in seconds since 1970."""
    snippets: list[Snippet]
    why: Why
    liked: bool | None = None


class Expansion(Struct):
    """The other words that one of the query's was widened to, where records hold them."""

    word: str
    synonyms: list[str]
    narrower: list[str]


class FacetValue(Struct):
    value: str
    count: int
    filter: str
    """What to add to the query to keep only these records."""


class Results(Struct):
    """One page of hits; iterate over it. Counts and facets leave partial hits out."""

    query: str
    hits: list[Hit]
    total: int
    """How many records match in full, a group counting once."""
    counts: dict[str, int]
    """The same, by collection."""
    folded: int
    """Duplicates that are not counted, as one of those matches stands for them."""
    more: bool
    """Whether another page follows."""
    facets: dict[str, list[FacetValue]]
    expansions: list[Expansion]
    suggestion: str | None
    """The query with its misspelt English words put right."""
    lag: int
    """About how many new or changed records the answer does not yet take in."""
    notes: list[str]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)

    def __len__(self) -> int:
        return len(self.hits)

    def __getitem__(self, index: int) -> Hit:
        return self.hits[index]


class Profile(Struct):
    """All that is kept about a user."""

    user: str
    on: bool
    given: list[str]
    """The words that the user gave. They do not fade."""
    interests: dict[str, float]
    """The weight of each word now, strongest first; dislikes are negative."""
    searches: list[str]
    """The searches that are kept, newest first."""
    saved: list[SavedSearch]
    liked: list[int]
    disliked: list[int]


class FeedItem(Struct):
    hit: Hit
    change: Literal["new", "changed"]
    reason: Literal["saved", "given", "searched", "learned"]
    fits: str
    """The saved search, given words, earlier search or learned interests that it fits."""


class Feed(Struct):
    """What is new or changed for a user, newest first."""

    user: str
    items: list[FeedItem]
    total: int
    """How many there are, whatever the limit on `items`."""
    marks: dict[str, Mark]
    """How far it reaches in each collection, for `Workspace.mark_feed_read`."""
    notes: list[str]

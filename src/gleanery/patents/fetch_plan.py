"""What a fetch has to ask for: the chosen US numbers and those they cite, less what is settled."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from gleanery.errors import UsageError
from gleanery.messages import Message
from gleanery.patents import filters, numbers
from gleanery.patents.options import FAILED, FETCHED, OUT_OF_COVERAGE, UNRESOLVED, PatentFilter
from gleanery.store import patents
from gleanery.store.database import Store
from gleanery.store.patents import DOCUMENTS, FAMILIES

# The portal's grants start on 2002-01-01. Lower numbers than these were granted before that day;
# the few just above them are asked for, and not found.
_EARLIER_THAN_PORTAL = {"": 6_330_000, "D": 452_000, "RE": 37_400, "PP": 12_000}


class FetchPlan(Struct):
    """What a fetch would do. Following citations adds to it as documents arrive."""

    numbers: int
    held: int
    to_fetch: int
    seconds: float
    """The least that it takes with one key."""
    families_without_us_member: list[str]


class FetchQueue:
    """The numbers that a fetch has reached, and how many citations away each one is."""

    def __init__(
        self, store: Store, where: PatentFilter | None, depth: int, *, again: bool
    ) -> None:
        if depth < 0:
            raise UsageError("patents.negative_depth")
        self._store = store
        self._depth = depth
        self._again = again
        chosen = filters.us_numbers(store, where)
        without = FAMILIES.values(store, "accession", chosen.families_without)
        self.families_without_us_member = list(without.values())
        self.spellings = chosen.keys
        self._cited_spellings: dict[str, str] = {}
        self.depths: dict[str, int] = {}
        self.ended: dict[str, tuple[str, str]] = {}
        """The status and the note of each number that needs no request, or no further one."""
        self.first = self._reach(chosen.keys, 0)

    def plan(self, delay: float) -> FetchPlan:
        return FetchPlan(
            numbers=len(self.depths),
            held=sum(status == FETCHED for status, _ in self.ended.values()),
            to_fetch=len(self.first),
            seconds=len(self.first) * delay,
            families_without_us_member=self.families_without_us_member,
        )

    def kind_of(self, key: str) -> str:
        """Return the kind code with which the user, an export or a citation wrote a number."""
        written = [self.spellings.get(key, ""), *patents.spellings(self._store, key)]
        parsed = map(numbers.parse, [*written, self._cited_spellings.get(key, "")])
        return next((number.kind for number in parsed if number and number.kind), "")

    def cited_by(self, key: str) -> list[str]:
        """Return what else must be asked for, now that a document is held."""
        return self._reach(self._citations(key), self.depths[key] + 1)

    def _reach(self, keys: Iterable[str], depth: int) -> list[str]:
        missing = []
        waiting = deque((key, depth) for key in keys)
        while waiting:
            key, depth = waiting.popleft()
            is_new = key not in self.depths
            # Nodes finish out of order, so a shorter way to a number can turn up later.
            if not is_new and self.depths[key] <= depth:
                continue
            self.depths[key] = depth
            if is_new and (ending := self._ending(key)):
                self.ended[key] = ending
            elif is_new:
                missing.append(key)
            waiting += ((cited, depth + 1) for cited in self._citations(key))
        return missing

    def _citations(self, key: str) -> list[str]:
        if self.depths[key] >= self._depth:
            return []
        held = DOCUMENTS.find(self._store, [key]).values()
        cited = DOCUMENTS.rows(self._store, "patent_citations", held, ["number", "key"])
        spelled = {key: number for _, number, key in cited if key.startswith("US")}
        self._cited_spellings |= spelled
        return list(spelled)

    def _ending(self, key: str) -> tuple[str, str] | None:
        earlier = patents.fetches(self._store, [key]).get(key)
        if DOCUMENTS.find(self._store, [key]):
            return earlier if earlier and earlier[0] == FETCHED else (FETCHED, "")
        if not (parts := numbers.us_parts(key)):
            return UNRESOLVED, Message("patents.doubtful" if key[:2] == "US" else "patents.foreign")
        if int(parts[1]) < _EARLIER_THAN_PORTAL.get(parts[0], 0):
            return OUT_OF_COVERAGE, Message("patents.too_old")
        return earlier if earlier and earlier[0] != FAILED and not self._again else None

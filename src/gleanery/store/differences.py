"""The differences that a pass finds, which wait here until it is known which of them are news.

Whether a column changes by itself shows only across many rows, so nothing is reported while pages
come in. What a source's passes have shown is kept with it, as its `Evidence`.
"""

from __future__ import annotations

import time
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping

from gleanery.messages import Message
from gleanery.news import link_noise
from gleanery.news.cells import split
from gleanery.news.drift import Drift, DriftJudge, Revision
from gleanery.pages.urls import is_url
from gleanery.store import catalog, rules, state
from gleanery.store.database import Store
from gleanery.store.identity import Row, Shape
from gleanery.store.records import decode_cells, last_id
from gleanery.store.writer import to_json
from gleanery.strings import is_subsequence
from gleanery.values.patterns import rewording

_PENDING, _DRIFT, _NEWS, _NEWS_AND_PENDING = range(4)
# Records taken from each end of a source. The young ones, which wear badges, are at one of them.
_SAMPLE = 1000
# A long list learns before its pass ends, so that its later rows are found by their keys.
_LEARN_AFTER = 1000
_PASSES_KEPT = 30
# A column with more wordings than this, such as titles with a badge, still tells rows apart.
_FEW_WORDINGS = 5
_LONGEST_VOLATILE = 100
_CHUNK = 2000
# Fewer cells than this that lose text may well have been edited.
_FEWEST_CORRECTED = 3


class Differences:
    def __init__(
        self, store: Store, source: catalog.Source, tell: Callable[[Message], None]
    ) -> None:
        self._store, self._source, self._tell = store, source, tell
        query = "SELECT evidence FROM _sources WHERE id = ?"
        (text,) = store.db.execute(query, (source.id,)).fetchone()
        self._evidence = state.loads(text, state.Evidence)
        self._judge: DriftJudge | None = None
        self._added = 0
        self._corrected: set[int] = set()
        self._reworded: dict[int, str] = {}
        self.version = 0
        """Rises when the evidence comes to call for other keys."""

    @property
    def link_noise(self) -> set[str]:
        return self._evidence.link_noise

    @property
    def has_lost_key(self) -> bool:
        return self._evidence.has_lost_key

    @property
    def doubts_noise(self) -> bool:
        return self._evidence.has_lost_key or self._evidence.doubts_noise

    @property
    def first_new(self) -> int:
        """The lowest id that this pass can have given out."""
        return self._evidence.first_ids[-1] if self._evidence.first_ids else 2**62

    @property
    def has_earlier_records(self) -> bool:
        return self._source.pass_number > 1

    @property
    def _is_upgrading(self) -> bool:
        return 0 < self._source.pass_number <= self._evidence.first_pass_after_upgrade

    def volatile_slots(self) -> set[int]:
        return self._evidence.volatile_slots

    def use(self, shape: Shape) -> None:
        evidence, self._judge = self._evidence, None
        said = shape.ignored, shape.watched, shape.drifting
        if said != (evidence.ignored, evidence.watched, evidence.drifting):
            evidence.ignored, evidence.watched, evidence.drifting = said
            self._save()

    def begin_pass(self) -> None:
        evidence, now = self._evidence, time.time()
        evidence.first_ids = [*evidence.first_ids[-_PASSES_KEPT:], last_id(self._store) + 1]
        evidence.doubts_noise = False
        evidence.interval, evidence.began = now - (evidence.began or now), now
        self.clear()
        self._save()

    def clear(self) -> None:
        self._store.db.execute("DELETE FROM _differences WHERE source = ?", (self._source.id,))

    def add(self, record: int, old: Row, new: Row, at: float, elapsed: float, claim: float) -> bool:
        """Note that a row differs from its record. Return whether that seems news, so far."""
        self._store.db.execute(
            f"INSERT OR REPLACE INTO _differences VALUES (?, ?, ?, ?, ?, ?, ?, {_PENDING})",
            (record, self._source.id, to_json(old), to_json(new), at, elapsed, claim),
        )
        self._added += 1
        if self._added == _LEARN_AFTER:
            self._learn()
        return self.seem_news(old, new, elapsed=elapsed)

    def amend(self, record: int, old: Row, new: Row) -> None:
        """Note that a record's detail page differs."""
        self._store.db.execute(
            f"INSERT INTO _differences VALUES (?, ?, ?, ?, ?, ?, NULL, {_PENDING})"
            " ON CONFLICT DO UPDATE SET new = excluded.new, at = excluded.at,"
            f" verdict = iif(verdict >= {_NEWS}, {_NEWS_AND_PENDING}, {_PENDING})",
            (
                record,
                self._source.id,
                *map(to_json, (old, new)),
                time.time(),
                self._evidence.interval,
            ),
        )
        self._judge = None  # The page may have brought new fields.

    def correct(self, record: int, cells: Mapping[int, str]) -> None:
        """Have a pending difference say that these slots always held these cells."""
        db, query = self._store.db, "SELECT old, new FROM _differences WHERE record = ?"
        if texts := db.execute(query, (record,)).fetchone():
            rows = [[cells.get(*cell) for cell in enumerate(decode_cells(text))] for text in texts]
            query = "UPDATE _differences SET old = ?, new = ? WHERE record = ?"
            db.execute(query, (*map(to_json, rows), record))

    def add_link_noise(
        self, names: set[str], *, loses_key: bool = False, is_doubtful: bool = False
    ) -> None:
        self._evidence.link_noise |= names
        self._evidence.has_lost_key |= loses_key
        self._evidence.doubts_noise |= is_doubtful
        self.version += 1
        self._save()
        if parameters := sorted(name for name in names if name[0] not in "/?#"):
            self._tell(Message("news.link_parameters", url=self._source.address, names=parameters))
        else:
            self._tell(Message("news.link_parts", url=self._source.address))

    def claimed(self) -> list[int]:
        """Return the records that a row of this pass has, though it is not exactly theirs."""
        query = "SELECT record FROM _differences WHERE source = ? AND claim"
        return [record for (record,) in self._store.db.execute(query, (self._source.id,))]

    def forget_link_noise(self, mismatched: list[int]) -> None:
        query = "DELETE FROM _differences WHERE record IN (SELECT value FROM json_each(?))"
        self._store.db.execute(query, (to_json(mismatched),))
        self._evidence.link_noise = set()
        self._evidence.has_lost_key = self._evidence.doubts_noise = False
        self.version += 1
        self._save()

    def seem_news(
        self, old: Row, new: Row, unless: Collection[int] = (), elapsed: float = 0
    ) -> bool:
        return any(slot not in unless for slot in self._news_in(old, new, elapsed))

    def news(self) -> Iterator[tuple[int, float, Row, Row, bool]]:
        """Judge what is pending. Yield record, time, old and new cells, and if it was news before.

        The old cells differ from the new only where that is news.
        """
        db = self._store.db
        query = (
            "SELECT record, at, old, new, elapsed, verdict FROM _differences"
            f" WHERE source = ? AND verdict IN ({_PENDING}, {_NEWS_AND_PENDING}) LIMIT {_CHUNK}"
        )
        if rows := db.execute(query, (self._source.id,)).fetchall():
            self._learn()
        while rows:
            verdicts = []
            for record, at, *texts, elapsed, verdict in rows:
                old, new = map(decode_cells, texts)
                if slots := set(self._news_in(old, new, elapsed)):
                    old = [old[slot] if slot in slots else cell for slot, cell in enumerate(new)]
                    yield record, at, old, new, verdict == _NEWS_AND_PENDING
                verdicts.append((_NEWS if slots else _DRIFT, record))
            db.executemany("UPDATE _differences SET verdict = ? WHERE record = ?", verdicts)
            rows = db.execute(query, (self._source.id,)).fetchall()

    def _news_in(self, old: Row, new: Row, elapsed: float) -> Iterator[int]:
        judge, noise = self._judge or self._new_judge(), self.link_noise
        # Fields newer than the record are beyond the end of its old cells.
        for slot, (was, now) in enumerate(zip(old, new, strict=False)):
            if was == now or slot in self._ignored or slot in self._hidden:
                continue
            if slot in self._corrected and _only_lost_text(was, now):
                continue
            if self._is_upgrading and _lost_to_another_cell(was, now, new):
                continue
            if slot in self._reworded and rewording(was, now) == self._reworded[slot]:
                continue
            if slot in self._watched or (
                link_noise.without(was, noise) != link_noise.without(now, noise)
                and judge.is_news(slot, was, now, elapsed)
            ):
                yield slot

    def _new_judge(self) -> DriftJudge:
        query = "SELECT slot, name FROM _fields WHERE source = ?"
        self._names: dict[int, str] = dict(self._store.db.execute(query, (self._source.id,)))
        said = self._evidence
        self._ignored, self._watched, guessed = (
            {slot for slot, name in self._names.items() if name in names}
            for names in (said.ignored, said.watched, said.drifting)
        )
        query = (
            "SELECT slot FROM _fields JOIN _columns ON id = column_id WHERE source = ? AND hidden"
        )
        self._hidden = {slot for (slot,) in self._store.db.execute(query, (self._source.id,))}
        decided = self._ignored | self._watched
        headings = {slot: name for slot, name in self._names.items() if slot not in decided}
        self._judge = DriftJudge(self._evidence.drifts, headings, guessed)
        return self._judge

    def _learn(self) -> None:
        evidence, pairs, judge = self._evidence, self._sample(), self._new_judge()
        known = dict(judge.kinds)
        self._learn_link_noise(pairs)
        if self._is_upgrading:
            self._learn_corrections(pairs)
        rule = rules.current(self._store, self._source.id)
        if rule and rule.made_at >= evidence.began:
            self._learn_rewordings(pairs)
        judge.learn(pairs)
        if judge.kinds == known:
            return
        evidence.drifts = [Drift(place, kind) for place, kind in judge.kinds.items()]
        evidence.volatile_slots = {
            slot
            for slot in {place.slot for place, kind in judge.kinds.items() if kind != "level"}
            if _has_few_wordings([pair.new[slot] for pair in pairs if slot < len(pair.new)])
        }
        self.version += 1
        self._save()
        for place, kind in judge.kinds.items():
            if kind != known.get(place) and kind not in ("age", "row number", "level"):
                facts = {"url": self._source.address, "column": self._names[place.slot]}
                if kind == "badge":
                    what = Message("news.badge", badge=place.label, **facts)
                else:
                    code = {"counter": "news.counter", "gauge": "news.gauge"}.get(kind)
                    what = Message(code or "news.clock", **facts)
                self._tell(Message("news.not_reported", what=what, column=facts["column"]))

    def _learn_link_noise(self, pairs: list[Revision]) -> None:
        """Learn from the links on detail pages. Those of a list are judged as its pages come."""
        for slot in self._names:
            cells = [(p.old[slot], p.new[slot]) for p in pairs if p.old and slot < len(p.old)]
            links = [(old, new) for old, new in cells if is_url(old) and is_url(new)]
            if 2 * len(changed := [(old, new) for old, new in links if old != new]) > len(links):
                earlier, shown = zip(*links, strict=True)
                if noise := link_noise.learn(changed, shown, earlier, self.link_noise):
                    self.add_link_noise(noise)

    def _learn_corrections(self, pairs: list[Revision]) -> None:
        """Find the columns in which release 0.1.0 stored text that the page's styles hide."""
        for slot in self._names.keys() - self._corrected:
            cells = [(p.old[slot], p.new[slot]) for p in pairs if p.old and slot < len(p.old)]
            lost = [_only_lost_text(old, new) for old, new in cells if old]
            if sum(lost) >= _FEWEST_CORRECTED and 2 * sum(lost) > len(lost):
                self._corrected.add(slot)
                column = self._names[slot]
                self._tell(Message("news.corrected", url=self._source.address, column=column))

    def _learn_rewordings(self, pairs: list[Revision]) -> None:
        """Find the columns whose figures a redesign has put in other words, in most rows alike."""
        for slot in self._names:
            cells = [(p.old[slot], p.new[slot]) for p in pairs if p.old and slot < len(p.old)]
            filled = [(old, new) for old, new in cells if old and new]
            found = Counter(rewording(old, new) for old, new in filled if old != new)
            for words, count in found.most_common(1):
                if words and count >= _FEWEST_CORRECTED and 2 * count > len(filled):
                    self._reworded[slot] = words

    def _sample(self) -> list[Revision]:
        ends = (
            f"SELECT * FROM (SELECT id FROM _records WHERE source = ?1 AND pass = ?2"
            f" ORDER BY id {order} LIMIT {_SAMPLE})"
            for order in ("ASC", "DESC")
        )
        rows = self._store.db.execute(
            "SELECT id, coalesce(old, cells), coalesce(new, cells), coalesce(elapsed, ?3)"
            " FROM _records LEFT JOIN _differences ON record = id"
            f" WHERE id IN ({' UNION '.join(ends)}) ORDER BY id",
            (self._source.id, self._source.pass_number, self._evidence.interval),
        )
        return [
            Revision(
                decode_cells(old) if record < self.first_new else None,
                decode_cells(new),
                elapsed,
                bisect_right(self._evidence.first_ids, record),
            )
            for record, old, new, elapsed in rows
        ]

    def _save(self) -> None:
        query = "UPDATE _sources SET evidence = ? WHERE id = ?"
        self._store.db.execute(query, (state.dumps(self._evidence), self._source.id))


def _only_lost_text(old: str, new: str) -> bool:
    return 0 < len(new) < len(old) and is_subsequence(new.replace(" ", ""), old)


def _lost_to_another_cell(old: str, new: str, row: Row) -> bool:
    """Release 0.1.0 kept a struck-out price in one cell with the price to pay."""
    rest = old.removeprefix(new) if old.startswith(new) else old.removesuffix(new)
    return bool(new) and rest != old and rest.strip() in filter(None, row)


def _has_few_wordings(cells: list[str]) -> bool:
    if any(len(cell) > _LONGEST_VOLATILE for cell in cells):
        return False
    return len({split(cell).wording for cell in cells}) <= min(_FEW_WORDINGS, len(cells) / 2)

"""What changes by itself: ages, countdowns, the visit's time, views, row numbers and badges.

Each is learned from how a column behaves between two passes. A heading can keep a column's changes
in the news, or lower the evidence that is needed, but never decides alone.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from math import gcd
from statistics import median
from typing import Literal, NamedTuple

from msgspec import Struct

from gleanery.news.cells import DAY, Part, split
from gleanery.pages.urls import is_url
from gleanery.values.dates import read_date
from gleanery.values.headings import hints_at, split_heading
from gleanery.values.lexicon import LEXICON, any_word
from gleanery.values.patterns import PRICE, has_digit

Kind = Literal[
    "age", "countdown", "count-up", "visit time", "counter", "row number", "badge", "level", "gauge"
]
"""A level is a number that was seen to fall, and so is never taken for a counter. A gauge, such as
the people who are viewing a row, goes up and down by itself."""

_COUNTING = ("age", "count-up", "counter")
# One or two rows may change alike by chance, or because somebody edited them.
_FEWEST_ROWS = 3
# The share of rows that must fit a pattern which holds for all but edited or pinned rows.
_NEARLY_ALL = 0.8
# Cached counts do fall now and then, and a bumped posting gets its badge back.
_STRAY = 0.1
# Prices rise by round steps, or all by one percentage to within this.
_ROUND_STEP, _SAME_RATIO = 5, 0.02
# The number of ticks that the time between two passes predicts may be off by this factor.
_TICK_TOLERANCE = 3
# A page is not read at the same point of each pass: seconds, or this share of the time between two.
_VISIT_SLACK, _VISIT_SHARE = 900, 0.25
# Over so many rows, a number that moves this share of the way to another row's is drawn afresh.
_FEWEST_FOR_CHANCE, _MEMORYLESS = 20, 0.7
LONGEST_BADGE = 24
# Characters of one column to learn from, as the texts of pages are long.
_MOST_TEXT = 200_000

_WORD = r"(?:[A-Za-z]+|[^\W\d]{0,4})"
_MEASURE = re.compile(
    rf"\d ?(?:%|{any_word(word for one in LEXICON.measures for word in one.words)}(?![a-z]))", re.I
)


class CellPart(Struct, frozen=True):
    """One part of a column's cells: a time or a number between these words, or a badge."""

    slot: int
    label: str = ""
    unit: str = ""
    nth: int = 0
    """Among the parts of its line that have the same words."""


class Drift(Struct, frozen=True):
    place: CellPart
    kind: Kind


class Revision(NamedTuple):
    """A record's cells in the pass before, and now."""

    old: Sequence[str] | None
    """None for a new record."""
    new: Sequence[str]
    elapsed: float = 0.0
    first_pass: int = 0
    """The pass that first saw it. Only the order matters."""


class _Move(NamedTuple):
    old: Part
    new: Part
    elapsed: float
    is_bare: bool

    @property
    def step(self) -> float:
        return self.new.value - self.old.value

    @property
    def slack(self) -> float:
        return max(self.old.precision, self.new.precision)


class _Wearer(NamedTuple):
    first_pass: int
    wore: bool
    wears: bool


class DriftJudge:
    """Learns from a sample of one pass's rows, and then says which differences are news."""

    def __init__(
        self, known: Collection[Drift], headings: Mapping[int, str], suggested: Collection[int]
    ) -> None:
        """`suggested` holds the slots that the rule guesses to drift."""
        self.kinds = {drift.place: drift.kind for drift in known}
        self._headings, self._suggested = headings, suggested
        self._steps: dict[CellPart, float] = {}
        self._outgrown: set[tuple[int, str, str]] = set()
        self._counters, self._spans = (
            {slot for slot, heading in headings.items() if _suggests(heading, sort)}
            for sort in ("counter", "span")
        )

    def learn(self, pairs: Sequence[Revision]) -> None:
        """Take rows in the order in which they were first stored, unchanged and new ones too."""
        seen = [(pair.old, pair.new, pair.elapsed) for pair in pairs if pair.old is not None]
        for slot in self._headings:
            cells = [(old[slot], new[slot], time) for old, new, time in seen if slot < len(old)]
            if all(old == new for old, new, _ in cells):
                continue
            self._learn_badges(slot, pairs)
            moved = sum(old != new for old, new, _ in cells)
            if moved >= _FEWEST_ROWS and _numbers_rows(slot, pairs):
                self.kinds[CellPart(slot)] = "row number"
            moves = defaultdict(list)
            stride = sum(len(new) for _, new, _ in cells) // _MOST_TEXT + 1
            for old, new, elapsed in cells[::stride]:
                for place, move in self._moves(slot, old, new, elapsed, with_unmoved=True) or ():
                    moves[place].append(move)
            for place, of_place in moves.items():
                if kind := self._kind_of(place, of_place):
                    self.kinds[place] = kind
            if any(at.slot == slot and kind in _COUNTING for at, kind in self.kinds.items()):
                self._outgrown.update((slot, *step) for step in _steps_of_an_age(cells))

    def is_news(self, slot: int, old: str, new: str, elapsed: float = 0.0) -> bool:
        if old == new or (slot, old, new) in self._outgrown:
            return False
        if (moves := self._moves(slot, old, new, elapsed)) is None:
            return not self._ends_countdown(slot, old, new)
        return not all(m.old.text == m.new.text or self._explains(place, m) for place, m in moves)

    def _moves(
        self, slot: int, old: str, new: str, elapsed: float, *, with_unmoved: bool = False
    ) -> list[tuple[CellPart, _Move]] | None:
        """Pair the parts of two cells, or return None if their wording differs."""
        for place, kind in self.kinds.items():
            if kind == "badge" and place.slot == slot:
                if _wears(new, place.label) and not _wears(old, place.label):
                    return None
                old, new = _without(old, place.label), _without(new, place.label)
        if is_url(old):
            return [] if old == new else None
        if slot in self._counters:  # Replies and views, as 3/12, are no date.
            old, new = old.replace("/", " / "), new.replace("/", " / ")
        if old.count("\n") != new.count("\n"):
            return None
        moves = []
        for lines in zip(old.split("\n"), new.split("\n"), strict=True):
            if lines[0] == lines[1] and not with_unmoved:
                continue
            before, after = map(split, lines)
            if before.wording != after.wording:
                return None
            is_bare, seen = before.is_bare and "\n" not in old, Counter[tuple[str, str]]()
            for was, now in zip(before.parts, after.parts, strict=True):
                place = CellPart(slot, was.label, was.unit, seen[was.label, was.unit])
                seen[was.label, was.unit] += 1
                is_lone_number = was.kind == "number" and len(before.parts) == 1
                if is_lone_number and (
                    slot in self._spans if is_bare else _suggests(was.nearby, "span")
                ):
                    was, now = _in_days(was), _in_days(now)
                moves.append((place, _Move(was, now, elapsed, is_bare)))
        return moves

    def _kind_of(self, place: CellPart, moves: list[_Move]) -> Kind | None:
        def of(*kinds: str) -> list[_Move]:
            return [move for move in moves if move.old.kind in kinds and move.new.kind in kinds]

        if _is_age(place, [move for move in moves if move.old.kind == "age"]):
            return "age"
        times = of("date", "clock")
        if len(times) >= _FEWEST_ROWS and sum(map(_keeps_time, times)) >= _NEARLY_ALL * len(times):
            return "visit time"
        if spans := of("span") or [move for move in of("clock") if move.old.text.count(":") > 1]:
            self._steps[place] = step = median(move.step for move in spans)
            return _span_kind(spans, step)
        return self._number_kind(place, of("number"))

    def _number_kind(self, place: CellPart, moves: list[_Move]) -> Kind | None:
        rises = [move for move in moves if move.step > 0]
        falls = sum(move.step < 0 for move in moves)
        heading = self._headings[place.slot]
        if not (rises or falls) or not all(_is_count(heading, move) for move in moves):
            return None
        words = f"{heading} {moves[0].new.nearby}"
        is_hinted = hints_at(words, "counter")
        # The rule suggests it of a column whose cells were seen to count the rows of a page.
        if place.slot in self._suggested and not is_hinted and all(m.is_bare for m in moves):
            return "row number"
        if not _names_a_level(words) and _flickers(moves, is_hinted=hints_at(words, "audience")):
            return "gauge"
        if self.kinds.get(place) in ("level", "row number", "gauge"):
            return None
        if falls > _STRAY * len(moves):
            return "level" if falls >= _FEWEST_ROWS else None
        if 2 * len(rises) <= len(moves) or len(rises) < _FEWEST_ROWS - is_hinted:
            return None
        return "counter" if is_hinted or not _rise_like_prices(rises) else None

    def _explains(self, place: CellPart, move: _Move) -> bool:
        kind, (old, new, elapsed, is_bare) = self.kinds.get(place), move
        if old.kind == new.kind == "number":
            return kind in ("row number", "gauge") or (kind == "counter" and move.step > 0)
        if kind == "visit time" and _keeps_time(move):
            return True
        if old.kind == new.kind and kind in ("countdown", "count-up"):
            is_onward = (move.step < 0) == (kind == "countdown")
            usual = abs(self._steps.get(place, 0)), elapsed
            return is_onward and any(abs(abs(move.step) - step) <= move.slack for step in usual)
        # Words right after a time may make it a term of the offer: 入住3天前可免费取消.
        if kind != "age" and old.unit and old.kind == "age":
            return False
        if old.kind == new.kind == "age":
            if kind == "age":
                return is_bare or move.step > -move.slack
            could_tick = is_bare or elapsed * 100 > old.precision
            return could_tick and 0 <= move.step <= elapsed + move.slack
        return became_coarser(old, new)

    def _ends_countdown(self, slot: int, old: str, new: str) -> bool:
        """Whether "1 day left" has become "Ends today"."""
        if not any(kind == "countdown" and at.slot == slot for at, kind in self.kinds.items()):
            return False
        parts = [*split(old).parts, *split(new).parts]
        return sorted(part.kind for part in parts) == ["age", "span"] and parts[0].value <= 2 * DAY

    def _learn_badges(self, slot: int, pairs: Sequence[Revision]) -> None:
        rows = [pair for pair in pairs if slot < len(pair.old or pair.new)]
        lost = Counter(lost_words(pair.old[slot], pair.new[slot]) for pair in rows if pair.old)
        for badge, losses in lost.most_common(_FEWEST_ROWS):
            if badge and _only_young_rows_wear(badge, slot, rows, losses):
                self.kinds[CellPart(slot, badge)] = "badge"


def _steps_of_an_age(cells: Sequence[tuple[str, str, float]]) -> set[tuple[str, str]]:
    """Among ages, find the wordings for younger and older ones, in any language.

    All rows leave "today" or "5 hours" for the next wording, and the oldest in days enter weeks.
    """
    moves: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for old, new, _ in cells:
        moves[split(old).wording].append((old, new))
    counted = [wording for wording, some in moves.items() if has_digit(some[0][0])]
    if not counted:
        return set()
    usual = max(counted, key=lambda one: sum(_count_in(a) < _count_in(b) for a, b in moves[one]))
    youngest, oldest = (end(_count_in(old) for old, _ in moves[usual]) for end in (min, max))
    steps = {
        (old, new)
        for old, new in moves[usual]
        if 0 < _count_in(new) < _count_in(old) == oldest and split(new).wording != usual
    }
    for coarser in {split(new).wording for _, new in steps}:
        steps |= {(a, b) for a, b in moves.get(coarser, ()) if _count_in(b) == _count_in(a) + 1}
    finer: set[str] = set()
    for _ in range(_FEWEST_ROWS):
        for wording, some in moves.items():
            onward = [
                (old, new)
                for old, new in some
                if (later := split(new).wording) != wording
                if later in finer or (later == usual and _count_in(new) <= youngest + len(some))
            ]
            if wording not in ("", usual) and len(onward) >= _NEARLY_ALL * len(some):
                finer.add(wording)
                steps.update(onward)
    return steps


def _count_in(cell: str) -> int:
    """Return a cell's first number as it is written, or 0."""
    return int(found[0]) if (found := re.search(r"\d{1,9}", cell)) else 0


def became_coarser(old: Part, new: Part) -> bool:
    """Whether a time is now shown as lists show older ones: 14:05, yesterday, 12-03, 2024-12-03."""
    if old.kind in ("clock", "age"):
        return new.kind == "date" or (new.kind == "age" and new.precision == DAY)
    if not old.kind == new.kind == "date":
        return False
    if not has_digit(old.text.partition(" ")[0] + old.text.rpartition(" ")[2].partition(":")[0]):
        return has_digit(new.text)  # It was a weekday.
    was, now = (_day_and_clock(part.text) for part in (old, new))
    if was[0] == now[0]:
        return not now[1]
    return len(was[0]) < len(now[0]) and set(was[0]) <= set(now[0]) and now[1] in ("", was[1])


def _day_and_clock(date: str) -> tuple[list[str], str]:
    day, *clock = re.split(r",? ?(?:at )?(?=\b\d\d?:)", date, maxsplit=1)
    return [word.lstrip("0") for word in re.findall(r"\d+|[A-Za-z]{3}", day)], "".join(clock)


def lost_words(old: str, new: str) -> str:
    """Return the few words that a cell has lost from one end, or "" if it has changed otherwise."""
    if len(new) >= len(old) or not (old.startswith(new) or old.endswith(new)):
        return ""
    lost = (old[len(new) :] if old.startswith(new) else old[: -len(new)]).strip()
    is_picture = is_url(old) and not new
    return lost if is_picture or (len(lost) <= LONGEST_BADGE and not has_digit(lost)) else ""


def _wears(cell: str, badge: str) -> bool:
    return cell.startswith(badge) or cell.endswith(badge)


def _without(cell: str, badge: str) -> str:
    return (cell.removesuffix(badge) if cell.endswith(badge) else cell.removeprefix(badge)).strip()


def _only_young_rows_wear(badge: str, slot: int, rows: Sequence[Revision], losses: int) -> bool:
    old = [
        _Wearer(pair.first_pass, _wears(pair.old[slot], badge), _wears(pair.new[slot], badge))
        for pair in rows
        if pair.old
    ]
    new = [_wears(pair.new[slot], badge) for pair in rows if not pair.old]
    wearers = sum(row.wore for row in old)
    gains = sum(row.wears and not row.wore for row in old)
    # "Urgent" is given to old rows too.
    if gains > _STRAY * losses or sum(new) < _NEARLY_ALL * len(new) or losses + len(new) < 2:
        return False
    # Among the rows that one pass brought, the youngest are at one end of the list.
    ends = [sorted(order, key=lambda row: -row.first_pass) for order in (old, old[::-1])]
    if 2 * wearers > len(old):
        # "In stock" is worn by most rows too, so both passes must be in exact order of age.
        return (
            losses > 1
            and wearers < len(old)
            and any(
                all(row.wore for row in order[:wearers])
                and all(row.wears for row in order[: wearers - losses])
                for order in ends
            )
        )
    return (len(new) >= _FEWEST_ROWS and losses > 1) or any(
        sum(row.wore for row in order[:wearers]) >= _NEARLY_ALL * wearers for order in ends
    )


def _is_age(place: CellPart, moves: list[_Move]) -> bool:
    moved = [move for move in moves if move.old.text != move.new.text]
    if not moved or (place.unit and len({move.old.text for move in moves}) < _FEWEST_ROWS):
        return False
    # A term such as "3 days before" is seldom in minutes or hours.
    is_enough = len(moved) > 1 or moved[0].old.precision < DAY
    return (is_enough and 2 * len(moved) >= len(moves)) or _ticks(moves, 1)


def _keeps_time(move: _Move) -> bool:
    """Whether a date or a clock has moved on by the time between two visits, and is not to come."""
    old, new, elapsed, _ = move
    if old.text == new.text or old.kind != new.kind:
        return False
    slack = max(_VISIT_SLACK, _VISIT_SHARE * elapsed) if ":" in new.text else DAY
    if new.kind == "clock":
        return abs((move.step - elapsed + DAY / 2) % DAY - DAY / 2) <= slack
    now = datetime.now()
    for order in ("dmy", "mdy"):
        was, shown = (read_date(part.text, now, order) for part in (old, new))
        if was and shown and was < shown and abs((shown - was).total_seconds() - elapsed) <= slack:
            # The site's time zone may be most of a day ahead of ours.
            return (shown - now).total_seconds() < DAY
    return False


def _span_kind(moves: list[_Move], step: float) -> Kind | None:
    in_step = sum(m.step * step > 0 and abs(m.step - step) <= m.slack for m in moves)
    if in_step > 1 and 2 * in_step > len(moves) and len({move.old.text for move in moves}) > 1:
        return "countdown" if step < 0 else "count-up"
    return "countdown" if _ticks(moves, -1) else "count-up" if _ticks(moves, 1) else None


def _ticks(moves: list[_Move], direction: int) -> bool:
    """Whether as many rows moved on as the time between the passes predicts, however few."""
    expected = sum(min(1, move.elapsed / move.old.precision) for move in moves)
    ticks = sum(0 < direction * move.step <= move.elapsed + move.slack for move in moves)
    return ticks > 1 and expected / _TICK_TOLERANCE <= ticks <= expected * _TICK_TOLERANCE


def _suggests(words: str, sort: str) -> bool:
    """Whether words name a sort of number, and no price: "Price per day" is no length of time."""
    is_price = hints_at(words, "money") or hints_at(words, "price")
    return hints_at(words, sort) and not (is_price or PRICE.search(words))


def _in_days(number: Part) -> Part:
    return number._replace(kind="span", value=number.value * DAY, precision=DAY)


def _is_count(heading: str, move: _Move) -> bool:
    """A price, a stock level or any measure is always news."""
    part = move.new
    found = re.search(f"{_WORD}\\W*{re.escape(part.text)}\\W*{_WORD}", part.nearby)
    own = found[0] if found else part.nearby
    if not part.precision or PRICE.search(own) or _MEASURE.search(own):
        return False
    return not (_names_a_level(heading) or _names_a_level(own))


@lru_cache(maxsize=1024)
def _names_a_level(words: str) -> bool:
    is_named = any(hints_at(words, sort) for sort in ("money", "price", "stock", "amount"))
    return is_named or split_heading(words).unit is not None


def _numbers_rows(slot: int, pairs: Sequence[Revision]) -> bool:
    """Whether this pass has each number from 1 up once, and the pass before had none twice."""
    new = [pair.new[slot].strip("#.、()[] ") for pair in pairs if slot < len(pair.new)]
    old = [pair.old[slot] for pair in pairs if pair.old and slot < len(pair.old)]
    return len(set(old)) == len(old) and set(new) == set(map(str, range(1, len(new) + 1)))


def _flickers(moves: list[_Move], *, is_hinted: bool) -> bool:
    """Whether a count goes both ways in most rows, and says nothing of what it will be next."""
    rises, falls = (sum(move.step * sign > 0 for move in moves) for sign in (1, -1))
    if min(rises, falls) < _FEWEST_ROWS or 2 * (rises + falls) <= len(moves):
        return False
    if is_hinted or len(moves) < _FEWEST_FOR_CHANCE or moves[0].is_bare:
        return is_hinted
    # A stock level stays nearer to its own last value than to another row's.
    apart = sum(abs(one.new.value - other.old.value) for one, other in pairwise(moves))
    return sum(abs(move.step) for move in moves) >= _MEMORYLESS * apart


def _rise_like_prices(rises: list[_Move]) -> bool:
    if (
        all(move.slack == 1 for move in rises)
        and not gcd(*(int(m.step) for m in rises)) % _ROUND_STEP
    ):
        return True
    ratio = median(move.step / max(move.old.value, 1) for move in rises)
    steps = {move.step for move in rises}
    return len(steps) > 1 and all(
        abs(move.step - ratio * move.old.value) <= move.slack + _SAME_RATIO * move.step
        for move in rises
    )

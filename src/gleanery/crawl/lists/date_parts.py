"""Reading a capped search in parts: its date range is halved until each part fits."""

from __future__ import annotations

from msgspec.structs import replace

from gleanery.crawl.lists.verdict import EndEvidence, held_of, judge
from gleanery.messages import Message
from gleanery.rules.paging.ending import Ending
from gleanery.store.state import ListState, PagerState, Split, Verdict

# A site that states no total, or only the capped one, shows its cap by ending on a round number.
_ROUND, _ROUND_TOTAL = 10, 50


def is_over(split: Split, total: int | None, cap: int) -> bool:
    """Whether a range's first page already shows that it has to be halved.

    Two days are read anyway: if the site leaves out a range's last day, their halves are empty.
    """
    return 0 < cap < (total or 0) and split.current.days > 2


def judge_part(split: Split, seen: EndEvidence, state: ListState, paging: PagerState) -> bool:
    """Queue the halves of a range that was capped. Return False if there is no split after all."""
    is_part = paging.is_part
    own = replace(seen, held=seen.shown if is_part else seen.held, earlier_pages=0)
    verdict = judge(own)
    has_ended = own.stop in ("last page", "repeats") and own.last.way_on in (None, "round number")
    is_short = bool(verdict.failure) and has_ended
    step = _ROUND if own.stated is None else _ROUND_TOTAL
    is_round = own.shown > 0 and own.shown % step == 0 and own.is_last_page_full
    is_suspect = is_round and not verdict.failure and own.shown >= state.cap
    if (is_short or is_suspect) and _ignores_dates(split, paging.first):
        split.pending, split.failure, split.has_gap, split.parts = [], None, False, 0
        return True
    if (is_short or is_suspect) and (halves := split.current.halves()):
        split.pending += reversed(halves)
        split.shown = max(split.shown, own.shown)
        state.cap = max(state.cap, own.shown * is_short)
        return True
    # Another day has brought further rows, so the round number at which this one ends is a cap.
    is_capped = is_short or (is_suspect and own.shown == split.shown < seen.held)
    if is_part and is_capped and not seen.reached_known:
        message = Message("verdict.day_capped", day=split.current.start, shown=own.shown)
        split.failure = split.failure or Verdict(message, "capped")
    elif verdict.failure and not is_capped:
        split.failure = split.failure or verdict
    split.parts += 1
    split.has_gap |= is_capped
    return is_part


def _ignores_dates(split: Split, first_page: int) -> bool:
    """Whether a range has the same first page as the one before, with which it shares no day."""
    (earlier_page, earlier), this = split.previous or (0, split.current), split.current
    split.previous = first_page, this
    return earlier_page == first_page and earlier.start > this.end


def judge_whole(split: Split, held: int, last: EndEvidence) -> Verdict:
    if split.failure:
        return split.failure
    whole = replace(last, first=split.whole, last=Ending(), held=held, shown=held)
    if not split.parts:
        return judge(replace(whole, last=split.whole))
    counts = held_of(held, whole.stated if (whole.stated or 0) >= held else None)
    if whole.is_short and not split.has_gap:
        return Verdict(Message("verdict.parts_short", held=counts), "capped")
    message = Message("verdict.parts", held=counts, parts=split.parts)
    return Verdict(message, is_whole=not (split.has_gap or last.is_rolling))

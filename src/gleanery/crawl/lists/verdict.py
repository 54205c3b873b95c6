"""Whether a pass has read its whole list, judged by what it saw when it could go no further."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from gleanery.messages import Message
from gleanery.rules.paging.ending import Ending, WayOn
from gleanery.rules.paging.json_paging import is_usual_cap
from gleanery.rules.paging.page_numbers import PAGE_SIZES
from gleanery.store.state import Verdict

UNFOLLOWED = "pager not followed"
"""The reason of a verdict for which a browser may do better."""

Stop = Literal["last page", "repeats", "wrong guess", "known rows", "off-site", "endless repeats"]

# Rows come and go during a pass, so a total counts as held unless this many rows and this share
# of it are lacking, or a whole page.
_SLACK_ROWS, _SLACK_SHARE = 3, 0.05
# Sites count their own duplicates. More repeats than this are rows that took the place of others.
_MOST_REPEATS = 0.25
# Sites that cap a list by its pages allow a multiple of this.
_ROUND_PAGES = 5

_WAYS_ON: dict[WayOn, str] = {
    "script shell": "verdict.script_shell",
    "next control": "verdict.next_control",
    "page numbers": "verdict.page_numbers",
    "pager script": "verdict.pager_script",
    "more data": "verdict.more_data",
}


class EndEvidence(Struct, kw_only=True):
    """What a pass had seen when it stopped."""

    stop: Stop
    first: Ending
    last: Ending
    """What its first and its last page said."""
    pages: int
    """Those that brought rows of their own, or were empty."""
    held: int
    shown: int
    """Rows, repeats included."""
    page_size: int
    is_last_page_full: bool = False
    reached_known: bool = False
    """This is a refresh, and its very last row was held already."""
    earlier_pages: int = 0
    starts_with_newest: bool = False
    started_at: int = 1
    """The page number in the start request."""
    has_counted_on: bool = False
    """The next page had the next number, so that one was no id."""
    is_last_page_new: bool = True
    """It was neither empty nor a repeat."""
    is_rolling: bool = False
    """A feed or a date window, which rows leave without being withdrawn."""
    twice: int = 0
    """The first page that was an earlier one over again."""
    is_back_at_start: bool = False
    """The last "next" led to the first page."""

    @property
    def ends_on_full_page(self) -> bool:
        """Few lists do, unless they are cut off."""
        return self.is_last_page_full and self.page_size in PAGE_SIZES

    @property
    def stated(self) -> int | None:
        total = min((n for n in (self.first.total, self.last.total) if n), default=self.first.total)
        # A number well under what was read counts something else.
        return (
            None if total and total < self.held - max(_SLACK_ROWS, _SLACK_SHARE * total) else total
        )

    @property
    def has_caught_up(self) -> bool:
        """Whether a refresh went as deep as before, and there met records already held."""
        return self.reached_known and 0 < self.earlier_pages <= self.pages

    @property
    def says_capped(self) -> bool:
        """Whether the rows end at the most that the site shows, or below the least that it has."""
        # A larger number beside a list that ends on a full page is taken for its total.
        is_cut = self.pages > 1 and self.ends_on_full_page
        if (
            is_cut
            and not self.first.pages
            and self.shown + self.page_size < (self.first.hinted or 0)
        ):
            return True
        return self.shown == self.first.cap or 0 < self.shown <= (self.first.floor or 0)

    @property
    def ends_before_pager(self) -> bool:
        """Whether full pages gave out, though the first one's pager showed more."""
        has_more = self.pages < (self.first.last_number or 0) + 1 - self.started_at
        is_abrupt = self.pages == 1 or not self.is_last_page_new
        return has_more and is_abrupt and self.ends_on_full_page

    @property
    def lacking(self) -> int:
        counted = min(max(self.shown, self.held), self.held * (1 + _MOST_REPEATS))
        return max(0, (self.stated or 0) - int(counted))

    @property
    def is_short(self) -> bool:
        slack = max(_SLACK_ROWS, _SLACK_SHARE * (self.stated or 0))
        return self.lacking >= min(slack, max(self.page_size, _SLACK_ROWS))


def judge(seen: EndEvidence) -> Verdict:
    stated, pages = seen.stated, seen.last.pages or seen.first.pages
    if seen.stop == "known rows":
        return Verdict(Message("verdict.caught_up"))
    if seen.says_capped and stated in (None, seen.shown):
        return _stopped_short(seen, "verdict.says_capped", "capped")
    if stated is not None and not seen.is_short and (not seen.lacking or not _way_on(seen)):
        # A list that has just outgrown its cap lacks only a few rows, and ends on a full page.
        may_be_capped = bool(seen.lacking) and seen.is_last_page_full
        return Verdict(held_of(seen.held, stated), is_whole=not (may_be_capped or seen.is_rolling))
    if seen.stop == "off-site":
        return Verdict(Message("verdict.leaves_site", page=seen.pages), "off-site")
    if seen.stop == "endless repeats":
        return Verdict(Message("verdict.repeating"), "repeated rows")
    held = held_of(seen.held, stated)
    if pages and stated is None:
        held = Message("verdict.pages_read", stated=pages, pages=seen.pages)
    if seen.last.wants_login:
        return Verdict(Message("verdict.rest_for_login", held=held), "login")
    way_on = _way_on(seen)
    # A cap on data that starts with its oldest rows hides just what is new.
    if way_on in ("more data", "round number") and seen.has_caught_up and seen.starts_with_newest:
        return Verdict(Message("verdict.cap_caught_up", held=held))
    if way_on == "round number":
        return Verdict(Message("verdict.round_number", held=held), "capped")
    if way_on:
        return Verdict(Message(_WAYS_ON[way_on], held=held), UNFOLLOWED)
    if seen.is_short or (pages and seen.pages < pages) or seen.has_counted_on:
        return _cut_off(seen, held)
    return _by_its_end(seen, held, has_page_count=bool(pages))


def _by_its_end(seen: EndEvidence, held: Message, *, has_page_count: bool) -> Verdict:
    """Judge a list that shows no way on, and has no total to be held to."""
    if seen.ends_before_pager and not has_page_count:
        return _stopped_short(seen, "verdict.gave_out", "ended early")
    if 0 < seen.twice < seen.pages:
        return Verdict(Message("verdict.page_twice", held=held, page=seen.twice), "repeated rows")
    if seen.is_back_at_start and seen.pages > 1 and seen.ends_on_full_page and not has_page_count:
        return _stopped_short(seen, "verdict.sent_back", "ended early")
    if seen.stop == "repeats":
        message = Message("verdict.repeats", pages=seen.pages)
    else:
        code = "verdict.pager_ended" if seen.pages > 1 else "verdict.no_way_on"
        message = Message(code, pages=seen.pages, held=seen.held)
    return Verdict(message, is_whole=not seen.is_rolling)


def doubt_about(seen: EndEvidence) -> Message | None:
    """Return what a list that was judged complete has in common with one that was cut off."""
    if seen.stated or seen.first.pages or seen.pages < 2 or not seen.ends_on_full_page:
        return None
    if not seen.is_last_page_new:
        return Message("verdict.doubt_next", held=seen.held)
    is_round = is_usual_cap(seen.shown) or not seen.pages % _ROUND_PAGES
    return Message("verdict.doubt_round", held=seen.held) if is_round else None


def held_of(held: int, stated: int | None) -> Message:
    return Message(
        "verdict.held" if stated is None else "verdict.total_held", held=held, stated=stated
    )


def _way_on(seen: EndEvidence) -> WayOn | None:
    """A request that was guessed from a script proves nothing unless it brings new rows."""
    is_ignored = (
        seen.stop in ("repeats", "wrong guess") and seen.pages == 1 and seen.first.pages != 1
    )
    return "pager script" if is_ignored and seen.first.is_scripted else seen.last.way_on


def _stopped_short(seen: EndEvidence, code: str, reason: str) -> Verdict:
    held = held_of(seen.held, None)
    if seen.has_caught_up:
        return Verdict(Message("verdict.cap_caught_up", held=held))
    return Verdict(Message(code, held=held, number=seen.first.last_number), reason)


def _cut_off(seen: EndEvidence, held: Message) -> Verdict:
    """Judge a list that ended before its total or its page count, or that began midway."""
    if 2 * seen.pages < seen.earlier_pages and not seen.is_rolling:
        early = Message("lists.ended_early", pages=seen.pages, before=seen.earlier_pages)
        return Verdict(Message("verdict.pager_broken", held=held, early=early), "ended early")
    if seen.has_caught_up:
        return Verdict(Message("verdict.cap_caught_up", held=held))
    if seen.started_at > 1:
        return Verdict(Message("verdict.started_midway", held=held, page=seen.started_at), "capped")
    if seen.pages == 1:
        return Verdict(Message("verdict.one_page", held=held), UNFOLLOWED)
    return Verdict(Message("verdict.capped", held=held, pages=seen.pages), "capped")

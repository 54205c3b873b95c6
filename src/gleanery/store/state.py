"""Every struct that is stored inside a cell of the database, or in a file beside it.

Their fields are stored by name. A field with a default may be added freely. Any other change
needs a step in `migrations/`, and tests/store/test_formats_layouts.py fails until it has one.
"""

from __future__ import annotations

from typing import Literal, TypeVar

from msgspec import Struct, field, msgpack

from gleanery import messages
from gleanery.news.drift import Drift
from gleanery.pages.request import Request
from gleanery.rules.paging.date_range import DateRange
from gleanery.rules.paging.ending import Ending
from gleanery.rules.paging.leads import Lead

_T = TypeVar("_T")

LOCATIONS = {
    "_sources.state of a list": "store.state.ListState",
    "_sources.state of a site or topic": "store.state.WalkState",
    "_sources.evidence": "store.state.Evidence",
    "_tasks.note of a list page": "store.state.PagerState",
    "_validators.memo of a list page": "store.state.ListPageMemo",
    "_validators.memo of a site page": "store.state.Visit",
    "_observations.observation": "store.state.Observation",
    # These are defined with their behaviour, or are part of the public API.
    "_tasks.request": "pages.request.Request",
    "_sources.options": "crawl.options.CrawlOptions",
    "_rules.baseline": "rules.repair.baseline.Baseline",
    "_runs.report": "store.runs.Report",
    "_imports.remarks": "importer.reports.Remarks",
    "_imports.digest": "importer.rereading.Reading",
    "_patent_originals.data": "patents.family.Family",
    "_background_jobs.job": "background.process.BackgroundJob",
    "_nodes.nodes": "store.nodes.NodeStatus",
    "secrets/": "store.secrets.Secrets",
    "secrets/ logins": "fetch.access.Login",
}
"""Where each is kept. What a `Consumer` derives is not here: a new version of it is rebuilt."""

pack = msgpack.Encoder().encode
"""For what is stored with every page. The rest is JSON, which is easier to inspect."""


def unpack(data: bytes, kind: type[_T]) -> _T:
    return msgpack.decode(data, type=kind)


def dumps(state: Struct) -> str:
    return messages.dumps(state)


def loads(text: str, kind: type[_T]) -> _T:
    """Read a source's state, which is empty before its first run."""
    return messages.loads(text or "{}", kind)


class Evidence(Struct, omit_defaults=True):
    """What comparing a source's passes has shown."""

    drifts: list[Drift] = []
    volatile_slots: set[int] = set()
    """The slots that hold little but what drifts, and so are no part of a row's key."""
    link_noise: set[str] = set()
    has_lost_key: bool = False
    """Without their noise, the links that were the rule's identity tell no rows apart."""
    doubts_noise: bool = False
    """This pass learned noise from a page on which no link was as before, as with reposts."""
    ignored: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()
    drifting: tuple[str, ...] = ()
    """The rule's word on its fields, for a review that comes before any row of its run."""
    first_ids: list[int] = []
    """For each of the latest passes, the lowest id that it can have given out."""
    began: float = 0.0
    interval: float = 0.0
    """Seconds between the starts of the last two passes."""
    first_pass_after_upgrade: int = 0
    """Up to this pass, records may hold hidden text that release 0.1.0 read. 0 for a new source."""


class SortEvidence(Struct):
    """Whether a list is newest-first: dates or serial numbers fall from first page to last."""

    first: dict[int, float] = {}
    """The median on the first page, of each column that fell down that page."""
    falls: bool = False
    news_on_top: bool | None = None
    """Whether a full pass found its new records at the top. Once False, it stays so."""

    @property
    def is_newest_first(self) -> bool:
        return self.falls if self.news_on_top is None else self.news_on_top

    def see_news(self, *, on_top: bool) -> None:
        self.news_on_top = on_top and self.news_on_top is not False


class Verdict(Struct, frozen=True):
    """Whether a pass has read its whole list."""

    message: messages.Text
    """The evidence, or else the cause and the remedy."""
    failure: str = ""
    """Why it is incomplete, as a key to count by; "" if it is complete."""
    is_whole: bool = False
    """Every listed row was seen, so that one which was not is missing."""


class Split(Struct):
    """A search with a date range, which is read in parts if the site caps it."""

    request: Request
    current: DateRange
    whole: Ending
    """What the first page of the whole range said."""
    pending: list[DateRange] = []
    """The last of these is read next."""
    previous: tuple[int, DateRange] | None = None
    """The last range that seemed capped, after the hash of its first page."""
    parts: int = 0
    shown: int = 0
    """The most rows that any range gave before it was halved."""
    has_gap: bool = False
    """One day alone was over the cap."""
    failure: Verdict | None = None


class ListState(Struct):
    """What a list source remembers between runs."""

    sites: set[str] = set()
    first: Ending = Ending()
    """What the first page said of the list's length."""
    page_size: int = 0
    is_feed: bool = False
    last_record: int = 0
    """Records up to this id were held before this pass."""
    split: Split | None = None
    cap: int = 0
    """The most rows that the site has shown for a search that had more."""
    pages: int = 0
    """The list's length when it was last read to its end."""
    order: SortEvidence = field(default_factory=SortEvidence)
    has_gate: bool = False
    """The list's own pages have a login box or a CAPTCHA, so one is no sign of trouble."""
    verdict: Verdict | None = None
    """Set when this pass has gone as far as it can."""
    was_retried: bool = False
    was_clean: bool = False
    """The last pass ended, and with no failure."""


class Trial(Struct):
    """A parameter that may page a list, and the request for the second page if it does."""

    counter: str
    """Empty for the request that shows whether the site knows the parameter tried before it."""
    request: Request


class PagerState(Struct, omit_defaults=True):
    """What the list pages before this one were like."""

    known: int = 0
    """Pages in a row with nothing new or changed."""
    repeated: int = 0
    """Pages in a row whose rows this pass had all seen."""
    first: int = 0
    last: int = 0
    """Hashes of the first page's records and of the previous page's."""
    had_news: bool = False
    rows: int = -1
    """How many the previous page had."""
    has_shrunk: bool = False
    """It had fewer than the one before it, as a last page has."""
    frames: list[str] = []
    """Other frames in which to look for the list."""
    shown: int = 0
    """Rows so far, but for pages that were served twice."""
    ends_known: bool = False
    """The last of them was held before this pass."""
    trials: list[Trial] = []
    """This request is the first of these, and is yet to be proved."""
    first_rows: list[int] = []
    """For that, hashes of the first page's rows."""
    is_part: bool = False
    """The page is of a part of the search's date range."""
    is_extra: bool = False
    """It is page 0, asked for after the last."""
    started_at: int = 1
    """The number of the page that the pass started from."""
    is_asked_again: bool = False
    """The request is the one before over again, as the session knows which page is next."""
    twice: int = 0
    """The first page that was an earlier one over again."""
    leads: list[Lead] = []
    """This request is for the first of these, and is yet to be proved."""
    led_by: str = ""
    """The wording of a lead that was proved."""
    known_letters: int = 0
    """Leads that had only rows already read."""


class ListPageMemo(Struct):
    """A list page's records and next page, to be used again after a 304."""

    ids: list[int]
    next: Request | None


class Keyword(Struct, frozen=True):
    """One axis of a topic's centroid."""

    name: str
    terms: tuple[str, ...]
    weight: float
    """Below zero for a term that marks the counter-examples."""


class Centroid(Struct, frozen=True):
    keywords: tuple[Keyword, ...]
    typical: float
    """The cosine of a page that is just relevant."""


class WalkState(Struct):
    """What a site or topic source remembers between runs."""

    sites: set[str] = set()
    session_ids: set[str] = set()
    lists: dict[int, int] = {}
    """The source of each gathered template, with its rule."""
    began: float = 0.0
    centroid: Centroid | None = None
    """A topic's, once its examples have been read."""
    topic: str = ""
    """A hash of the topic and strategy that the pass began with."""


class Visit(Struct, omit_defaults=True):
    """A site page's links and records, to be used again after a 304."""

    content_hash: int
    links: list[tuple[str, str]]
    """URL and anchor text."""
    record: int | None = None
    source: int | None = None
    rows: list[int] = []
    next: Request | None = None
    has_new_rows: bool = False


class LinkFeatures(Struct, omit_defaults=True, gc=False):
    """What a page shows of one of its links. Keywords are indexes into the topic's centroid."""

    in_content: bool
    terms: tuple[int, ...]
    forms: tuple[int, int]
    """The anchor's shape, and the URL's folder."""
    context: tuple[int, int]
    """The words before and after it."""
    named: list[int] = []
    """The keywords in the anchor or the URL."""
    share: float = 0.0
    """How much of the anchor they make up."""
    near: list[int] = []
    close: list[int] = []
    patterns: tuple[int, ...] = ()
    """The patterns that its URL fits, the narrowest first."""
    is_index: bool = False
    """It seems to lead to a page of links: an index, or a step of a breadcrumb trail."""
    vector: bytes = b""
    """What its anchor means, if the workspace has a sentence model and the link is new."""


class CandidateLink(Struct, gc=False):
    """A link that may be followed, or that has been."""

    key: bytes
    leaves_site: bool
    features: LinkFeatures


class Observation(Struct):
    """One request of a topic crawl. Replaying these in order restores a strategy's whole state."""

    key: bytes
    site: str
    depth: int
    closeness: float
    score: float
    keywords: list[int]
    opening: list[int]
    terms: list[int]
    links: list[CandidateLink]
    kind: Literal["page", "example", "sitemap", "failure"] = "page"
    patterns: tuple[int, ...] = ()
    record: int | None = None
    vector: bytes = b""
    """What its opening means, if the workspace has a sentence model."""

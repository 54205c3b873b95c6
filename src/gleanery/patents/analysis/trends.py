"""Tables by year: counts, the life cycle with its S-curve, and the terms that are on the rise."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain, islice, pairwise
from math import log, sqrt

from gleanery.messages import Message
from gleanery.patents.analysis import s_curve
from gleanery.patents.analysis.corpus import Corpus, Values
from gleanery.patents.analysis.rankings import counted
from gleanery.patents.analysis.results import UNKNOWN, Cell, StatisticsTable
from gleanery.text.fold import has_han
from gleanery.text.pipeline import Pipeline
from gleanery.text.words import STOP_WORDS

_SERIES = 10  # Columns of a table by year.
_RECENT_SHARE = 1 / 3
_LEAST_FAMILIES, _LEAST_OWNERS = 5, 3  # Fewer is one applicant's batch of filings, not a trend.
_MOST_FAMILIES = 0.5  # A term in most titles is what the export was searched for.
_LEAST_Z = 3.09  # A chance of 1 in 1,000 for a term whose share has not changed.
_WITHIN_PHRASE = 0.7  # A word that mostly stands in one phrase is shown as that phrase.
_MOST_TERMS = 100
_TOKEN = re.compile(r"[^\W\d_][\w-]*|\S")
# The grammar of titles, whatever they are about.
_TITLE_WORDS = STOP_WORDS | frozenset(
    """
    apparatus based comprise comprises comprising connected containing device devices eg ie include
    includes including involves method methods obtain obtained one process provided system systems
    thereof two use used useful using whose 一种 方法 装置 系统 及其 用于 基于
    """.split()  # noqa: SIM905
)


def _span(years: Iterable[int]) -> range:
    known = set(years)
    return range(min(known, default=1), max(known, default=0) + 1)


def years(corpus: Corpus) -> StatisticsTable:
    filed, published = Counter(corpus.years.values()), Counter(corpus.publication_years.values())
    rows: list[list[Cell]] = [
        [str(year), filed[year], published[year], corpus.note_on(year)]
        for year in _span(filed | published)
    ]
    missing = [len(corpus.records) - counts.total() for counts in (filed, published)]
    rows += [[UNKNOWN, *missing, ""]] if any(missing) else []
    header = ["year", "first priority", "first publication", "note"]
    return StatisticsTable("Families by year", Message("statistics.years"), header, rows)


def by_year(corpus: Corpus, title: str, values: Values) -> StatisticsTable:
    ranked = sorted(counted(values).items(), key=lambda pair: (-pair[1], pair[0]))
    leaders = [value for value, _ in ranked if value != UNKNOWN][:_SERIES]
    counts = Counter(
        (year, value)
        for record, own in values.items()
        if (year := corpus.years.get(record))
        for value in own
        if value in leaders
    )
    rows: list[list[Cell]] = [
        [str(year), *(counts[year, value] for value in leaders), corpus.note_on(year)]
        for year in _span(year for year, _ in counts)
    ]
    return StatisticsTable(title, Message("statistics.by_year"), ["year", *leaders, "note"], rows)


def life_cycle(corpus: Corpus) -> tuple[StatisticsTable, StatisticsTable]:
    """Return the table by year, and that of the curve which was fitted to its complete years."""
    filed, span = Counter(corpus.years.values()), _span(corpus.years.values())
    owners: dict[int, set[str]] = defaultdict(set)
    for record, year in corpus.years.items():
        owners[year].update(corpus.owners.get(record, ()))
    totals = dict(zip(span, accumulate(filed[year] for year in span), strict=True))
    complete = {year: n for year, n in totals.items() if year <= corpus.last_complete_year}
    curve = s_curve.fit(complete)
    rows: list[list[Cell]] = [
        [
            *(str(year), filed[year], len(owners[year]), total),
            *(round(curve.at(year)) if curve else "", corpus.note_on(year)),
        ]
        for year, total in totals.items()
    ]
    header = ["year", "families", "assignees", "cumulative", "fitted", "note"]
    cycle = StatisticsTable("Life cycle", Message("statistics.life_cycle"), header, rows)
    return cycle, _curve_table(curve, complete)


def _curve_table(curve: s_curve.Logistic | None, complete: dict[int, int]) -> StatisticsTable:
    rows: list[list[Cell]] = []
    if curve is None:
        note = Message("statistics.no_curve", least=s_curve.LEAST_YEARS)
    else:
        first, last = min(complete), max(complete)
        rows = [["R²", round(curve.r_squared, 3)], ["growth rate a year", round(curve.rate, 3)]]
        if curve.midpoint > last - s_curve.YEARS_PAST_MIDPOINT:
            note = Message("statistics.still_growing", first=first, last=last)
        elif not curve.explains(complete):
            note = Message("statistics.not_s_shaped", first=first, last=last)
        else:
            note = Message("statistics.s_curve", first=first, last=last)
            rows += [
                ["saturation (families)", round(curve.saturation)],
                ["midpoint", f"{curve.midpoint:.1f}"],
                ["years from 10% to 90%", round(log(81) / curve.rate, 1)],
                ["reached (%)", round(100 * curve.at(last) / curve.saturation)],
            ]
    return StatisticsTable("S-curve", note, ["measure", "value"], rows)


def rising_terms(corpus: Corpus) -> StatisticsTable:
    """Compare the share of titles that have a term, in the latest years and before them."""
    titled = {record: year for record, year in corpus.years.items() if corpus.titles[record]}
    in_order = sorted(titled.values())
    header = ["term", "recent families", "recent (%)", "earlier (%)", "z"]
    if not in_order or in_order[0] == in_order[-1]:
        return StatisticsTable("Rising terms", Message("statistics.one_year"), header, [])
    since = max(in_order[int(len(in_order) * (1 - _RECENT_SHARE))], in_order[0] + 1)
    pipeline = Pipeline()
    recent = {r: _terms(corpus.titles[r], pipeline) for r, year in titled.items() if year >= since}
    now = Counter(chain.from_iterable(recent.values()))
    most = _MOST_FAMILIES * len(titled)
    common = {term for term, count in now.items() if _LEAST_FAMILIES <= count <= most}
    # Some offices and kinds publish sooner, and so fill the latest years with their own wording.
    strata: dict[object, tuple[_Sample, _Sample]] = defaultdict(lambda: (_Sample(), _Sample()))
    for record in titled:
        terms = recent[record] if record in recent else _terms(corpus.titles[record], pipeline)
        stratum = corpus.number_of(record)[:2], corpus.kinds.get(record) == ["utility model"]
        strata[stratum][record in recent].add(common.intersection(terms))
    before = sum((early.counts for early, _ in strata.values()), Counter[str]())
    scores = _z_scores(strata.values())
    rising = [t for t, z in scores.items() if z >= _LEAST_Z and now[t] + before[t] <= most]
    in_phrases = {
        word
        for phrase in rising
        if " " in phrase
        for word in phrase.split()
        if now[phrase] >= _WITHIN_PHRASE * now[word]
    }
    rising.sort(key=lambda term: (-scores[term], term))
    shown = (t for t in rising if t not in in_phrases and _is_widespread(t, recent, corpus))
    rows: list[list[Cell]] = []
    for term in islice(shown, _MOST_TERMS):
        shares = now[term] / len(recent), before[term] / (len(titled) - len(recent))
        rows.append([term, now[term], *(round(100 * s, 2) for s in shares), round(scores[term], 1)])
    return StatisticsTable("Rising terms", Message("statistics.rising", since=since), header, rows)


class _Sample:
    """Some titles: how many, and how many of them have each term."""

    def __init__(self) -> None:
        self.size = 0
        self.counts: Counter[str] = Counter()

    def add(self, terms: Iterable[str]) -> None:
        self.size += 1
        self.counts.update(terms)


def _terms(title: str, pipeline: Pipeline) -> tuple[str, ...]:
    """Return a title's words, and its pairs of words that stand together."""
    tokens = pipeline.words(title) if has_han(title) else _TOKEN.findall(title.lower())
    words = [token if len(token) > 1 and token not in _TITLE_WORDS else "" for token in tokens]
    return (*{*words, *[f"{a} {b}" for a, b in pairwise(words) if a and b]} - {""},)


def _z_scores(strata: Iterable[tuple[_Sample, _Sample]]) -> dict[str, float]:
    """The Cochran-Mantel-Haenszel test: each stratum's later titles against its earlier ones."""
    excess: dict[str, float] = defaultdict(float)
    variance: dict[str, float] = defaultdict(float)
    for early, late in strata:
        size = early.size + late.size
        for term, hits in (early.counts + late.counts).items() if early.size and late.size else ():
            excess[term] += late.counts[term] - hits * late.size / size
            variance[term] += early.size * late.size * hits * (size - hits) / size**2 / (size - 1)
    return {term: excess[term] / sqrt(spread) for term, spread in variance.items() if spread}


def _is_widespread(term: str, recent: dict[int, tuple[str, ...]], corpus: Corpus) -> bool:
    owners: set[object] = set()
    for record, terms in recent.items():
        if term in terms:
            owners.add(corpus.owner_of(record) or record)
            if len(owners) == _LEAST_OWNERS:
                return True
    return False

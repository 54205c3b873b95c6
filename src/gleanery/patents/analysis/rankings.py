"""Tables that rank countries, owners, inventors, classes and citations by their families."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from rapidfuzz.distance import Indel

from gleanery.messages import Message
from gleanery.patents import citations, names
from gleanery.patents.analysis.corpus import Corpus, Values
from gleanery.patents.analysis.results import UNKNOWN, Cell, StatisticsTable
from gleanery.patents.owners import GROUP
from gleanery.store import patent_citations
from gleanery.store.patents import DOCUMENTS, FAMILIES

_NAMES_LISTED = 10  # In one cell. The table by name has all.
_OWNERS_COMPARED = 2000  # Merging smaller ones would move no ranking.
_LEAST_FOR_SLIP = 8  # Shorter names that differ by a letter are mostly different firms.
_LEAST_STEM = 3
_LEAST_IN_YEAR = 10  # With fewer families, any field looks concentrated.


def ranked(rows: Iterable[list[Cell]], by: int = 1) -> list[list[Cell]]:
    return sorted(rows, key=lambda row: (-int(row[by]), row))


def counted(values: Values) -> Counter[str]:
    return Counter(chain.from_iterable(values.values()))


def ranking(title: str, note: str, name: str, values: Values) -> StatisticsTable:
    rows = ranked([value, count] for value, count in counted(values).items())
    return StatisticsTable(title, note, [name, "families"], rows)


def flows(corpus: Corpus) -> StatisticsTable:
    pairs = Counter(
        (corpus.origins[record][0], market)
        for record, markets in corpus.countries.items()
        for market in markets
        if market != "WO"
    )
    rows = ranked(([*pair, count] for pair, count in pairs.items() if pair[0] != UNKNOWN), by=2)
    header = ["origin", "market", "families"]
    return StatisticsTable("From origin to market", Message("statistics.flows"), header, rows)


def assignees(corpus: Corpus) -> StatisticsTable:
    def listed(owner: str) -> str:
        own = corpus.names[owner]
        shown = [f"{name} ({count})" for name, count in own.most_common(_NAMES_LISTED)]
        return "; ".join(shown + ["…"] * (len(own) > _NAMES_LISTED)) if len(own) > 1 else ""

    rows = ranked([o, n, corpus.codes[o], listed(o)] for o, n in counted(corpus.owners).items())
    header = ["assignee", "families", "code", "names"]
    return StatisticsTable("Families by assignee", Message("statistics.assignees"), header, rows)


def assignee_names(corpus: Corpus) -> StatisticsTable:
    rows = ranked(
        [name, count, owner if owner != name else ""]
        for owner, own in corpus.names.items()
        for name, count in own.items()
    )
    note, header = Message("statistics.assignee_names"), ["name", "families", "counted under"]
    return StatisticsTable("Families by assignee's name", note, header, rows)


# Derwent and the EPO write UNIV KYOTO for Kyoto University, and leave out "of".
_UNIVERSITY = re.compile(r"^(?:(.+) univ$|univ of (.+))")


def assignee_proposals(corpus: Corpus) -> StatisticsTable:
    """Pair each owner with a larger one whose name it repeats, extends or nearly has."""
    by_start: dict[str, list[tuple[str, int, str]]] = defaultdict(list)
    rows: list[list[Cell]] = []
    for owner, count in counted(corpus.owners).most_common(_OWNERS_COMPARED):
        core = _UNIVERSITY.sub(r"univ \1\2", names.core(owner.removesuffix(GROUP)))
        earlier = by_start[core[:_LEAST_STEM]]
        for larger, larger_count, other in earlier:
            short, long = sorted((core, other), key=len)
            extends = len(short) >= _LEAST_STEM and long.startswith(f"{short} ")
            # Derwent has told apart the owners that it gave codes.
            has_two_codes = corpus.codes[owner] and corpus.codes[larger]
            if core and not has_two_codes and (extends or _is_slip(core, other)):
                rows.append([larger, larger_count, owner, count])
                break
        earlier.append((owner, count, core))
    header = ["assignee", "families", "may include", "its families"]
    note = Message("statistics.assignee_proposals")
    return StatisticsTable("Assignees that may be one", note, header, ranked(rows))


def _is_slip(one: str, other: str) -> bool:
    """Whether names differ only in their spaces, or by one letter more or less."""
    distance = Indel.distance(one.replace(" ", ""), other.replace(" ", ""), score_cutoff=1)
    return distance <= (len(one) >= _LEAST_FOR_SLIP)


def concentration(corpus: Corpus) -> StatisticsTable:
    by_year: dict[int, list[list[str]]] = defaultdict(list)
    for record, owners in corpus.owners.items():
        if record in corpus.years:
            by_year[corpus.years[record]].append(owners)
    periods = [("all", list(corpus.owners.values()))] * bool(corpus.owners)
    periods += [
        (str(year), by_year[year])
        for year in sorted(by_year)
        if len(by_year[year]) >= _LEAST_IN_YEAR
    ]
    rows: list[list[Cell]] = []
    for period, families in periods:
        shares: dict[str, float] = defaultdict(float)
        for owners in families:
            for owner in owners:
                shares[owner] += 100 / len(owners) / len(families)
        four = sum(sorted(shares.values())[-4:])
        hhi = sum(share**2 for share in shares.values())
        note = corpus.note_on(int(period)) if period != "all" else ""
        rows.append([period, len(families), len(shares), round(four, 1), round(hhi), note])
    header = ["year", "families", "assignees", "CR4 (%)", "HHI", "note"]
    return StatisticsTable(
        "Concentration", Message("statistics.concentration", least=_LEAST_IN_YEAR), header, rows
    )


def inventors(corpus: Corpus) -> StatisticsTable:
    spellings: dict[tuple[str, ...], str] = {}
    counts = Counter(
        (spellings.setdefault(names.person_key(name), name), corpus.owner_of(record))
        for record, people in corpus.values("inventors", "name").items()
        for name in people
    )
    rows = ranked([name, count, owner] for (name, owner), count in counts.items())
    header = ["inventor", "families", "assignee"]
    return StatisticsTable("Families by inventor", Message("statistics.inventors"), header, rows)


def most_cited(corpus: Corpus) -> StatisticsTable:
    store, titles = corpus.store, dict[str, str]()
    for tables, found in (
        (FAMILIES, dict(patent_citations.families_of(store, corpus.citers))),
        (DOCUMENTS, DOCUMENTS.find(store, corpus.citers)),
    ):
        of_record = tables.values(store, "title", found.values())
        titles |= {key: of_record[record] for key, record in found.items()}
    return StatisticsTable(
        "Patents most cited by these families",
        Message("statistics.most_cited"),
        ["patent", "citing families", "title"],
        ranked([key, len(citers), titles.get(key, "")] for key, citers in corpus.citers.items()),
    )


def most_cited_families(corpus: Corpus) -> StatisticsTable:
    return StatisticsTable(
        "These families, by citations received",
        Message("statistics.most_cited_families"),
        ["family", "cited by", "source", "as of", "title"],
        ranked(
            [corpus.accessions[record], said.count, said.source, said.as_of, corpus.titles[record]]
            for record, sources in citations.cited_by(corpus.store, corpus.members).items()
            for said in sources
            if said.count
        ),
    )

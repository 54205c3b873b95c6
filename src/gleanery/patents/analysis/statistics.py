"""All the tables and networks of some families. Everything counts families, never documents."""

from __future__ import annotations

from datetime import date

from gleanery.errors import NotFoundError, UsageError
from gleanery.messages import Message
from gleanery.patents import filters
from gleanery.patents.analysis import rankings, trends
from gleanery.patents.analysis.corpus import Corpus, distinct, main_groups, subclasses
from gleanery.patents.analysis.networks import COMMONEST, Citations, co_occurrence
from gleanery.patents.analysis.rankings import ranking
from gleanery.patents.analysis.results import Network, Statistics, StatisticsTable
from gleanery.patents.options import PatentFilter
from gleanery.patents.size_limits import without_cycle_collection
from gleanery.store import patent_filters, patents
from gleanery.store.database import Store


def statistics(
    store: Store, where: PatentFilter | None, top: int | None, *, by_name: bool, individuals: bool
) -> Statistics:
    """Count the chosen families. `top` cuts the rankings, but never years, paths or networks."""
    if top is not None and top < 1:
        raise UsageError("patents.bad_top")
    records = filters.select(store, where)
    if not records:
        raise NotFoundError("patents.none_chosen" if where else "patents.none_held")
    with without_cycle_collection():
        corpus = Corpus(store, records, by_name=by_name, individuals=individuals)
        tables, networks = _analyse(corpus, top)
    notes = filters.notes(store, where)
    if corpus.people_left_out:
        notes.append(Message("statistics.individuals", count=corpus.people_left_out))
    if not where and (lone := patents.count_lone_documents(store)):
        notes.append(Message("statistics.lone_documents", count=lone))
    unknown = list(filters.in_no_family(store, where).values())
    chosen_by, today = where.describe() if where else "", date.today().isoformat()
    return Statistics(len(records), chosen_by, today, tables, networks, unknown, notes)


def _analyse(
    corpus: Corpus, top: int | None
) -> tuple[dict[str, StatisticsTable], dict[str, Network]]:
    def cut(table: StatisticsTable) -> StatisticsTable:
        table.rows = table.rows[:top]
        return table

    ipc, groups = subclasses(corpus.ipc), main_groups(corpus.ipc)
    cpc = main_groups(distinct(patent_filters.classes(corpus.store, "cpc", corpus.records)))
    manual = corpus.values("manual_codes", "code")
    each_class, each_office = Message("statistics.classes"), Message("statistics.countries")
    by_country = ranking(
        "Families by country of publication", each_office, "country", corpus.countries
    )
    first_filing = Message("statistics.origins")
    by_origin = ranking("Families by country of origin", first_filing, "country", corpus.origins)
    life_cycle, curve = trends.life_cycle(corpus)
    citations = Citations(corpus)
    tables = {
        "years": trends.years(corpus),
        "life_cycle": life_cycle,
        "s_curve": curve,
        "countries": cut(by_country),
        "origins": cut(by_origin),
        "flows": cut(rankings.flows(corpus)),
        "kinds": ranking("Families by kind", Message("statistics.kinds"), "kind", corpus.kinds),
        "countries_by_year": trends.by_year(corpus, "Countries by year", corpus.countries),
        "origins_by_year": trends.by_year(corpus, "Origins by year", corpus.origins),
        "assignees": cut(rankings.assignees(corpus)),
        "assignee_names": cut(rankings.assignee_names(corpus)),
        "assignees_by_year": trends.by_year(corpus, "Assignees by year", corpus.owners),
        "concentration": rankings.concentration(corpus),
        "inventors": cut(rankings.inventors(corpus)),
        "assignee_proposals": cut(rankings.assignee_proposals(corpus)),
        "ipc": cut(ranking("Families by IPC subclass", each_class, "IPC subclass", ipc)),
        "ipc_groups": cut(
            ranking("Families by IPC main group", each_class, "IPC main group", groups)
        ),
        "cpc_groups": cut(ranking("Families by CPC main group", each_class, "CPC main group", cpc)),
        "manual_codes": cut(ranking("Families by manual code", each_class, "manual code", manual)),
        "ipc_by_year": trends.by_year(corpus, "IPC subclasses by year", ipc),
        "rising_terms": cut(trends.rising_terms(corpus)),
        "most_cited": cut(rankings.most_cited(corpus)),
        "most_cited_families": cut(rankings.most_cited_families(corpus)),
        **citations.tables(),
    }
    commonest = Message("statistics.commonest_together", count=COMMONEST)
    networks = {
        name: co_occurrence(corpus, title, note, values, most)
        for name, title, note, values, most in (
            (
                "co_assignees",
                "Co-assignees",
                Message("statistics.co_assignees"),
                corpus.owners,
                None,
            ),
            ("ipc_co_occurrence", "IPC co-occurrence", Message("statistics.together"), ipc, None),
            ("ipc_group_co_occurrence", "Main group co-occurrence", commonest, groups, COMMONEST),
            (
                "manual_code_co_occurrence",
                "Manual code co-occurrence",
                commonest,
                manual,
                COMMONEST,
            ),
        )
    }
    return tables, networks | citations.networks()

"""Networks of what occurs together, and of citations with their main paths."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import combinations, pairwise

from gleanery.messages import Message
from gleanery.patents.analysis.corpus import Corpus, Values
from gleanery.patents.analysis.main_path import Link, MainPaths, acyclic
from gleanery.patents.analysis.rankings import counted
from gleanery.patents.analysis.results import Cell, Edge, Network, NetworkNode, StatisticsTable

COMMONEST = 300
"""Of classes as fine as main groups, whose pairs would run to millions."""
KEY_ROUTES = 10
_TELLING_PATH = 4  # families


def co_occurrence(
    corpus: Corpus, title: str, note: str, values: Values, most: int | None = None
) -> Network:
    sizes = dict(sorted(counted(values).items(), key=lambda pair: (-pair[1], pair[0]))[:most])
    pairs: Counter[tuple[str, str]] = Counter()
    year_sums, dated = dict.fromkeys(sizes, 0), dict.fromkeys(sizes, 0)
    for record, own in values.items():
        kept = sorted(filter(sizes.__contains__, own))
        if len(kept) > 1:
            pairs.update(combinations(kept, 2))
        if year := corpus.years.get(record):
            for value in kept:
                year_sums[value] += year
                dated[value] += 1
    linked = {end for pair in pairs for end in pair}
    nodes = [
        NetworkNode(v, v, size, round(year_sums[v] / dated[v], 1) if dated[v] else None)
        for v, size in sizes.items()
        if v in linked
    ]
    edges = [Edge(*pair, n) for pair, n in sorted(pairs.items(), key=lambda p: (-p[1], p[0]))]
    return Network(title, note, directed=False, nodes=nodes, edges=edges)


class Citations:
    """The citations among the chosen families, and to outside patents that several cite."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        # Derwent lists a few publications in two families. They count for the first.
        family_of = {key: r for r, keys in reversed(corpus.members.items()) for key in keys}
        self._outside = {
            key: citers
            for key, citers in corpus.citers.items()
            if key not in family_of and len(citers) > 1
        }
        pairs = {
            (family_of[key], citer)
            for key, citers in corpus.citers.items()
            if key in family_of
            for citer in citers
        }
        self._records = sorted(
            {record for pair in pairs for record in pair},
            key=lambda record: (corpus.first_dates[record] or "9", corpus.accessions[record]),
        )
        node_of = {record: node for node, record in enumerate(self._records)}
        self._links = sorted((node_of[cited], node_of[citer]) for cited, citer in pairs)
        self._received = Counter(cited for cited, _ in pairs)
        self._paths = MainPaths(acyclic(self._links))
        self._main_path = self._paths.global_path()
        self._path_note = Message("statistics.main_path")
        if len(self._main_path) < _TELLING_PATH:
            self._path_note = Message("statistics.short_path", count=len(self._links))
        self._key_routes = self._paths.key_routes(KEY_ROUTES)

    def networks(self) -> dict[str, Network]:
        weights = self._paths.weights
        dropped = len(self._links) - len(weights)
        return {
            "citations": self._with_outside_patents(),
            "citations_acyclic": self._among_families(
                "Citations among the families",
                Message("statistics.acyclic", dropped=dropped),
                weights,
            ),
            "main_path": self._among_families(
                "Main path", self._path_note, pairwise(self._main_path)
            ),
            "key_routes": self._among_families(
                "Key routes", Message("statistics.key_routes", count=KEY_ROUTES), self._key_routes
            ),
        }

    def tables(self) -> dict[str, StatisticsTable]:
        corpus, weights = self._corpus, self._paths.weights

        def described(node: int) -> list[Cell]:
            record = self._records[node]
            year = str(corpus.years.get(record, ""))
            return [corpus.number_of(record), year, corpus.owner_of(record), corpus.titles[record]]

        onward: list[Cell] = [*(weights[link] for link in pairwise(self._main_path)), ""]
        routes = sorted(self._key_routes, key=lambda link: (-weights[link], link))
        return {
            "main_path": StatisticsTable(
                "Main path",
                self._path_note,
                ["SPC to the next", "patent", "year", "assignee", "title"],
                [[w, *described(node)] for node, w in zip(self._main_path, onward, strict=False)],
            ),
            "key_routes": StatisticsTable(
                "Key routes",
                Message("statistics.key_routes", count=KEY_ROUTES),
                ["SPC", "cited", "cited year", "citing", "citing year", "assignee", "title"],
                [[weights[a, b], *described(a)[:2], *described(b)] for a, b in routes],
            ),
        }

    def _node(self, record: int) -> NetworkNode:
        corpus = self._corpus
        return NetworkNode(
            corpus.accessions[record],
            corpus.number_of(record),
            self._received[record],
            corpus.years.get(record),
            corpus.titles[record],
            corpus.owner_of(record),
        )

    def _edge(self, link: Link, weight: int) -> Edge:
        cited, citing = (self._corpus.accessions[self._records[node]] for node in link)
        return Edge(citing, cited, weight)

    def _among_families(self, title: str, note: str, links: Iterable[Link]) -> Network:
        listed = list(links)
        nodes = (self._node(self._records[node]) for node in {n for link in listed for n in link})
        edges = [self._edge(link, self._paths.weights[link]) for link in listed]
        return Network(title, note, True, _heaviest_first(nodes), edges)

    def _with_outside_patents(self) -> Network:
        accessions, outside = self._corpus.accessions, self._outside
        edges = [self._edge(link, 1) for link in self._links]
        edges += [Edge(accessions[r], key, 1) for key in sorted(outside) for r in outside[key]]
        families = {*self._records, *(record for citers in outside.values() for record in citers)}
        nodes = [
            *map(self._node, families),
            *(NetworkNode(k, k, len(c)) for k, c in outside.items()),
        ]
        return Network(
            "Citations", Message("statistics.citations"), True, _heaviest_first(nodes), edges
        )


def _heaviest_first(nodes: Iterable[NetworkNode]) -> list[NetworkNode]:
    return sorted(nodes, key=lambda node: (-node.weight, node.id))

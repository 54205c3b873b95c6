"""Networks in the file formats of other programs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from html import escape

from gleanery.patents.analysis.results import Network, NetworkNode

# XML forbids control characters, and tabs and quotes would shift the other formats' columns.
_UNSAFE = re.compile('[\x00-\x1f"\ufffe\uffff]')
_NODE_KEYS = {
    "label": "string",
    "key": "string",
    "weight": "int",
    "year": "double",
    "title": "string",
    "owner": "string",
}
_LARGEST_INT = 2**31 - 1


def _plain(text: str) -> str:
    return _UNSAFE.sub(" ", text)


def _quoted(text: str) -> str:
    """People open these files in spreadsheets too, where a leading = starts a formula."""
    return f'"{_plain(text).lstrip("=+-@")}"'


def _numbered(network: Network) -> dict[str, int]:
    return {node.id: number for number, node in enumerate(network.nodes, 1)}


def _links(network: Network, separator: str) -> Iterable[str]:
    ids = _numbered(network)
    return (
        f"{ids[e.source]}{separator}{ids[e.target]}{separator}{e.weight}" for e in network.edges
    )


def _text(lines: Iterable[str], end: str = "\n") -> bytes:
    return end.join([*lines, ""]).encode()


def graphml(network: Network) -> bytes:
    """For Gephi, Cytoscape, yEd, igraph and NetworkX."""

    def data(node: NetworkNode) -> str:
        values = (node.label, node.id, node.weight, node.year, node.title, node.owner)
        return "".join(
            f'<data key="node_{name}">{escape(_plain(str(value)))}</data>'
            for name, value in zip(_NODE_KEYS, values, strict=True)
            if value not in (None, "")
        )

    ids = _numbered(network)
    # Search path counts grow exponentially with the depth of a graph.
    edge_type = "double" if any(edge.weight > _LARGEST_INT for edge in network.edges) else "int"
    keys = [*(("node", *key) for key in _NODE_KEYS.items()), ("edge", "weight", edge_type)]
    return _text(
        [
            '<?xml version="1.0" encoding="utf-8"?>',
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
            *(f'<key id="{o}_{n}" for="{o}" attr.name="{n}" attr.type="{t}"/>' for o, n, t in keys),
            f'<graph edgedefault="{"directed" if network.directed else "undirected"}">',
            *(f'<node id="n{ids[node.id]}">{data(node)}</node>' for node in network.nodes),
            *(
                f'<edge source="n{ids[edge.source]}" target="n{ids[edge.target]}">'
                f'<data key="edge_weight">{edge.weight}</data></edge>'
                for edge in network.edges
            ),
            "</graph></graphml>",
        ]
    )


def vosviewer_map(network: Network) -> bytes:
    """The items. The score colours VOSviewer's overlay view by year."""
    header = ["id", "label", "weight<Families>", "score<Avg. year>"]
    if network.directed:
        header = ["id", "label", "weight<Citations>", "score<Year>", "description"]
    rows = (
        [str(number), _quoted(node.label), str(node.weight), str(node.year or "")]
        # VOSviewer shows a description as HTML.
        + [_quoted(escape(f"{node.owner}: {node.title}".strip(": ")))] * network.directed
        for number, node in enumerate(network.nodes, 1)
    )
    return _text(map("\t".join, [header, *rows]))


def vosviewer_network(network: Network) -> bytes:
    return _text(_links(network, "\t"))


def pajek(network: Network) -> bytes:
    """Pajek needs Windows line ends, and a byte order mark before any text that is not ASCII."""
    lines = [
        f"*Vertices {len(network.nodes)}",
        *(f"{number} {_quoted(node.label)}" for number, node in enumerate(network.nodes, 1)),
        "*Arcs" if network.directed else "*Edges",
        *_links(network, " "),
    ]
    text = _text(lines, "\r\n")
    return text if text.isascii() else "\ufeff".encode() + text


def pajek_years(network: Network) -> bytes:
    """A partition of the vertices by year, with 0 where that is unknown."""
    years = (str(round(node.year or 0)) for node in network.nodes)
    return _text([f"*Vertices {len(network.nodes)}", *years], "\r\n")


WRITERS: dict[str, Callable[[Network], bytes]] = {
    "graphml": graphml,
    "net": pajek,
    "clu": pajek_years,
    "vosviewer-map.txt": vosviewer_map,
    "vosviewer-network.txt": vosviewer_network,
}
"""By the ending of the file's name."""

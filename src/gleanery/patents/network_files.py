"""Networks in the file formats of other programs."""

from __future__ import annotations

import re

from lxml.builder import ElementMaker
from lxml.etree import tostring

from gleanery.patents.statistics import Network

_GRAPHML = "http://graphml.graphdrawing.org/xmlns"


def _plain(text: str) -> str:
    """XML forbids control characters, and tabs and quotes would shift VOSviewer's columns."""
    return re.sub('[\x00-\x1f"\ufffe\uffff]', " ", text)


def graphml(network: Network) -> bytes:
    """For Gephi, Cytoscape, yEd, igraph and NetworkX."""
    make = ElementMaker(namespace=_GRAPHML, nsmap={None: _GRAPHML})
    ids = {node.id: f"n{number}" for number, node in enumerate(network.nodes, 1)}
    keys = [
        make.key({"id": f"{owner}_{name}", "for": owner, "attr.name": name, "attr.type": kind})
        for owner, name, kind in (
            ("node", "label", "string"),
            ("node", "key", "string"),
            ("node", "weight", "int"),
            ("edge", "weight", "int"),
        )
    ]
    nodes = (
        make.node(
            make.data(_plain(node.label), key="node_label"),
            make.data(_plain(node.id), key="node_key"),
            make.data(str(node.weight), key="node_weight"),
            id=ids[node.id],
        )
        for node in network.nodes
    )
    edges = (
        make.edge(
            make.data(str(edge.weight), key="edge_weight"),
            source=ids[edge.source],
            target=ids[edge.target],
        )
        for edge in network.edges
    )
    graph = make.graph(*nodes, *edges, edgedefault="directed" if network.directed else "undirected")
    return tostring(
        make.graphml(*keys, graph), encoding="utf-8", xml_declaration=True, pretty_print=True
    )


def vosviewer(network: Network) -> tuple[bytes, bytes]:
    """Return the map file and the network file, which VOSviewer opens as a pair."""
    ids = {node.id: number for number, node in enumerate(network.nodes, 1)}
    weight = "Citations" if network.directed else "Families"
    items = [f"id\tlabel\tweight<{weight}>\n"]
    items += [
        f"{ids[node.id]}\t{_plain(node.label).lstrip('=+-@')}\t{node.weight}\n"
        for node in network.nodes
    ]
    links = [f"{ids[edge.source]}\t{ids[edge.target]}\t{edge.weight}\n" for edge in network.edges]
    return "".join(items).encode(), "".join(links).encode()

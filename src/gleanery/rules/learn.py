"""Learning a rule for a page's main list."""

from __future__ import annotations

from selectolax.lexbor import LexborNode

from gleanery.pages.page import Page
from gleanery.rules.rule import Column, Rule


def _step(node: LexborNode) -> str:
    classes = [c for c in (node.attrs.get("class") or "").split() if c.replace("-", "").isalpha()]
    return ".".join([node.tag or "*", *classes[:1]])


def learn(page: Page) -> list[Rule]:
    """Return rules for the page's lists, best first; none when it has no main list."""
    groups: dict[str, list[LexborNode]] = {}
    for node in page.tree.css("body *:not(script, style)"):
        if node.parent:
            groups.setdefault(f"{_step(node.parent)} > {_step(node)}", []).append(node)
    lists = [(s, nodes) for s, nodes in groups.items() if len(nodes) >= 3]
    if not lists:
        return []
    selector, nodes = max(lists, key=lambda g: sum(len("".join(n.text().split())) for n in g[1]))
    columns: dict[str, Column] = {}
    for node in nodes[-1].traverse():
        text = node.text(deep=False).strip()
        step = _step(node)
        if "." not in step and node.parent and node.tag == "td":
            step += f":nth-child({list(node.parent.iter()).index(node) + 1})"
        name = step.rpartition(".")[2]
        if text and len({getattr(n.css_first(step), "text", str)() for n in nodes}) > 1:
            columns.setdefault(name, Column(name, step))
        if node.tag == "a":
            columns.setdefault("link", Column("link", step, "href"))
    return [Rule(selector, tuple(columns.values()), ("link",) if "link" in columns else ())]

"""Finding out whether a page works a label out from a number, by showing it other numbers."""

from __future__ import annotations

import re
from decimal import Decimal
from random import Random

from gleanery.crawl.browser.live_list import LiveList
from gleanery.fetch.browser.tab import Tab
from gleanery.pages.embedded_json import steps
from gleanery.rules.placeholders import moment_of, names_in
from gleanery.rules.rule import Rule
from gleanery.rules.watching.data_source import DataSource, aligned
from gleanery.rules.watching.formats import PLAIN_NUMBER, are_codes

# Past any threshold, and still exact in a script's floating point.
_FAR = 10**13


async def labels_follow_numbers(tab: Tab, drawn: Rule, taught: Rule, source: DataSource) -> bool:
    """Whether a label that was learned for a code changes when only amounts and counts do.

    "Small" may stand in every watched row, or go with a code there, and yet be `budget < 50000`.
    The page is loaded again with those numbers moved far up or down. Only the tab sees them.
    """
    labelled = [
        drawn.names.index(column.name)
        for column in taught.columns
        if column.labels
        and column.name in drawn.names
        and not (column.template and column.selector)
    ]
    if not labelled or taught.kind != "json" or not (keys := _quantities(taught, source)):
        return False
    names = "|".join(map(re.escape, keys))
    members = re.compile(rf'("(?:{names})"\s*:\s*"?)({PLAIN_NUMBER.pattern})'.encode())
    choose = Random(0).choice

    def moved(member: re.Match[bytes]) -> bytes:
        return member[1] + str(Decimal(member[2].decode()) + choose((-_FAR, _FAR))).encode()

    with tab.relay.edited(lambda body: members.sub(moved, body)):
        await tab.load()
        live = LiveList(tab, await tab.snapshot(), drawn)
        rows = live.rows
        # The server may have drawn the first page itself.
        if source.pages[0].is_navigation and len(source.pages) > 1 and await live.advance():
            rows = rows + live.rows
    before, records = zip(*source.pairs, strict=True)
    places = aligned(rows, records) if rows else {}
    return any(rows[now][at] != before[was][at] for now, was in places.items() for at in labelled)


def _quantities(rule: Rule, source: DataSource) -> list[str]:
    """Return the keys of the numbers that are no codes, ids or times."""
    records = [record for _, record in source.pairs]
    ids = {
        name
        for column in rule.columns
        if column.name in rule.identity or column.attribute
        for name in (column.selector, *names_in(column.template))
    }
    keys = []
    for name in records[0].keys() - ids:
        values = [value for record in records if (value := record.get(name))]
        is_number = all(map(PLAIN_NUMBER.fullmatch, values)) and not all(map(moment_of, values))
        if is_number and len(set(values)) > 1 and not are_codes(values):
            keys.append(steps(name)[-1])
    return keys

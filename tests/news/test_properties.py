"""Whatever is guessed about a list, each row of its latest pass is held just as it was shown."""

import itertools

from hypothesis import given
from hypothesis import strategies as st

from gleanery.store import catalog
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.identity import Shape

PIECES = [
    *"0123456789",
    "",
    " ",
    "\n",
    "/",
    ".",
    ",",
    ":",
    "-",
    "万",
    "k",
    "元",
    "天",
    "前",
    " ago",
]
PIECES += ["剩余", " days", "昨天", "Mon", "Dec ", "NEW", "钢材", "Views", "İ", "٣", "²", "半"]
texts = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
links = st.builds("http://a.example/{}?id={}&t={}".format, *[st.integers(0, 3)] * 3)
rows = st.tuples(links, st.sampled_from(["Ann", "Bob", "Cyd", "Dee NEW", "Dee"]), texts, texts)


def test_no_row_is_lost_or_altered(workspace):
    store, names = workspace._store, (f"rows{number}" for number in itertools.count())

    @given(st.lists(rows, min_size=1, max_size=8), st.booleans(), st.data())
    def check(shown, has_key, data):
        shape = Shape(("link", "name", "Views", "days"), ("link",) * has_key, ("Views",))
        source = catalog.ensure_source(store, catalog.ensure(store, name := next(names)), "here")
        for _ in range(4):
            with store.transaction():
                (writer := CrawlWriter(store, source)).begin_pass()
                before = len(list(workspace.records(name)))
                stored = writer.add(shape, [list(row) for row in shown])
                writer.end_pass(complete=True)
            records = {record.id: record for record in workspace.records(name)}
            assert [tuple(records[one].fields.values()) for one in stored.ids] == shown
            listed = {one for one, r in records.items() if not (r.missing_at or r.gone_at)}
            assert (listed, len(records)) == (set(stored.ids), before + stored.new)
            at, others = data.draw(st.integers(0, 3)), data.draw(st.lists(rows, min_size=1))
            edited = zip(shown[1:], itertools.cycle(others))
            shown = [others[0], *((*row[:at], new[at], *row[at + 1 :]) for row, new in edited)]

    check()

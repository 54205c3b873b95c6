"""Standard facts of real notices and freight posts, and reposts found by their facts.

python -m benchmarks.facts [--check] [--errors]
"""

import argparse
import gzip
import html
import json
import logging
import runpy
from collections import defaultdict
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import gleanery
from benchmarks.common import SHARED, hold, scratch
from benchmarks.duplicates import by_pairs, load
from benchmarks.made_postings import WORDINGS, boards, portals, reposted_loads
from gleanery.text.places import in_full

# Their pages were not looked at while the patterns were written.
HELD_OUT_PORTALS = ("ggzy-jiangxi-gov-cn",)
HELD_OUT_BOARDS = ("56tong", "56888")

FLOORS = {
    "notices crawled: fact_f1": 0.98,
    "notices crawled: fact_precision": 0.99,
    "notices crawled: fully_right": 0.93,
    "notices crawled, held out: fact_f1": 0.97,
    "notices imported: fact_f1": 0.98,
    "freight-real: routes": 0.99,
    "freight-real, held out: routes": 0.97,
    **{f"reposts, {name}: precision": 1 for name in WORDINGS},
    "reposts, also tuned: recall": 0.93,
    "reposts, held out: recall": 0.7,
    "four boards: rows": 70,
    "four portals: rows": 60,
}
CEILINGS = {"four boards: rows": 70, "four portals: rows": 60}


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def crawled(workspace, folder, groups):
    """Crawl each portal's notices from a list that says nothing of them but a number."""
    with serving(folder) as site:
        for group, names in groups.items():
            # A list needs three rows to be one.
            rows = "".join(
                f'<li><a href="{html.escape(name)}.html?n={at}">Entry number {at} of this list</a>'
                for at, name in enumerate(names * (3 if len(names) < 3 else 1))
            )
            (folder / f"list-{group}.html").write_text(f"<ul>{rows}</ul>", "utf-8")
            workspace.crawl([f"{site}list-{group}.html"], group, details=True, delay=0)
            for record in workspace.records(group):
                link = next(cell for cell in record.fields.values() if cell.startswith(site))
                yield link.removeprefix(site).partition(".html")[0], record.fields


def imported(workspace, folder, groups):
    for name in (name for names in groups.values() for name in names):
        workspace.import_files([folder / f"{name}.html"], name=f"saved {name}")
        yield name, next(workspace.records(f"saved {name}")).fields


def notices(show_errors):
    scorer = runpy.run_path(SHARED / "tools/score_details.py")
    data = SHARED / "data/notices"
    truths = {path.stem: json.loads(path.read_bytes()) for path in sorted(data.glob("*.json"))}
    groups, figures = defaultdict(list), {}
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        for name, truth in truths.items():
            groups[truth["group"]].append(name)
            page = gzip.decompress((data / f"{name}.html.gz").read_bytes())
            (folder / f"{name}.html").write_bytes(b"\xef\xbb\xbf" + page)
        for way in (crawled, imported):
            fields = defaultdict(dict, way(workspace, folder, groups))
            scores = {n: scorer["score_facts"](t["facts"], fields[n]) for n, t in truths.items()}
            held_out = [n for n, truth in truths.items() if truth["group"] in HELD_OUT_PORTALS]
            for part, names in (("", truths), (", held out", held_out)):
                means = scorer["average"]([scores[name] for name in names])
                for measure in ("fact_f1", "fact_precision", "fully_right"):
                    figures[f"notices {way.__name__}{part}: {measure}"] = means[measure]
            for name in sorted(truths.keys() - set(held_out)) if show_errors else ():
                for fact, values in truths[name]["facts"].items():
                    if scores[name].get(fact, not fields[name].get(fact)) != 1:
                        print(way.__name__, name, fact, values, repr(fields[name].get(fact)))
    return figures


def routes():
    """An end is right if it is the labelled place, or the city or county that holds that."""

    def is_right(found, labelled):
        return in_full(labelled).startswith(found) and len(found) >= min(len(in_full(labelled)), 6)

    records = load("freight-real")
    with scratch() as folder, gleanery.Workspace(folder) as workspace:
        workspace.add("posts", [{"text": record["text"]} for record in records])
        right = [
            all(is_right(read.fields[end], one["fields"][end]) for end in ("origin", "destination"))
            for one, read in zip(records, workspace.records("posts"), strict=True)
        ]
    held_out = [
        ok for ok, one in zip(right, records, strict=True) if one["source"] in HELD_OUT_BOARDS
    ]
    return {
        "freight-real: routes": sum(right) / len(right),
        "freight-real, held out: routes": sum(held_out) / len(held_out),
    }


def reposts():
    figures = {}
    for name in WORDINGS:
        records = reposted_loads(name)
        groups = gleanery.group_duplicates([{"text": record["text"]} for record in records])
        scores = by_pairs(records, groups)
        figures |= {f"reposts, {name}: {m}": scores[m] for m in ("precision", "recall")}
    for name, sites in (("boards", boards()), ("portals", portals())):
        with scratch() as folder, gleanery.Workspace(folder) as workspace:
            for number, rows in enumerate(sites):
                workspace.add(name, rows, source=f"site {number}")
            figures[f"four {name}: rows"] = workspace.table(name).total
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="hold the floors")
    parser.add_argument("--errors", action="store_true", help="list wrong facts, but not held out")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    figures = notices(options.errors) | routes() | reposts()
    for name, value in figures.items():
        print(f"{name:48}{value:.4g}")
    if options.check:
        hold(figures, FLOORS, CEILINGS)


if __name__ == "__main__":
    main()

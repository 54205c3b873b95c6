"""Daily refreshes of boards whose true news is known: is that, and only that, reported?

Each board has 200 postings. Every day 18 are added, 18 taken down and 5 prices edited.
"""

import argparse
import itertools
import tempfile
from collections import Counter
from urllib.parse import parse_qsl

import gleanery
from benchmarks import changing_boards
from benchmarks.changing_boards import STYLES, Board, name_of
from benchmarks.common import hold
from tests.sites import Reply, Site

CEILINGS = {"worst error in new": 0.02, "worst error in changed": 0.02, "listed but gone": 0}
# Each day reads 200 more pages.
DAYS_WITH_DETAILS = 5


def watch(board, styles, days, per_page=20):
    """Return true and reported counts. Errors are summed day by day, so that none cancel out."""
    visits, counts = itertools.count(), Counter()
    details = changing_boards.views_on_detail_pages in styles

    def serve(visit):
        path, _, query = visit.path.partition("?")
        asked = dict(parse_qsl(query))
        if path == "/list":
            number = 86400 * board.day + next(visits)
            return changing_boards.list_page(board, styles, int(asked["page"]), per_page, number)
        return (
            changing_boards.detail_page(board, int(asked["id"])) if details else Reply(status=404)
        )

    with Site() as site, tempfile.TemporaryDirectory() as folder, gleanery.Workspace(folder) as ws:
        site.pages["*"] = serve
        assert ws.crawl(site.url("/list?page=1"), "loads", delay=0, details=details).ok
        for _ in range(min(days, DAYS_WITH_DETAILS) if details else days):
            new, edited = board.turn_day()
            (report,) = ws.refresh()
            assert report.ok, report
            for kind, true in (("new", new), ("changed", edited)):
                counts[f"true {kind}"] += len(true)
                counts[kind] += getattr(report, kind)
                counts[f"wrong {kind}"] += abs(getattr(report, kind) - len(true))
            listed = sum(not (r.gone_at or r.missing_at) for r in ws.records("loads"))
            counts["listed but gone"] += max(0, len(board.postings) - listed)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="Words in a board's name.")
    parser.add_argument("--days", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    results = []
    print("  new (true)  changed (true)  wrong  board")
    for number, styles in enumerate(STYLES):
        if arguments.only in name_of(styles):
            results.append(c := watch(Board(f"{arguments.seed} {number}"), styles, arguments.days))
            print(
                f"{c['new']:5} ({c['true new']:4}) {c['changed']:8} ({c['true changed']:4})"
                f" {c['wrong new'] + c['wrong changed']:6}  {name_of(styles)}",
                flush=True,
            )
    figures = {
        f"worst error in {kind}": max(c[f"wrong {kind}"] / c[f"true {kind}"] for c in results)
        for kind in ("new", "changed")
    } | {"listed but gone": sum(c["listed but gone"] for c in results)}
    print(", ".join(f"{name} {figure:.3g}" for name, figure in figures.items()))
    if arguments.check:
        hold(figures, {}, CEILINGS)


if __name__ == "__main__":
    main()

"""How often the next page is found on real pages, and what it costs once a rule is known.

A quarter of the sites, chosen by a hash of their names, was not looked at while tuning.
"""

import argparse
import gzip
import json
import statistics
import sys
import zlib
from urllib.parse import urljoin

from benchmarks.common import SHARED, hold, timed
from gleanery.pages.page import Page
from gleanery.rules.paging import page_numbers
from gleanery.rules.paging.next_page import next_request, next_selector
from gleanery.rules.rule import Rule

FLOORS = {"all": 0.975, "held out": 0.96}


def saved_pages(folder):
    """Yield each page's truth, with its name and whether its site is held out, and the page."""
    for path in sorted((SHARED / "data" / folder).glob("*.json")):
        truth = json.loads(path.read_text(encoding="utf-8"))
        truth |= {"name": path.stem, "held_out": zlib.crc32(truth["site"].encode()) % 4 == 0}
        data = gzip.decompress(path.with_suffix(".html.gz").read_bytes())
        yield truth, Page.from_saved(data, truth["url"])


def is_right(truth, url):
    from score_lists import address

    base = urljoin(truth["url"], truth.get("base") or "")
    wanted = {address(base, each) for each in (truth["next"], *truth.get("next_also", ())) if each}
    return address(base, url) in wanted if url else not wanted


def ours(page, rule=None):
    request = next_request(page, rule)
    return request.url if request else None


def by_word(page):
    """The usual shortcut: rel=next, or else a link that reads "next"."""
    links = page.tree.css("a[rel=next], link[rel=next]") or [
        link for link in page.tree.css("a") if link.text(strip=True).lower() in ("next", "下一页")
    ]
    return page.resolve(links[0].attrs.get("href") or "") if links else None


def cost_with_rule(page, rule, repeats=20):
    with timed() as cost:
        for _ in range(repeats):
            # In a crawl, each page brings an address that was not seen before.
            page_numbers.position.cache_clear()
            page_numbers.position(page.url)
            next_request(page, rule)
    return cost.cpu / repeats * 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit 1 below the floors")
    check = parser.parse_args().check
    sys.path.insert(0, str(SHARED / "tools"))
    results, first_sight, with_rule, site_rules = [], [], [], {}
    for truth, page in saved_pages("paging"):
        assert page.tree
        with timed() as cost:
            url = ours(page)
        first_sight.append(cost.cpu * 1e3)
        rule = Rule("", (), next=next_selector(page))
        site_rule = site_rules.setdefault(truth["site"], rule)
        answers = (url, ours(page, site_rule), by_word(page))
        results.append((truth, *(is_right(truth, answer) for answer in answers)))
        if url and page_numbers.position(page.url).counter != "none":
            with_rule.append(cost_with_rule(page, rule))
    groups = {
        "all": results,
        "held out": [each for each in results if each[0]["held_out"]],
        "with a next page": [each for each in results if each[0]["next"]],
        "without": [each for each in results if not each[0]["next"]],
        "Chinese": [each for each in results if each[0]["lang"].startswith("zh")],
    }
    print(f"{'pages':18}{'count':>6}{'gleanery':>10}{'first page’s rule':>19}{'by word':>9}")
    figures = {}
    for name, group in groups.items():
        fresh, ruled, peer = (statistics.mean(each[at] for each in group) for at in (1, 2, 3))
        figures[name] = min(fresh, ruled)
        print(f"{name:18}{len(group):6}{fresh:10.3f}{ruled:19.3f}{peer:9.3f}")
    print(f"CPU without a rule: mean {statistics.mean(first_sight):.1f} ms")
    print(f"CPU with a rule, on numbered pages: median {statistics.median(with_rule):.0f} µs")
    if check:
        hold(figures, FLOORS)


if __name__ == "__main__":
    main()

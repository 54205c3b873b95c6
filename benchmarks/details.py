"""What is read from real detail pages and articles, and how fast, beside Scrapy with trafilatura.

python -m benchmarks.details [--check] [--only accuracy|speed|site]

A third of the sites, chosen by a hash of their names, are scored apart. Their attributes have
since been studied, so only their main text is still a blind figure.
"""

import argparse
import gzip
import json
import sys
import zlib
from collections import defaultdict

import gleanery
from benchmarks.common import GLEANERY, SHARED, hold, run, scratch, served
from benchmarks.crawl import freight_site
from benchmarks.crawl_peers import CONCURRENCY
from gleanery.rules import toml
from gleanery.rules.rule import Column, Rule

sys.path.append(str(SHARED / "tools"))

FLOORS = {"attribute recall": 0.87, "text by --details": 0.97, "text by import": 0.95}
CEILINGS = {"columns": 19.2, "pages refused": 0, "changed on refresh": 0}
FLAT_OUT = ("--name", "found", "--delay", 0, "--concurrency", CONCURRENCY)
LINKS = Rule("li", (Column("link", "a", "href"),))
BOM = b"\xef\xbb\xbf"  # The pages are UTF-8, whatever they declare.


def groups_of(folder):
    """Return the truths by template, or by site where the pages are articles."""
    groups = defaultdict(dict)
    for path in sorted((SHARED / "data" / folder).glob("*.json")):
        truth = json.loads(path.read_bytes())
        truth["html"] = BOM + gzip.decompress(path.with_suffix(".html.gz").read_bytes())
        groups[truth["group"] if "attributes" in truth else truth["site"]][path.stem] = truth
    return groups


def is_held_out(group):
    return zlib.crc32(group.encode()) % 3 == 0


def publish(site, groups):
    """Write each group's pages, and a list of them."""
    for group, truths in groups.items():
        (folder := site / group).mkdir(parents=True)
        for name, truth in truths.items():
            (folder / f"{name}.html").write_bytes(truth["html"])
        write_list(folder, [f"{name}.html" for name in truths])


def write_list(folder, links):
    items = "".join(f'<li><a href="{link}">Record {n}</a>' for n, link in enumerate(links))
    (folder / "list.html").write_text(f"<ul>{items}</ul>")


def publish_mixed(site, groups, count):
    """Write one list of so many records, in which each of the groups' pages comes several times."""
    publish(site, groups)
    paths = [f"{group}/{name}.html" for group, truths in groups.items() for name in truths]
    write_list(site, [f"{paths[n * len(paths) // count]}?n={n}" for n in range(count)])


def name_in(url):
    return url.rpartition("/")[2].partition(".html")[0]


def crawled(workspace, address, groups):
    """Return each page's prediction, and how many pages failed or changed when read again."""
    predictions, refused, changed = {}, 0, 0
    for group in groups:
        url = f"{address}{group}/list.html"
        report = workspace.crawl([url], name=group, rule=LINKS, details=True, delay=0, render=False)
        refused += sum(report.failures.values())
        for record in workspace.records(group):
            fields = dict(record.fields)
            page = name_in(fields.pop("link"))
            predictions[page] = {"fields": fields, "text": fields.get("text", "")}
        changed += workspace.refresh([group])[0].changed
    return predictions, refused, changed


def imported(workspace, site, groups):
    for group in groups:
        (site / group / "list.html").unlink()
        workspace.import_files([site / group], name=f"saved {group}")
    records = (
        record.fields
        for collection in workspace.collections()
        if collection.kind == "pages"
        for record in workspace.records(collection.name)
    )
    by_url = {t["url"]: name for truths in groups.values() for name, t in truths.items()}
    return {by_url.get(f["url"], name_in(f["url"])): {"text": f["text"]} for f in records}


def accuracy():
    from score_details import average, score_pages

    groups, notices = groups_of("details"), groups_of("notices")
    articles = {g: truths for g, truths in groups.items() if "text" in next(iter(truths.values()))}
    with scratch() as folder, gleanery.Workspace(folder / "data") as workspace:
        publish(folder / "site", groups | notices)
        with served(folder / "site") as address:
            read, refused, changed = crawled(workspace, address, groups | notices)
        saved = imported(workspace, folder / "site", articles)
    figures = {"pages refused": refused, "changed on refresh": changed}
    print(f"Of {len(read)} pages, {refused} were refused, and {changed} changed on a refresh.")
    for part in ("tuned on", "held out", "all"):
        truths = {
            name: truth
            for group, pages in groups.items()
            if part == "all" or is_held_out(group) == (part == "held out")
            for name, truth in pages.items()
        }
        by_crawl, by_import = (average([*score_pages(truths, p).values()]) for p in (read, saved))
        found = {
            "attribute recall": by_crawl["attribute_recall"],
            "columns": by_crawl["columns"],
            "text by --details": by_crawl["text_f1"],
            "text by import": by_import["text_f1"],
        }
        print(f"{part:9}", "; ".join(f"{name} {value:.3f}" for name, value in found.items()))
    return figures | found


def compare(label, folder, options, peer_options, column="text"):
    """Crawl with both, which must read as many pages."""
    ours = run(*GLEANERY, "crawl", *options, *FLAT_OUT, "-w", folder / label)
    output = folder / f"{label}.jsonl"
    peer = run(sys.executable, "-m", "benchmarks.details_peer", output, *peer_options)
    with gleanery.Workspace(folder / label) as workspace:
        said = (record.fields.get(column) for record in workspace.records("found"))
        pages = sum(map(bool, said))
    theirs = len(output.read_bytes().splitlines())
    # Scrapy finishes the requests that are out when it reaches a limit.
    assert pages >= 0.97 * (theirs - CONCURRENCY), (
        f"gleanery read {pages} pages, and the peer {theirs}"
    )
    print(
        f"{label}: {pages / ours.cpu:.0f} pages per CPU second, and the peer"
        f" {theirs / peer.cpu:.0f}: {pages / ours.cpu * peer.cpu / theirs:.2f} times as fast"
    )


def speed(pages):
    """Each kind of page is one list of several templates."""
    found = groups_of("details")
    kinds = {
        "notices": groups_of("notices"),
        "items": {g: t for g, t in found.items() if "attributes" in next(iter(t.values()))},
        "articles": {g: t for g, t in found.items() if len(t) == 2},
    }
    for kind, groups in kinds.items():
        with scratch() as folder:
            publish_mixed(folder / "site", groups, pages)
            (rule := folder / "rule.toml").write_text(toml.dumps(LINKS))
            with served(folder / "site") as address:
                url = f"{address}list.html"
                compare(kind, folder, [url, "--details", "--rule", rule], ["details", 0, url])
    with scratch() as folder, freight_site(folder / "site", pages // 30, "--details") as urls:
        compare("loads", folder, [*urls, "--details"], ["details", 0, *urls], "title")


def site_speed(pages):
    from focus_corpus import build

    topics = json.loads((SHARED / "data/focus/topics.json").read_text("utf-8"))["topics"]
    with scratch() as folder:
        build(folder, [topic for topic in topics if topic["name"] == "birds"], opaque=True)
        seed = json.loads((folder / "topics/birds.json").read_text("utf-8"))["seeds"][0]
        with served(folder / "site") as address:
            url = address + seed.lstrip("/")
            compare("site", folder, [url, "--site", "--max-pages", pages], ["site", pages, url])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--check", action="store_true", help="accuracy alone, against floors")
    parser.add_argument("--only", choices=("accuracy", "speed", "site"))
    parser.add_argument("--pages", type=int, default=2000, help="in each timed crawl")
    asked = parser.parse_args()
    if asked.check:
        hold(accuracy(), FLOORS, CEILINGS)
        return
    if asked.only in (None, "accuracy"):
        accuracy()
    if asked.only in (None, "speed"):
        speed(asked.pages)
    if asked.only in (None, "site"):
        site_speed(asked.pages)


if __name__ == "__main__":
    main()

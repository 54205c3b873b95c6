"""What weighing a page's terms by their markup does for ranking.

    python -m benchmarks.search_pages

On a help site, a query is an index entry that the authors declared for a page, which the stored
page leaves out. On an encyclopaedia, a query is the name of a subject, whose pages answer it.
"""

import re
import shutil
from collections import defaultdict
from contextlib import closing
from html import escape

import gleanery
from benchmarks.common import SHARED, scratch
from benchmarks.search import read_lines, report, scorer
from gleanery.pages.links import links
from gleanery.pages.main_content import content
from gleanery.pages.page import Page
from gleanery.search import documents
from gleanery.store import catalog
from gleanery.store.crawl_writer import CrawlWriter
from gleanery.store.database import Store
from gleanery.store.pages import PageWriter

DAMPINGS = {"every marked-up term alike": 0.0, "square root": 0.5, "in proportion": 1.0}


def corpora():
    """Yield each site's name, its pages, and the pages that answer each query."""
    pages = read_lines(SHARED / "data/focus/office-zh.jsonl.gz")
    answers = defaultdict(dict)
    for page in pages:
        for entry in filter(None, page["keywords"].split("; ")):
            answers[entry][f"{page['id']}.html"] = 1
    yield "office-zh", pages, dict(sorted(answers.items())[::7])
    pages = read_lines(SHARED / "data/focus/wiki-en.jsonl.gz")[::3]
    answers = defaultdict(dict)
    for page in pages:
        for label in page["labels"]:
            answers[label.split("/")[-1].replace("_", " ")][f"{page['id']}.html"] = 1
    yield "wiki-en", pages, {name: found for name, found in answers.items() if len(found) >= 5}


def fill(folder, name, pages):
    """Store pages and their links' texts as a whole-site crawl does."""
    with closing(Store(folder)) as store, store.transaction():
        source = catalog.ensure_source(store, catalog.ensure(store, name, "pages"), name)
        writer = PageWriter(store, CrawlWriter(store, source))
        for page in pages:
            body = re.sub(r'href="@(\d+)"', r'href="\1.html"', page["body"])
            url = f"https://example.org/{page['id']}.html"
            parsed = Page(f"<title>{escape(page['title'])}</title>{body}", url)
            found = content(parsed)
            writer.add(url, found.title, found.text, found.marked)
            writer.credit((link.url, link.text) for link in links(parsed, found))


def ndcg(folder, name, answers):
    """Index anew, and return each query's nDCG@10."""
    shutil.rmtree(folder / "index", ignore_errors=True)
    scores = []
    with gleanery.Workspace(folder) as workspace:
        for query, grades in answers.items():
            run = [hit.fields["url"].split("/")[-1] for hit in workspace.search(query, name)]
            scores.append(scorer["score"]({query: grades}, {query: run})["ndcg@10"])
    return scores


def main():
    with scratch() as folder:
        for name, pages, answers in corpora():
            fill(folder, name, pages)
            for label, documents.DAMPING in DAMPINGS.items():
                report(f"nDCG@10, {name}, {label}", ndcg(folder, name, answers))


if __name__ == "__main__":
    main()

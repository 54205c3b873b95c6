"""How well search ranks: judged queries, synonyms, and simulated users with profiles.

    python -m benchmarks.search [--check] [--semantic [MODEL]] [--peer]

The weights were tuned on the even-numbered queries and subjects; "held out" is the other half.
The Chinese queries in cranfield_zh.tsv are model-translated.
"""

import argparse
import csv
import gzip
import json
import random
import re
import runpy
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

import gleanery
from benchmarks.common import SHARED, hold, scratch
from gleanery.search.tokens import Tokenizer
from gleanery.text.pipeline import Pipeline

SETS = ("cranfield", "capretrieval", "cmrc2018")
FLOORS = {
    "cranfield": 0.42,
    "capretrieval": 0.81,
    "cmrc2018": 0.988,
    "cranfield, long": 0.31,
    "capretrieval, long": 0.34,
    "synonyms": 0.99,
    "gain": 5.0,
    "gain after a change": 5.0,
    "kept with an unrelated profile": 0.99,
}
SEMANTIC_FLOORS = {
    "cranfield": 0.43,
    "capretrieval": 0.87,
    "cmrc2018": 0.988,
    "cranfield, long": 0.33,
    "cranfield, in Chinese": 0.22,
}
LIKES, LIKES_AFTER_CHANGE, WORDS_A_SUBJECT = 8, 10, 8

scorer = runpy.run_path(str(SHARED / "tools/score_search.py"))


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def add(workspace, name, rows):
    """Add rows; return each record's position among them, which no cell may give away."""
    workspace.add(name, rows)
    position = {tuple(row.values()): number for number, row in enumerate(rows)}
    records = workspace.records(name)
    return {r.id: position[tuple(r.fields.get(key, "") for key in rows[0])] for r in records}


class Judged:
    """A set of documents with judged queries, as a collection."""

    def __init__(self, workspace, name):
        folder = SHARED / "data/search" / name
        documents = read_lines(folder / "corpus.jsonl.gz")
        rows = [{key: d[key].strip() for key in ("title", "text")} for d in documents]
        self.workspace, self.name = workspace, name
        self.ids = {id_: documents[n]["_id"] for id_, n in add(workspace, name, rows).items()}
        self.grades = scorer["read_qrels"](folder / "qrels.tsv")
        self.queries = [q for q in read_lines(folder / "queries.jsonl") if q["_id"] in self.grades]
        self.texts = {d["_id"]: d["text"].strip() for d in documents}

    def long_queries(self):
        """Take one of a query's relevant documents as the query for the others."""
        found = []
        for query in self.queries:
            relevant = sorted(d for d in self.grades[query["_id"]] if self.texts.get(d))
            if len(relevant) > 2:
                chosen = random.Random(query["_id"]).choice(relevant)
                found.append({"_id": query["_id"], "text": self.texts[chosen], "source": chosen})
        return found

    def like_queries(self):
        records = {document: record for record, document in self.ids.items()}
        return [q | {"text": f"like:{records[q['source']]}"} for q in self.long_queries()]

    def score(self, query, ranked):
        """Return nDCG@10. The document that a query was made of does not count."""
        source = query.get("source")
        grades = {d: grade for d, grade in self.grades[query["_id"]].items() if d != source}
        return scorer["score"]({"q": grades}, {"q": [d for d in ranked if d != source]})["ndcg@10"]

    def ndcg(self, user=None, queries=None):
        """Return each query's nDCG@10."""
        scores = []
        for query in queries or self.queries:
            hits = self.workspace.search(query["text"], self.name, 10 + ("source" in query), user)
            scores.append(self.score(query, [self.ids[hit.id] for hit in hits]))
        return scores


def in_chinese():
    lines = Path(__file__).with_name("cranfield_zh.tsv").read_text("utf-8").splitlines()
    return [dict(zip(("_id", "text"), line.split("\t"), strict=True)) for line in lines]


def bm25s_with_rm3(judged, queries):
    """The baseline of the data's notes: 20 words of the top 10, at 0.7 of the query's weight."""
    import bm25s
    import numpy as np

    words, names = Tokenizer(Pipeline()).words, list(judged.texts)
    documents = [words(text) for text in judged.texts.values()]
    index = bm25s.BM25()
    index.index(documents, show_progress=False)
    scores = []
    for query in queries:
        asked = [word for word in words(query["text"]) if word in index.vocab_dict]
        first, added = index.get_scores(asked), Counter()
        if "source" in query:
            first[names.index(query["source"])] = 0
        for best in np.argsort(-first)[:10]:
            for word in documents[best]:
                added[word] += first[best] / len(documents[best])
        added = dict(added.most_common(20))
        scale = 0.7 * len(asked) / sum(added.values())
        second = first + sum(index.get_scores([w]) * share * scale for w, share in added.items())
        scores.append(judged.score(query, [names[n] for n in np.argsort(-second)[:11]]))
    return scores


def synonym_recall(workspace):
    """Hide each term among 3,000 captions, and look for it by each of its other names."""
    with (SHARED / "data/vocabulary/logistics.tsv").open(encoding="utf-8") as file:
        terms = list(csv.DictReader(file, delimiter="\t"))
    filler = read_lines(SHARED / "data/search/capretrieval/corpus.jsonl.gz")
    rows = [{"text": f"本公司长期提供{term['term']}，欢迎来电咨询。"} for term in terms]
    position = add(workspace, "terms", rows + [{"text": d["text"].strip()} for d in filler])
    return [
        number in {position[hit.id] for hit in workspace.search(name, "terms")}
        for number, term in enumerate(terms)
        for name in filter(None, [*term["variants"].split("|"), term["english"]])
    ]


class Encyclopaedia:
    """Articles with their editors' subjects, and readers who like one subject."""

    def __init__(self, workspace):
        pages = read_lines(SHARED / "data/focus/wiki-en.jsonl.gz")
        texts = [" ".join(re.sub(r"<[^>]*>", " ", page["body"]).split()) for page in pages]
        rows = [{"title": p["title"], "text": text} for p, text in zip(pages, texts, strict=True)]
        self.workspace = workspace
        self.members, self.words = defaultdict(set), {}
        for record, number in add(workspace, "wiki", rows).items():
            self.words[record] = set(re.findall(r"\b[a-z]{4,}\b", texts[number]))
            for label in pages[number]["labels"]:
                self.members["/".join(label.split("/")[:2])].add(record)
        self.holding = Counter(word for words in self.words.values() for word in words)
        self.subjects = sorted(s for s, members in self.members.items() if len(members) >= 60)

    def ambiguous(self, subject):
        """Return words that a dozen of a subject's pages use, and four times as many others."""
        inside = Counter(word for record in self.members[subject] for word in self.words[record])
        words = [w for w, n in inside.items() if n >= 12 and 5 * n <= self.holding[w] <= 600]
        return random.Random(subject).sample(sorted(words), min(len(words), WORDS_A_SUBJECT))

    def like(self, user, subject, count):
        for record in random.Random(user).sample(sorted(self.members[subject]), count):
            self.workspace.feedback(record, user, liked=True)

    def precision(self, subject, words, user, unseen_by):
        """Return precision@10 for a subject. Pages that the reader liked would be too easy."""
        liked = set(self.workspace.profile(unseen_by).liked)
        shares = []
        for word in words:
            hits = self.workspace.search(word, "wiki", 10 + len(liked), user)
            fresh = [hit.id for hit in hits if hit.id not in liked][:10]
            shares.append(len(self.members[subject].intersection(fresh)) / 10)
        return fmean(shares)

    def simulate(self, subjects):
        """Return each subject's precision: with no profile, with one, and after another subject."""
        rows = []
        for subject in subjects:
            if not (words := self.ambiguous(subject)):
                continue
            others = [s for s in self.subjects if s.split("/")[0] != subject.split("/")[0]]
            former = random.Random(subject).choice(others)
            steady, fickle = f"steady {subject}", f"fickle {subject}"
            self.like(steady, subject, LIKES)
            self.like(fickle, former, LIKES)
            self.like(fickle, subject, LIKES_AFTER_CHANGE)
            rows.append(
                (
                    self.precision(subject, words, None, steady),
                    self.precision(subject, words, steady, steady),
                    self.precision(subject, words, fickle, fickle),
                )
            )
        return rows


def gains(half, rows):
    plain, steady, fickle = map(fmean, zip(*rows, strict=True))
    print(
        f"precision@10, {len(rows)} {half} subjects: {plain:.3f}; with a profile {steady:.3f} "
        f"({steady / plain:.1f}x); after a change of subject {fickle:.3f} ({fickle / plain:.1f}x)"
    )
    return steady / plain, fickle / plain


def report(name, scores):
    halves = f"tuned {fmean(scores[::2]):.4f}, held out {fmean(scores[1::2]):.4f}"
    print(f"{name}: {fmean(scores):.4f} ({halves}; {len(scores)} queries)")
    return fmean(scores)


def ranking(sets, peer):
    figures = {name: report(f"nDCG@10, {name}", judged.ndcg()) for name, judged in sets.items()}
    for name in SETS[:2]:
        judged, queries = sets[name], sets[name].long_queries()
        figures[f"{name}, long"] = report(f"{name}, long queries", judged.ndcg(queries=queries))
        report(f"{name}, the same by like:", judged.ndcg(queries=judged.like_queries()))
        if peer:
            report(f"{name}, the same by bm25s with RM3", bm25s_with_rm3(judged, queries))
    if sets["cranfield"].workspace.semantic_model():
        scores = sets["cranfield"].ndcg(queries=in_chinese())
        figures["cranfield, in Chinese"] = report("cranfield, queries in Chinese", scores)
    return figures


def measure(workspace, quick, peer):
    sets = {name: Judged(workspace, name) for name in SETS}
    figures = ranking(sets, peer)
    if quick and workspace.semantic_model():
        return figures  # The rest would take as long again to encode.
    figures["synonyms"] = report("recall@10 by synonyms", synonym_recall(workspace))
    wiki = Encyclopaedia(workspace)
    for half, subjects in (("tuned", wiki.subjects[::2]), ("held out", wiki.subjects[1::2])):
        if half == "held out" or not quick:
            figures["gain"], figures["gain after a change"] = gains(half, wiki.simulate(subjects))
    kept = []
    for name in SETS[:2]:
        # One reader likes articles on biology; the other, documents of this set drawn at random.
        wiki.like(f"biology, {name}", "Science/Biology", LIKES)
        for record in random.Random(0).sample(sorted(sets[name].ids), LIKES):
            workspace.feedback(record, f"random, {name}", liked=True)
        for user in (f"biology, {name}", f"random, {name}"):
            kept.append(fmean(sets[name].ndcg(user)) / figures[name])
            print(f"share of nDCG kept with an unrelated profile ({user}): {kept[-1]:.4f}")
    figures["kept with an unrelated profile"] = min(kept)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail below the floors")
    parser.add_argument("--semantic", nargs="?", const="", metavar="MODEL", help="with meaning on")
    parser.add_argument("--peer", action="store_true", help="also run bm25s on the long queries")
    asked = parser.parse_args()
    with scratch() as folder, gleanery.Workspace(folder) as workspace:
        if asked.semantic is not None:
            workspace.semantic_on(asked.semantic)
        figures = measure(workspace, asked.check, asked.peer)
    if asked.check:
        hold(figures, FLOORS if asked.semantic is None else SEMANTIC_FLOORS)


if __name__ == "__main__":
    main()

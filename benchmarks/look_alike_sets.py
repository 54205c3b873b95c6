"""Labelled sets for look-alikes: the two published ones, and pairs of catalogues.

Each set is a list of records with `fields` and `cluster`, and in a pair of catalogues `source`.
"""

import csv
import gzip
import json
import random
import re
from itertools import product

from benchmarks.common import SHARED
from benchmarks.duplicates import load

VENUES = {
    "J. Aero. Sci.": "Journal of the Aeronautical Sciences",
    "AIAA J.": "American Institute of Aeronautics and Astronautics Journal",
    "NACA TN": "Technical Notes of the National Advisory Committee",
    "J. Fluid Mech.": "Journal of Fluid Mechanics",
}
COLUMNS = ["editor's notes", "book reviews", "chair's message", "letter from the editor", "news"]


def as_text(records):
    return [
        record | {"fields": {"text": " ".join(record["fields"].values())}} for record in records
    ]


def guides():
    """The restaurants of two guides, which punctuate telephone numbers differently."""
    return [r | {"source": str("/" in r["fields"]["phone"])} for r in load("restaurants")]


def citations(seed):
    """Two bibliographies, each with at most one citation of a paper."""
    chance, clusters = random.Random(seed), {}
    for record in load("cora"):
        clusters.setdefault(record["cluster"], []).append(record)
    return [
        record | {"source": source}
        for own in clusters.values()
        for record, source in zip(chance.sample(own, min(2, len(own))), "ab", strict=False)
    ]


def patents(seed):
    """Real publications, many of which share a title with another year's, and a retyped copy."""
    path = SHARED / "data/patents/other_databases/lens_2017.csv"
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        rows = {(r["Title"].lower(), r["Publication Year"]): r for r in csv.DictReader(file)}
    chance = random.Random(seed)
    things = []
    for (title, year), row in rows.items():
        people = row["Inventors"].split(";;")
        here = {"title": title, "by": ", ".join(people), "owner": row["Applicants"], "year": year}
        owner = " ".join(row["Applicants"].split()[:2])
        things.append((here, _retyped(here, people, chance) | {"owner": owner}))
    return _catalogues(things, chance)


def papers(seed):
    """Real titles with generated authors, among columns that recur year after year."""
    chance = random.Random(seed)
    with gzip.open(SHARED / "data/search/cranfield/corpus.jsonl.gz", "rt") as lines:
        titles = sorted({json.loads(line)["title"] for line in lines} - {""})
    text = (SHARED / "data/patents/derwent/clarivate_2018-2022_batch01.txt").read_text("utf-8")
    names = sorted(set(re.findall(r"(?m)^(?:AU|  ) ([A-Z]{4,}) [A-Z]$", text)))
    people = [" ".join(chance.sample(names, 2)) for _ in range(1500)]
    venues, years = list(VENUES), range(1955, 1966)
    entries = [
        (title, chance.sample(people, chance.randint(1, 4)), chance.choice(venues), year)
        for title, year in zip(titles, chance.choices(years, k=len(titles)), strict=True)
    ]
    entries += [(*entry[:2], chance.choice(venues), entry[3] + 1) for entry in entries[::25]]
    for column, venue in product(COLUMNS, venues[:2]):
        editor = [chance.choice(people)]
        entries += [(column, editor, venue, year) for year in years]
    things = []
    for title, authors, venue, year in entries:
        here = {"title": title, "by": ", ".join(authors), "venue": venue, "year": str(year)}
        things.append((here, _retyped(here, authors, chance) | {"venue": VENUES[venue]}))
    return _catalogues(things, chance)


def products(seed):
    """Two generated shops, in which models differ by a number and prices seldom agree."""
    chance, things = random.Random(seed), []
    brands = ["海尔", "美的", "格力", "Bosch", "Siemens", "Panasonic", "小米", "Hisense"]
    kinds = ["变频冰箱", "滚筒洗衣机", "壁挂空调", "热水器", "洗碗机", "微波炉"]
    for brand, kind, _ in product(brands, kinds, range(4)):
        series = "".join(chance.choices("ABCDEFGHKMWX", k=3))
        for number in chance.sample(range(100, 999), chance.randint(1, 5)):
            price, colour = chance.randrange(500, 9000), chance.choice(["白色", "银色", "黑色"])
            extra = chance.choice(["", "", "家用", "一级能效", "新款 包邮"])
            names = (
                f"{brand} {series}-{number} {kind} {colour}",
                f"{brand}{kind} {extra} {series}{number}",
            )
            prices = price, chance.choice([price, *chance.choices(range(price - 200, price), k=3)])
            things.append(
                [
                    {"name": n, "brand": brand, "price": f"¥{p}"}
                    for n, p in zip(names, prices, strict=True)
                ]
            )
    return _catalogues(things, chance)


def _retyped(fields, people, chance):
    words = fields["title"].split()
    if chance.random() < 0.2 and len(words) > 4:
        del words[chance.randrange(len(words))]
    if chance.random() < 0.1:
        words.append(chance.choice(["(abstract)", "- a summary", "(extended version)"]))
    short = [
        " ".join([word[0] for word in name.split()[1:]] + name.split()[:1])
        if chance.random() < 0.4
        else name
        for name in chance.sample(people, len(people))
    ]
    return fields | {"title": " ".join(words), "by": ", ".join(short) * (chance.random() > 0.03)}


def _catalogues(things, chance):
    """List each thing in both catalogues, or now and then in only one."""
    records = [
        {"fields": fields, "cluster": cluster, "source": source}
        for cluster, both in enumerate(things)
        for fields, source in zip(both, "ab", strict=True)
        if chance.random() < 0.85
    ]
    return chance.sample(records, len(records))


def labelled_sets(seed):
    restaurants, cora = load("restaurants"), load("cora")
    return {
        "restaurants": restaurants,
        "restaurants, text": [r | {"fields": {"text": r["text"]}} for r in restaurants],
        "cora": cora,
        "cora, text": [r | {"fields": {"text": r["text"]}} for r in cora],
        "guides": guides(),
        "citations": citations(seed),
        "patents": patents(seed),
        "papers": papers(seed),
        "papers, text": as_text(papers(seed)),
        "products": products(seed),
    }

"""Generated redesigns of real list pages: how many are survived, and whether any does harm.

A rule is learned on a page. Then either that page is redesigned, so that the known records are
still on it, or another page of its template is, so that they are not. What comes out is compared
with what the rule read from the same page before the redesign.
"""

import argparse
import random
import statistics
import zlib
from collections import Counter, defaultdict
from html import escape

from selectolax.lexbor import LexborHTMLParser

from benchmarks.common import hold, timed
from benchmarks.paging import saved_pages
from gleanery.errors import StaleRuleError
from gleanery.pages.page import Page
from gleanery.rules.apply import apply, in_page
from gleanery.rules.choose import KnownRule, follow, trusted_rows
from gleanery.rules.featured import offers
from gleanery.rules.learning.selectors import children
from gleanery.rules.repair.drift import detect_drift

FLOORS = {"kept": 0.9, "mended": 0.85}
CEILINGS = {"wrong name": 0, "unnoticed": 0, "false alarms": 0.1}
OUTCOMES = ("unaffected", "repaired", "refused", "incomplete", "unnoticed", "wrong name")


def rename_classes(tree, rule):
    for node in tree.css("[class], [id]"):
        for name in {"class", "id"} & node.attributes.keys():
            words = (node.attrs[name] or "").split()
            node.attrs[name] = " ".join(f"css-{zlib.crc32(word.encode()):x}" for word in words)
    return tree.html


def add_wrappers(tree, rule):
    for record in reversed(tree.css(rule.records)):
        for box in children(record) if record.tag == "tr" else [record]:
            tag = "span" if box.tag in ("a", "p", "span") else "div"
            box.inner_html = f'<{tag} class="inner"><{tag}>{box.inner_html}</{tag}></{tag}>'
    return tree.html


def swap_columns(tree, rule):
    """Two parts of each record change places, and in a table so do their headings."""
    records = tree.css(rule.records)
    texts = [column for column in rule.columns if not column.attribute]
    pairs = [(one, other) for at, one in enumerate(texts) for other in texts[:at]]
    random.Random(len(records)).shuffle(pairs)
    for pair in pairs:
        found = [_parts(record, pair, rule) for record in records]
        if sum(map(bool, found)) <= 0.8 * len(records):
            continue
        swaps = [parts for parts in found if parts]
        if swaps[0][0].tag == "td" and swaps[0][0].parent == records[found.index(swaps[0])]:
            places = [children(cell.parent).index(cell) for cell in swaps[0]]
            rows = [children(row) for row in _table_rows(records)]
            swaps = [[row[at] for at in places] for row in rows if len(row) > max(places)]
        for one, other in swaps:
            one.insert_before(other)
            other.replace_with(one)
            one.decompose()
        return tree.html
    return None


def table_to_cards(tree, rule):
    """Rows become cards, whose values follow their headings if the table had any."""
    records = tree.css(rule.records)
    if records[0].tag != "tr" or rule.siblings or len({_table(row).mem_id for row in records}) > 1:
        return None
    top = children(_table_rows(records)[0])
    has_headings = any(column.heading for column in rule.columns)
    headings = [cell.text(strip=True) for cell in top] if has_headings else []
    cards = []
    for record in records:
        if has_headings and [cell.text(strip=True) for cell in children(record)] == headings:
            continue
        parts = [
            (f"<b>{escape(headings[at])}:</b> " if at < len(headings) and headings[at] else "")
            + f'<div class="value">{cell.inner_html}</div>'
            for at, cell in enumerate(children(record))
        ]
        cards.append("".join(f'<div class="field">{part}</div>' for part in parts))
    articles = "".join(f'<article class="card">{card}</article>' for card in cards)
    section = LexborHTMLParser(f'<section class="cards">{articles}</section>')
    _table(records[0]).replace_with(section.css_first("section"))
    return tree.html


def rename_and_swap(tree, rule):
    html = swap_columns(tree, rule)
    return html and rename_classes(LexborHTMLParser(html), rule)


def feature_records(tree, rule):
    """Every third record gets another class in place of its own."""
    for record in tree.css(rule.records)[1::3]:
        record.attrs["class"] = "featured"
    return tree.html


def mark_cells(tree, rule):
    """In every third record, one column's element gets another class in place of its own."""
    records = tree.css(rule.records)
    columns = [column for column in rule.columns if "." in column.selector and not column.attribute]
    if not columns:
        return None
    selector = in_page(random.Random(len(records)).choice(columns).selector, rule.records)
    for record in records[1::3]:
        if (cell := record.css_first(selector)) and cell.mem_id != record.mem_id:
            cell.attrs["class"] = "sale"
    return tree.html


REDESIGNS = (
    rename_classes,
    add_wrappers,
    swap_columns,
    table_to_cards,
    rename_and_swap,
    feature_records,
    mark_cells,
)


def _line_of(node):
    return [*_line_of(node.parent), node] if node else []


def _table(row):
    return [node for node in _line_of(row) if node.tag == "table"][-1]


def _table_rows(records):
    tables = {_table(record).mem_id: _table(record) for record in records}
    return [
        row for key, table in tables.items() for row in table.css("tr") if _table(row).mem_id == key
    ]


def _parts(record, columns, rule):
    """Return the two siblings that hold the two columns' cells, if they are apart."""
    cells = [record.css_first(in_page(column.selector, rule.records)) for column in columns]
    lines = zip(*map(_line_of, cells), strict=False)
    return next(((one, other) for one, other in lines if one.mem_id != other.mem_id), None)


def judge(rows, truth):
    """Return "wrong name" or "incomplete", or None when the rows are as they were."""
    same = total = moved = 0
    for row, true_row in paired(rows, truth):
        cells = set(true_row) - {""}
        is_its_row = len(cells & set(row)) * 2 > len(cells)
        for was, now in zip(true_row, row, strict=False):
            total += bool(was)
            same += bool(was) and was == now
            # Part of a cell, or a cell with its neighbour, is cut differently but not misnamed.
            is_recut = bool(was) and (now in was or was in now)
            moved += is_its_row and now in cells and not is_recut
    if moved:
        return "wrong name"
    return None if same >= 0.95 * total and len(rows) <= 1.1 * len(truth) + 1 else "incomplete"


def paired(rows, truth):
    if len(rows) == len(truth):
        return list(zip(rows, truth, strict=True))
    return [(max(rows, key=lambda row: len(set(true) & set(row) - {""})), true) for true in truth]


def has_unnoticed_loss(rows, truth, names, notes):
    """Whether a record, or over a fifth of a column, is lost and no note says so.

    The rows end with the cells of any new columns, which a note always names.
    """
    named = {
        fact for note in notes for fact in (*note.facts.get("names", ()), note.facts.get("before"))
    }
    if len(rows) < len(truth):
        return not any(note.code == "repair.fewer_records" for note in notes)
    pairs = paired(rows, truth)
    for at, name in enumerate(names):
        lost = [is_lost(true[at], row, at, len(names)) for row, true in pairs if true[at]]
        if sum(lost) * 5 > len(lost) and name not in named:
            return True
    return False


def is_lost(value, row, at, width):
    """A value is kept in its column or a new one, or recut with all its words in the row."""
    is_recut = row[at] and row[at] in value and {*value.split()} <= {*" ".join(row).split()}
    return not (is_recut or any(value in cell for cell in (row[at], *row[width:])))


def survive(known, known_rows, page, truth):
    try:
        choice = follow(known, page, lambda: known_rows)
    except StaleRuleError:
        return "refused"
    # A column that was given another name holds nothing under its old one.
    old, new = known.rule.names, choice.rule.names
    rows = [[row[new.index(name)] if name in new else "" for name in old] for row in choice.rows]
    outcome = judge(rows, truth)
    added = [[row[at] for at, name in enumerate(new) if name not in old] for row in choice.rows]
    rows = [row + more for row, more in zip(rows, added, strict=True)]
    if outcome != "wrong name" and has_unnoticed_loss(rows, truth, old, choice.notes):
        return "unnoticed"
    return outcome or ("repaired" if choice.notes else "unaffected")


def cases(pages, step):
    """Yield a page's truth, rule, rows and baseline, with each page that it is to be tried on."""
    for truth, page in [each for each in pages.values() if each[0]["records"]][::step]:
        rule = next(offers(page))
        if rule and rule.kind == "html" and (rows := apply(rule, page)):
            learned = (truth, rule, rows, KnownRule(rule, follow(KnownRule(rule), page).baseline))
            yield *learned, "known rows", page
            if truth.get("pair") in pages:
                yield *learned, "new rows", pages[truth["pair"]][1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="a fifth of the pages, with floors")
    check = parser.parse_args().check
    pages = {truth["name"]: (truth, page) for truth, page in saved_pages("lists")}
    counts, alarms, costs, healthy = defaultdict(Counter), [], [], Counter()
    for truth, rule, known_rows, known, rows_are, page in cases(pages, 5 if check else 1):
        if not (rows := apply(rule, page)):
            continue
        if rows_are == "new rows":
            alarms += [
                bool(detect_drift(rule, known.baseline, page, some))
                for some in (rows, rows[:2], rows[:1])
            ]
            with timed() as cost:
                for _ in range(10):
                    trusted_rows(known, page)
            costs.append(cost.cpu * 1e5)
            if alarms[-3]:
                healthy[survive(known, known_rows, page, rows)] += 1
                # The rule may be misreading this page, which leaves nothing to compare with.
                continue
        for redesign in REDESIGNS:
            if html := redesign(LexborHTMLParser(page.text), rule):
                outcome = survive(known, known_rows, Page(html, page.url, page.encoding), rows)
                held_out = ["held-out sites"] if truth["held_out"] else []
                for group in (f"{redesign.__name__}, {rows_are}", rows_are, "all", *held_out):
                    counts[group][outcome] += 1
    report(counts, alarms, costs)
    print(f"What came of the alarms on whole pages: {dict(healthy)}")
    if check:
        everything = counts["all"]
        figures = {"kept": kept(everything), "mended": mended(everything)}
        figures["false alarms"] = statistics.mean(alarms)
        hold(
            figures | {name: everything[name] for name in ("wrong name", "unnoticed")},
            FLOORS,
            CEILINGS,
        )


def kept(count):
    return (count["unaffected"] + count["repaired"]) / count.total()


def mended(count):
    """The share that was repaired, of the redesigns that did affect the rule."""
    return count["repaired"] / max(count.total() - count["unaffected"], 1)


def report(counts, alarms, costs):
    print(f"{'redesign':30}{''.join(f'{name:>12}' for name in OUTCOMES)}   kept mended")
    for group in sorted(counts, key=lambda group: ("," not in group, group)):
        numbers = "".join(f"{counts[group][name]:12}" for name in OUTCOMES)
        print(f"{group:30}{numbers}{kept(counts[group]):7.3f}{mended(counts[group]):7.3f}")
    print(f"Alarms on unchanged pages, whole or cut to 2 or 1 rows: {sum(alarms)} of {len(alarms)}")
    print(f"CPU to read and check a page: median {statistics.median(costs):.0f} µs")


if __name__ == "__main__":
    main()

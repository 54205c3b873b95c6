"""A workspace that release 0.1.0 filled opens whole, and all that was under way in it goes on.

`formats/make_1.py` says how it was filled. Only public calls are used here, so that the tests
hold however the data is stored now.
"""

import csv
import json
import re
from collections import Counter

import pytest

import gleanery
from tests.patents import samples
from tests.patents.portal import Portal
from tests.serving import serving
from tests.store.formats import world_1
from tests.store.formats.world_1 import ROWS, start_url

LISTS = ("loads", "boards", "api", "lively", "members", "keyed")
UNFINISHED = {
    # The options that it was started with, and the requests that are left.
    "long": ({}, 1),
    "keyed": ({}, 2),
    "queued": ({}, 1),
    "failing": ({}, 2),
    "tenders": ({"details": True}, 6),
    "depot": ({"site": True}, 2),
    "birds": ({"keywords": world_1.BIRDS}, 6),
    "owls": ({"topic": "topic.toml"}, 6),
}


@pytest.fixture
def old(format_1):
    with gleanery.Workspace(format_1, create=False) as workspace:
        yield workspace


@pytest.fixture
def world():
    with world_1.online() as running:
        yield running


def ids(workspace, name):
    return [record.id for record in workspace.records(name)]


def news(workspace, *names):
    """All that would be reported: which records there are, and what has happened to each."""
    return {
        record.id: (record.changed_at, record.gone_at, len(workspace.history(record.id)))
        for name in names
        for record in workspace.records(name)
    }


def counts(report):
    return report.status, report.new, report.changed, report.gone


def without_key(url):
    """A key in a URL is a secret, which may be hidden or left out."""
    return re.sub(r"api_key=[^&]*&?", "", url)


def test_every_record_is_found_as_it_was(old, released_text):
    lines = [json.loads(line) for line in released_text("records.jsonl").splitlines()]
    assert [one.name for one in old.collections()] == [
        *dict.fromkeys(x["collection"] for x in lines)
    ]
    found = {r.id: (c.name, r) for c in old.collections() for r in old.records(c.name)}
    for line in lines:
        name, record = found.pop(line["id"])
        line["fields"].pop("keywords", None)  # They are derived from the text.
        assert {column: record.fields.get(column) for column in line["fields"]} == line["fields"]
        assert name == line["collection"]
        for place in ("source", "url"):
            assert without_key(getattr(record, place)) == without_key(line[place])
        for moment in ("first_seen", "changed_at", "gone_at"):
            assert getattr(record, moment) == line[moment]
    # Only a line that its file had twice may have become two records.
    assert [record.fields["Customer"] for _, record in found.values()] in ([], ["Ann"])
    assert sum(r.copies for r in old.records("ledger") if r.fields["Customer"] == "Ann") == 2


def test_history_runs_and_failures_are_kept(old):
    events = [event for record in ids(old, "loads") for event in old.history(record)]
    assert [(event.kind, event.changes) for event in events] == [
        ("changed", {"运费": ("999元", "1185元")}),
        ("gone", {}),
    ]
    assert [counts(report) for report in old.runs("loads")] == [
        ("complete", 0, 0, 1),
        ("complete", 0, 1, 0),
        ("complete", 13, 0, 0),
    ]
    assert "1185元" in old.digest(old.runs("loads")[1])
    statuses = {status.name: status for status in old.status()}
    assert statuses["queued"].last_run.status == "interrupted"
    assert statuses["birds"].last_run.relevant == 4
    for failed in (statuses["failing"].sources[0], statuses["failing"].last_run):
        (page,) = failed.failed_pages
        assert (page.url, page.reason) == ("http://failing.internal/list?page=2", "HTTP 403")
        assert "403" in str(page.message)


def test_edits_of_columns_are_kept(old):
    boards = {column.name: column for column in old.columns("boards").columns}
    assert sorted(boards["运费"].fields.values()) == ["甲栏", "运费"]
    assert set(boards["装货地"].fields.values()) == {"出发地"}
    assert [column.name for column in old.columns("api").columns if column.hidden] == ["posted"]
    # Without the types that the user gave, these are 4 March and 1.299 or 1,299.
    (bolt,) = old.table("stock", where=["Checked=2025-04-03", "Price=1299"]).rows
    assert bolt.record.fields["Name"] == "Bolt"


def test_split_and_joined_groups_are_kept(old):
    boards, lively = ids(old, "boards"), ids(old, "lively")

    def group(record):
        return sorted(member.id for member in old.group_of(record).records)

    assert group(boards[0]) == [boards[0]]
    assert group(boards[1]) == [boards[1], boards[1 + ROWS]]
    assert group(lively[0]) == lively[:2]
    assert old.duplicates("members").columns == ["货物", "运费"]
    old.regroup(boards[:1])
    old.regroup(lively[:2])
    assert (group(boards[0]), group(lively[0])) == ([boards[0], boards[ROWS]], lively[:1])


def test_the_vocabulary_and_users_are_kept(old, world):
    (term,) = old.vocabulary(built_in=False)
    assert (term.variants, term.narrower, term.english) == (("棒子粒",), ("糯棒子",), "maize")
    found = {hit.fields["货物"] for hit in old.search("棒子粒", "loads")}
    assert found == {"玉米第1批", "玉米第6批", "玉米第11批"}
    assert old.search("timber", "museum")[0].fields["title"] == "The timber trade"

    ann, loads = old.profile("ann"), ids(old, "loads")
    assert (ann.liked, ann.disliked) == (loads[:1], loads[1:2])
    assert (ann.given, ann.searches) == (["水泥"], ["家具"])
    assert (old.users(), old.profile("cyd").on) == (["ann", "bob", "cyd"], False)
    assert not old.feed("bob", "long").items
    world.numbers.append(0)
    old.refresh("long")
    assert [item.hit.fields["货物"] for item in old.feed("bob", "long").items] == ["钢材第0批"]


def test_an_edited_rule_keeps_its_versions(old, world):
    learned, edited = old.rule_versions("loads")
    assert ["卸货地" in version.toml for version in (learned, edited)] == [False, True]
    assert [version.version for version in old.rules("loads")] == [2]
    assert "卸货地" not in old.revert_rule("loads").toml
    assert counts(*old.refresh("loads")) == ("complete", 0, 0, 0)


@pytest.mark.parametrize("name", UNFINISHED)
def test_an_unfinished_crawl_resumes(old, world, files, name):
    options, left = UNFINISHED[name]
    if "topic" in options:
        options = {"topic": files / options["topic"]}
    before = news(old, name)

    report = old.crawl(start_url(name), name, delay=0, **options)

    expected = 10 if name in ("depot", "birds", "owls") else ROWS
    assert counts(report) == ("complete", expected - len(before), 0, 0)
    assert len(world.requested) == left, world.requested
    after = news(old, name)
    assert (len(after), before.items() <= after.items()) == (expected, True)
    assert len(old.status(name)[0].sources) == 1
    if name == "tenders":
        assert {record.fields["重量"] for record in old.records(name)} == {
            f"{n + 7}吨" for n in world.numbers
        }
    if name == "depot":
        assert len(ids(old, "depot_list")) == ROWS


def test_refreshes_bring_no_false_news_and_miss_no_true_news(old, world):
    # A topic's scores move with the order in which its pages are read.
    names = [*LISTS, "museum", "depot", "long", "queued", "failing", "tenders"]
    assert all(report.ok for report in old.refresh(names, resume=True))
    watched = [*names, "museum_list", "depot_list"]
    before = news(old, *watched)
    columns = [status.columns for status in old.status()]

    # On day 1 most pages answer 304. On day 2 all are read in full.
    for world.day, world.edition in ((1, 0), (2, 1)):
        for report in old.refresh(names, max_pages=100):
            assert counts(report) == ("complete", 0, 0, 0), report
            assert not old.digest(report)
        assert news(old, *watched) == before
    for status, had in zip(old.status(), columns, strict=True):
        assert set(had) <= set(status.columns)

    world.numbers, world.prices = [ROWS + 1, *world.numbers[:-1]], {7: 5}
    for report in old.refresh(LISTS):
        each = len(old.status(report.collection)[0].sources)
        assert counts(report) == ("complete", each, each, 0), report


@pytest.mark.parametrize("name", world_1.IMPORTED)
def test_a_file_imported_again_gains_only_its_new_row(old, files, name):
    path, options = files / name, world_1.IMPORT_OPTIONS.get(name, {})
    before, columns = news(old, path.stem), old.status(path.stem)[0].columns

    for added in (False, True):
        world_1.write_file(path, added=added)
        report = old.import_files(path, **options)
        assert (report.ok, list(report.collections)) == (True, [path.stem])
        assert (report.new, report.collections[path.stem].changed) == (added, 0)

    after = news(old, path.stem)
    assert before.items() <= after.items()
    (gained,) = after.keys() - before.keys()
    assert "ADDED" in str(old.record(gained).fields)
    # Its cells are under the old columns, not under new ones beside them.
    assert all(old.record(gained).fields[column] for column in columns if column != "paid")


def test_rows_added_from_python_keep_their_key(old):
    rows = [{"topic": "quay", "about": {"depth": 4}}, {"topic": "crane", "about": {"depth": 9}}]
    tally = old.add("notes", [*rows, {"topic": "shed"}], key="topic")
    assert (tally.new, tally.changed, tally.unchanged) == (1, 1, 1)


def test_patents_are_kept_and_their_fetch_resumes(old, files, monkeypatch):
    patent = old.patent("US 11,222,333")
    assert [claim.depends_on for claim in patent.claims] == [[], [1]]
    chosen = old.patents(gleanery.PatentFilter(assignees=["NCDR"], ipc=["F25B"]))
    assert [family.accession for family in chosen.families] == ["202012345X"]
    assert [hit.fields["number"] for hit in old.search("escapement", "us_patents")]

    derwent, before = files / "derwent.txt", news(old, "patents", "us_patents")
    derwent.write_bytes(derwent.read_bytes().replace(b"\nEF", f"\n{samples.LOOM}\nEF".encode()))
    report = old.import_files([derwent, files / "grant.xml"], processes=1)
    assert (report.ok, report.new) == (True, 1)

    with Portal() as portal:
        monkeypatch.setenv("USPTO_API_URL", portal.url)
        monkeypatch.setenv("USPTO_API_KEY", "test-key")
        wanted = gleanery.PatentFilter(numbers=["US10999999", *portal.add_generated(4)])
        assert old.fetch_patents(wanted, delay=0).counts == {"fetched": 4, "not found": 1}
    assert portal.downloads == Counter(["11000001", "11000002", "11000003"])
    assert len(portal.requests) == 6
    assert before.items() <= news(old, "patents", "us_patents").items()


def test_a_server_keeps_the_schedule_and_finishes_the_run_that_was_killed(format_1, world):
    with serving(format_1) as server:
        schedule = server.api("GET", "/collections/loads/schedule")
        assert (schedule["every"], schedule["quick"]) == ("1h30m", True)
        run = server.wait_for("queued", lambda run: run["status"] == "complete")
        assert (run["new"], run["pages"]) == (4, 1)


def test_the_command_line_opens_it(format_1, cli):
    lines = list(csv.DictReader(cli("export", "boards", "--format", "csv").stdout.splitlines()))
    assert Counter(line["_count"] for line in lines) == {"2": ROWS - 1, "1": 2}

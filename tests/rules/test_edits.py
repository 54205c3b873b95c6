"""An edit of a rule is a correction: it keeps ids, makes no news, and can be undone."""

import re
import shutil
import sqlite3
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import gleanery
from gleanery.errors import BusyError, NotFoundError, UsageError
from gleanery.rules import toml
from tests.sites import Reply, Site

GOODS = ["Steel coils", "Timber", "Frozen fish", "Glass", "Sand", "Paper", "Bricks", "Wool", "Salt"]
GOODS += ["Copper wire", "Apples", "Cement"]
RULE = """
records = "ul.loads > li"
identity = ["link"]
[[columns]]
name = "title"
selector = "a.t"
[[columns]]
name = "link"
selector = "a.t"
attribute = "href"
[[columns]]
name = "price"
selector = "s.ask"
"""
CORRECTED = RULE.replace("s.ask", "b.bid").replace('"a.t"\nattr', '"a.m"\nattr')


class Board:
    """Two pages of six loads, each with two links and two prices, and a page of its own."""

    def __init__(self, site=None):
        self.loads = {n: {"title": name, "bid": f"${n + 1}50"} for n, name in enumerate(GOODS)}
        self.site = site
        if site:
            site.pages["/loads"] = lambda visit: self.page(int(visit.path.endswith("2")))
            site.pages["*"] = lambda visit: self.own_page(int(visit.path.rpartition("/")[2]))

    def page(self, at):
        items = "".join(
            f"<li><a class=t href=/load/{n}>{load['title']}</a> <s class=ask>${n + 1}99</s> "
            f"<b class=bid>{load['bid']}</b> <a class=m href=/map/{n * 7}>map</a>"
            f"{'<em class=note>Fragile</em>' * (n == 3)}</li>"
            for n, load in self.loads.items()
            if n // 6 == at
        )
        news = "".join(f"<p class=n><a href=/n/{n}>Road {n} is shut</a></p>" for n in (4, 7, 9))
        onward = "<a rel=next href=/loads?page=2>Next</a>" * (at == 0)
        return f"<main><ul class=loads>{items}</ul>{onward}</main><aside>{news}</aside>"

    def own_page(self, n):
        return (
            f"<h1>{GOODS[n]}</h1><table><tr><th>Truck<td>Type {n}<tr><th>Dock<td>{n + 20}</table>"
            f"<div class=body><p>We need a carrier for load {n}, as soon as may be. "
            f"Call <span class=who>Agent {'ABCDEFGHIJKL'[n]}</span> for the details.</p></div>"
        )


@pytest.fixture
def board(workspace, site):
    board = Board(site)
    workspace.crawl(site.url("/loads"), "loads", rule=RULE, delay=0)
    return board


def table(workspace, name="loads"):
    return {each.id: each.fields for each in workspace.records(name) if not each.gone_at}


def column(workspace, name):
    return [fields[name] for fields in table(workspace).values()]


def news(workspace):
    events = [event for each in workspace.records("loads") for event in workspace.history(each.id)]
    return [(event.record, event.kind, event.changes) for event in events]


def is_quiet(workspace):
    (report,) = workspace.refresh("loads")
    return report.ok and not (report.new or report.changed or report.missing or report.gone)


def test_new_selectors_for_a_price_and_the_identity_keep_every_id(workspace, board):
    before = table(workspace)
    made = workspace.set_rule("loads", CORRECTED)
    assert (made.version, made.corrected, made.is_waiting) == (2, 12, False)
    assert table(workspace).keys() == before.keys()
    assert column(workspace, "price") == [f"${n + 1}50" for n in range(12)]
    assert column(workspace, "link") == [board.site.url(f"/map/{n * 7}") for n in range(12)]
    assert is_quiet(workspace)
    workspace.revert_rule("loads")
    assert table(workspace) == before
    assert is_quiet(workspace)
    assert news(workspace) == []


def test_what_the_site_changed_meanwhile_is_still_news(workspace, board):
    workspace.set_rule("loads", CORRECTED, reread=False)
    board.loads[8]["title"], board.loads[1]["bid"] = "Sea salt", "$5"
    (report,) = workspace.refresh("loads", quick=True)
    assert (report.new, report.changed, report.missing) == (0, 2, 0)
    assert sorted(news(workspace)) == [
        (2, "changed", {"price": ("$250", "$5")}),
        (9, "changed", {"title": ("Salt", "Sea salt")}),
    ]


def test_going_back_restores_a_record_that_has_left_the_site(workspace, board):
    before = table(workspace)
    workspace.set_rule("loads", CORRECTED + '[[columns]]\nname = "note"\nselector = "em"')
    del board.loads[7]
    workspace.revert_rule("loads")
    assert table(workspace) == before


def test_records_are_found_again_when_the_old_rule_reads_nothing(workspace, board):
    before, page = table(workspace), board.page
    board.page = lambda at: page(at).replace("class=loads", "class=offers")
    workspace.set_rule("loads", CORRECTED.replace("ul.loads", "ul.offers"))
    assert table(workspace).keys() == before.keys()
    assert column(workspace, "price")[-1] == "$1250"
    assert news(workspace) == []


def test_what_an_edit_no_longer_takes_for_a_record_goes_and_returns_in_silence(workspace, board):
    before = table(workspace)
    workspace.set_rule("loads", RULE.replace("> li", "> li:first-child"))
    assert column(workspace, "title") == ["Steel coils", "Bricks"]
    assert is_quiet(workspace)
    workspace.revert_rule("loads")
    assert table(workspace) == before
    assert news(workspace) == []


def test_an_edit_is_tried_without_the_site_and_one_that_empties_is_questioned(workspace, board):
    visits = len(board.site.visits)
    proposal = workspace.propose_rule("loads", RULE.replace("s.ask", "b.bid"))
    assert proposal.records[0]["price"] == "$150"
    assert [(each.code, each.facts["changed"]) for each in proposal.effects] == [
        ("edits.corrected", 6)
    ]
    assert len(board.site.visits) == visits
    for text in (RULE.replace("s.ask", "s.asq"), RULE.replace("ul.loads", "ul.lods")):
        with pytest.raises(UsageError, match="force=True"):
            workspace.set_rule("loads", text)
    assert workspace.set_rule("loads", RULE.replace("s.ask", "s.asq"), force=True).version == 2
    with pytest.raises(BusyError, match="newer version"):
        workspace.set_rule("loads", proposal)


def test_a_kept_page_holds_no_login(workspace, site):
    site.pages["/"] = lambda visit: f"{Board().page(1)}<i>{visit.headers['Cookie']}</i>"
    workspace.crawl(site.url(), "loads", headers={"Cookie": "sid=k3y4b8s9e7c2r"}, delay=0)
    with sqlite3.connect(workspace.path / "gleanery.db") as db:
        ((text,),) = db.execute("SELECT text FROM _samples")
    db.close()
    assert b"Bricks" in zlib.decompress(text)
    assert b"k3y4b8s9e7c2r" not in zlib.decompress(text)


def test_going_back_twice_goes_further_back(workspace, board):
    before = table(workspace)
    workspace.rename_rule_column("loads", "price", "fee")
    workspace.set_rule("loads", workspace.propose_rule("loads", examples={"fee": "$150"}))
    workspace.revert_rule("loads")
    assert column(workspace, "fee")[0] == "$199"
    workspace.revert_rule("loads")
    assert table(workspace) == before
    with pytest.raises(NotFoundError):
        workspace.revert_rule("loads")


def test_an_example_may_be_from_a_page_that_is_not_kept(workspace, board):
    board.loads[0]["bid"] = "$77"
    assert workspace.propose_rule("loads", examples={"bid": "$77"}).records[1]["bid"] == "$250"
    later = workspace.propose_rule("loads", examples={"head": "Copper"})
    assert later.records[0]["head"] == "Bricks"
    with pytest.raises(NotFoundError, match="No page"):
        workspace.propose_rule("loads", examples={"bid": "$123456"})


def test_the_example_command_corrects_the_stored_table(cli, workspace, board):
    cli("rule", "example", "loads", "price", "$150", "--dry-run")
    assert column(workspace, "price")[0] == "$199"
    done = cli("rule", "example", "loads", "price", "$150", stdin=-3)
    assert "12 records were corrected" in done.stderr
    assert column(workspace, "price") == [f"${n + 1}50" for n in range(12)]


def test_a_detail_field_is_added_and_corrected_by_example(workspace, site):
    Board(site)
    workspace.crawl(site.url("/loads"), "loads", rule=RULE, details=True, delay=0)
    before = table(workspace)
    for value, wanted in [("Agent B", "Agent L"), ("Type 2", "Type 11"), ("21", "31")]:
        proposal = workspace.propose_rule("loads", examples={"contact": value})
        assert {"contact": value} in proposal.records
        assert workspace.set_rule("loads", proposal).corrected == 12
        assert column(workspace, "contact")[-1] == wanted
    assert is_quiet(workspace)
    workspace.revert_rule("loads", 2)
    assert table(workspace) == before
    assert news(workspace) == []


def test_labels_change_neither_learning_nor_identity_nor_details(workspace, site):
    board = Board(site)
    board.page = lambda at: "<ul class=loads>{}</ul>".format(
        "".join(f"<li><a href=/load/{n}>{GOODS[n // 2]}</a> <b>$5</b></li>" for n in range(12))
    )
    workspace.crawl(site.url("/loads"), "loads", delay=0)
    title = next(name for name, cell in table(workspace)[1].items() if cell == GOODS[0])
    workspace.set_rule(
        "loads", workspace.rules("loads")[0].toml.replace(f'name = "{title}"', 'name = "cargo"')
    )
    workspace.drop_rule_column("loads", "link")
    plain = board.page
    board.page = lambda at: plain(at).replace("</li>", "<u>Weight: 7 t</u></li>")
    workspace.crawl(site.url("/loads"), "loads", details=True, delay=0)
    assert column(workspace, "Weight") == ["7 t"] * 12
    assert column(workspace, "Dock") == [str(n + 20) for n in range(12)]
    assert "link" not in table(workspace)[1]


def test_a_change_in_a_dropped_column_is_no_news(workspace, board):
    workspace.set_rule("loads", RULE.replace("s.ask", "b.bid"))
    workspace.drop_rule_column("loads", "price")
    board.loads[2]["bid"] = "$1"
    assert is_quiet(workspace)
    workspace.revert_rule("loads")
    assert column(workspace, "price")[2] == "$1"


def test_a_gathered_field_is_lifted_for_records_that_have_gone_too(workspace, site):
    board = Board(site)
    extras = '[[columns]]\nname = "extras"\nselector = ":scope"\n[[columns.parts]]\n'
    parts = 'name = "note"\nselector = "em"\n[[columns.parts]]\nname = "bid"\nselector = "b"\n'
    workspace.crawl(site.url("/loads"), "loads", rule=RULE + extras + parts, delay=0)
    before = table(workspace)
    del board.loads[3]
    workspace.set_rule("loads", workspace.propose_rule("loads", lift="note"))
    assert (table(workspace)[4]["note"], table(workspace)[4]["extras"]) == ("Fragile", "bid: $450")
    workspace.revert_rule("loads", reread=False)
    assert table(workspace) == before
    with pytest.raises(NotFoundError, match="note, bid"):
        workspace.propose_rule("loads", lift="colour")


def test_relearning_brings_better_names_and_keeps_records_and_history(cli, workspace, site):
    board = Board(site)
    old = RULE.replace('"title"', '"grey"').replace('"price"', '"title"').replace("s.ask", "b.bid")
    workspace.crawl(site.url("/loads"), "loads", rule=old, delay=0)
    board.loads[0]["bid"] = "$9"
    workspace.refresh("loads")
    before = table(workspace)
    cli("rule", "relearn", "loads", stdin=-3)
    assert column(workspace, "title") == GOODS
    assert "grey" not in table(workspace)[1]
    assert table(workspace).keys() == before.keys()
    assert is_quiet(workspace)
    assert [[*changes.values()] for _, _, changes in news(workspace)] == [[("$150", "$9")]]
    assert "unchanged" in cli("rule", "relearn", "loads", stdin=-3).stderr
    workspace.revert_rule("loads")
    assert table(workspace) == before


@pytest.mark.parametrize("has_kept_pages", [True, False])
def test_saved_files_are_read_again(workspace, tmp_path, has_kept_pages):
    board, folder = Board(), tmp_path / "saved"
    folder.mkdir()
    for at in (0, 1):
        (folder / f"{at}.html").write_text(board.page(at), "utf-8")
    workspace.import_files([folder], "loads", base_url="https://example.org/")
    if has_kept_pages:
        shutil.rmtree(folder)
    else:
        with sqlite3.connect(workspace.path / "gleanery.db") as db:
            db.execute("DELETE FROM _samples")
        db.close()
    before = table(workspace)
    assert not workspace.set_rule("loads", CORRECTED).is_waiting
    assert table(workspace).keys() == before.keys()
    assert column(workspace, "link") == [f"https://example.org/map/{n * 7}" for n in range(12)]
    workspace.revert_rule("loads")
    assert table(workspace) == before
    assert news(workspace) == []


def test_an_edit_reaches_every_source_that_shares_the_rule(workspace, site):
    board = Board()
    rows = "".join(f"<tr><td>{name}<td>{n} t" for n, name in enumerate(GOODS))
    site.pages = {"/a": board.page(1), "/b": board.page(1), "/c": f"<table><tr><th>A<th>B{rows}"}
    for path in site.pages:
        workspace.crawl(site.url(path), "loads", delay=0)
    made = workspace.set_rule("loads", CORRECTED, source=site.url("/a"))
    assert made.sources == [site.url("/a"), site.url("/b")]
    assert [each.version for each in workspace.rules("loads")] == [2, 1]


@pytest.mark.parametrize("name", ["loads", None])
def test_a_second_list_of_a_page_is_watched_beside_the_first(workspace, board, name):
    before, url = table(workspace), board.site.url("/loads")
    notices = gleanery.extract(board.page(0), url, examples={"notice": "Road 4 is shut"}).rule
    for _ in range(2):
        second = workspace.crawl(url, name, rule=notices, delay=0).collection
    assert (second == "loads") == bool(name)
    assert all(report.ok and not report.missing for report in workspace.refresh())
    assert before.keys() <= table(workspace).keys()
    assert sum(bool(each.get("notice")) for each in table(workspace, second).values()) == 3


def test_a_site_that_is_down_is_corrected_by_the_next_refresh(workspace, board):
    page, board.site.pages["/loads"] = board.site.pages["/loads"], Reply(status=404)
    assert workspace.set_rule("loads", CORRECTED).is_waiting
    board.site.pages["/loads"] = page
    assert is_quiet(workspace)
    assert column(workspace, "price")[-1] == "$1250"


_CHOICES = {
    '"a.t"\n[': ['"a.t"\n[', '"s"\n[', '"a.m"\nattribute = "href"\n['],
    '"a.t"\nattr': ['"a.t"\nattr', '"a.m"\nattr'],
    '"s.ask"': ['"s.ask"', '"b.bid"'],
    '"price"': ['"price"', '"fee"'],
    'identity = ["link"]': ['identity = ["link"]', 'identity = ["title"]', ""],
}
_EDITS = st.tuples(*map(st.sampled_from, _CHOICES.values()), st.booleans())


@settings(max_examples=12)
@given(st.lists(_EDITS, min_size=1, max_size=3))
def test_any_run_of_edits_gives_what_a_first_crawl_would_and_is_undone(tmp_path_factory, edits):
    with Site() as site, gleanery.Workspace(tmp_path_factory.mktemp("edits")) as workspace:
        Board(site)
        workspace.crawl(site.url("/loads"), "loads", rule=RULE, delay=0)
        before = table(workspace)
        for *choices, reread in edits:
            text = RULE
            for old, new in zip(_CHOICES, choices, strict=True):
                text = text.replace(old, new, 1)
            version = workspace.set_rule("loads", text, reread=reread).version
        assert is_quiet(workspace)
        workspace.crawl(site.url("/loads"), "fresh", rule=text, delay=0)
        assert [*table(workspace).values()] == [*table(workspace, "fresh").values()]
        if version > 1:
            workspace.revert_rule("loads", 1)
        assert table(workspace) == before
        assert news(workspace) == []


def test_renaming_and_dropping_a_detail_field_are_versions_too(workspace, site):
    Board(site)
    workspace.crawl(site.url("/loads"), "loads", details=True, delay=0)
    states = [table(workspace)]
    workspace.rename_rule_column("loads", "Truck", "vehicle")
    states.append(table(workspace))
    workspace.drop_rule_column("loads", "Dock")
    last, version = table(workspace), len(workspace.rule_versions("loads"))
    assert last != states[1] != states[0]
    for state in reversed(states):
        workspace.revert_rule("loads")
        assert table(workspace) == state
    workspace.revert_rule("loads", version)
    assert table(workspace) == last


def test_a_detail_field_keeps_its_values_when_a_list_column_takes_its_name(workspace, site):
    board = Board(site)
    workspace.crawl(site.url("/loads"), "loads", rule=RULE, details=True, delay=0)
    del board.loads[0]
    workspace.refresh()
    before = table(workspace)
    added = '[[columns]]\nname = "Dock"\nselector = "b.bid"\n'
    workspace.set_rule("loads", workspace.rules("loads")[0].toml + added)
    rows = [record.fields for record in workspace.records("loads")]
    assert [row["Dock (detail)"] for row in rows] == [str(n + 20) for n in range(12)]
    assert [row["Dock"] for row in rows[1:3]] == ["$250", "$350"]
    workspace.revert_rule("loads")
    assert {record.id: record.fields for record in workspace.records("loads")} == before


def test_a_detail_field_keeps_its_values_when_a_list_column_gives_up_its_name(workspace, site):
    Board(site)
    rule = RULE.replace('"price"', '"Dock"')
    workspace.crawl(site.url("/loads"), "loads", rule=rule, details=True, delay=0)
    text = workspace.rules("loads")[0].toml
    workspace.set_rule("loads", re.sub(r'\[\[columns]]\nname = "Dock"\n.*\n', "", text))
    assert column(workspace, "Dock") == [str(n + 20) for n in range(12)]
    assert not any(workspace.history(record) for record in table(workspace))


def test_lifting_the_last_gathered_field_is_not_questioned(workspace, site):
    board = Board(site)
    board.loads = dict(zip([0, 1, 2, 4, 5, *range(6, 12)], board.loads.values(), strict=False))
    workspace.crawl(site.url("/loads"), "loads", delay=0)
    board.loads[3] = {"title": "Eggs", "bid": "$450"}
    workspace.refresh()
    (part,) = [p for c in toml.loads(workspace.rules("loads")[0].toml).columns for p in c.parts]
    assert not workspace.propose_rule("loads", lift=part.name).warnings


def test_going_back_shows_a_label_that_an_example_had_corrected(workspace, site):
    Board(site)
    workspace.crawl(site.url("/loads"), "loads", details=True, delay=0)
    before = table(workspace)
    proposal = workspace.propose_rule("loads", examples={"Truck": "2"}, url=site.url("/load/2"))
    workspace.set_rule("loads", proposal)
    assert column(workspace, "Truck") == [*map(str, range(12))]
    workspace.revert_rule("loads")
    assert table(workspace) == before

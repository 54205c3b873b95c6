"""Look-alikes: weights learned from the collection, and from what the user decides."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery import group_duplicates
from gleanery.errors import UsageError

HERON = {"name": "Golden Heron Grill", "address": "41 Mill Street", "phone": "555-0141"}
HERONS = [
    HERON,
    HERON | {"name": "The Golden Heron"},
    HERON | {"name": "Golden Heron Grill and Bar", "address": "41 Mill St."},
]


def words(chance, count):
    return " ".join("".join(chance.choices("abcdefghiklmnoprstu", k=6)) for _ in range(count))


def catalogues(recurring):
    """Return rows, in which each even one and the next are one article."""
    chance = random.Random(0)
    articles = [(words(chance, 5), words(chance, 2), chance.randint(1990, 2005)) for _ in range(80)]
    articles += [("letter from the editor", "mara quill", year) for year in recurring]
    return [
        {"title": title, "author": author, "journal": journal, "year": str(year)}
        for title, author, year in articles
        for journal in ("Data Rec.", "Data Record")
    ]


def proposed(workspace):
    return [[r.id for r in one.records] for one in workspace.look_alikes("places").proposals]


def test_a_column_that_recurs_each_year_is_paired_by_year_and_does_not_chain():
    rows = catalogues(range(1990, 2002))
    assert sorted(group_duplicates(rows, True)) == [[n, n + 1] for n in range(0, len(rows), 2)]


def test_a_field_that_matches_seldom_share_counts_for_little():
    chance = random.Random(0)
    names = [words(chance, 4) for _ in range(60)]
    rows = [{"name": name, "price": f"${chance.randint(10, 999)}"} for name in names for _ in "ab"]
    assert sorted(group_duplicates(rows, True)) == [[n, n + 1] for n in range(0, len(rows), 2)]


def test_a_record_has_one_partner_in_each_source():
    rows = catalogues([])
    rows.append(rows[1] | {"title": rows[1]["title"] + " ii"})
    sources = "ab" * 80
    assert [0, 1] in group_duplicates(rows, True, sources=sources + "b")
    assert [0, 1, 160] in group_duplicates(rows, True, sources=sources + "c")


def test_sources_that_repeat_themselves_are_still_matched_within():
    rows = catalogues([])
    assert len(group_duplicates(rows, True, sources="a" * 80 + "b" * 80)) == 80


def test_columns_need_not_have_the_same_names():
    other = dict(zip(("title", "street", "tel"), HERONS[1].values(), strict=True))
    assert group_duplicates([HERON, other], True) == [[0, 1]]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.dictionaries(st.sampled_from("abc"), st.text("ab 12钢", max_size=9)), max_size=9)
)
def test_no_row_is_in_two_proposals(rows):
    found = group_duplicates(rows, True)
    indexes = [index for alike in found for index in alike]
    assert len(indexes) == len(set(indexes))
    assert all(len(alike) > 1 and 0.5 <= alike.score <= 1 for alike in found)


def test_a_dismissed_pair_is_never_proposed_again_even_through_a_third(workspace):
    workspace.add("places", HERONS[:2])
    assert proposed(workspace) == [[1, 2]]
    workspace.dismiss_look_alikes([1, 2])
    assert proposed(workspace) == []
    workspace.add("places", HERONS[2:])
    assert not any({1, 2} <= set(ids) for ids in proposed(workspace))
    workspace.regroup([1])
    assert proposed(workspace) == [[1, 2, 3]]


def test_a_proposal_is_joined_in_part(workspace):
    workspace.add("places", HERONS)
    assert proposed(workspace) == [[1, 2, 3]]
    assert [r.id for r in workspace.join_duplicates([3, 1], apart=[2]).records] == [1, 3]
    assert proposed(workspace) == []


def test_a_record_that_was_split_off_is_not_proposed_to_its_old_group(workspace):
    workspace.add("places", HERONS)
    workspace.join_duplicates([1, 2, 3])
    workspace.split_duplicates([1])
    assert proposed(workspace) == []


def test_dismissals_teach_which_difference_matters(workspace):
    chance = random.Random(0)
    shops = [{"name": words(chance, 2), "address": words(chance, 3)} for _ in range(20)]
    workspace.add("places", [s | {"part": part} for s in shops for part in ("bar", "hotel")])
    assert len(proposed(workspace)) == 20
    for first in range(1, 17, 2):
        workspace.dismiss_look_alikes([first, first + 1])
    assert proposed(workspace) == []


def test_joins_teach_which_difference_does_not(workspace):
    chance = random.Random(0)
    names = [words(chance, 3) for _ in range(20)]
    workspace.add("places", [{"name": n, "about": words(chance, 4)} for n in names for _ in "ab"])
    assert proposed(workspace) == []
    for first in range(1, 11, 2):
        workspace.join_duplicates([first, first + 1])
    found = proposed(workspace)
    assert len(found) >= 12
    assert all(one % 2 and other == one + 1 for one, other in found)


def test_contradictions_are_refused_and_change_nothing(workspace):
    workspace.add("places", HERONS)
    with pytest.raises(UsageError, match="cannot be kept apart"):
        workspace.join_duplicates([1, 2], apart=[3, 2])
    with pytest.raises(UsageError, match="at least two"):
        workspace.dismiss_look_alikes([1, 1])
    assert proposed(workspace) == [[1, 2, 3]]
    workspace.join_duplicates([1, 2])
    with pytest.raises(UsageError, match=r"split_duplicates\(\[2\]\)"):
        workspace.dismiss_look_alikes([1, 2])


def test_the_command_dismisses_and_joins_in_part(workspace, cli):
    workspace.add("places", HERONS)
    assert "--dismiss 1,2,3" in cli("duplicates", "--similar").stderr
    cli("duplicates", "--dismiss", "1,2,3")
    assert json.loads(cli("duplicates", "--similar", "--json").stdout)["proposals"] == []
    cli("duplicates", "--reset", "1,2,3")
    assert "2 records: joined" in cli("duplicates", "--join", "1,2", "--apart", "3").stdout
    assert proposed(workspace) == []
    assert "goes with --join" in cli("duplicates", "--apart", "3", status=2).stderr


def test_a_second_export_of_one_catalogue_changes_no_proposal(workspace, tmp_path):
    chance = random.Random(7)
    ours, theirs = [], []
    for n in range(125):
        brand = chance.choice(["Acme", "Norvik", "Zentra", "Lumen"])
        kind = chance.choice(["cordless drill", "angle grinder", "heat gun", "table saw"])
        model, year, price = f"K{100 + 7 * n}", chance.randint(2015, 2025), chance.randint(40, 600)
        ours.append(f"{brand} X{model} compact {kind},{brand},{year},${price}")
        price *= chance.uniform(0.93, 1.07)
        kind = chance.choice([kind, kind[:3], "tool"])
        spelt = chance.choice([f"X{model}", f"XK-{model[1:]}"])
        theirs.append(f"{kind} {spelt},{brand}{chance.choice(['', ' Tools'])},{year},${price:.2f}")

    def proposals_after(name, lines):
        (tmp_path / name).write_text("\n".join(["name,brand,year,price", *lines]))
        workspace.import_files(tmp_path / name, "tools")
        found = workspace.look_alikes("tools", limit=None).proposals
        return {frozenset(record.id for record in one.records): one.score for one in found}

    proposals_after("ours.csv", ours)
    before = proposals_after("theirs.csv", theirs)
    assert len(before) > 60
    assert proposals_after("theirs again.csv", theirs) == before

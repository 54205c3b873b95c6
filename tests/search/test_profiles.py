import sqlite3
import time
from contextlib import closing

import pytest

from gleanery.errors import NotFoundError, UsageError

SUBJECTS = {
    "bird": ["feathers", "wings", "nests", "marsh", "migration", "beaks"],
    "machine": ["steel", "lifting", "cables", "harbour", "engines", "hooks"],
}


@pytest.fixture
def cranes(workspace):
    """The ids of each subject's 15 records, of which the last three speak of cranes."""
    rows = [
        {"kind": kind[0], "text": f"{' '.join(words[n % 3 :])} {n} {'crane' * (n >= 12)}"}
        for kind, words in SUBJECTS.items()
        for n in range(15)
    ]
    workspace.add("notes", rows)
    return {"bird": range(1, 16), "machine": range(16, 31)}


def kinds(workspace, user):
    return "".join(hit.fields["kind"] for hit in workspace.search("crane", user=user))


def like(workspace, user, records):
    for record in records:
        workspace.feedback(record, user=user, liked=True)


def test_likes_reorder_hits_hide_none_and_affect_nobody_else(workspace, cranes):
    before = kinds(workspace, None)
    like(workspace, "ann", cranes["bird"][:3])
    like(workspace, "bo", cranes["machine"][:3])
    assert (kinds(workspace, "ann"), kinds(workspace, "bo")) == ("bbbmmm", "mmmbbb")
    assert kinds(workspace, None) == kinds(workspace, "cy") == before
    why = workspace.search("crane", user="ann")[0].why
    assert why.boost > 1
    assert "nests" in why.interests


def test_a_profile_follows_a_change_of_mind(workspace, cranes):
    like(workspace, "ann", cranes["bird"][:12])
    like(workspace, "ann", cranes["machine"][:10])
    assert kinds(workspace, "ann") == "mmmbbb"


def test_interests_fade_with_time_but_given_words_do_not(workspace, cranes, monkeypatch):
    like(workspace, "ann", cranes["bird"][:3])
    workspace.edit_profile("ann", add=["harbour"])
    later = time.time() + 400 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert list(workspace.profile("ann").interests) == ["harbour"]


def test_searches_opened_hits_dislikes_and_given_words_all_count(workspace, cranes):
    workspace.search("harbour engines", user="searcher")
    workspace.note_opened(cranes["machine"][0], "opener")
    workspace.feedback(cranes["bird"][0], "disliker", liked=False)
    workspace.edit_profile("giver", add=["hook"])
    assert {kinds(workspace, user) for user in workspace.users()} == {"mmmbbb"}


def test_a_disliked_record_sinks_until_the_verdict_is_taken_back(workspace, cranes):
    order = [hit.id for hit in workspace.search("crane")]
    workspace.feedback(order[0], "ann", liked=False)
    last = workspace.search("crane", user="ann")[-1]
    assert (last.id, last.liked) == (order[0], False)
    workspace.feedback(order[0], "ann", liked=None)
    assert [hit.id for hit in workspace.search("crane", user="ann")] == order


def test_an_interest_is_found_among_hundreds_of_equal_matches(workspace):
    workspace.add("t", [{"text": f"box {n} {'teal' if n == 250 else 'grey'}"} for n in range(500)])
    workspace.edit_profile("ann", add=["teal"])
    assert "teal" in workspace.search("box", user="ann")[0].fields["text"]


def test_words_can_be_removed_wherever_they_came_from(workspace, cranes):
    like(workspace, "ann", cranes["bird"][:1])
    workspace.search("marsh birds", user="ann")
    workspace.edit_profile("ann", add=["marshes", "冷藏车"])
    profile = workspace.edit_profile("ann", remove=["marsh"])
    assert (profile.given, profile.searches) == (["冷藏车"], [])
    assert {"冷链车", "wings"} <= profile.interests.keys()
    assert "marsh" not in profile.interests
    with pytest.raises(NotFoundError, match="not among the interests"):
        workspace.edit_profile("ann", remove=["marsh"])


def test_a_profile_that_is_off_neither_ranks_nor_learns(workspace, cranes):
    like(workspace, "ann", cranes["machine"][:3])
    before = workspace.edit_profile("ann", on=False)
    assert kinds(workspace, "ann") == kinds(workspace, None)
    workspace.note_opened(1, "ann")
    with pytest.raises(UsageError, match="switched off"):
        workspace.feedback(1, "ann")
    assert workspace.profile("ann").interests.keys() == before.interests.keys()
    workspace.edit_profile("ann", on=True)
    assert kinds(workspace, "ann") == "mmmbbb"


def test_nothing_is_kept_without_a_user_or_after_erasing(workspace, cranes):
    workspace.search("private matter")
    workspace.search("private affair", user="ann")
    workspace.save_search("private", "ann")
    workspace.erase_profile("ann")
    assert workspace.users() == []
    with closing(sqlite3.connect(workspace.path / "gleanery.db")) as db:
        assert "private" not in "".join(db.iterdump())


def test_feedback_on_a_record_that_does_not_exist_is_refused(workspace, cranes):
    with pytest.raises(NotFoundError, match="no record 999"):
        workspace.feedback(999, "ann")

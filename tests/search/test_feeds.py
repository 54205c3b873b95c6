from xml.etree import ElementTree

import pytest

from gleanery.errors import NotFoundError, UsageError

ATOM = "{http://www.w3.org/2005/Atom}"


def read(workspace, user="ann"):
    feed = workspace.feed(user)
    workspace.mark_feed_read(user, feed.marks)
    return [(item.hit.fields["no"], item.change, item.reason) for item in feed.items]


def add(workspace, **fields):
    workspace.add("loads", [fields], key="no")


def test_a_feed_lists_each_new_or_changed_full_match_once(loads):
    loads.save_search("冷藏车 成都 price:<3000", "ann", "loads")
    assert read(loads) == [("a", "new", "saved")]
    assert read(loads) == []
    add(loads, no="e", 起点="成都", 车型="冷链车", price="900元")
    add(loads, no="f", 起点="成都", 车型="高栏车", price="900元")
    add(loads, no="b", price="2000元")
    assert loads.feed_counts() == {"ann": 2}
    assert read(loads) == [("b", "changed", "saved"), ("e", "new", "saved")]
    assert loads.feed_counts() == {"ann": 0}


def test_what_arrives_after_a_feed_was_made_stays_unread(loads):
    loads.save_search("拉萨", "ann")
    feed = loads.feed("ann")
    add(loads, no="e", 起点="拉萨")
    loads.mark_feed_read("ann", feed.marks)
    assert read(loads) == [("e", "new", "saved")]


def test_a_feed_from_an_index_that_lags_marks_nothing_it_has_not_seen(loads):
    loads.save_search("拉萨", "ann")
    add(loads, no="e", 起点="拉萨")
    loads.mark_feed_read("ann", loads.feed("ann", wait=False).marks)
    assert read(loads) == [("e", "new", "saved")]


def test_interests_fill_a_feed_unasked(loads):
    loads.edit_profile("giver", add=["冷藏车"])
    loads.search("拉萨", user="searcher")
    loads.feedback(3, "liker")
    for user in loads.users():
        read(loads, user)
    add(loads, no="e", 车型="冷链车")
    add(loads, no="f", 起点="拉萨")
    add(loads, no="g", 起点="广州", 车型="高栏车", note="steel pipes")
    add(loads, no="h", 起点="西宁", 终点="上海", note="wool, hides, yak butter and barley")
    assert read(loads, "giver") == [("e", "new", "given")]
    assert read(loads, "searcher") == [("f", "new", "searched")]
    assert read(loads, "liker") == [("g", "new", "learned")]


def test_a_repost_is_not_news(workspace):
    load = {"no": "a", "起点": "成都", "终点": "北京", "货物": "玉米", "重量": "30吨"}
    workspace.add("loads", [load], source="one")
    workspace.save_search("玉米", "ann")
    read(workspace)
    workspace.add("loads", [load], source="two")
    assert read(workspace) == []


def test_users_read_their_feeds_apart_and_a_limit_keeps_the_total(loads):
    for user in ("ann", "bo"):
        loads.save_search("成都", user)
    read(loads)
    feed = loads.feed("bo", limit=1)
    assert (len(feed.items), feed.total) == (1, 3)


def test_saved_searches_are_checked_listed_and_removed(loads):
    with pytest.raises(UsageError, match="no column named"):
        loads.save_search("prise:<5", "ann")
    loads.save_search("成都", "ann")
    loads.save_search("成都", "ann")
    assert [saved.query for saved in loads.profile("ann").saved] == ["成都"]
    loads.remove_search("成都", "ann")
    assert "no saved searches" in loads.feed("ann").notes[0]
    with pytest.raises(NotFoundError):
        loads.remove_search("成都", "ann")


def test_a_saved_search_that_no_longer_fits_the_columns_is_reported(loads):
    loads.add("notes", [{"no": "n", "text": "成都"}])
    loads.save_search("price:<3000", "ann")
    loads.save_search("成都", "ann")
    loads.drop("loads")
    feed = loads.feed("ann")
    assert feed.total == 1
    assert "Check the saved search 'price:<3000'" in feed.notes[0]


def test_atom_keeps_a_site_s_text_as_text(workspace):
    title = "<script>alert(1)</script> & pears\x08"
    workspace.add("t", [{"title": title, "a": "javascript:x", "b": "https://example.org/?a&b"}])
    workspace.save_search("pears", "ann")
    (entry,) = ElementTree.fromstring(workspace.feed_as_atom(workspace.feed("ann"))).findall(
        f"{ATOM}entry"
    )
    assert entry.findtext(f"{ATOM}title").startswith("<script>alert(1)</script> & pears")
    assert entry.find(f"{ATOM}link").get("href") == "https://example.org/?a&b"
    assert entry.findtext(f"{ATOM}id").startswith("urn:uuid:")

import json


def test_search_shows_hits_on_standard_output_and_remarks_beside_it(loads, cli):
    done = cli("search", "冷藏车", "成都", "-peas", "--explain", "--facet", "终点")
    assert done.stdout.startswith("1. a · 成都 · 北京 · 冷链车")
    assert "some by another name (冷链车, 成都)" in done.stdout
    assert "2. [partial] d" in done.stdout
    assert "终点: 北京 (1)" in done.stdout
    assert "冷藏车 also finds 冷链车" in done.stderr
    assert "1 full match; 2 partial hits shown." in done.stderr


def test_search_pages_sorts_and_prints_json(loads, cli):
    done = cli("search", "成都", "--sort", "-price", "--limit", 1, "--page", 2, "--json")
    results = json.loads(done.stdout)
    assert ([hit["fields"]["no"] for hit in results["hits"]], results["total"]) == (["a"], 3)


def test_wrong_usage_is_told_apart_from_a_query(loads, cli):
    assert "No such option: --limt" in cli("search", "成都", "--limt", 3, status=2).stderr
    assert "no column named" in cli("search", "prise:<3", status=2).stderr
    assert "needs --user" in cli("search", "成都", "--save", status=2).stderr


def test_the_short_help_option_is_no_word_to_exclude(cli):
    assert "Usage:" in cli("search", "-h").stdout


def test_a_record_cannot_steer_the_terminal(workspace, cli):
    workspace.add("t", [{"text": "pears \x1b]0;title\x07 [red]ripe"}])
    shown = cli("search", "pears").stdout
    assert "\x07" not in shown
    assert "[red]ripe" in shown


def test_a_saved_search_fills_the_feed_until_it_is_read(loads, cli):
    cli("search", "广州", "--user", "ann", "--save")
    assert "<entry>" in cli("feed", "--user", "ann", "--format", "atom", "--peek").stdout
    assert "高栏车" in cli("feed", "--user", "ann").stdout
    assert json.loads(cli("feed", "--user", "ann", "--json").stdout)["items"] == []


def test_a_profile_is_edited_read_and_erased(loads, cli):
    shown = cli("profile", "--user", "ann", "--add", "拉萨", "--like", 3).stdout
    assert all(part in shown for part in ("is on", "given: 拉萨", "steel +0.", "liked: 3"))
    shown = cli("profile", "--user", "ann", "--erase", "--off").stdout
    assert shown == "The profile of ann is off.\nNothing is kept.\n"

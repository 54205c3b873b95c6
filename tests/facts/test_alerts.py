"""A saved search's own notification target."""

import json

import pytest

from gleanery.background.process import BackgroundJob, JobProcess
from gleanery.errors import GleaneryError
from gleanery.notify import send_alerts
from tests.sites import Reply

QUERY = "budget:>500万"


def notice(number, budget):
    return {
        "标题": f"第{number}实验室设备采购项目招标公告",
        "项目编号": f"QL-2031-{number:03}",
        "采购人": f"青岚市第{number}医院",
        "预算金额": f"{budget}万元",
    }


@pytest.fixture
def hook(new_site):
    hook = new_site()
    hook.pages["/a"] = hook.pages["/b"] = "ok"
    return hook


@pytest.fixture
def watched(workspace, hook):
    workspace.add("notices", [notice(1, 900), notice(2, 20)])
    workspace.add_search_alert(QUERY, "mei", hook.url("/a"), "notices")
    return workspace


def told(hook, path="/a"):
    """Return the numbers of the notices in each message."""
    messages = [json.loads(visit.body)["message"] for visit in hook.visits if visit.path == path]
    return [
        [int(line.split("第")[1].split("实验室")[0]) for line in message.splitlines()]
        for message in messages
    ]


def publish(site, rows):
    cells = ["".join(f"<td>{cell}" for cell in row.values()) for row in rows]
    head = "".join(f"<th>{name}" for name in rows[0])
    site.pages["/"] = f"<meta charset=utf-8><table><tr>{head}<tr>{'<tr>'.join(cells)}</table>"


def test_a_servers_run_sends_the_new_matches(watched, site, hook):
    publish(site, [notice(number, 200 * number) for number in range(1, 5)])
    job = BackgroundJob("crawl", ["notices"], {"urls": [site.url()], "delay": 0})
    process = JobProcess(watched.path, job)
    process.receive()
    process.receive()
    process.close()
    assert told(hook) == [[3, 4]]


def test_a_refresh_sends_only_the_new_matches_and_only_once(cli, site, hook):
    rows = [notice(number, 300 * number) for number in range(1, 5)]
    publish(site, rows)
    cli("crawl", site.url(), "--name", "notices", "--delay", 0)
    cli("search", QUERY, "--user", "mei", "--notify", hook.url("/a?token=hush"))
    publish(site, [notice(n, 800 if n in (6, 9) else 40) for n in range(5, 13)] + rows)
    assert "Sent 2 matches" in cli("refresh").stderr
    cli("refresh")
    assert told(hook, "/a?token=hush") == [[6, 9]]
    assert "hush" not in cli("profile", "--user", "mei").stdout


def test_a_copy_on_another_site_is_not_sent_again(watched, hook):
    watched.add("notices", [notice(3, 700)])
    assert send_alerts(watched) == 1
    watched.add("notices", [notice(3, 700), notice(1, 900), notice(4, 600)], source="mirror")
    send_alerts(watched)
    assert told(hook) == [[3], [4]]


def test_a_url_that_fails_gets_its_matches_later_and_holds_up_no_other(watched, hook):
    watched.add_search_alert(QUERY, "mei", hook.url("/b"), "notices")
    watched.add("notices", [notice(3, 700)])
    hook.pages["/a"] = Reply("down", 503)
    with pytest.raises(GleaneryError, match="503"):
        send_alerts(watched)
    hook.pages["/a"] = "ok"
    assert (send_alerts(watched), send_alerts(watched)) == (1, 0)
    assert (told(hook), told(hook, "/b")) == ([[3], [3]], [[3]])


def test_what_a_robot_has_no_room_for_follows_later(watched, hook):
    path = "/cgi-bin/webhook/send"
    hook.pages[path] = '{"errcode": 0}'
    watched.remove_search_alert(watched.search_alerts()[0].id)
    watched.add_search_alert(QUERY, "mei", hook.url(path), "notices")
    watched.add("notices", [notice(number, 600 + number) for number in range(100, 260)])
    assert 0 < send_alerts(watched) < 160
    while send_alerts(watched):
        pass
    sent = "".join(visit.body for visit in hook.visits)
    assert [sent.count(f"QL-2031-{number}") for number in range(100, 260)] == [1] * 160


def test_an_alert_follows_its_user_and_its_column(watched, hook):
    watched.add_search_alert("预算金额:<50万", "mei", hook.url("/b"), "notices")
    watched.rename_user("mei", "lin")
    watched.rename_column("notices", "预算金额", "预算")
    watched.add("notices", [notice(3, 10)])
    send_alerts(watched)
    assert told(hook, "/b") == [[3]]
    assert [one.query for one in watched.search_alerts("lin")] == [QUERY, "预算:<50万"]


@pytest.mark.parametrize(
    "end",
    [
        lambda ws: ws.remove_search(QUERY, "mei"),
        lambda ws: ws.erase_profile("mei"),
        lambda ws: ws.drop("notices"),
    ],
)
def test_the_url_goes_with_its_search(watched, end):
    end(watched)
    assert watched.search_alerts() == []
    assert list((watched.path / "secrets").iterdir()) == []

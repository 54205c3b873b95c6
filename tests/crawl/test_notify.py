"""Notifications to webhooks, and to loopback stand-ins for the chat robots."""

import hmac
import json
import sys
from base64 import b64encode
from urllib.parse import parse_qs, urlsplit

import pytest

from gleanery.errors import GleaneryError, UsageError
from gleanery.notify import Notifier
from tests.boards import load, loads, table
from tests.sites import Reply, redirect

TOKEN = "0f3c9a7b-e1d2-4c58-a6b0-f3c9a7be1d24"
ROBOTS = {
    "dingtalk": (f"/robot/send?access_token={TOKEN}", "errcode"),
    "wecom": (f"/cgi-bin/webhook/send?key={TOKEN}", "errcode"),
    "feishu": (f"/open-apis/bot/v2/hook/{TOKEN}", "code"),
}


@pytest.fixture
def hook(new_site):
    return new_site()


@pytest.fixture
def notify(site, workspace):
    def send(*urls, rows=5):
        site.pages["/"] = table(loads(rows))
        Notifier(urls).send(workspace, [workspace.crawl(site.url(), delay=0)])

    return send


def text_of(visit):
    sent = json.loads(visit.body.encode("latin-1"))
    if visit.path.startswith("/open-apis"):
        return sent["msg_type"] == "text" and sent["content"]["text"]
    return sent["msgtype"] == "text" and sent["text"]["content"]


def test_a_webhook_gets_its_url_as_typed(hook, notify):
    path = "/hook/?access_token=a%2Bb&format=markdown&verify=no&x"
    hook.pages[path] = '{"code": 200, "error": null, "status": "queued"}'
    notify(hook.url(path).replace("//", "//ann:pw@"))
    (visit,) = hook.visits
    assert (visit.path, visit.headers["Authorization"]) == (path, "Basic YW5uOnB3")
    assert json.loads(visit.body)["title"] == "gleanery: 5 new, 0 changed"


@pytest.mark.parametrize("robot", ROBOTS)
def test_a_robots_url_works_as_pasted(hook, notify, robot):
    path, code = ROBOTS[robot]
    hook.pages[path] = json.dumps({code: 0})
    notify(hook.url(path))
    (visit,) = hook.visits
    assert visit.path == path
    assert load(5)["货物"] in text_of(visit)


@pytest.mark.parametrize(
    ("path", "reply"),
    [
        *((path, json.dumps({code: 310000, "msg": TOKEN})) for path, code in ROBOTS.values()),
        (ROBOTS["wecom"][0], "<html>Log in to this network</html>"),
        (ROBOTS["wecom"][0], ""),
        ("/hook", '{"ok": false}'),
        ("/hook", '{"errcode": "40001"}'),
        ("/hook", '{"error": "no such channel"}'),
        ("/hook", '{"status": "error"}'),
        ("/hook", Reply("busy", 503)),
        ("/hook", redirect("/elsewhere")),
    ],
)
def test_a_refusal_is_an_error_that_hides_the_token(hook, new_site, notify, workspace, path, reply):
    working = new_site()
    hook.pages |= {path: reply, "/elsewhere": "ok"}
    working.pages["/"] = "ok"
    with pytest.raises(GleaneryError, match=r"URL 1: 127\.0\.0\.1 refused it") as raised:
        notify(hook.url(path), working.url())
    assert TOKEN not in str(raised.value)
    assert len(working.visits) == 1
    assert load(5)["货物"] in workspace.digest(workspace.refresh()[0])


def test_a_long_digest_is_split_to_fit_and_says_what_is_left_out(hook, notify):
    hook.pages["*"] = '{"errcode": 0}'
    notify(hook.url(ROBOTS["wecom"][0]), rows=400)
    texts = [text_of(visit) for visit in hook.visits]
    assert len(texts) == 10
    assert all(len(text.encode()) <= 2048 and text.startswith("gleanery: ") for text in texts)
    left_out = int(texts[-1].rpartition("… and ")[2].split()[0])
    assert sum(text.count("批") for text in texts) + left_out == 400


def test_robots_that_want_a_signature_get_one(hook, notify):
    hook.pages["*"] = "{}"
    notify(*(hook.url(ROBOTS[robot][0] + "#secret=SECa+b") for robot in ("dingtalk", "feishu")))
    ding, feishu = parse_qs(urlsplit(hook.visits[0].path).query), json.loads(hook.visits[1].body)

    digest = hmac.digest(b"SECa+b", f"{ding['timestamp'][0]}\nSECa+b".encode(), "sha256")
    assert ding["sign"] == [b64encode(digest).decode()]
    digest = hmac.digest(f"{feishu['timestamp']}\nSECa+b".encode(), b"", "sha256")
    assert feishu["sign"] == b64encode(digest).decode()


def test_other_urls_go_through_apprise(hook, notify):
    hook.pages["/form"] = "ok"
    notify(hook.url("/form").replace("http", "form"))
    assert "5 new" in parse_qs(hook.visits[0].body)["title"][0]
    with pytest.raises(UsageError, match="URL 2 is not") as raised:
        Notifier([hook.url(), f"nothing://{TOKEN}"])
    assert TOKEN not in str(raised.value)


def test_a_plain_webhook_needs_no_extra(hook, notify, monkeypatch):
    monkeypatch.setitem(sys.modules, "apprise", None)
    hook.pages["/plain"] = "ok"
    notify(hook.url("/plain"))
    assert "5 new" in json.loads(hook.visits[0].body)["title"]

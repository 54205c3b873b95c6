import json
from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.pages.page import Page
from gleanery.pages.request import Request
from gleanery.rules import toml
from gleanery.rules.placeholders import fill
from gleanery.rules.rule import Column, Rule
from gleanery.rules.watching.formats import format_of
from gleanery.rules.watching.origins import Seen
from gleanery.rules.watching.requests import Session, request_templates

URL, JSON = "https://example.org", "application/json"
BEIJING = timezone(timedelta(hours=8))
WRITERS = {
    "pounds": lambda r: f"£{r['n']:,}",
    "euros": lambda r: f"{r['n']:,}".replace(",", ".") + ",00 €",
    "cents": lambda r: f"${r['n'] // 100}.{r['n'] % 100:02}",
    "day": lambda r: f"{datetime.fromtimestamp(r['t'], BEIJING):%Y-%m-%d %H:%M}",
    "long day": lambda r: f"{datetime.fromtimestamp(r['t'], UTC):%d %B %Y, %H:%M}",
    "link": lambda r: f"{URL}/{datetime.fromtimestamp(r['t'], UTC):%Y%m}/t{r['n']}.html",
    "two fields": lambda r: f"{r['s']} (no. {r['n']})",
    "encoded": lambda r: f"{URL}/view?name={quote(r['s'])}",
}


def record(n):
    return {"n": 100_003 + n * 7919, "t": 1_700_000_000 + n * 3_456_789, "s": f"镇 {n * 31:x}q"}


@pytest.mark.parametrize("name", WRITERS)
def test_a_format_learned_from_some_rows_writes_the_others(name):
    write, records = WRITERS[name], list(map(record, range(60)))
    fields = [{f"/{key}": str(value) for key, value in each.items()} for each in records]
    found = format_of(list(map(write, records[:20])), fields[:20], ["UTC"])
    assert [fill(found.template, each.get) for each in fields] == list(map(write, records))


def test_a_cell_that_its_record_does_not_give_has_no_format():
    fields = [{"/n": str(n), "/kind": "a"} for n in range(100, 120)]
    assert format_of([str(hash((n, 1)) % 997) for n in range(20)], fields, ["UTC"]) is None


REQUESTS = [
    lambda n: Request(f"{URL}/list/{n}?size=20"),
    lambda n: Request(f"{URL}/api?q=%E5%8C%97&data={quote(json.dumps({'pageNo': n, 'x': 22}))}"),
    lambda n: Request(f"{URL}/api", "POST", f"kind=2&at={n}&year=2019"),
    lambda n: Request(
        f"{URL}/api", "POST", json.dumps({"q": "{page}", "range": [n, n + 20]}), JSON
    ),
    lambda n: Request(
        f"{URL}/api", "POST", json.dumps({"query": f"{{ rows(at: {n}) {{id}} }}"}), JSON
    ),
]


@given(
    st.sampled_from(REQUESTS), st.sampled_from([0, 1]), st.sampled_from([1, 20]), st.integers(2, 3)
)
def test_a_template_gives_the_pages_that_were_not_seen(request_for, first, step, seen):
    start = Seen(Request(URL), {}, Page("<p>", URL), {}, True)
    pages = {at: Seen(request_for(first + at * step), {}, Page("[]"), {}) for at in range(seen)}
    template = next(request_templates(pages, Session(start, [], "", {}, False), "", 20))
    rule = toml.loads(toml.dumps(Rule("", (Column("a", "/a"),), kind="json", request=template)))
    assert [rule.request.for_page(at) for at in range(12)] == [
        request_for(first + at * step) for at in range(12)
    ]


def test_a_users_credential_never_enters_a_rule():
    start = Seen(Request(URL), {}, Page("<p>", URL), {}, True)
    headers = {"authorization": "Bearer of-unknown-origin-123", "x-key": "kept-by-the-login-456"}
    pages = {at: Seen(REQUESTS[0](at + 1), headers, Page("[]"), {}) for at in range(3)}
    session = Session(start, [], "", {"user": '{"key": "kept-by-the-login-456"}'}, True)
    template = next(request_templates(pages, session, "", 20))
    assert template.headers == ("x-key: {token}",)
    assert (template.tokens[0].storage, template.tokens[0].selector) == ("user", "/key")


def test_the_year_in_a_link_is_the_records_own():
    fields = [{"/n": str(n), "/day": f"2026-03-{n % 20 + 1:02}"} for n in range(700, 720)]
    found = format_of([f"{URL}/2026/t{each['/n']}.html" for each in fields], fields, ["UTC"])
    assert fill(found.template, {"/n": "9", "/day": "2027-01-02"}.get) == f"{URL}/2027/t9.html"

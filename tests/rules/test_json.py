import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gleanery.pages.page import Page
from gleanery.rules import toml
from gleanery.rules.json_lists import apply_json, learn_json
from gleanery.rules.obstacles import obstacle
from gleanery.rules.paging.next_page import next_request
from gleanery.rules.paging.totals import stated_total

API = "https://example.org/api"
LOADS = [
    {"id": n, "cargo": f"钢材{n}", "price": {"amount": n}, "url": f"/l/{n}"} for n in (1, 2, 3)
]
TEXT = json.dumps(LOADS)


def records(text):
    page = Page(text, API)
    rule = learn_json(page)[0]
    return [dict(zip(rule.names, row, strict=True)) for row in apply_json(rule, page)]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        f'{{"menu": [{{"name": "a"}}, {{"name": "b"}}], "data": {{"rows": {TEXT}}}}}',
        f'callback({{"rows": {TEXT}}});',
        json.dumps({"edges": [{"cursor": "x", "node": load} for load in LOADS]}),
        json.dumps({"byId": {f"Load:{load['id']}": load for load in LOADS}}),
        f'<script id=__NEXT_DATA__ type=application/json>{{"props": {{"a/b": {TEXT}}}}}</script>',
        f'<script>var a = 1; window.__STATE__ = {{"loads": {TEXT}}}; start()</script>',
        f"<script>window.data = JSON.parse({json.dumps(TEXT)})</script>",
        "".join(
            f'<script type="application/ld+json">{json.dumps({"@type": "Offer", **load})}</script>'
            for load in LOADS
        ),
    ],
)
def test_records_are_read_from_any_wrapping(text):
    assert records(text) == [
        {
            "id": f"{n}",
            "cargo": f"钢材{n}",
            "price.amount": f"{n}",
            "url": f"https://example.org/l/{n}",
        }
        for n in (1, 2, 3)
    ]


def test_values_keep_their_spelling():
    text = '[{"id": 7495396815497821999, "price": 12.50, "tags": ["a", "b"], "t": "<em>x</em>y"}]'
    assert records(text) == [
        {"id": "7495396815497821999", "price": "12.50", "tags": "a; b", "t": "xy"}
    ]


def test_breadcrumbs_are_no_list():
    crumbs = {"@type": "BreadcrumbList", "itemListElement": LOADS}
    assert not learn_json(Page(f'<script type="application/ld+json">{json.dumps(crumbs)}</script>'))


@pytest.mark.parametrize(
    ("query", "around", "expected"),
    [
        ("?page=1&q=%B1%B1", {}, "?page=2&q=%B1%B1"),
        ("", {"pageNo": 1, "total": 9}, "?pageNo=2"),
        ("", {"total": 9}, "?page=2"),
        ("?page=2", {"page": 2, "total_pages": 3}, "?page=3"),
        ("?page=3", {"page": 3, "total_pages": 3}, None),
        ("?page=3&size=3", {"total": 9}, None),
        ("?page=0&size=3", {"total": 9}, "?page=1&size=3"),
        ("?offset=3&limit=3", {"total": 9}, "?offset=6&limit=3"),
        ("?offset=6&limit=3", {"total": 9}, None),
        ("", {"meta": {"next_cursor": "a+b/="}}, "?cursor=a%2Bb%2F%3D"),
        ("?after=x", {"next_cursor": "y"}, "?after=y"),
        ("?token=mine", {"nextPageToken": "y"}, "?token=mine&pageToken=y"),
        ("", {"pageInfo": {"endCursor": "y", "hasNextPage": True}}, "?after=y"),
        ("?after=x", {"pageInfo": {"endCursor": "y", "hasNextPage": False}}, None),
        ("?page=1", {"links": {"next": {"href": "/api?page=2&k=1"}}}, "?page=2&k=1"),
        ("?page=3", {"next": None}, None),
        ("?page=3", {"has_more": 0}, None),
        ("", {}, None),
    ],
)
def test_a_response_leads_to_the_next_batch(query, around, expected):
    page = Page(json.dumps({"items": LOADS, **around}), API + query)
    request = next_request(page, learn_json(page)[0])
    assert (request and request.url.removeprefix(API)) == expected


def test_embedded_state_that_counts_its_pages_is_followed():
    state = json.dumps({"props": {"loads": LOADS, "page": 1, "totalPages": 2}})
    page = Page(f'<script id="__NEXT_DATA__" type="application/json">{state}</script>', API)
    assert next_request(page, learn_json(page)[0]).url == f"{API}?page=2"


def test_an_edited_pointer_is_obeyed():
    page = Page(json.dumps({"items": LOADS, "next": "/a", "weiter": "/b"}), API)
    assert next_request(page, replace(learn_json(page)[0], next="/weiter")).url.endswith("/b")


def test_a_count_of_the_batch_is_not_a_total():
    assert stated_total(Page(json.dumps({"items": LOADS, "count": 3}))) is None
    assert stated_total(Page(json.dumps({"items": LOADS, "count": 3, "total": 40}))) == 40


KEYS = st.sampled_from(["next", "page", "total", "id", "url", "items", "a/b", "", "0", "cursor"])
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.lists(st.dictionaries(KEYS, ANY_JSON), max_size=3), st.dictionaries(KEYS, ANY_JSON))
def test_any_json_gives_rows_that_can_be_stored(items, around):
    page = Page(json.dumps({**around, "items": items}), API)
    assert obstacle(page) is None
    for rule in learn_json(page):
        rows = apply_json(rule, page)
        assert rows
        assert len(set(rule.names)) == len(rule.names) == len(rows[0])
        assert json.dumps(rows, ensure_ascii=False).encode()
        assert (request := next_request(page, rule)) is None or request.url.startswith("http")


def test_extract_and_import_flatten_alike_and_lose_no_value(workspace, tmp_path):
    rows = [
        {"a": {"b": n}, "a.b": -n, "tags": ["x", "y"], "lots": [{"n": "1"}], "_id": f"r{n}"}
        for n in (1, 2, 3)
    ]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    workspace.import_files([tmp_path / "rows.json"], "rows")

    extracted = records(json.dumps(rows))

    assert extracted == [record.fields for record in workspace.records("rows")]
    assert extracted[0] == {
        "a.b": "1",
        "a.b_2": "-1",
        "tags": "x; y",
        "lots": '[{"n": "1"}]',
        "id": "r1",
    }


def test_a_rule_of_format_1_reads_lists_as_it_did():
    old = 'format = 1\nkind = "json"\nrecords = ""\n[[columns]]\nname = "a_b"\nselector = "/a/b"'
    page = Page('[{"a": {"b": ["x", {"id": 1, "name": "y"}]}}]')

    assert apply_json(toml.loads(toml.dumps(toml.loads(old))), page) == [["x, y"]]

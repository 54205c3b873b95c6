"""Every total says how many records were folded into it."""

import io

import pytest

from tests.serving import serving


@pytest.fixture
def sales(workspace):
    """Five records, of which two are also in a second source."""
    rows = [{"item": item, "price": f"${n}"} for n, item in enumerate(["tea", "jam", "rye"], 1)]
    workspace.add("sales", rows, source="shop")
    workspace.add("sales", rows[:2], source="bank")
    return workspace


@pytest.mark.parametrize(
    ("options", "folded"), [({}, 2), ({"where": "price>1"}, 1), ({"all": True}, 0)]
)
def test_tables_charts_exports_and_frames_agree(sales, options, folded):
    assert sales.table("sales", **options).folded == folded
    assert sales.chart("sales", "price", by="item", measure="sum", **options).folded == folded
    assert sales.export("sales", io.BytesIO(), "csv", **options).folded == folded
    assert sales.dataframe("sales", **options).attrs["folded"] == folded


def test_a_search_counts_what_its_matches_stand_for(sales, cli):
    assert [sales.search(query).folded for query in ("tea OR jam OR rye", "tea", "rye")] == [
        2,
        1,
        0,
    ]
    assert "Folded 1 duplicate into them" in cli("search", "tea").stderr
    sales.split_duplicates([1])
    assert sales.search("tea").folded == 0


def test_the_browser_and_the_api_say_it_too(sales):
    with serving(sales._store.folder) as server:
        chart = "/collections/sales/chart?by=item&value=price&measure=sum"
        assert server.get(f"/api{chart}").json()["folded"] == 2
        assert server.get(f"/api{chart}&all=true").json()["folded"] == 0
        assert server.get("/api/collections/sales/export").headers["Gleanery-Folded"] == "2"
        for path in ("/collections/sales", chart, "/search?q=tea+OR+jam"):
            assert "Duplicates folded: 2" in server.get(path).text
        assert "Duplicates folded" not in server.get(f"{chart}&all=true").text
        server.api("PATCH", "/collections/sales/duplicates", {"columns": ["item"]})
        assert server.get("/api/collections/sales/duplicates").json()["columns"] == ["item"]

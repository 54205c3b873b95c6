"""What the pages and the API say about values, units and joins."""

CHINESE = {"accept-language": "zh-CN"}


def test_pages_tell_of_units_slips_doubts_and_joins_in_the_visitors_language(server, workspace):
    rates = ["260元/吨", "3500元/车", "280元/吨", "27O元/吨"]
    workspace.add("t", [{"rate": rate, "gold": "18K", "qty": "5"} for rate in rates], source="a")
    workspace.add("t", [{"quantity": "4"}], source="b")
    workspace.catch_up_table("t")

    def shown(tab, **params):
        return server.get(f"/collections/t{tab}", params=params, headers=CHINESE).text

    table = shown("", sort="-rate")
    assert table.index(">280元/吨") < table.index(">260元/吨") < table.index(">3500元/车")
    assert "不同单位分开" in table
    assert "读不出数值" in table
    assert "3,500 元/车" in shown("/chart", value="rate", by="_source")
    columns = shown("/columns")
    assert all(part in columns for part in ("是否表示“千”", "27O元/吨", "已将“quantity”并入“qty”"))
    assert "gleanery columns" not in table + columns

    def set_type(column, written):
        return server.patch(
            "/api/collections/t/columns", json={"column": column, "written": written}
        )

    assert set_type("gold", "date").status_code == 400
    assert set_type("gold", "number").is_success
    assert workspace.dataframe("t")["gold"].max() == 18_000

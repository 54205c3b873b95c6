"""Which columns tell records apart, and which change by themselves."""

import pytest

from gleanery.rules.extract import extract

GOODS = ["Steel coils", "Timber", "Frozen fish", "Cement"]


def rule_for(row, head="", goods=GOODS):
    rows = [row.format(n=n, goods=x, big=n * n * 37) for n, x in enumerate(goods, 1)]
    return extract(f"<table>{head}<tr>{'<tr>'.join(rows)}</table>", "https://example.org/").rule


def drifting(rule):
    return [column.name for column in rule.columns if column.drifts]


def test_a_records_own_link_is_its_identity():
    rule = rule_for("<td><a href=/u/{n}>U{big}</a><td><a href=/load/{n}>{goods} for export</a>")

    own = next(column for column in rule.columns if (column.name,) == rule.identity)
    assert own.selector.startswith("td:nth-child(2)")


def test_a_row_posted_twice_does_not_cost_the_link_its_place():
    rule = rule_for('<td><a href="/load/{goods}">{goods}</a><td>5 t', goods=[*GOODS, GOODS[0]])

    assert rule.identity == ("link",)


@pytest.mark.parametrize(
    "link",
    [
        "<a href=/contact>Contact</a>",
        "<a href=/member/save?id={n}>收藏</a>",
        "<a href=/x?id={n}>Add to cart</a>",
        "<a href=/company/{n}>Carrier {big}</a>",
        "<a href=/go?jsessionid={big}>Open</a>",
        "<a href=javascript:show({n})>Open</a>",
    ],
)
def test_a_shared_link_or_an_action_is_no_identity(link):
    assert rule_for("<td>{goods}<td>{big} t<td>" + link).identity == ()


def test_a_link_that_two_rows_share_is_no_identity():
    rule = rule_for('<td><a href="/g/{goods}">{goods}</a><td>{big} t', goods=[*GOODS, GOODS[0]])

    assert rule.identity == ()


def test_row_numbers_view_counts_and_relative_times_drift():
    head = "<tr><th>序号<th>货物<th>浏览<th>发布<th>数量<th>日期"
    rule = rule_for("<td>{n}<td>{goods}<td>{big}<td>{n}分钟前<td>{n}<td>2024-01-0{n}", head)

    assert drifting(rule) == ["序号", "浏览", "发布"]


def test_drift_is_seen_with_no_headings():
    rule = rule_for("<td>{n}.<td>{goods}<td>{big} views<td>{n} hours ago<td>${big}")

    assert drifting(rule) == ["number", "views", "date"]


def test_ids_that_happen_to_count_up_do_not_drift():
    assert drifting(rule_for("<td>{n}<td>{goods}", "<tr><th>ID<th>Goods")) == []

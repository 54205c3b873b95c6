"""The sharing of work, on a clock that the tests move."""

from collections import Counter
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gleanery.cluster import settings
from gleanery.cluster.balancer import Balancer
from gleanery.cluster.node_state import NodeState
from gleanery.cluster.protocol import Hello, NodeReport
from gleanery.cluster.scores import WeightedRoundRobin, scores
from gleanery.cluster.settings import ClusterSettings
from gleanery.crawl.orders import FetchOrder, FetchResult, Work
from gleanery.crawl.quotas import KeyedWork, Quota
from gleanery.errors import FormatError
from gleanery.fetch.failures import Failure
from gleanery.fetch.guard import Permit
from gleanery.pages.request import Request
from gleanery.store.nodes import Indicators

NUMBERS = count(1)
SEARCH, DOWNLOAD = KeyedWork(Quota(0.25)), KeyedWork(Quota(0.25, address_gap=2))


class Citation(Work, frozen=True):
    role = "citation"


def node(name, fetch=8, citation=2, memory=1000, key="", host="127.0.0.1"):
    pools = {"fetch": fetch, "extract": 4, "citation": citation}
    member = NodeState(name, host, Hello("", name, pools, key), name)
    member.report = NodeReport([], pools, memory)
    return member


def cluster(*nodes, **changes):
    balancer = Balancer(ClusterSettings(**changes))
    balancer.members += nodes
    return balancer


def give(balancer, pages, now=0.0, work=None):
    """Add orders for some pages, and return how many each node is given."""
    pages = [next(NUMBERS) for _ in range(pages)] if isinstance(pages, int) else pages
    requests = [Request(f"http://a.example/{page}") for page in pages]
    balancer.add(
        [FetchOrder(next(NUMBERS), r, {}, Permit(), work or Work()) for r in requests], now
    )
    return {member.name: len(batch) for member, batch in balancer.share_out(now).items()}


def finish(balancer, member, now, **result):
    for order in list(member.leases):
        balancer.on_result(
            member, FetchResult(order, **{"status": 200, "size": 50_000} | result), now
        )


def test_indicators_are_normalised_and_weighted():
    nodes = {"a": Indicators(30, free_memory=500), "b": Indicators(10, free_memory=500)}
    found = scores(nodes, Indicators(4, free_memory=1), ["idle_fetch", "free_memory"])
    assert found == pytest.approx({"a": 0.7, "b": 0.3})


@given(st.lists(st.integers(1, 200), min_size=1, max_size=6), st.integers(1, 400))
def test_turns_follow_the_scores_to_within_two_tasks(sizes, tasks):
    shares = {name: size / sum(sizes) for name, size in enumerate(sizes)}
    rota, turns = WeightedRoundRobin(), Counter()
    for _ in range(tasks):
        rota.take(chosen := rota.next(shares), shares)
        turns[chosen] += 1
    assert all(abs(turns[name] - share * tasks) < 2 for name, share in shares.items())


def test_no_node_is_given_more_than_it_can_start():
    balancer = cluster(node("a", 8), node("b", 4), node("c", 2))
    assert balancer.room(0) == 14
    assert give(balancer, 15) == {"a": 8, "b": 4, "c": 2}
    assert balancer.room(0) == 0


def test_a_small_node_is_not_starved_when_tasks_come_one_at_a_time():
    big, small = node("big", 200), node("small", 1)
    balancer = cluster(big, small)
    for second in range(40):
        give(balancer, 1, second)
        for member in (big, small):
            finish(balancer, member, second + 0.1)
    assert big.done > small.done > 0


@pytest.mark.parametrize(("seconds", "batches"), [(0.01, 1), (0.4, 2)])
def test_quick_pages_are_dealt_together_and_shares_still_follow_scores(seconds, batches):
    nodes = node("a", 200), node("b", 200)
    balancer = cluster(*nodes)
    for second in range(50):
        given = give(balancer, 6, second)
        for member in nodes:
            finish(balancer, member, second + 0.5, seconds=seconds)
    assert len(given) == batches
    assert abs(nodes[0].done - nodes[1].done) <= 6


def test_a_node_short_of_memory_is_suspended_until_it_recovers():
    low = node("low", memory=100)
    balancer = cluster(node("a"), low)
    assert give(balancer, 4) == {"a": 4}
    assert (low.state, low.status(1, 1).score) == ("suspended", 0)
    low.report = NodeReport([], low.pools, 900)
    assert "low" in give(balancer, 4)


def test_only_the_indicators_that_a_job_needs_count():
    balancer = cluster(node("a"), node("plain", citation=0))
    assert give(balancer, 2) == {"a": 1, "plain": 1}
    assert give(balancer, 2, work=Citation()) == {"a": 2}
    assert "citation agents" in balancer.members[1].reason


def test_a_node_whose_network_fails_is_suspended_and_tried_again_later():
    good, cut = node("good"), node("cut")
    balancer = cluster(good, cut)
    give(balancer, 16)
    finish(balancer, cut, 1)
    give(balancer, 8)
    finish(balancer, good, 1)
    finish(balancer, cut, 1, status=0, failure=Failure("unreachable", "", True))
    assert give(balancer, 4, now=2) == {"good": 4}
    assert "network speed" in cut.reason
    assert "cut" in give(balancer, 4, now=12)


def test_a_slow_site_suspends_no_node():
    balancer = cluster(node("a"), node("b"))
    give(balancer, 8)
    for member in balancer.members:
        finish(balancer, member, 14, size=10)
    assert balancer.room(14) == 16


def test_a_far_node_is_not_suspended_for_fetching_small_answers():
    near, far = node("near"), node("far")
    balancer = cluster(near, far)
    give(balancer, 8)
    finish(balancer, near, 0.1, size=100)
    finish(balancer, far, 2, size=100)
    assert far in balancer.assess(2)


def test_a_dead_nodes_orders_go_singly_and_one_that_keeps_killing_is_set_aside():
    only = node("only")
    balancer = cluster(only)
    give(balancer, ["poison", "innocent"])
    lost = balancer.reclaim(only, list(only.leases), 0, blame=True)
    assert [result.failure.retry for result in lost] == [True, True]
    assert give(balancer, ["innocent", "poison"]) == {"only": 1}
    finish(balancer, only, 1)
    balancer.share_out(1)
    assert balancer.reclaim(only, list(only.leases), 1, blame=True)[0].failure.retry
    give(balancer, ["poison"])
    [last] = balancer.reclaim(only, list(only.leases), 2, blame=True)
    assert (last.failure.reason, last.failure.retry) == ("kills nodes", False)


def test_an_answer_that_comes_after_its_lease_was_reclaimed_is_dropped():
    only = node("only")
    balancer = cluster(only)
    give(balancer, 1)
    [lost] = balancer.reclaim(only, list(only.leases), 0, blame=True)
    assert not balancer.on_result(only, FetchResult(lost.order, status=200), 1)


@pytest.mark.parametrize("handing_on", [True, False])
def test_a_straggler_is_handed_on_once_and_only_when_the_run_waits_for_it(handing_on):
    quick, slow = node("quick"), node("slow")
    balancer = cluster(quick, slow, handing_on=handing_on)
    give(balancer, 2)
    finish(balancer, quick, 0.1)
    balancer.add([], 4.9)
    assert balancer.stragglers(slow, 5) == []
    assert balancer.stragglers(slow, 7) == list(slow.leases) * handing_on
    assert balancer.stragglers(slow, 9) == []


def test_nodes_that_share_a_key_take_turns_and_one_without_is_suspended():
    first, second, keyless = node("first", key="k"), node("second", key="k"), node("keyless")
    balancer = cluster(first, second, keyless)
    assert give(balancer, 4, work=SEARCH) == {"first": 1}
    assert "USPTO_API_KEY" in keyless.reason
    finish(balancer, first, 0.1, seconds=0.1)
    assert not balancer.share_out(0.2)
    assert balancer.next_turn == pytest.approx(0.25)
    [member] = balancer.share_out(0.25)
    finish(balancer, member, 0.3, status=429)
    assert not balancer.share_out(5.2)
    assert balancer.share_out(5.4)


@pytest.mark.parametrize(("host", "downloads"), [("10.0.0.2", 1), ("93.184.216.34", 2)])
def test_nodes_at_one_address_share_its_limit_whatever_their_keys(host, downloads):
    def started(work):
        return len(give(cluster(node("a", key="1"), node("b", key="2", host=host)), 4, work=work))

    assert (started(SEARCH), started(DOWNLOAD)) == (2, downloads)


def test_the_settings_file_changes_only_what_it_names(tmp_path):
    settings.write_example(tmp_path)
    assert settings.load(tmp_path) == ClusterSettings()
    (tmp_path / "cluster.toml").write_text("[thresholds]\nfree_memory = 64")
    assert settings.load(tmp_path).thresholds == Indicators(1, 1, 1, 64, 0.05)


@pytest.mark.parametrize(
    "text", ["[weights]\nmemory = 1", "[weights]\nidle_fetch = -1", "weights = 3", "x = 1", "[["]
)
def test_settings_that_make_no_sense_are_refused(tmp_path, text):
    (tmp_path / "cluster.toml").write_text(text)
    with pytest.raises(FormatError, match=r"cluster\.toml"):
        settings.load(tmp_path)

from hypothesis import given
from hypothesis import strategies as st

from gleanery.crawl import frontier as module
from gleanery.crawl.frontier import Frontier
from gleanery.pages.request import Request
from gleanery.store import catalog
from gleanery.store.tasks import Task


def new_frontier(store):
    source = catalog.ensure_source(store, catalog.ensure(store, "pages"), "start")
    return Frontier(store, source.id)


def task(number, priority=0):
    return Task(Request(f"http://host{number % 3}.test/{number}"), "page", priority=priority)


def drain(frontier):
    while best := frontier.pop_host():
        if leased := frontier.lease(*best):
            yield leased


def test_a_filter_that_is_mostly_wrong_drops_no_page(workspace, monkeypatch):
    monkeypatch.setattr(module, "_FALSE_POSITIVES", 0.6)
    monkeypatch.setattr(module, "_FIRST_CAPACITY", 16)
    frontier = new_frontier(workspace._store)

    with workspace._store.transaction():
        assert sum(len(frontier.add([task(n), task(n // 2)])) for n in range(2000)) == 2000


def test_each_task_is_leased_once_and_best_first(workspace):
    frontier = new_frontier(workspace._store)
    moves = st.lists(st.tuples(st.integers(0, 20), st.integers(-5, 5)))

    @given(moves, moves)
    def check(added, moved):
        frontier.clear()
        expected = {}
        for number, priority in added:
            frontier.add([task(number, priority)])
            expected.setdefault(number, priority)
        for number, priority in moved:
            frontier.reprioritise(task(number).key, priority)
            if number in expected:
                expected[number] = priority
        best_first = sorted(expected.values(), reverse=True)
        assert [leased.priority for leased in drain(frontier)] == best_first
        frontier.reopen()
        assert len(list(drain(frontier))) == len(expected)

    with workspace._store.transaction():
        check()

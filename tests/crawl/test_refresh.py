import json
import subprocess
import sys
from threading import Event

import pytest

from gleanery.errors import GleaneryError, NotFoundError, UsageError
from gleanery.notify import Notifier
from gleanery.schedule import seconds_in
from tests.boards import HEADINGS, cargo, load, loads, publish, table
from tests.sites import Reply


def counts(report):
    return report.new, report.changed, report.unchanged, report.gone


def test_another_order_is_nothing_new(site, workspace, crawl):
    crawl(publish(site, loads(5)))
    publish(site, loads(5)[::-1])
    assert counts(workspace.refresh()[0]) == (0, 0, 5, 0)
    publish(site, [load(6), *loads(4)])
    assert counts(workspace.refresh()[0]) == (1, 0, 4, 0)


def test_an_edit_is_one_change_with_its_old_and_new_value(site, workspace, crawl):
    rows = loads(20)
    crawl(publish(site, rows))
    rows[17] = load(3, 运费="1元")
    publish(site, rows)
    (report,) = workspace.refresh()

    assert counts(report) == (0, 1, 19, 0)
    assert workspace.history(report.changes[0].record)[0].changes == {"运费": ("1111元", "1元")}


def test_a_record_is_gone_after_two_complete_passes_and_may_come_back(site, workspace, crawl):
    crawl(publish(site, loads(10)))
    publish(site, loads(9))
    assert workspace.refresh()[0].gone == 0
    site.pages["/list?page=2"] = Reply(status=404)
    assert workspace.refresh()[0].gone == 0
    publish(site, loads(9))
    assert workspace.refresh()[0].gone == 1
    publish(site, loads(10))
    assert workspace.refresh()[0].new == 0
    assert [event.kind for event in workspace.history(1)] == ["gone", "back"]


def test_a_time_that_drifts_is_no_change(site, workspace, crawl):
    def aged(unit):
        return [load(number, 日期=f"{number}{unit}前") for number in range(1, 6)]

    crawl(publish(site, aged("分钟")))
    publish(site, aged("小时"))

    assert counts(workspace.refresh()[0]) == (0, 0, 5, 0)


def test_pages_that_have_not_changed_are_not_sent_again(site, workspace, crawl):
    def tagged(page):
        tag = f'"{hash(page)}"'
        return lambda visit: (
            Reply(status=304)
            if visit.headers["If-None-Match"] == tag
            else Reply(page, headers={"ETag": tag})
        )

    url = publish(site, loads(15))
    site.pages = {path: tagged(page) for path, page in site.pages.items()}
    crawl(url)

    for _ in range(3):
        assert counts(workspace.refresh()[0]) == (0, 0, 15, 0)
    assert all(visit.headers["If-None-Match"] for visit in site.visits[-3:])


def test_quick_stops_after_two_known_pages_and_finds_rows_under_pinned_ones(site, workspace, crawl):
    crawl(publish(site, loads(100), per_page=10))
    publish(site, [load(1), load(2), *loads(103)], per_page=10)
    site.visits.clear()
    (report,) = workspace.refresh(quick=True)

    assert (report.new, len(site.paths)) == (3, 3)
    assert "pages 4 to about 10 went unread" in report.notes[0]


def test_quick_reads_all_of_a_list_that_grows_at_its_end(site, workspace, crawl):
    crawl(publish(site, loads(30)[::-1]))
    publish(site, loads(31)[::-1])

    assert workspace.refresh(quick=True)[0].new == 1


def test_quick_reads_all_after_an_unfinished_pass(site, workspace, crawl):
    url = publish(site, loads(30))
    crawl(url)
    publish(site, [*loads(30), load(0)])
    site.pages["/list?page=6"] = Reply(status=404)
    workspace.refresh()
    publish(site, [*loads(30), load(0)])

    assert workspace.refresh(quick=True)[0].new == 1


def test_one_broken_site_does_not_stop_the_others(site, new_site, workspace, crawl, cli):
    broken = new_site()
    crawl(publish(broken, loads(5)), name="broken")
    crawl(publish(site, loads(5)))
    broken.pages.clear()
    publish(site, loads(6))
    told = cli("refresh", status=1).stderr

    assert len(cargo(workspace)) == 6
    assert broken.url("/list?page=1") in told
    assert "+ " + load(6)[HEADINGS[0]] in told
    assert "404" in cli("status").stdout


def test_a_source_that_is_no_longer_watched_keeps_its_records(site, workspace, crawl):
    url = publish(site, loads(5))
    crawl(url)
    workspace.stop_watching("loads", url)

    with pytest.raises(NotFoundError, match="nothing to refresh"):
        workspace.refresh()
    assert len(cargo(workspace)) == 5


def test_news_is_sent_to_a_webhook_and_no_news_is_not(site, new_site, workspace, crawl):
    hook = new_site()
    hook.pages["/hook"] = "ok"
    notifier = Notifier([hook.url("/hook")])
    site.pages["/"] = table(loads(5))
    notifier.send(workspace, [crawl(site.url())])
    notifier.send(workspace, workspace.refresh())

    (message,) = [json.loads(visit.body) for visit in hook.visits]
    assert "5 new" in message["title"]
    assert load(5)["货物"] in message["message"]


def test_news_that_could_not_be_sent_is_in_the_next_message(site, new_site, workspace, crawl):
    hook = new_site()
    notifier = Notifier([hook.url("/hook")])
    crawl(publish(site, loads(5)))
    publish(site, loads(6))
    with pytest.raises(GleaneryError, match="could not be sent"):
        notifier.send(workspace, workspace.refresh())
    hook.pages["/hook"] = "ok"
    for _ in range(2):
        notifier.send(workspace, workspace.refresh())

    (message,) = [json.loads(visit.body)["message"] for visit in hook.visits[1:]]
    assert load(6)["货物"] in message
    assert load(5)["货物"] not in message


def test_the_news_of_a_killed_run_is_in_the_next_digest(site, workspace, crawl):
    crawl(publish(site, loads(9)))
    publish(site, loads(10))
    reached = Event()
    site.pages["/list?page=2"] = lambda visit: reached.set()
    command = [sys.executable, "-m", "gleanery", "refresh", "-w", workspace.path]
    with subprocess.Popen(command) as process:
        reached.wait(60)
        process.kill()
    publish(site, loads(10))
    (report,) = workspace.refresh()

    assert report.new == 0
    assert load(10)["货物"] in workspace.digest(report)


def test_a_digest_names_each_record_and_says_when_there_is_more(site, workspace, crawl):
    crawl(publish(site, loads(5)))
    publish(site, [load(5, 运费="1元"), *loads(4)])

    assert workspace.digest(workspace.refresh()[0]).splitlines() == [
        site.url("/list?page=1"),
        f"  ~ 运费: 1185元 → 1元 — 钢材第5批 | 西安 | 1元 | 2024-01-06 {site.url('/load/5')}",
    ]
    publish(site, loads(600), per_page=600)
    assert workspace.digest(workspace.refresh()[0]).endswith("export loads --since last")


@pytest.mark.parametrize("quick", [False, True])
def test_a_refresh_finishes_a_list_whose_first_crawl_had_a_budget(site, workspace, crawl, quick):
    crawl(publish(site, loads(30)), max_pages=2)

    assert workspace.refresh(max_pages=3)[0].new == 5
    assert workspace.refresh(quick=quick)[0].new == 15


def test_a_list_that_loses_its_pager_is_read_by_its_page_number(site, workspace, crawl):
    crawl(publish(site, loads(30), footer="共30条记录 "))
    site.pages["/list?page=1"] = table(loads(30)[:5], "共30条记录")

    assert [(report.ok, report.unchanged) for report in workspace.refresh()] == [(True, 30)]


def test_a_pager_that_stops_working_fails_and_makes_nothing_gone(site, workspace, crawl):
    crawl(publish(site, loads(30), footer="共30条记录 "))
    publish(site, loads(30)[:5], footer="共30条记录")

    assert workspace.refresh()[0].failures == {"ended early": 1}
    assert [workspace.refresh()[0].gone for _ in range(2)] == [0, 0]


def test_a_record_still_changes_after_a_namesake_has_gone(site, workspace, crawl):
    crawl(publish(site, [*loads(5), load(3, 运费="1元")]))
    for rows in (loads(5), loads(5), [*loads(5)[:2], load(3, 运费="2元"), *loads(2)]):
        publish(site, rows)
        (report,) = workspace.refresh()

    assert counts(report) == (0, 1, 4, 0)


@pytest.mark.parametrize(("step", "pages"), [(1, 2), (10, 6)], ids=["serials", "prices"])
def test_quick_trusts_numbers_that_count_down_one_by_one(site, workspace, crawl, step, pages):
    def plain(rows, pager):
        cells = "".join(f"<tr><td>No. {r['number'] * step}<td>{r['出发地']}" for r in rows)
        return f"<table><tr><th>货号<th>出发地{cells}</table>{pager}"

    crawl(publish(site, loads(26), render=plain))

    assert workspace.refresh(quick=True)[0].pages == pages


@pytest.mark.parametrize(("text", "seconds"), [("1h", 3600), ("1h30m", 5400), ("2 Days", 172800)])
def test_intervals(text, seconds):
    assert seconds_in(text) == seconds


@pytest.mark.parametrize("text", ["", "5", "1 moon", "5ms", "soon", "0s", "-1h"])
def test_a_doubtful_interval_is_refused(text):
    with pytest.raises(UsageError):
        seconds_in(text)


def test_every_keeps_refreshing_until_it_is_stopped(site, workspace, crawl, tmp_path):
    crawl(publish(site, loads(4)))
    command = [sys.executable, "-m", "gleanery", "refresh", "--every", "1s"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as child:
        try:
            assert "0 new" in child.stderr.readline()
            site.pages["/list?page=1"] = table(loads(5))
            assert any("1 new" in line for line in child.stderr)
        finally:
            child.terminate()

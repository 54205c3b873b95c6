import json
import subprocess
import sys
import time
from itertools import pairwise

import pytest

from gleanery import PatentFilter
from gleanery.errors import GleaneryError, UsageError
from tests.patents.portal import SEARCH
from tests.patents.samples import family, grant, tagged
from tests.sites import Reply, redirect


def fetch(workspace, *numbers, delay=0, **options):
    report = workspace.fetch_patents(PatentFilter(numbers=numbers), delay=delay, **options)
    return {number.key: number.status for number in report.numbers}, report


def test_each_number_ends_with_a_status_and_families_without_us_members_say_so(three, load, portal):
    odd = "US5111222-A; US33444-A; US10111222-B2; US10111333-B2; US700111-S"
    load(tagged(family("2020000001", odd)))
    portal.add("11222333", grant())
    portal.add("20210123456", grant("20210123456", root="application", date="20210429"))
    portal.add("10111222", None)
    portal.add("10111333", "<us-patent-grant>half")
    portal.add("D700111", grant("D0700111"))
    statuses, report = fetch(three)
    assert statuses == {
        "US20210123456": "fetched",
        "US11222333": "fetched",
        "USD700111": "fetched",
        "US20190222333": "not found",
        "US5111222": "out of coverage",
        "US10111222": "out of coverage",
        "US33444-A": "unresolved",
        "US10111333": "failed",
    }
    assert report.families_without_us_member == ["2021B00002"]
    assert not report.run.ok
    assert [f.accession for f in three.patents(PatentFilter(statuses=["not-found"])).families] == [
        "2019A00001"
    ]
    assert three.patent("US 11,222,333").claims[1].depends_on == [1]


def test_a_second_run_asks_only_for_what_failed_and_again_for_what_was_not_found(workspace, portal):
    portal.add("11000001", grant("11000001"))
    portal.add("11000002", "damaged")
    numbers = ("11000001", "11000002", "11000003")
    fetch(workspace, *numbers)
    portal.add("11000002", grant("11000002"))
    portal.add("11000003", grant("11000003"))
    assert list(fetch(workspace, *numbers)[0].values()) == ["fetched", "fetched", "not found"]
    assert set(fetch(workspace, *numbers, again=True)[0].values()) == {"fetched"}
    assert portal.downloads == {"11000001": 1, "11000002": 2, "11000003": 1}


def test_a_foreign_number_brings_its_familys_us_members_or_is_unresolved(three, portal):
    statuses, _ = fetch(three, "CN109111222A", "EP111222")
    assert statuses == {"US20190222333": "not found", "EP111222": "unresolved"}


def test_imported_documents_are_not_fetched(three, load, portal):
    load(grant())
    assert fetch(three, "US11222333-B2")[0] == {"US11222333": "fetched"}
    assert not portal.requests


@pytest.mark.parametrize("status", [302, 200])
def test_the_key_goes_neither_past_the_redirect_nor_into_the_workspace(workspace, portal, status):
    portal.redirect_status = status
    assert fetch(workspace, *portal.add_generated(1))[1].counts == {"fetched": 1}
    (visit,) = portal.storage.visits
    assert "test-key" not in f"{visit.headers}{visit.path}"
    held = b"".join(path.read_bytes() for path in workspace.path.rglob("*") if path.is_file())
    assert b"test-key" not in held
    assert b"sealed" not in held


def test_a_redirected_search_is_not_followed(workspace, portal, site):
    portal.interruptions = [redirect(site.url(SEARCH), 307)]
    assert fetch(workspace, *portal.add_generated(1))[1].counts == {"failed": 1}
    assert not site.visits


def test_requests_keep_their_distance_and_rest_after_a_429(workspace, portal):
    portal.latency, portal.interruptions = 0.01, [None, None, Reply(status=429)]
    assert fetch(workspace, *portal.add_generated(4), delay=0.2)[1].counts == {"fetched": 4}
    asked = portal.requests
    downloads = [request.at for request in asked if request.kind == "download"]
    assert portal.overlaps == 0
    assert min(b - a for a, b in pairwise(downloads)) > 0.19
    assert asked[2].status == 429
    assert asked[3].at - asked[2].at >= 0.5


def test_an_expired_signed_address_is_asked_for_anew(workspace, portal):
    serve, refusals = portal.storage.pages["*"], [Reply(status=403)]
    portal.storage.pages["*"] = lambda visit: refusals.pop() if refusals else serve(visit)
    assert fetch(workspace, *portal.add_generated(1))[1].counts == {"fetched": 1}


def test_citations_are_followed_to_the_depth_even_through_held_documents(workspace, portal):
    chain = {
        "11000001": ["11000002", "4111222"],
        "11000002": ["11000001", "11000003"],
        "11000003": ["11000004"],
    }
    for number, cites in chain.items():
        portal.add(number, grant(number, cites))
    assert list(fetch(workspace, "11000001")[0]) == ["US11000001"]
    assert fetch(workspace, "11000001", depth=2)[0] == {
        "US11000001": "fetched",
        "US11000002": "fetched",
        "US4111222": "out of coverage",
        "US11000003": "fetched",
    }
    assert set(portal.downloads.values()) == {1}


def test_another_document_than_the_one_asked_for_is_not_kept(workspace, portal):
    portal.add("11000001", grant("11000009"))
    assert fetch(workspace, "11000001")[0] == {"US11000001": "unresolved"}
    assert not list(workspace.records("us_patents"))


def test_a_date_that_differs_from_derwents_is_pointed_out(three, portal):
    portal.add("11222333", grant(date="20230101"))
    assert "2022-01-11" in fetch(three, "11222333")[1].numbers[0].note


def test_processes_share_the_one_key_and_take_turns(workspace, portal):
    portal.latency = 0.02
    assert fetch(workspace, *portal.add_generated(4), processes=2)[1].counts == {"fetched": 4}
    assert portal.overlaps == 0


def test_a_refused_key_stops_the_run_at_once(workspace, portal):
    portal.keys = {"another"}
    _, report = fetch(workspace, *portal.add_generated(5))
    assert report.counts == {"failed": 1, "not fetched": 4}
    assert "USPTO_API_KEY" in report.numbers[0].note
    assert len(portal.requests) == 1


def test_with_no_key_the_other_routes_are_explained(three, portal, monkeypatch):
    monkeypatch.delenv("USPTO_API_KEY")
    with pytest.raises(
        GleaneryError, match=r"(?s)USPTO_API_KEY.*ID\.me.*bulk.*Google.*PatentsView"
    ):
        fetch(three)
    assert not portal.requests


def test_a_delay_must_be_a_number_of_seconds(three, portal):
    with pytest.raises(UsageError, match="Raise `delay`"):
        fetch(three, delay=-1)


def test_the_command_states_the_time_first(three, portal, cli):
    done = cli("patents", "fetch", "--assignee", "NCDR", "--dry-run")
    assert "3 to fetch. Expected time: 6 s" in done.stderr
    assert not portal.requests


def test_a_killed_fetch_resumes_and_keeps_what_it_had(workspace, portal, cli, tmp_path):
    arguments = ["patents", "fetch", *portal.add_generated(8), "--json", "--delay"]
    command = [sys.executable, "-m", "gleanery", *arguments, "0.3"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        # The fourth search shows that the third document has been stored.
        while len(portal.requests) < 7 and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    held = [record.fields["number"][2:] for record in workspace.records("us_patents")]
    assert json.loads(cli(*arguments, 0).stdout)["counts"] == {"fetched": 8}
    assert len(held) >= 3
    assert {portal.downloads[number] for number in held} == {1}


def test_a_forbidden_file_fails_alone(workspace, portal):
    portal.interruptions = [None, Reply(status=403)]
    statuses, report = fetch(workspace, *portal.add_generated(3))
    assert sorted(statuses.values()) == ["failed", "fetched", "fetched"]
    assert [n.note.code for n in report.numbers if n.note] == ["patents.portal_error"]


def test_only_the_portals_own_reply_means_not_found(workspace, portal, site, monkeypatch):
    numbers = portal.add_generated(2)
    with monkeypatch.context() as patch:
        patch.setenv("USPTO_API_URL", site.url(""))
        _, report = fetch(workspace, *numbers)
    assert (report.counts, report.run.ok) == ({"failed": 1, "not fetched": 1}, False)
    assert report.numbers[0].note.code == "patents.wrong_url"
    assert fetch(workspace, *numbers)[1].counts == {"fetched": 2}


def test_a_publication_is_asked_for_by_its_own_kind(workspace, load, portal):
    load(tagged(family("2020000001", "US2020000002-A2; US2020000003-P1")))
    for number, kind in (("20200000002", "A2"), ("20200000003", "P1"), ("20200000009", "A9")):
        portal.add(number, grant(number, root="application"), kind)
    assert fetch(workspace, "2020000001", "US 2020/0000009 A9")[1].counts == {"fetched": 3}

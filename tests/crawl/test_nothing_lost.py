import random
import signal
import subprocess
import sys
import time

import pytest

from tests.boards import cargo, cargo_of, loads, publish

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def start(site, folder, url):
    """Start a crawl, and return it once it has asked for a few pages."""
    asked = len(site.paths)
    command = [sys.executable, "-m", "gleanery", "crawl", url, "--name", "loads", "--delay", "0.01"]
    child = subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8")
    while len(site.paths) < asked + 3 and child.poll() is None:
        time.sleep(0.002)
    return child


def assert_whole(workspace, count):
    assert cargo(workspace) == cargo_of(loads(count))
    assert {record.copies for record in workspace.records("loads")} == {1}


def test_killed_crawls_resume_to_exactly_the_records_of_an_unbroken_one(site, workspace, tmp_path):
    url, chance = publish(site, loads(1000)), random.Random(3)
    for _ in range(4):
        with start(site, tmp_path, url) as child:
            time.sleep(chance.uniform(0, 0.05))
            child.kill()

    assert workspace.runs("loads")[0].status == "interrupted"
    workspace.crawl(url, "loads", delay=0)
    assert_whole(workspace, 1000)
    assert len(site.paths) <= 200 + 4


@posix_only
def test_ctrl_c_gives_a_summary_and_status_130(site, workspace, tmp_path):
    url = publish(site, loads(1000))
    with start(site, tmp_path, url) as child:
        child.send_signal(signal.SIGINT)
        assert "Nothing is lost" in child.communicate()[1]

    assert child.returncode == 130
    workspace.crawl(url, "loads", delay=0)
    assert_whole(workspace, 1000)


@posix_only
def test_a_full_disk_is_named_and_the_same_command_resumes(site, workspace, cli):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    command = ("crawl", publish(site, loads(1000)), "--name", "loads", "--delay", 0)

    assert "Free some space" in cli(*command, status=1, preexec_fn=small_disk).stderr
    assert 0 < len(cargo(workspace)) < 1000
    cli(*command)
    assert_whole(workspace, 1000)

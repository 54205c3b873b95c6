"""CPU time, browser included, to refresh a script-built list of 100 pages.

python -m benchmarks.scripted [PYTHON]     PYTHON has crawlee[playwright]; by default this one
"""

import os
import sys
import tempfile
import threading
import time
from contextlib import suppress

import psutil

from benchmarks.common import GLEANERY
from gleanery.fetch.browser.chromium import find_chromium
from tests.browser import portal
from tests.sites import Site

PAGES = 100
CRAWLEE = """
import asyncio, sys
from crawlee.crawlers import PlaywrightCrawler
from datetime import timedelta

async def main(url, program):
    launch = {"executable_path": program, "chromium_sandbox": False,
              "args": ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]}
    crawler = PlaywrightCrawler(browser_launch_options=launch, configure_logging=False,
                                request_handler_timeout=timedelta(minutes=9))

    @crawler.router.default_handler
    async def read(context):
        page, first, count = context.page, "", 0
        while True:
            await page.wait_for_function(
                "first => (document.querySelector('tbody a')?.href ?? first) !== first", arg=first)
            rows = await page.eval_on_selector_all("tbody tr", '''rows => rows.map(
                row =>
                ({link: row.querySelector('a').href,
                  cells: [...row.cells].map(c => c.innerText)}))''')
            await context.push_data({"rows": rows})
            first, count = rows[0]["link"], count + len(rows)
            if await page.is_disabled("button"):
                return print(count)
            await page.click("button")

    await crawler.run([url])

asyncio.run(main(*sys.argv[1:]))
"""


def cpu_of(*command, folder):
    """Chromium's helpers are not waited for by their parent, so each process is sampled."""
    process = psutil.Popen(command, cwd=folder, stdout=-1, stderr=-3, text=True)
    used, output = {}, []
    reader = threading.Thread(target=lambda: output.append(process.stdout.read()))
    reader.start()
    while reader.is_alive():
        with suppress(psutil.Error):
            for each in [process, *process.children(recursive=True)]:
                used[each.pid] = sum(each.cpu_times()[:2])
        time.sleep(0.05)
    used[process.pid] = sum(process.cpu_times()[:2])
    assert process.wait() == 0, command
    return sum(used.values()), output[0]


def main(python=sys.executable):
    os.environ["GLEANERY_CHROMIUM_SANDBOX"] = "0"
    portal.SIZE = 20
    with Site() as site, tempfile.TemporaryDirectory() as folder:
        served = portal.Portal(site, portal.notices(PAGES * portal.SIZE))
        first, _ = cpu_of(*GLEANERY, "crawl", served.url, "--delay", "0", folder=folder)
        ours, report = cpu_of(*GLEANERY, "refresh", "--json", folder=folder)
        theirs, count = cpu_of(python, "-c", CRAWLEE, served.url, find_chromium(), folder=folder)
    assert f'"unchanged": {len(served.rows)}' in report
    assert int(count) == len(served.rows)
    print(f"First crawl {first:.2f} s; refresh {ours:.2f} s; Crawlee {theirs:.2f} s of CPU.")
    print(f"A refresh takes 1/{theirs / ours:.1f} of Crawlee's time.")


if __name__ == "__main__":
    main(*sys.argv[1:])

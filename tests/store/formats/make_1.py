"""Make the workspace in `1/`. Only release 0.1.0 (commit d55575f) can, as it writes format 1.

    cd CHECKOUT_OF_THAT_COMMIT
    PYTHONPATH=THIS_CHECKOUT .venv/bin/python -m tests.store.formats.make_1

It writes the database as SQL, the files beside it, and every record as that release showed it.
"""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from threading import Event

import gleanery
from tests.patents import samples
from tests.patents.portal import Portal
from tests.serving import serving
from tests.sites import Reply
from tests.store.formats import world_1
from tests.store.formats.world_1 import start_url

OUT = Path(__file__).with_name("1")


def crawl_lists(ws, world, files):
    def crawl(name, host="", **options):
        report = ws.crawl(start_url(host or name), name, delay=0, **options)
        assert report.ok, report

    # One load has gone since the first pass, and the price of another has changed.
    world.numbers, world.prices = [*world.numbers, 0], {5: 999}
    crawl("loads")
    world.numbers, world.prices = world.numbers[:-1], {}
    ws.refresh("loads")
    learned = ws.rules("loads")[0].toml
    ws.set_rule("loads", learned.replace('name = "目的地"', 'name = "卸货地"'))
    ws.refresh("loads")

    crawl("boards", "loads")
    crawl("boards", "mirror")
    crawl("api")
    crawl("lively")
    crawl("members", headers={"Authorization": world_1.TOKEN}, cookies=files / "cookies.txt")
    crawl("museum", site=True)
    crawl("keyed")
    crawl("keyed", max_pages=1)
    crawl("long", max_pages=2)
    crawl("queued", max_pages=1)
    world.other_hosts["failing.internal"] = lambda visit: (
        Reply(status=403) if "page=2" in visit.path else world_1.World().answer(visit)
    )
    assert not ws.crawl(start_url("failing"), "failing", delay=0).ok
    crawl("tenders", details=True, max_pages=9)
    crawl("depot", site=True, max_pages=9)
    crawl("birds", keywords=world_1.BIRDS, max_pages=4)
    crawl("owls", topic=files / "topic.toml", max_pages=5)


def import_files(ws, files):
    for name in world_1.IMPORTED:
        world_1.write_file(files / name)
        report = ws.import_files(files / name, **world_1.IMPORT_OPTIONS.get(name, {}))
        assert report.ok, report
    ws.add("notes", [{"topic": "quay", "about": {"depth": 4}}, {"topic": "crane"}], key="topic")


def curate(ws):
    if "甲栏" not in ws.status("boards")[0].columns:  # It was joined automatically.
        ws.split_column("boards", "运费", "甲栏")
    ws.join_columns("boards", "运费", "甲栏")
    ws.rename_column("boards", "出发地", "装货地")
    ws.hide_column("api", "posted")
    ws.set_column_type("stock", "Checked", "dmy")
    ws.set_column_type("stock", "Price", "decimal-comma")
    ws.group_by("members", ["货物", "运费"])
    boards = [record.id for record in ws.records("boards")]
    ws.split_duplicates(boards[:1])
    ws.join_duplicates([record.id for record in ws.records("lively")][:2])


def personalise(ws):
    loads = [record.id for record in ws.records("loads")]
    ws.feedback(loads[0], "ann")
    ws.feedback(loads[1], "ann", liked=False)
    ws.note_opened(loads[2], "ann")
    ws.search("家具", user="ann")
    ws.edit_profile("ann", add=["水泥"])
    ws.save_search("钢材", "bob", "long")
    ws.mark_feed_read("bob", ws.feed("bob").marks)
    ws.edit_profile("cyd", on=False)


def add_patents(ws, world, files):
    ws.import_files([files / "derwent.txt", files / "grant.xml"], processes=1)
    stop = Event()
    with Portal() as portal:

        def relay(visit):
            if portal.downloads:
                stop.set()
            host = portal.storage if "Signature=" in visit.path else portal.api
            return host.answer(replace(visit, path=visit.path.partition(".internal")[2]))

        portal.storage.url = "http://uspto.internal{}".format
        world.other_hosts["uspto.internal"] = relay
        os.environ.update(USPTO_API_URL="http://uspto.internal", USPTO_API_KEY="test-key")
        numbers = ["US10999999", *portal.add_generated(4)]
        report = ws.fetch_patents(gleanery.PatentFilter(numbers=numbers), delay=0, stop=stop)
    assert report.run.status == "interrupted", report


def dump_during_a_run(ws, world):
    """Return the database as a kill would leave it, while a server is in the middle of a list."""
    waiting, dumped = Event(), Event()

    def hold(visit):
        if "page=3" in visit.path:
            waiting.set()
            dumped.wait()
        return world_1.World().answer(visit)

    world.other_hosts["queued.internal"] = hold
    for collection in ws.collections():
        ws.catch_up_table(collection.name)
    ws.catch_up_search()
    with serving(ws.path) as server, closing(sqlite3.connect(ws.path / "gleanery.db")) as db:
        server.api("PUT", "/collections/loads/schedule", {"every": "1h30m", "quick": True})
        server.api("POST", "/collections/queued/runs", {"resume": True})
        assert waiting.wait(60)
        server.wait_for("queued", lambda run: run["pages"])
        db.execute("BEGIN")
        pragmas = [
            f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};"
            for name in ("journal_mode", "application_id", "user_version")
        ]
        sql, shown = "\n".join([*pragmas, *db.iterdump(), ""]), "".join(record_lines(ws))
        dumped.set()
    return sql, shown


def record_lines(ws):
    kept = ("id", "fields", "source", "url", "copies", "first_seen", "changed_at", "gone_at")
    for collection in ws.collections():
        for record in ws.records(collection.name):
            line = {"collection": collection.name} | {name: getattr(record, name) for name in kept}
            yield json.dumps(line, ensure_ascii=False) + "\n"


def main():
    assert gleanery.__version__ == "0.1.0"
    given = {
        "cookies.txt": f"members.internal\tFALSE\t/\tFALSE\t0\tlogin\t{world_1.COOKIE}\n",
        "topic.toml": 'examples = ["http://owls.internal/p9"]\n\n'
        "[keywords]\nbird = 3\ntaxes = -1\n",
        "derwent.txt": samples.tagged(samples.PUMP, samples.KILN),
        "grant.xml": samples.grant(cites=["7111222"]),
    }
    with tempfile.TemporaryDirectory() as scratch, world_1.online() as world:
        files = Path(scratch).resolve() / "files"
        files.mkdir()
        for name, text in given.items():
            (files / name).write_bytes(text.encode())
        with gleanery.Workspace(Path(scratch, "workspace")) as ws:
            ws.add_term("玉米", ["棒子粒"], narrower=["糯棒子"], english="maize")
            crawl_lists(ws, world, files)
            import_files(ws, files)
            curate(ws)
            personalise(ws)
            add_patents(ws, world, files)
            sql, shown = dump_during_a_run(ws, world)
            made = {f"secrets/{path.name}": path.read_text() for path in ws.path.glob("secrets/*")}
    made |= {"gleanery.sql": sql, "records.jsonl": shown}
    for name, text in (made | {f"files/{name}": text for name, text in given.items()}).items():
        text = text.replace(str(files), "{files}")
        assert Path(scratch).name not in text
        assert Path(scratch).name.encode().hex() not in text.lower()
        (OUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUT / name).write_bytes(text.encode())


if __name__ == "__main__":
    main()

"""The options of import, preview and export over HTTP."""

from tests.boards import loads, publish, table


def test_an_upload_takes_the_reading_options(server):
    upload = {"files": ("a.csv", "Köln,Bonn\nUlm,Hof\n".encode("cp850"))}
    # A browser sends the fields that were left empty too.
    form = {"encoding": "cp850", "no_header": "on", "header_row": "", "sheet": "", "name": ""}
    tried = server.post("/api/imports", files=upload, data=form | {"dry_run": "true"}).json()
    assert tried["tables"][0]["rows"] == [["Köln", "Bonn"], ["Ulm", "Hof"]]
    assert server.get("/api/collections").json() == []
    assert (
        server.post("/api/imports", files=upload, data=form).json()["collections"]["a"]["new"] == 2
    )
    asked = {"format": "csv", "columns": "column 2,column 1"}
    lines = server.get("/api/collections/a/export", params=asked).content.decode("utf-8-sig")
    assert lines.splitlines() == ["column 2,column 1", "Bonn,Köln", "Hof,Ulm"]


def test_an_upload_takes_a_key_and_a_base_url(server):
    for file, price in (("may.csv", 5), ("june.csv", 6)):
        upload = {"files": (file, f"sku,price\nA-1,{price}\nB-2,9\n".encode())}
        report = server.post("/api/imports", files=upload, data={"name": "k", "key": "sku"}).json()
    assert (report["collections"]["k"]["new"], report["collections"]["k"]["changed"]) == (0, 1)

    upload = {"files": ("saved.html", table(loads(5)).encode())}
    server.post("/api/imports", files=upload, data={"base_url": "https://board.example/"})
    assert "https://board.example/load/1" in server.get("/api/collections/saved/records").text


def test_a_preview_takes_the_login_that_its_crawl_will(server, site):
    url = publish(site, loads(5))
    cookies = "127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\t42"
    server.api("POST", "/preview", {"url": url, "headers": ["X-Team: north"], "cookies": cookies})
    sent = site.visits[-1].headers
    assert (sent["X-Team"], sent["Cookie"]) == ("north", "sid=42")

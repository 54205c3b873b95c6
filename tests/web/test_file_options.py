"""The options of import and export over HTTP."""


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

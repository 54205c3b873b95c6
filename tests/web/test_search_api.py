def test_long_queries_examples_and_meaning(server, workspace, meaning):
    texts = ["A sailing boat for sale", "Fresh pears", "A boat trailer"]
    workspace.add("t", [{"text": text} for text in texts])

    def first(results):
        return results["hits"][0]["id"]

    assert first(server.api("POST", "/search", {"q": "fresh pears " + "新鲜的梨，" * 5000})) == 2
    assert first(server.api("GET", "/records/1/similar")) == 3
    assert server.get("/api/records/9/similar").status_code == 404
    assert first(server.api("POST", "/search", {"q": "帆船"})) == 1
    assert server.api("PUT", "/semantic") == server.api("GET", "/semantic") is not None
    server.delete("/api/semantic")
    assert server.api("GET", "/semantic") is None
    assert server.api("POST", "/search", {"q": "帆船"})["hits"] == []

"""A loopback stand-in for the USPTO Open Data Portal, and for the host of its signed addresses."""

import json
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from threading import Lock

from tests.patents.samples import grant
from tests.sites import Reply, Site

SEARCH = "/api/v1/patent/applications/search"
FILES = "/api/v1/datasets/products/files/"


@dataclass
class Asked:
    key: str
    kind: str
    at: float
    status: int = 0


def _json(body, status=200):
    return Reply(json.dumps(body), status, {"Content-Type": "application/json"})


class Portal:
    """Answers as the portal is reported to: 404 for no hits, a redirect for each file, and 429 to
    a second request at once on a key. `latency` is seconds, for all keys or by key."""

    def __init__(self, keys=("test-key",), latency=0.0):
        self.keys = set(keys)
        self.latency = latency
        self.hits = {}
        """The reply to each query."""
        self.files = {}
        self.requests = []
        self.overlaps = 0
        self.downloads = Counter()
        self.interruptions = []
        """Replies for the next requests, in place of the true ones. None lets one through."""
        self.redirect_status = 302
        self._busy = set()
        self._lock = Lock()

    def __enter__(self):
        self._stack = ExitStack()
        self.api, self.storage = (self._stack.enter_context(Site()) for _ in range(2))
        self.api.pages["*"] = self._answer
        self.storage.pages["*"] = self._download
        self.url = self.api.url("")
        return self

    def __exit__(self, *_):
        self._stack.close()

    def add(self, number, xml, kind="A1"):
        """Serve a document under its USPTO number: 11222333, D400111 or 20210123456."""
        is_publication = len(number) == 11
        path = f"{FILES}{'APPXML' if is_publication else 'PTGRXML'}-SPLT/2022/17111222_{number}.xml"
        # Links name a host of their own, as the real ones do. Nothing listens there.
        link = {"fileLocationURI": f"http://127.0.0.1:1{path}"}
        hit = {"pgpubDocumentMetaData" if is_publication else "grantDocumentMetaData": link}
        query = (
            f"earliestPublicationNumber:US{number}{kind}"
            if is_publication
            else f"patentNumber:{number}"
        )
        self.hits[f"applicationMetaData.{query}"] = {
            "count": 1,
            "patentFileWrapperDataBag": [hit if xml else {}],
        }
        self.files[path] = xml

    def add_generated(self, count, first=11_000_000):
        """Serve so many grants, and return their numbers."""
        numbers = [str(number) for number in range(first, first + count)]
        for number in numbers:
            self.add(number, grant(number))
        return [f"US{number}" for number in numbers]

    def _answer(self, visit):
        key = visit.headers.get("X-API-KEY")
        asked = Asked(key, "search" if visit.path == SEARCH else "download", time.monotonic())
        self.requests.append(asked)
        reply = self._in_turn(key, visit)
        asked.status = reply.status
        return reply

    def _in_turn(self, key, visit):
        if key not in self.keys:
            return _json({"message": "Forbidden" if key else "Unauthorized"}, 403 if key else 401)
        with self._lock:
            if key in self._busy:
                self.overlaps += 1
                return _json({"message": "Too Many Requests"}, 429)
            self._busy.add(key)
            interruption = self.interruptions.pop(0) if self.interruptions else None
        try:
            time.sleep(self.latency.get(key, 0) if isinstance(self.latency, dict) else self.latency)
            return interruption or self._route(visit)
        finally:
            self._busy.discard(key)

    def _route(self, visit):
        if visit.path == SEARCH and (hits := self.hits.get(json.loads(visit.body)["q"])):
            return _json(hits)
        if visit.path in self.files:
            signed = self.storage.url(f"{visit.path}?Signature=sealed")
            body = json.dumps(f"Use redirect URL to download: {signed}. IMPORTANT: it expires.")
            headers = {"Location": signed} if self.redirect_status == 302 else {}
            return Reply(body, self.redirect_status, headers)
        if visit.path == SEARCH or visit.path.startswith(FILES):
            return _json({"code": "404", "detailedMessage": "No matching records found"}, 404)
        return _json({"message": "Missing Authentication Token"}, 403)

    def _download(self, visit):
        path = visit.path.partition("?")[0]
        self.downloads[path.rpartition("_")[2].removesuffix(".xml")] += 1
        return Reply(self.files[path], headers={"Content-Type": "application/xml"})
